add_executable(gpucc-ptx-table PrintTable.cpp)
target_link_libraries(gpucc-ptx-table PRIVATE gpucc-passes)
set_target_properties(gpucc-ptx-table PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# By default only the parsers are compiled again with coverage and sanitizers.
option(GPUCC_FUZZ_ALL_PTX "Instrument all of the PTX lowering for its fuzzer" OFF)
set(folder ${PROJECT_SOURCE_DIR}/driver/translator/ptx)
file(GLOB instrumented ${folder}/Scanner.cpp ${folder}/*Parser.cpp)
if(GPUCC_FUZZ_ALL_PTX)
  file(GLOB instrumented ${folder}/*.cpp)
endif()
include(Fuzzer)
gpucc_add_fuzzer(gpucc-ptx-fuzzer PtxFuzzer.cpp ${instrumented})
if(TARGET gpucc-ptx-fuzzer)
  target_link_libraries(gpucc-ptx-fuzzer PRIVATE gpucc-passes)
  target_compile_options(gpucc-ptx-fuzzer PRIVATE -UNDEBUG)
  target_compile_definitions(gpucc-ptx-fuzzer PRIVATE GPUCC_TOOLKIT="${GPUCC_TOOLKIT}")
endif()
