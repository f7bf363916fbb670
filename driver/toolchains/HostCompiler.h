// The system's C and C++ compiler.
#ifndef GPUCC_DRIVER_TOOLCHAINS_HOSTCOMPILER_H
#define GPUCC_DRIVER_TOOLCHAINS_HOSTCOMPILER_H

#include "support/Text.h"

namespace gpucc::driver {

/// An environment setting for the tools that gpucc starts, by which a gpucc
/// that one of them starts in turn knows to act as a bare host compiler.
inline constexpr const char *NestedSetting = "GPUCC_NESTED=1";

/// Whether gpucc or NVIDIA's nvcc is the caller, directly or not.
bool isNested();

/// The C++ compiler; never gpucc. Requested is the value of -ccbin, or empty.
std::string findHostCompiler(const std::string &Requested);

/// The driver of the same family that reads .c files as C; else Cxx itself.
std::string cCompilerBeside(const std::string &Cxx);

/// The libraries that the compiler needs to be told of to link C++ code.
Words cxxLibraryOptions(const std::string &Compiler);

/// The options that an MPI wrapper adds; none for other compilers.
Words mpiOptions(const std::string &Wrapper, bool Links);
bool isMpiWrapper(const std::string &Compiler);

} // namespace gpucc::driver

#endif
