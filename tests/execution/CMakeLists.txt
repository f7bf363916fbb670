if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(printf-fuzzer PrintfFuzzer.cpp
    ${PROJECT_SOURCE_DIR}/runtime_cpu/execution/PrintfFormat.cpp)
  target_include_directories(printf-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/runtime_cpu)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(printf-fuzzer PRIVATE -O1 ${sanitizers})
  target_link_options(printf-fuzzer PRIVATE ${sanitizers})
  set_target_properties(printf-fuzzer PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
