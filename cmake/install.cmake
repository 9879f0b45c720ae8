include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sinew)

install(DIRECTORY include/sinew DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/sinew REGEX "/(passes|render|viewer)$" EXCLUDE)
install(DIRECTORY integrations DESTINATION ${CMAKE_INSTALL_DATADIR}/sinew PATTERN __pycache__ EXCLUDE)
install(TARGETS sinew sinew-gpu EXPORT sinew)
if(TARGET sinew-assets)
  install(TARGETS sinew-assets EXPORT sinew)
endif()
if(TARGET sinew-command)
  install(TARGETS sinew-command EXPORT sinew)
endif()
install(EXPORT sinew NAMESPACE sinew:: FILE sinew-targets.cmake DESTINATION ${package_folder})

write_basic_package_version_file(sinew-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/sinew-config.cmake cmake/sinew-bake.cmake ${PROJECT_BINARY_DIR}/sinew-config-version.cmake
        DESTINATION ${package_folder})
