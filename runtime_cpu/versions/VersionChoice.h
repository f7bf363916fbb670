// Which code runs the launches of one kernel with one block shape.
//
// They start on the best version that the program holds, or on a better one
// from the cache. Once they have used enough time, one is compiled for their
// shape and this processor. All versions give the same results, so a launch may
// change to another between any two blocks.
#ifndef GPUCC_RUNTIME_VERSIONS_VERSIONCHOICE_H
#define GPUCC_RUNTIME_VERSIONS_VERSIONCHOICE_H

#include "gpucc/version_abi.h"
#include "support/Mapping.h"
#include "support/Settings.h"
#include "support/Time.h"

#include <atomic>
#include <forward_list>
#include <limits>
#include <map>
#include <mutex>
#include <string>

namespace gpucc::cache {
struct Entry;
} // namespace gpucc::cache

namespace gpucc::runtime {

struct Version {
  /// What it is, where it comes from and why it runs.
  std::string Description;
  /// Null for fibers. These are as in abi::KernelCode.
  void (*RunBlocks)(const abi::Block *, uint32_t Count) = nullptr;
  uint64_t StateBytes = 0, StackBytes = 0;

  bool isVector() const { return RunBlocks; }
};

class VersionChoice {
public:
  /// IsOversized: the grid is beyond what some versions serve. Compiles counts
  /// those of all the kernel's shapes.
  VersionChoice(const abi::Kernel &Kernel, abi::Index3 BlockDim,
                bool IsOversized, Specialization Policy,
                std::atomic<unsigned> &Compiles);

  const Version &best() const { return *Best.load(std::memory_order_acquire); }
  /// Whether there will be no better one.
  bool isFinal() const { return due() == Never; }
  /// Whether to call improve, in a launch that has run for so long.
  bool isDue(Nanoseconds Running) const {
    return Used.load(std::memory_order_relaxed) + Running >= due();
  }
  /// Whether a launch that has ended was slow enough to compile for a later run
  /// of the program.
  bool wasCostly(Nanoseconds Running) const;
  /// Looks into the cache or compiles, unless another thread has just done so,
  /// for which it waits. Returns the time that it spent on that itself.
  Nanoseconds improve(Nanoseconds Running);

  /// Returns whether to time the launch and to call addTime.
  bool addLaunch(float Threads);
  void addTime(Nanoseconds Spent);

private:
  /// How well code suits the block shape. Each value is the part of a
  /// compilation's time that launches must have used before one is made: an
  /// eighth for 8.
  enum class Fit { Fibers = 16, AnyBlock = 12, RangeOfBlocks = 8, Exact = 2 };

  static constexpr Nanoseconds Never = std::numeric_limits<Nanoseconds>::max();

  Nanoseconds due() const { return DueAt.load(std::memory_order_acquire); }
  const abi::KernelVersions &source() const { return *Kernel.Code->Versions; }
  Nanoseconds compileCost() const;
  Nanoseconds timeWorthCompiling() const;
  void startOnBuiltVersion();
  void publish(Version Made);
  /// Keeps the present code, and adds to its description.
  void stayBecause(const std::string &Reason);
  void failBecause(const std::string &Reason);
  void install(const cache::Entry &Made, const std::string &Origin);
  /// These return when improve is next due.
  Nanoseconds searchCache();
  Nanoseconds compile();

  const abi::Kernel &Kernel;
  const abi::Index3 BlockDim;
  const bool IsOversized;
  const Specialization Policy;
  std::atomic<unsigned> &Compiles;
  /// The processor of a better version; empty for that of the build.
  std::string Cpu;
  Fit OfBuilt = Fit::Fibers;
  bool HasSearchedCache = false;

  std::atomic<const Version *> Best = nullptr;
  std::atomic<Nanoseconds> Used = 0, DueAt = Never;
  std::atomic<unsigned> UntimedLaunches = 0;
  std::mutex Improving;
  /// Earlier ones may still be running.
  std::forward_list<Version> Versions;
  Version Built;
  Mapping Code;
};

/// The choices of one kernel. The runtime's lock guards it.
class VersionChoices {
public:
  VersionChoice &of(const abi::Kernel &Kernel, abi::Index3 GridDim,
                    abi::Index3 BlockDim, Specialization Policy);

private:
  std::map<uint64_t, VersionChoice> ByShape;
  std::atomic<unsigned> Compiles = 0;
};

} // namespace gpucc::runtime

#endif
