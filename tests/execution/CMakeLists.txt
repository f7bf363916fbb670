include(Fuzzer)
gpucc_add_fuzzer(gpucc-printf-fuzzer PrintfFuzzer.cpp
                 ${PROJECT_SOURCE_DIR}/runtime_cpu/execution/PrintfFormat.cpp)
if(TARGET gpucc-printf-fuzzer)
  target_include_directories(gpucc-printf-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/runtime_cpu)
endif()
