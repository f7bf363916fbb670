#include "state/Architecture.h"

#include "support/Message.h"
#include "support/Settings.h"

#include <algorithm>
#include <utility>

namespace gpucc::runtime {

static constexpr int KiB = 1024;

/// A capability that is not listed takes the row before it.
static constexpr Architecture CudaArchitectures[] = {
    {0, 2048, 16, 48 * KiB, 48 * KiB},    {50, 2048, 32, 64 * KiB, 48 * KiB},
    {70, 2048, 32, 96 * KiB, 96 * KiB},   {75, 1024, 16, 64 * KiB, 64 * KiB},
    {80, 2048, 32, 164 * KiB, 163 * KiB}, {86, 1536, 16, 100 * KiB, 99 * KiB},
    {87, 1536, 16, 164 * KiB, 163 * KiB}, {89, 1536, 24, 100 * KiB, 99 * KiB},
    {90, 2048, 32, 228 * KiB, 227 * KiB}, {120, 1536, 24, 100 * KiB, 99 * KiB}};
static constexpr Architecture MacaArchitecture = {
    0, 2048, 16, 64 * KiB, 64 * KiB, 64 * KiB, 64};

static constexpr Architecture describe(int Capability, int WarpSize) {
  Architecture Found = MacaArchitecture;
  if (WarpSize != MacaArchitecture.WarpSize)
    for (const Architecture &Row : CudaArchitectures)
      if (Row.Capability <= Capability)
        Found = Row;
  Found.Capability = Capability;
  return Found;
}

static constinit Architecture Presented = describe(89, 32);
static constinit bool FollowsModule = false;

const Architecture &architecture() { return Presented; }

void followModule(const abi::Module &Module) {
  static constinit bool HasWarned = false;
  if (FollowsModule && int(Module.WarpSize) != Presented.WarpSize &&
      !std::exchange(HasWarned, true))
    explain("warning: this program has kernels for warps of both 32 and 64 "
            "threads, but its device reports one size");
  // The newest architecture is the one that could run all of the modules.
  if (!FollowsModule || int(Module.Architecture) > Presented.Capability)
    Presented = describe(Module.Architecture, Module.WarpSize);
  FollowsModule = true;
}

int multiprocessorCount() {
  // A worker can keep many blocks resident, so a small machine need not refuse
  // the cooperative launches that any real GPU accepts.
  constexpr unsigned SmallestGpu = 8;
  return std::max(settings().Workers, SmallestGpu);
}

} // namespace gpucc::runtime
