# The package files of flang and MLIR need all of their tools to be installed.
find_library(GPUCC_FLANG_FRONTEND libflangFrontend.a HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
set(flang_libraries
  flangFrontend flangFrontendTool flangPasses FortranDecimal FortranEvaluate FortranLower
  FortranParser FortranSemantics FortranSupport FortranUtils CUFAttrs CUFDialect FIRAnalysis
  FIRBuilder FIRCodeGen FIRCodeGenDialect FIRDialect FIRDialectSupport FIROpenACCAnalysis
  FIROpenACCSupport FIROpenMPSupport FIRSupport FIRTransforms FlangOpenMPTransforms HLFIRDialect
  HLFIRTransforms MIFDialect)

# The headers of flang's semantic analysis are not valid C++20.
add_library(gpucc-flang-front OBJECT Leniencies.cpp Main.cpp)
set_target_properties(gpucc-flang-front PROPERTIES CXX_STANDARD 17)
target_include_directories(gpucc-flang-front PUBLIC ../translator ${PROJECT_SOURCE_DIR}/include)
target_include_directories(gpucc-flang-front SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_definitions(gpucc-flang-front PUBLIC FLANG_LITTLE_ENDIAN=1)
# The time goes into flang's own libraries.
target_compile_options(gpucc-flang-front PUBLIC -O0)

add_executable(gpucc-flang
  AwaitDevice.cpp Emitter.cpp Intrinsics.cpp LoopNests.cpp Lowering.cpp OutlineLoop.cpp
  Reductions.cpp Storage.cpp ../translator/support/Crash.cpp)
target_link_directories(gpucc-flang PRIVATE ${LLVM_LIBRARY_DIR})
target_link_libraries(gpucc-flang PRIVATE gpucc-flang-front ${flang_libraries} MLIR clang-cpp LLVM
  $<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:quadmath>)
# Debian keeps MLIR off the loader's path.
set_target_properties(gpucc-flang PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${GPUCC_FORTRAN_PART}/bin BUILD_RPATH ${LLVM_LIBRARY_DIR})

file(STRINGS Wrap.h wrapped REGEX "^#define [A-Z_]+ \"_Z")
list(TRANSFORM wrapped REPLACE ".*\"(.*)\"" "-Wl,--wrap=\\1")
# lld takes those archives in any order, and skips their 600 MB of debug information.
target_link_options(gpucc-flang PRIVATE ${wrapped} -fuse-ld=lld-22 -Wl,--gc-sections,--strip-all)

# Flang's headers are nearly all of the compile time.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_precompile_headers(gpucc-flang-front PRIVATE
    <flang/Evaluate/expression.h> <flang/Frontend/CompilerInstance.h>
    <flang/Frontend/FrontendActions.h> <flang/Parser/parse-tree.h> <flang/Parser/parsing.h>)
  target_precompile_headers(gpucc-flang PRIVATE
    <flang/Optimizer/Builder/FIRBuilder.h> <flang/Optimizer/Dialect/CUF/CUFOps.h>
    <flang/Optimizer/Dialect/FIROpsSupport.h> <flang/Optimizer/HLFIR/HLFIROps.h>)
endif()
