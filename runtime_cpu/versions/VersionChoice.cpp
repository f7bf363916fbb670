#include "versions/VersionChoice.h"

#include "support/Message.h"
#include "support/ProcessorLevel.h"
#include "versions/KernelCompiler.h"
#include "versions/LoadedObject.h"

namespace gpucc::runtime {

/// What it takes to start the compiler.
static constexpr Nanoseconds CompilerStart = 25 * Millisecond;

static bool serves(const abi::VectorVersion &Version, abi::Index3 BlockDim) {
  const abi::Index3 &Exact = Version.BlockDim;
  return Exact.X == 0 ? BlockDim.X % Version.MultipleOfX == 0
                      : Exact.X == BlockDim.X && Exact.Y == BlockDim.Y &&
                            Exact.Z == BlockDim.Z;
}

static bool isFirstWarning() {
  static std::atomic<bool> HasWarned = false;
  return !HasWarned.exchange(true);
}

VersionChoice &VersionChoices::of(const abi::Kernel &Kernel,
                                  abi::Index3 GridDim, abi::Index3 BlockDim,
                                  Specialization Policy) {
  const abi::KernelCode &Code = *Kernel.Code;
  const bool IsOversized =
      Code.Vectorizes
          ? !Code.Vectorizes(&GridDim, &BlockDim)
          : uint64_t{GridDim.X} * BlockDim.X > abi::SmallGridThreads;
  const uint64_t Key = BlockDim.X | BlockDim.Y << 16 |
                       uint64_t{BlockDim.Z} << 32 | uint64_t{IsOversized} << 48;
  return ByShape
      .try_emplace(Key, Kernel, BlockDim, IsOversized, Policy, Compiles)
      .first->second;
}

VersionChoice::VersionChoice(const abi::Kernel &Kernel, abi::Index3 BlockDim,
                             bool IsOversized, Specialization Policy,
                             std::atomic<unsigned> &Compiles)
    : Kernel(Kernel), BlockDim(BlockDim), IsOversized(IsOversized),
      Policy(Policy), Compiles(Compiles) {
  const abi::KernelCode &Code = *Kernel.Code;
  if (settings().ForcesFibers)
    publish({"fibers: GPUCC_FIBERS asks for them"});
  else if (Code.Flags & abi::HasVersions)
    startOnBuiltVersion();
  else if (Code.RunBlocks && !(Code.Vectorizes && IsOversized))
    publish({"vector code of an earlier gpucc", Code.RunBlocks, Code.StateBytes,
             Code.VectorStackBytes});
  else
    publish({"fibers: an earlier gpucc made no vector code for this launch"});
}

void VersionChoice::startOnBuiltVersion() {
  if (source().WhyFibers)
    return publish({std::string("fibers: ") + source().WhyFibers});
  const abi::CpuLevel OfBuild = Kernel.Code->RequiredCpu;
  if (!(source().Flags & abi::KeepsProcessor) && levelOfThisCpu() > OfBuild)
    Cpu = nameOf(levelOfThisCpu());

  Built = {"fibers"};
  for (const abi::VectorVersion &Each :
       std::span(source().Built, source().BuiltCount)) {
    if (!serves(Each, BlockDim) || (Each.NeedsSmallGrid && IsOversized))
      continue;
    OfBuilt = Each.BlockDim.X != 0   ? Fit::Exact
              : Each.MultipleOfX > 1 ? Fit::RangeOfBlocks
                                     : Fit::AnyBlock;
    Built = {std::string(Each.Description) + "; " + nameOf(OfBuild) +
                 ", made at the build",
             Each.RunBlocks, Each.StateBytes,
             Each.StackBytes + source().CalleeStackBytes};
    break;
  }
  if (OfBuilt == Fit::Exact && Cpu.empty())
    return publish(Built);
  if (Policy == Specialization::Never)
    return stayBecause("GPUCC_SPECIALIZE allows no better code");
  stayBecause("too little time was used to repay better code");
  DueAt = 0;
}

void VersionChoice::publish(Version Made) {
  Versions.push_front(std::move(Made));
  Best.store(&Versions.front(), std::memory_order_release);
}

void VersionChoice::stayBecause(const std::string &Reason) {
  Version Same = Built;
  Same.Description += (Same.isVector() ? "; " : ": ") + Reason;
  publish(std::move(Same));
}

void VersionChoice::failBecause(const std::string &Reason) {
  stayBecause(Reason);
  if (isFirstWarning())
    explain("warning: kernel %s stays on slower code, and others may too: %s",
            Kernel.DisplayName, Reason.c_str());
}

Nanoseconds VersionChoice::compileCost() const {
  return CompilerStart + source().CompileMilliseconds * Millisecond;
}

/// A share of the cost, because a kernel that has used this much tends to use
/// far more, in this run and in later ones that find it in the cache. The less
/// there is to gain, the larger the share.
Nanoseconds VersionChoice::timeWorthCompiling() const {
  if (Policy == Specialization::Always ||
      (!Built.isVector() && (source().Flags & abi::AvoidsFibers)))
    return 0;
  const Nanoseconds Share = compileCost() / static_cast<int>(OfBuilt);
  // A program may try one block size after another.
  constexpr unsigned FreeCompiles = 3, MostDoublings = 4;
  return Share << std::min(std::max(Compiles.load(), FreeCompiles) -
                               FreeCompiles,
                           MostDoublings);
}

bool VersionChoice::wasCostly(Nanoseconds Running) const {
  return isDue(Running) && Running >= compileCost();
}

bool VersionChoice::addLaunch(float Threads) {
  if (isFinal())
    return false;
  // A large launch is a sign of real work before any time has shown it.
  constexpr float NanosecondsPerThread = 4, MostCounted = 1e8;
  if (OfBuilt != Fit::Exact)
    Used.fetch_add(std::min(Threads * NanosecondsPerThread, MostCounted),
                   std::memory_order_relaxed);
  unsigned Left = UntimedLaunches.load(std::memory_order_relaxed);
  if (Left != 0)
    UntimedLaunches.store(Left - 1, std::memory_order_relaxed);
  return Left == 0;
}

void VersionChoice::addTime(Nanoseconds Spent) {
  // No version makes such a launch quicker, and the clock would make it slower.
  constexpr Nanoseconds AllOverhead = 2 * Microsecond;
  constexpr unsigned Skipped = 15;
  if (Spent < AllOverhead && best().isVector())
    return UntimedLaunches.store(Skipped, std::memory_order_relaxed);
  // A long launch that is repeated is in a loop, which will go on.
  constexpr Nanoseconds Long = 250 * Microsecond;
  constexpr int RepeatsToCome = 16;
  const bool Loops = OfBuilt == Fit::Exact && Spent >= Long &&
                     Used.load(std::memory_order_relaxed) >= Long;
  Used.fetch_add(Loops ? RepeatsToCome * Spent : Spent,
                 std::memory_order_relaxed);
}

Nanoseconds VersionChoice::improve(Nanoseconds Running) {
  std::scoped_lock Guard(Improving);
  const Nanoseconds Start = monotonicTime();
  Nanoseconds Spent = 0;
  while (isDue(Running)) {
    DueAt.store(std::exchange(HasSearchedCache, true) ? compile()
                                                      : searchCache(),
                std::memory_order_release);
    Spent = monotonicTime() - Start;
  }
  return Spent;
}

Nanoseconds VersionChoice::searchCache() {
  const KernelCompiler *Compiler = KernelCompiler::find(source());
  if (!Compiler) {
    stayBecause("gpucc is not there to make better code");
    // That is worth a message only once it has cost the user time.
    return Built.isVector() ? Never : Second;
  }
  std::optional<cache::Entry> Found =
      Compiler->lookUp({source(), BlockDim, Cpu});
  if (!Found)
    return timeWorthCompiling();
  install(*Found, "from the cache");
  return Never;
}

Nanoseconds VersionChoice::compile() {
  KernelCompiler *Compiler = KernelCompiler::find(source());
  if (!Compiler) {
    failBecause("gpucc is not on the PATH to make vector code; a build with "
                "--vectorize-at=build needs none");
    return Never;
  }
  const VersionRequest Request = {source(), BlockDim, Cpu};
  // Another process may have made it meanwhile.
  if (std::optional<cache::Entry> Found = Compiler->lookUp(Request)) {
    install(*Found, "from the cache");
    return Never;
  }
  ++Compiles;
  const Nanoseconds Start = monotonicTime();
  std::string Failure;
  if (std::optional<cache::Entry> Made = Compiler->compile(Request, Failure))
    install(*Made, "compiled at a launch in " +
                       std::to_string((monotonicTime() - Start) / Millisecond) +
                       " ms");
  else
    failBecause(Failure);
  return Never;
}

void VersionChoice::install(const cache::Entry &Made,
                            const std::string &Origin) {
  if (Made.Object.empty())
    return stayBecause(Made.Text);
  if (Made.NeedsSmallGrid && IsOversized)
    return stayBecause("the grid has more than 2^31 threads along x");
  LoadedObject Loaded = loadObject(Made.Object, abi::RunBlocksSymbol,
                                   {source().Imports, source().ImportCount});
  if (!Loaded.Entry)
    return failBecause(Loaded.Failure);
  Code = std::move(Loaded.Memory);
  publish({Made.Text + "; " +
               (Cpu.empty() ? nameOf(Kernel.Code->RequiredCpu) : Cpu) + ", " +
               Origin,
           reinterpret_cast<decltype(Version::RunBlocks)>(Loaded.Entry),
           Made.StateBytes, Made.StackBytes + source().CalleeStackBytes});
}

} // namespace gpucc::runtime
