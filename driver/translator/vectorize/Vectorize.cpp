// Runs the stages of Stages.h on a copy of the kernel. docs/architecture.md
// describes the method and names its sources.
#include "vectorize/Vectorize.h"

#include "DeviceModule.h"
#include "vectorize/Marks.h"
#include "vectorize/VersionState.h"
#include "vectorize/transform/PackBlocks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

std::string describe(const VersionState &Record) {
  const Gang &Lanes = Record.Lanes;
  std::string Text = Lanes.width() == 1
                         ? "a scalar loop"
                         : formatv("{0} lanes", Lanes.width()).str();
  if (Lanes.Rows > 1)
    Text += formatv(" in {0} rows", Lanes.Rows);
  if (Lanes.SwapsAxes)
    Text += " along y";
  if (const std::optional<abi::Index3> &Exact = Record.BlockDims.Exact)
    Text +=
        formatv(" for blocks of {0} x {1} x {2}", Exact->X, Exact->Y, Exact->Z);
  else if (Record.BlockDims.MultipleOfX == 1)
    Text += " for any block";
  else
    Text += formatv(" where blockDim.x is a multiple of {0}",
                    Record.BlockDims.MultipleOfX);
  if (Record.Ejects)
    Text += ", with fibers for lanes that wait for each other";
  if (!Record.Savings.empty())
    Text += " (for its size: " + join(Record.Savings, ", ") + ")";
  return Record.Forced.empty() ? Text
                               : Text + " (forced gang " + Record.Forced + ")";
}

Function &copyFunction(Function &F, const Twine &Name) {
  ValueToValueMapTy Map;
  Function &Copy = *CloneFunction(&F, Map);
  Copy.setName(Name);
  Copy.setLinkage(GlobalValue::InternalLinkage);
  Copy.removeFnAttr(attr::Kernel);
  return Copy;
}

/// Returns the function that has taken F's place.
Function &runReplacing(Function &F, StringRef Stage, Optimizer &Passes) {
  Module &M = *F.getParent();
  std::string Name = F.getName().str();
  Passes.run(M, Stage);
  return *M.getFunction(Name);
}

void discard(Function &Version) {
  Function *Continuation = Version.getParent()->getFunction(
      (Version.getName() + ContinuationSuffix).str());
  Version.eraseFromParent();
  if (Continuation)
    Continuation->eraseFromParent();
}

/// Runs all stages on a copy. That has a refusal if it passes the budget.
Function &makeVersion(Function &Kernel, const VersionState &Record,
                      Optimizer &Passes) {
  Function &Scalar = copyFunction(Kernel, Kernel.getName() + ".blocks");
  Record.write(Scalar);
  Passes.run(Scalar, "vector-specialize,vector-normalize,vector-delay-exits,"
                     "vector-split-choices,vector-unroll-row-loops,"
                     "vector-group-accumulators,vector-plan,vector-stream,"
                     "vector-isolate-ejections");
  Function &OfGang = runReplacing(Scalar, "vector-widen", Passes);
  Passes.run(OfGang, "vector-suspend");
  Function &RunBlocks = runReplacing(OfGang, "vector-block-loops", Passes);
  Passes.run(RunBlocks, "vector-keep-memory-order,vector-optimize,"
                        "vector-finish,vector-split-masks");
  return RunBlocks;
}

void addPackedVersion(VectorCode &Code, Function &Kernel,
                      const BlockShape &BlockDims, Optimizer &Passes) {
  VersionState Wanted;
  Wanted.BlockDims = BlockDims;
  Wanted.PackedBlockThreads = BlockDims.Exact->X;
  Function &Packed = makeVersion(Kernel, Wanted, Passes);
  VersionState Record = *VersionState::read(Packed);
  if (!Record.Refusal.empty() || Record.Lanes.width() == 1)
    return discard(Packed);
  VersionState::erase(Packed);
  dispatchToPacked(*Code.RunBlocks, Packed);
  Code.StateBytes = std::max(Code.StateBytes, Record.StateBytes);
  Code.Description +=
      formatv(", or {0} lanes across blocks", Record.Lanes.width());
}

} // namespace

Expected<VectorCode> vectorizeKernel(Function &Kernel,
                                     const BlockShape &BlockDims,
                                     unsigned Rival, Optimizer &Passes) {
  if (Rival != 0 && shouldPackBlocks(Kernel, BlockDims))
    return createStringError("packed blocks have no rivals");
  VersionState Wanted;
  Wanted.BlockDims = BlockDims;
  Wanted.Rival = Rival;
  for (Economy &Thrift = Wanted.Thrift;;) {
    Function &Version = makeVersion(Kernel, Wanted, Passes);
    VersionState Record = *VersionState::read(Version);
    if (Record.Refusal.empty()) {
      VersionState::erase(Version);
      VectorCode Code{&Version, Record.StateBytes, describe(Record)};
      if (Thrift == Economy::None && shouldPackBlocks(Kernel, BlockDims))
        addPackedVersion(Code, Kernel, BlockDims, Passes);
      return Code;
    }
    discard(Version);
    // Before a gang is chosen, and with one lane, there is nothing to save.
    if (!Record.OverBudget || Rival != 0 || Record.Lanes.width() == 1 ||
        (Thrift == Economy::Narrow && Record.Lanes.IsWarp))
      return createStringError(Record.Refusal);
    Thrift = Thrift == Economy::None ? Economy::Narrow : Economy::Scalar;
  }
}

} // namespace gpucc
