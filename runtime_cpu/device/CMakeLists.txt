# The device library is built twice: as bitcode that the translator links into
# kernels, and natively for the functions that host code may call too.
set(sources
  Exact.cpp Exponential.cpp Hyperbolic.cpp Integer.cpp Norms.cpp Packed.cpp
  Rounding.cpp SmallFloat.cpp Special.cpp Trigonometric.cpp)
set(device_only_sources Asynchronous.cpp Checks.cpp Cluster.cpp Matrix.cpp Shuffle.cpp Texture.cpp)
set(options -ffp-contract=off -fno-math-errno -fno-exceptions)

add_library(gpucc-host-math OBJECT ${sources} Native.cpp)
set_target_properties(gpucc-host-math PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(gpucc-host-math PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(gpucc-host-math PRIVATE ${options})

# The vectoriser works across threads, so it wants scalar code with selects in
# place of branches.
foreach(source ${sources} ${device_only_sources})
  add_custom_command(OUTPUT ${source}.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ ${GPUCC_TARGET_OPTION}
            -std=c++20 -O2 -fPIC -fsigned-char ${options}
            -fno-vectorize -fno-slp-vectorize -DGPUCC_BUILDING_BITCODE
            -mllvm -two-entry-phi-node-folding-threshold=100
            -mllvm -phi-node-folding-threshold=100 -mllvm -inline-threshold=1000
            -I${PROJECT_SOURCE_DIR}/include -MD -MF ${source}.d
            -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${source}.bc
    DEPENDS ${source}
    DEPFILE ${source}.d)
  list(APPEND parts ${source}.bc)
endforeach()

set(library ${GPUCC_TOOLKIT_LIB}/gpucc-device.bc)
add_custom_command(OUTPUT ${library}
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${parts} -o ${library}
  DEPENDS ${parts})
add_custom_target(gpucc-device-library ALL DEPENDS ${library})
