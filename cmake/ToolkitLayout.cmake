# Everything users need goes into one relocatable folder shaped like a CUDA
# toolkit. Targets write straight into it, and installing copies it whole.

set(GPUCC_TOOLKIT ${PROJECT_BINARY_DIR}/toolkit)
set(GPUCC_TOOLKIT_BIN ${GPUCC_TOOLKIT}/bin)
set(GPUCC_TOOLKIT_LIB ${GPUCC_TOOLKIT}/lib64)
set(GPUCC_TOOLKIT_LIBEXEC ${GPUCC_TOOLKIT}/libexec)
set(GPUCC_FORTRAN_PART ${GPUCC_TOOLKIT}/fortran)

# Installing puts the libraries' dependencies into private/. They are linked
# with room for that path: to make room, patchelf would move the runtime's note.
set(GPUCC_LIBRARY_RPATH "$ORIGIN:$ORIGIN/private")
find_program(GPUCC_PATCHELF patchelf)

# Puts a shared library into the toolkit as libgpucc_NAME.so.1. Under a name of
# its own, a program never loads NVIDIA's library instead. The further arguments
# are the files that links ask for, which become scripts that name it.
#
# Linkers record the full path of a library that has no SONAME and that a
# script names. So programs start even where CMake or g++ gives no run path.
# gpucc gives one, and names the file itself.
function(gpucc_place_library target name)
  target_link_options(${target} PRIVATE -Wl,--no-undefined,--as-needed)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME gpucc_${name}
    SUFFIX .so.1
    NO_SONAME ON
    CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH ${GPUCC_LIBRARY_RPATH})
  foreach(script IN LISTS ARGN)
    file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${script} CONTENT "INPUT(libgpucc_${name}.so.1)\n")
  endforeach()
endfunction()

# Its name tells the translator which processor to compile for.
set(target ${GPUCC_TOOLKIT}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux)

# Both hold only what this file puts there. Links are removed, not followed.
file(REMOVE_RECURSE ${GPUCC_TOOLKIT}/include ${GPUCC_TOOLKIT_LIB}/cmake)
file(MAKE_DIRECTORY ${GPUCC_TOOLKIT_BIN} ${GPUCC_TOOLKIT_LIB}/stubs ${GPUCC_TOOLKIT}/include
     ${GPUCC_TOOLKIT_LIBEXEC} ${target} ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK lib64 ${GPUCC_TOOLKIT}/lib SYMBOLIC)
file(CREATE_LINK ../../include ${target}/include SYMBOLIC)
file(CREATE_LINK ../../lib64 ${target}/lib SYMBOLIC)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # NVIDIA's name for Arm servers.
  file(CREATE_LINK aarch64-linux ${GPUCC_TOOLKIT}/targets/sbsa-linux SYMBOLIC)
endif()
file(CREATE_LINK ../toolkit/bin/gpucc ${PROJECT_BINARY_DIR}/bin/gpucc SYMBOLIC)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${GPUCC_TOOLKIT}/${header} SYMBOLIC)
endforeach()

# Thrust, CUB and libcu++ go where CUDA 13 has them, with links from where CUDA 12 does.
find_path(GPUCC_CCCL_PREFIX lib/cmake/cccl/cccl-config.cmake NO_DEFAULT_PATH
          PATHS ENV GPUCC_TEST_TOOLS $ENV{HOME}/.cache/gpucc/tools
          DOC "An installation of CCCL, to put into the toolkit folder")
if(GPUCC_CCCL_PREFIX)
  file(MAKE_DIRECTORY ${GPUCC_TOOLKIT}/include/cccl)
  foreach(folder cub cuda nv thrust)
    list(APPEND GPUCC_CCCL_HEADERS ${GPUCC_CCCL_PREFIX}/include/${folder})
    file(CREATE_LINK ${GPUCC_CCCL_PREFIX}/include/${folder}
         ${GPUCC_TOOLKIT}/include/cccl/${folder} SYMBOLIC)
    file(CREATE_LINK cccl/${folder} ${GPUCC_TOOLKIT}/include/${folder} SYMBOLIC)
    list(APPEND GPUCC_CCCL_LINKS ${GPUCC_TOOLKIT}/include/${folder})
  endforeach()
  foreach(package cccl cub libcudacxx thrust)
    file(COPY ${GPUCC_CCCL_PREFIX}/lib/cmake/${package} DESTINATION ${GPUCC_TOOLKIT_LIB}/cmake)
  endforeach()
else()
  message(WARNING "No CCCL in GPUCC_CCCL_PREFIX: the toolkit folder will lack Thrust and CUB")
endif()
