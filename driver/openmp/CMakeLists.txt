# Clang compiles the host code of GPU sources, so its OpenMP needs LLVM's
# library, while build tools link GCC's, and link it first. Were both to serve
# one program, omp_get_thread_num would answer for the wrong team.
#
# libgpucc_openmp.a settles that whatever the order: a call that only Clang
# emits pulls in one object, which defines every OpenMP entry point as a jump
# into LLVM's library. That library implements GCC's calls too.

find_library(GPUCC_LIBOMP NAMES libomp.so.5 omp NAMES_PER_DIR HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only ${GPUCC_LIBOMP}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] (omp|GOMP|__kmpc)_[A-Za-z0-9_]+@@?VERSION" entries "${symbols}")
list(TRANSFORM entries REPLACE " . (.*[^@])@+VERSION" "FORWARD(\\1)")
list(JOIN entries "\n" entries)
file(GENERATE OUTPUT EntryPoints.def CONTENT "${entries}\n")

add_library(gpucc-openmp STATIC Forward.cpp)
target_include_directories(gpucc-openmp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(gpucc-openmp PROPERTIES
  OUTPUT_NAME gpucc_openmp_jumps ARCHIVE_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB})
file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/libgpucc_openmp.a
     CONTENT "INPUT(libgpucc_openmp_jumps.a AS_NEEDED(libgpucc_omp.so))\n")

set(library ${GPUCC_TOOLKIT_LIB}/libgpucc_omp.so)
if(GPUCC_PORTABLE)
  # The loader would not find this one by its SONAME. Without that, programs
  # record its full path.
  execute_process(COMMAND ${GPUCC_PATCHELF} --set-soname "" --output ${library}
                          ${GPUCC_LIBOMP} COMMAND_ERROR_IS_FATAL ANY)
else()
  file(CREATE_LINK ${GPUCC_LIBOMP} ${library} SYMBOLIC)
endif()
