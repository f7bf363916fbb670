# The toolkit folder is installed whole, in a place of its own, so that its
# nvcc, headers and libraries never shadow NVIDIA's. Only gpucc and gpucc-info
# are linked into bin.

include(GNUInstallDirs)
set(toolkit lib/gpucc)

install(DIRECTORY ${GPUCC_TOOLKIT}/ DESTINATION ${toolkit} USE_SOURCE_PERMISSIONS
        REGEX "/toolkit/include$" EXCLUDE)
install(DIRECTORY include DESTINATION ${toolkit})
install(DIRECTORY ${GPUCC_CCCL_HEADERS} DESTINATION ${toolkit}/include/cccl)
install(FILES ${GPUCC_CCCL_LINKS} DESTINATION ${toolkit}/include)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
# libgpucc-openblas holds their code.
foreach(package libopenblas-dev liblapacke-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright.${package} OPTIONAL)
endforeach()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/installed-links)
foreach(program gpucc gpucc-info)
  set(link ${PROJECT_BINARY_DIR}/installed-links/${program})
  file(CREATE_LINK ../${toolkit}/bin/${program} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION bin)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gpucc project")
set(CPACK_PACKAGE_DESCRIPTION
    "gpucc compiles CUDA and MXMACA programs. It forwards to nvcc or mxcc where
their GPU is present, and elsewhere turns kernels into SIMD code for the CPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${GPUCC_TOOLKIT_LIB})
# What no ELF file names: the linker and C++ library, Clang's built-in headers,
# and OpenMP for the host code of GPU sources.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "g++, libclang-common-${LLVM_VERSION_MAJOR}-dev, libomp-${LLVM_VERSION_MAJOR}-dev")
include(CPack)
