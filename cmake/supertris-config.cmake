# Read by `find_package(supertris)`. It defines the targets supertris::core and supertris::c.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/supertris-targets.cmake")
