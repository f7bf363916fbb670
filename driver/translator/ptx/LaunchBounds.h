// What a kernel of PTX or NVVM IR says about its launches.
#ifndef GPUCC_TRANSLATOR_PTX_LAUNCHBOUNDS_H
#define GPUCC_TRANSLATOR_PTX_LAUNCHBOUNDS_H

#include <array>
#include <optional>

namespace gpucc::ptx {

using Extents = std::array<unsigned, 3>;

struct LaunchBounds {
  /// Only the product is a limit.
  std::optional<Extents> MaxThreads;
  std::optional<Extents> Threads, Cluster;
};

} // namespace gpucc::ptx

#endif
