// The options of libNVVM and of nvJitLink.
#ifndef GPUCC_RUNTIME_JIT_OPTIONS_H
#define GPUCC_RUNTIME_JIT_OPTIONS_H

#include <set>
#include <span>
#include <string>
#include <vector>

namespace gpucc::jit {

enum Library { Nvvm = 1, Linker = 2 };

struct Request {
  /// For gpucc-translate.
  std::vector<std::string> Flags;
  /// The options that were given, without their dashes and values.
  std::set<std::string> Names;
  /// The first that is unknown or has a wrong value.
  std::string Refused;
};

Request readOptions(std::span<const char *const> Options, Library Reader);

} // namespace gpucc::jit

#endif
