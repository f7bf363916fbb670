#include "execution/Profile.h"

#include "execution/Index3.h"
#include "support/Immortal.h"
#include "support/Threads.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace gpucc::runtime {
namespace {

struct KernelTotals {
  std::string Name;
  bool IsVector = false;
  uint64_t Calls = 0;
  Nanoseconds Spent = 0;
  /// By block shape and version.
  std::map<std::string, uint64_t> CallsOn;
};

/// A signal handler that exits will print it, so it changes only with signals
/// blocked, and printing does not allocate.
struct Profile {
  std::mutex Lock;
  /// Names are copied, because a library may be unloaded before the exit.
  std::map<std::pair<std::string, bool>, KernelTotals> ByKernel;
  std::vector<const KernelTotals *> Rows;
  std::map<const abi::Kernel *, std::string> Places;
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

void recordPlace(const abi::Kernel &Kernel, const std::string &Place) {
  SignalsBlocked WhileRecording;
  std::scoped_lock Guard(profile().Lock);
  profile().Places[&Kernel] = Place.empty() ? "" : " at " + Place;
}

void recordLaunch(const abi::Kernel &Kernel, abi::Index3 BlockDim,
                  const Version &First, const Version &Last,
                  Nanoseconds Spent) {
  std::string Code = toString(BlockDim) + ": " + Last.Description;
  if (First.RunBlocks != Last.RunBlocks)
    Code += First.isVector() ? "; began on other code" : "; began on fibers";
  SignalsBlocked WhileRecording;
  std::scoped_lock Guard(profile().Lock);
  const std::string &Place = profile().Places[&Kernel];
  KernelTotals &Totals =
      profile().ByKernel[{Kernel.MangledName + Place, Last.isVector()}];
  if (Totals.Calls++ == 0) {
    Totals.Name = Kernel.DisplayName + Place;
    Totals.IsVector = Last.isVector();
    profile().Rows.push_back(&Totals);
  }
  Totals.Spent += Spent;
  ++Totals.CallsOn[Code];
}

/// Runs after the program's static destructors, which may launch kernels.
[[gnu::destructor]] static void printProfile() {
  if (!isProfiling())
    return;
  SignalsBlocked WhilePrinting;
  std::scoped_lock Guard(profile().Lock);
  // Each copy of the runtime gets here, and only one has run kernels.
  if (profile().ByKernel.empty())
    return;
  std::ranges::sort(profile().Rows, std::greater<>(), &KernelTotals::Spent);
  std::fprintf(stderr, "gpucc: profile\n%10s %12s %12s  %-6s  %s\n", "calls",
               "total ms", "mean us", "mode", "kernel");
  for (const KernelTotals *Totals : profile().Rows) {
    Nanoseconds Spent = Totals->Spent;
    std::fprintf(stderr, "%10" PRIu64 " %12.3f %12.3f  %-6s  %s\n",
                 Totals->Calls, Spent / 1e6, Spent / 1e3 / Totals->Calls,
                 Totals->IsVector ? "vector" : "fiber", Totals->Name.c_str());
    for (const auto &[Code, Calls] : Totals->CallsOn)
      std::fprintf(stderr, "%12s- %" PRIu64 " with block %s\n", "", Calls,
                   Code.c_str());
  }
}

} // namespace gpucc::runtime
