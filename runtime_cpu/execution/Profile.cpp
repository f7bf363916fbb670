#include "execution/Profile.h"

#include "support/Immortal.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>

namespace gpucc::runtime {
namespace {

struct KernelTotals {
  std::string Name;
  abi::ExecutionMode Mode = abi::ExecutionMode::Vector;
  uint64_t Calls = 0;
  uint64_t Nanoseconds = 0;
};

struct Profile {
  std::mutex Lock;
  /// Names are copied, because a library may be unloaded before the exit.
  std::map<std::pair<std::string, abi::ExecutionMode>, KernelTotals> ByKernel;
};

} // namespace

static Profile &profile() { return immortal<Profile>(); }

bool isProfiling() {
  static const bool Wanted = [] {
    const char *Text = std::getenv("GPUCC_PROFILE");
    return Text && *Text != '\0' && std::string_view(Text) != "0";
  }();
  return Wanted;
}

void recordLaunch(const abi::Kernel &Kernel, abi::ExecutionMode Mode,
                  uint64_t Nanoseconds) {
  std::scoped_lock Guard(profile().Lock);
  KernelTotals &Totals = profile().ByKernel[{Kernel.MangledName, Mode}];
  if (Totals.Calls++ == 0)
    Totals = {Kernel.DisplayName, Mode, 1, 0};
  Totals.Nanoseconds += Nanoseconds;
}

/// Runs after the program's static destructors, which may launch kernels.
[[gnu::destructor]] static void printProfile() {
  if (!isProfiling())
    return;
  std::scoped_lock Guard(profile().Lock);
  // Each copy of the runtime gets here, and only one has run kernels.
  if (profile().ByKernel.empty())
    return;
  std::multimap<uint64_t, const KernelTotals *, std::greater<>> SlowestFirst;
  for (const auto &[Key, Totals] : profile().ByKernel)
    SlowestFirst.emplace(Totals.Nanoseconds, &Totals);
  std::fprintf(stderr, "gpucc: profile\n%10s %12s %12s  %-6s  %s\n", "calls",
               "total ms", "mean us", "mode", "kernel");
  for (const auto &[Nanoseconds, Totals] : SlowestFirst)
    std::fprintf(
        stderr, "%10" PRIu64 " %12.3f %12.3f  %-6s  %s\n", Totals->Calls,
        Nanoseconds / 1e6, Nanoseconds / 1e3 / Totals->Calls,
        Totals->Mode == abi::ExecutionMode::Vector ? "vector" : "fiber",
        Totals->Name.c_str());
}

} // namespace gpucc::runtime
