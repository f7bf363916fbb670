find_package(Clang REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/clang)
find_package(CLI11 REQUIRED)

# The time goes into LLVM's own libraries, so optimising our code further would
# only slow the build.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# A broken invariant must stop a compile, not change its result.
string(REPLACE "-DNDEBUG" "" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Everything that works on IR, shared by the three programs.
add_library(gpucc-passes STATIC
  kernel/Cache.cpp
  kernel/EmbedObject.cpp
  kernel/KernelModule.cpp
  kernel/LikelyShapes.cpp
  kernel/MoveFunctions.cpp
  kernel/VersionRecords.cpp
  pipeline/BuildVersions.cpp
  pipeline/DevicePipeline.cpp
  pipeline/KernelPipeline.cpp
  pipeline/Passes.cpp
  support/CodeGenerator.cpp
  support/Crash.cpp
  support/Diagnostics.cpp
  support/Optimizer.cpp
  support/Output.cpp
  support/Processor.cpp)
# The layout of LLVM's scheduler classes depends on NDEBUG.
if(NOT LLVM_ENABLE_ASSERTIONS)
  set_source_files_properties(support/CodeGenerator.cpp PROPERTIES
    COMPILE_DEFINITIONS NDEBUG SKIP_PRECOMPILE_HEADERS ON)
endif()
target_include_directories(gpucc-passes PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(gpucc-passes SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(gpucc-passes PUBLIC LLVM)

add_executable(gpucc-translate
  tools/ModuleJob.cpp tools/TranslateMain.cpp tools/Translation.cpp)
target_link_libraries(gpucc-translate PRIVATE
  gpucc-frontend gpucc-split CLI11::CLI11)
set_target_properties(gpucc-translate PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIBEXEC})

# The digest of the kernel compiler is part of each cache entry's name.
add_executable(gpucc-kernel tools/KernelMain.cpp)
target_link_libraries(gpucc-kernel PRIVATE gpucc-passes)
set_target_properties(gpucc-kernel PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIBEXEC})
add_custom_command(TARGET gpucc-kernel POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E sha256sum gpucc-kernel > gpucc-kernel.sha256
  WORKING_DIRECTORY ${GPUCC_TOOLKIT_LIBEXEC})
add_dependencies(gpucc-translate gpucc-kernel)

add_executable(gpucc-opt tools/OptMain.cpp)
target_link_libraries(gpucc-opt PRIVATE gpucc-passes)
set_target_properties(gpucc-opt PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(ptx)
add_subdirectory(nvvm)
add_subdirectory(lowering)
add_subdirectory(vectorize)
add_subdirectory(instrument)
add_subdirectory(split)
add_subdirectory(fortran)
add_subdirectory(frontend)
add_subdirectory(ast)
add_subdirectory(host)
add_subdirectory(strict)

# LLVM's headers are most of each file's compile time. A compiler cache works
# better without a precompiled header, and clang-tidy can read only Clang's.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  target_precompile_headers(gpucc-passes PRIVATE
    <llvm/ADT/SetVector.h> <llvm/ADT/StringExtras.h> <llvm/Analysis/LoopInfo.h>
    <llvm/Analysis/TargetTransformInfo.h> <llvm/Analysis/ValueTracking.h>
    <llvm/IR/DebugInfoMetadata.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h>
    <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>
    <llvm/IR/PatternMatch.h> <llvm/Transforms/Utils/Cloning.h>)
  target_precompile_headers(gpucc-split REUSE_FROM gpucc-passes)
  target_precompile_headers(gpucc-frontend PRIVATE
    <clang/AST/ASTContext.h> <clang/AST/ExprCXX.h> <clang/AST/DeclTemplate.h>
    <clang/AST/Attr.h> <clang/Lex/Preprocessor.h> <clang/Sema/Sema.h>)
endif()
