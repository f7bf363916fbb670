# gpucc_add_fuzzer(NAME SOURCE...) builds bin/NAME with libFuzzer and the
# sanitizers. Where the compiler lacks them there is no such target.
include_guard()
include(CheckCXXSourceCompiles)

function(gpucc_add_fuzzer name)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  set(CMAKE_REQUIRED_LINK_OPTIONS ${sanitizers})
  check_cxx_source_compiles(
    "extern \"C\" int LLVMFuzzerTestOneInput(const char *, unsigned long) { return 0; }"
    GPUCC_HAVE_LIBFUZZER)
  if(NOT GPUCC_HAVE_LIBFUZZER)
    return()
  endif()
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O1 ${sanitizers})
  target_link_options(${name} PRIVATE ${sanitizers})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
