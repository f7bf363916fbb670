#include "pipeline/BuildVersions.h"

#include "DeviceModule.h"
#include "kernel/Cache.h"
#include "kernel/KernelModule.h"
#include "kernel/LikelyShapes.h"
#include "pipeline/KernelPipeline.h"
#include "support/Crash.h"
#include "support/Diagnostics.h"
#include "support/Output.h"
#include "vectorize/analysis/Legality.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/TimeProfiler.h"

#include <atomic>
#include <list>

using namespace llvm;

namespace gpucc {
namespace {

/// In estimated milliseconds, so that an object does not depend on the
/// machine's load or on the cache. A file that needs no more than the first
/// gets all of its likely versions, and any other the cheapest that fit in the
/// second.
constexpr uint64_t SmallFileBudget = 1000, LargeFileBudget = 250;

/// One version to make.
struct Job {
  KernelVersions *Of;
  BlockShape Shape;
  /// Its place among the kernel's likely shapes.
  size_t Rank;
  cache::Entry Result = {};
  std::string Failure = "", Listing = "";
};

KernelVersions describeKernel(Function &Kernel, const CallReach &Reach,
                              const DeviceOptions &Options,
                              const std::string &KeptAs) {
  TimeTraceScope Traced("extract-kernel");
  KernelVersions Result{&Kernel};
  if (Options.asksForFibers())
    Result.WhyFibers = "--exec=fiber, -G or --check asks for them";
  else if (std::optional<Obstacle> Found = findObstacle(Kernel, Reach))
    Result.WhyFibers = Found->str();
  if (!Result.WhyFibers.empty())
    return Result;

  KernelModule Own = extractKernel(Kernel, Options);
  Result.Imports = std::move(Own.Imports);
  raw_string_ostream Stream(Result.Bitcode);
  WriteBitcodeToFile(*Own.Code, Stream);
  Result.Digest = toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Result.Bitcode)),
                        /*LowerCase=*/true);
  Result.CompileMilliseconds = estimateCompileMilliseconds(Kernel);
  if (!KeptAs.empty())
    keepIntermediate(KeptAs, Kernel.getContext(),
                     [&](raw_ostream &File) { File << *Own.Code; });
  return Result;
}

/// Keeps the order of the jobs that stay.
void trimToBudget(std::vector<Job> &Jobs) {
  auto CostOf = [](const Job *Each) { return Each->Of->CompileMilliseconds; };
  SmallVector<Job *> Ranked(make_pointer_range(Jobs));
  if (sum_of(map_range(Ranked, CostOf)) <= SmallFileBudget)
    return;
  // A shape that the file itself launches is the surest to be used.
  sort(Ranked, [&](const Job *A, const Job *B) {
    return std::tuple(A->Rank, !A->Shape.Exact, CostOf(A), A) <
           std::tuple(B->Rank, !B->Shape.Exact, CostOf(B), B);
  });
  uint64_t Left = LargeFileBudget;
  for (Job *Each : Ranked)
    if (CostOf(Each) <= Left)
      Left -= CostOf(Each);
    else
      Each->Of = nullptr;
  erase_if(Jobs, [](const Job &Each) { return !Each.Of; });
}

class VersionCompiler {
public:
  VersionCompiler(const DeviceOptions &Options, bool Lists)
      : Options(Options), Lists(Lists),
        Compiler(cache::compilerDigest(Options.ToolkitRoot)),
        Folder(Compiler.empty() || Lists ? "" : cache::folder()) {}

  void run(MutableArrayRef<Job> Jobs) const {
    TimeTraceScope Traced("compile-versions");
    std::atomic<size_t> Next = 0;
    auto Work = [&] {
      for (size_t Index; (Index = Next++) < Jobs.size();)
        run(Jobs[Index]);
    };
    // LLVM's pool cannot give its threads the stack that a large kernel needs.
    std::list<GuardedThread> Others;
    const size_t Threads = std::min<size_t>(
        hardware_concurrency(Options.Jobs).compute_thread_count(), Jobs.size());
    while (Others.size() + 1 < Threads)
      Others.emplace_back(Work);
    Work();
  }

private:
  void run(Job &Work) const {
    const std::string Name =
        cache::nameOf(Work.Of->Digest, spellShape(Work.Shape), "", Compiler);
    if (std::optional<cache::Entry> Found = cache::load(Folder, Name)) {
      Work.Result = std::move(*Found);
      return;
    }
    raw_string_ostream Listing(Work.Listing);
    if (Error Failure =
            compileKernel(Work.Of->Bitcode, {Work.Shape, "", Options.VerifyIr,
                                             Lists ? &Listing : nullptr})
                .moveInto(Work.Result))
      Work.Failure = toString(std::move(Failure));
    else
      storeInCache(Folder, Name, Work.Result);
  }

  const DeviceOptions &Options;
  bool Lists;
  std::string Compiler, Folder;
};

std::string remarkOn(const KernelVersions &Versions) {
  if (Versions.staysOnFibers())
    return "runs on fibers: " + Versions.WhyFibers + Versions.Refusal;
  if (Versions.Built.empty())
    return "is vectorised at a launch that repays it, and runs on fibers until "
           "then";
  std::string Text = "is vectorised: ";
  ListSeparator Separator("; ");
  for (const BuiltVersion &Each : Versions.Built)
    Text += StringRef(Separator).str() + Each.Code.Text;
  if (const BlockShape &Last = Versions.Built.back().Shape;
      Last.Exact || Last.MultipleOfX != 1)
    Text += "; other blocks run on fibers until a launch repays their code";
  return Text;
}

} // namespace

std::vector<KernelVersions> buildVersions(Module &Device,
                                          const CallReach &Reach,
                                          const DeviceOptions &Options,
                                          const std::string &KeepPrefix) {
  std::vector<KernelVersions> All;
  auto KeptAs = [&](size_t Kernel, const std::string &Suffix) {
    return KeepPrefix.empty()
               ? ""
               : formatv("{0}.kernel{1}{2}.ll", KeepPrefix, Kernel, Suffix)
                     .str();
  };
  for (Function *Kernel : kernelsOf(Device))
    All.push_back(
        describeKernel(*Kernel, Reach, Options, KeptAs(All.size(), "")));

  std::vector<Job> Jobs;
  const bool IsComplete = Options.VectorizeAt == "build";
  for (KernelVersions &Each : All)
    if (Each.WhyFibers.empty() && Options.VectorizeAt != "launch")
      for (auto [Rank, Shape] :
           enumerate(IsComplete ? allShapes(*Each.Kernel, Options.WarpSize)
                                : likelyShapes(*Each.Kernel, Options.WarpSize)))
        Jobs.push_back({&Each, Shape, Rank});
  if (!IsComplete)
    trimToBudget(Jobs);
  VersionCompiler(Options, !KeepPrefix.empty()).run(Jobs);

  for (Job &Done : Jobs) {
    if (!Done.Listing.empty())
      keepIntermediate(
          KeptAs(Done.Of - All.data(), "." + spellShape(Done.Shape)),
          Device.getContext(),
          [&](raw_ostream &File) { File << Done.Listing; });
    if (!Done.Failure.empty())
      reportError(*Done.Of->Kernel, "internal error: " + Done.Failure);
    else if (Done.Result.Object.empty())
      Done.Of->Refusal = Done.Result.Text;
    else
      Done.Of->Built.push_back({Done.Shape, std::move(Done.Result)});
  }
  if (Options.Remarks)
    for (const KernelVersions &Each : All)
      reportRemark(*Each.Kernel,
                   "kernel '" +
                       Each.Kernel->getFnAttribute(attr::DisplayName)
                           .getValueAsString() +
                       "' " + remarkOn(Each));
  return All;
}

} // namespace gpucc
