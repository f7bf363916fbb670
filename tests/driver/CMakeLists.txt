include(Fuzzer)

set(parser options/Architectures.cpp options/OptionTable.cpp options/OptionsFile.cpp
           options/Parser.cpp options/Quoting.cpp options/Request.cpp
           support/Paths.cpp support/Text.cpp)
list(TRANSFORM parser PREPEND ${PROJECT_SOURCE_DIR}/driver/)
gpucc_add_fuzzer(gpucc-options-fuzzer OptionsFuzzer.cpp ${parser})
if(TARGET gpucc-options-fuzzer)
  target_include_directories(gpucc-options-fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/driver ${PROJECT_SOURCE_DIR}/include)
  # Optimising instrumented code takes longer than the whole test run.
  target_compile_options(gpucc-options-fuzzer PRIVATE -O0)
endif()
