# What `cmake --install` gives: the C++ and C libraries, their headers and a CMake package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/supertris)

# The postfix lets one prefix hold a debug and a release build, which MSVC cannot mix.
set_target_properties(supertris_core PROPERTIES EXPORT_NAME core DEBUG_POSTFIX _debug)
install(TARGETS supertris_core EXPORT supertris-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET supertris_c)
  install(TARGETS supertris_c EXPORT supertris-targets
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/supertris.pc.in supertris.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/supertris.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
install(DIRECTORY cpp/include/supertris TYPE INCLUDE)
install(EXPORT supertris-targets NAMESPACE supertris:: DESTINATION ${package_directory})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/supertris)

# Nothing public is ever taken away, so any later version will do.
write_basic_package_version_file(supertris-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/supertris-config.cmake ${PROJECT_BINARY_DIR}/supertris-config-version.cmake
        DESTINATION ${package_directory})
