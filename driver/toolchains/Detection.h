// Finds vendor compilers and GPUs, and chooses the back end. It looks only at
// files: loading a GPU driver would add a noticeable time to every compile.
#ifndef GPUCC_DRIVER_TOOLCHAINS_DETECTION_H
#define GPUCC_DRIVER_TOOLCHAINS_DETECTION_H

#include "support/Text.h"

namespace gpucc::driver {

/// Dual is nvcc+cpu.
enum class Backend { Cpu, Nvcc, Mxcc, Dual };

/// Whether programs get gpucc's headers and libraries.
inline bool usesOwnToolkit(Backend Which) {
  return Which == Backend::Cpu || Which == Backend::Dual;
}

std::string_view backendName(Backend Which);
std::string_view vendorName(Backend Vendor);

struct Compiler {
  /// Empty if none was found.
  std::string Path;
  /// The folder of its SDK, if that is known.
  std::string Root;
  /// Where gpucc looked, for messages.
  Words Searched;
};

struct Gpu {
  bool Usable = false;
  /// The evidence, as a clause: "/dev/mxcd does not exist".
  std::string Finding;
};

/// A path of the system, below GPUCC_SYSROOT if that is set.
std::string systemPath(const std::string &Absolute);

/// Whether the program is this or another copy of gpucc, under any name.
bool isGpucc(const std::string &Program);

/// For a vendor back end. It searches once.
const Compiler &findCompiler(Backend Vendor);
Gpu findGpu(Backend Vendor);
Compiler findFortranCompiler();

/// The family of the first MetaX GPU, by macainfo; empty if that fails.
std::string detectMacaFamily(const std::string &Root);

struct Choice {
  Backend Chosen = Backend::Cpu;
  /// Unless Chosen is Cpu.
  Compiler Vendor = {};
  std::string Reason = {};
  /// Set if a GPU goes unused for lack of its compiler.
  std::string Warning = {};
};

/// Given, which is the value of --backend, or else GPUCC_BACKEND. May be empty.
std::string requestedBackend(const std::string &Given);

/// Fails if the requested back end is not installed.
Choice chooseBackend(const std::string &Given);

} // namespace gpucc::driver

#endif
