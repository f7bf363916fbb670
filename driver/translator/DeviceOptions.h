// The options that decide what device code means and how it is compiled.
#ifndef GPUCC_TRANSLATOR_DEVICEOPTIONS_H
#define GPUCC_TRANSLATOR_DEVICEOPTIONS_H

#include "gpucc/abi.h"

#include <string>

namespace gpucc {

struct DeviceOptions {
  std::string ToolkitRoot;
  abi::ExecutionMode Mode = abi::ExecutionMode::Vector;
  /// An LLVM processor name, or "native".
  std::string Cpu = "x86-64-v3";
  /// The compute capability, times ten.
  unsigned Architecture = 75;
  unsigned WarpSize = 32;
  bool FuseMultiplyAdd = true;
  bool FlushSubnormals = false;
  bool FastMath = false;
  /// -G: fibers, no optimisation, and full debug information.
  bool Debug = false;
  /// Keep the line tables, which the front end always makes for diagnostics.
  bool LineInfo = false;
  bool Check = false;
  bool Remarks = false;
};

} // namespace gpucc

#endif
