add_custom_command(
  OUTPUT gpucc.1.gz
  COMMAND ${CMAKE_COMMAND} -DGPUCC=$<TARGET_FILE:gpucc> -DVERSION=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Generate.cmake
  DEPENDS gpucc gpucc.1.in Generate.cmake
  VERBATIM)
add_custom_target(gpucc-man-page ALL DEPENDS gpucc.1.gz)

include(GNUInstallDirs)
file(CREATE_LINK gpucc.1.gz ${CMAKE_CURRENT_BINARY_DIR}/gpucc-info.1.gz SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gpucc.1.gz ${CMAKE_CURRENT_BINARY_DIR}/gpucc-info.1.gz
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
