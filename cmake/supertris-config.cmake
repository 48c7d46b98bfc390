# Read by `find_package(supertris)`. It defines the target supertris::core.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/supertris-targets.cmake")
