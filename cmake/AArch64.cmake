# A toolchain file for scripts/cross-build, which unpacks Debian's packages for
# arm64 into build/aarch64/root.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_TARGET aarch64-linux-gnu)
endforeach()
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/aarch64/root)
set(GPUCC_TARGET_LIBRARIES ${root}/usr/lib/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH ${root})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_CXX_FLAGS_INIT "-idirafter \"${root}/usr/include\"")
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${root})
set(ENV{PKG_CONFIG_LIBDIR}
    ${GPUCC_TARGET_LIBRARIES}/pkgconfig:${GPUCC_TARGET_LIBRARIES}/openblas-pthread/pkgconfig)
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-L\"${GPUCC_TARGET_LIBRARIES}\"")
