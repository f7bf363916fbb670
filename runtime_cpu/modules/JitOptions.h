// The options of the calls that load or link an image.
#ifndef GPUCC_RUNTIME_MODULES_JITOPTIONS_H
#define GPUCC_RUNTIME_MODULES_JITOPTIONS_H

#include "cuda.h"
#include "driver_types.h"
#include "support/Time.h"

#include <string>
#include <vector>

namespace gpucc::runtime {

/// It points into the program's arrays, where it also leaves results.
class JitOptions {
public:
  JitOptions() = default;
  /// Fails on an unknown option.
  JitOptions(unsigned Count, const CUjit_option *Names, void **Values);

  /// What they ask of the translator.
  const std::vector<std::string> &flags() const { return Flags; }

  void reportSuccess(const std::string &Log) const;
  /// Says why in the program's log, or else on standard error.
  [[noreturn]] void fail(cudaError_t Code, const std::string &Log) const;

private:
  struct LogBuffer {
    void write(const std::string &Log) const;

    char *Text = nullptr;
    size_t Room = 0;
    void **Written = nullptr;
  };

  void read(CUjit_option Name, void *&Value);

  LogBuffer Information, Errors;
  void **WallTime = nullptr;
  Nanoseconds Start = monotonicTime();
  std::vector<std::string> Flags;
};

} // namespace gpucc::runtime

#endif
