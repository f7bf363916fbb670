// A line's options in GCC's words, which the host compiler and the translator
// both read.
#ifndef GPUCC_DRIVER_TOOLCHAINS_HOSTOPTIONS_H
#define GPUCC_DRIVER_TOOLCHAINS_HOSTOPTIONS_H

#include "options/Request.h"

namespace gpucc::driver {

class HostOptions {
public:
  HostOptions(const Request &Line, const std::string &Host);

  /// The macros, the standard, the search path and the user's own.
  Words forSource(const Input &Source) const;
  const Words &forLink() const { return ForLink; }
  /// Puts the header that calls MPI CUDA-aware before MPI's own.
  Words mpiOverlay() const;

private:
  void add(const Argument &Each);
  void addGccOptions(const Words &Options);
  void addIncludePaths(const Argument &Paths);

  const Request &Line;
  bool UsesMpi;
  Words ForCompile, ForLink;
  /// Folders of -I that hold a toolkit's headers, and so must come last.
  Words ToolkitHeaders;
};

} // namespace gpucc::driver

#endif
