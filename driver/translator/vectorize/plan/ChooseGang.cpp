#include "vectorize/plan/ChooseGang.h"

#include "vectorize/Budget.h"
#include "vectorize/Stages.h"
#include "vectorize/analysis/EjectionPoints.h"
#include "vectorize/analysis/KernelProperties.h"
#include "vectorize/plan/CostModel.h"
#include "vectorize/plan/Streaming.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostRows = 8, PartialGangWidth = 8;

/// Swapped axes must bring the cost down to this share.
constexpr double CostWorthSwapping = 0.7;

SmallVector<Gang> possibleWarps(const BlockShape &BlockDims,
                                unsigned WarpSize) {
  using enum Gang::Layout;
  unsigned X = BlockDims.Exact ? BlockDims.Exact->X : BlockDims.MultipleOfX,
           Y = BlockDims.Exact ? BlockDims.Exact->Y : 1;
  if (X % WarpSize == 0)
    return {{1, WarpSize, RowsAlongX, false, true},
            {WarpSize / 16, 16, RowsAlongX, false, true},
            {WarpSize / 8, 8, RowsAlongX, false, true}};
  if (X >= WarpSize / MostRows && WarpSize % X == 0 && Y % (WarpSize / X) == 0)
    return {{WarpSize / X, X, RowsAlongY, false, true}};
  bool OneRow = BlockDims.Exact && Y == 1 && BlockDims.Exact->Z == 1;
  return {{1, WarpSize, OneRow ? RowsAlongX : ByRank, true, true}};
}

/// X and Y divide the block's extents along the gang's axes.
void addGangs(SmallVectorImpl<Gang> &Gangs, unsigned X, unsigned Y,
              bool SwapsAxes, const GangConstraints &Constraints) {
  using enum Gang::Layout;
  auto Add = [&](Gang Lanes) {
    Lanes.SwapsAxes = SwapsAxes;
    if (Lanes.width() <= Constraints.Widest)
      Gangs.push_back(Lanes);
  };
  Add({});
  for (unsigned Columns : {32, 16, 8, 4})
    for (unsigned Rows = 1; Rows <= MostRows && X % Columns == 0; Rows *= 2) {
      if (Y % Rows == 0)
        Add({Rows, Columns, RowsAlongY});
      if (Rows > 1 && Y == 1 && X % (Rows * Columns) == 0)
        Add({Rows, Columns, RowsAlongX});
    }
  if (X % PartialGangWidth != 0 && (!Constraints.BlockDims.Exact || X > 2))
    Add({1, PartialGangWidth, RowsAlongY, /*Partial=*/true});
}

} // namespace

GangConstraints constraintsFor(const Function &F, const VersionState &Record,
                               unsigned WarpSize) {
  unsigned Widest =
      std::clamp(budget::LaneInstructions / F.getInstructionCount(),
                 budget::NarrowGang, budget::WidestGang);
  if (Record.Thrift != Economy::None)
    Widest = Record.Thrift == Economy::Narrow ? budget::NarrowGang : 1;
  return {Record.BlockDims, WarpSize, Widest};
}

SmallVector<Gang> legalGangs(const ScalarKernel &Scalar,
                             const GangConstraints &Constraints) {
  const BlockShape &BlockDims = Constraints.BlockDims;
  if (Scalar.NeedsWarps || callsPrimitive(Scalar.Code, Primitive::LaneId))
    return possibleWarps(BlockDims, Constraints.WarpSize);
  unsigned X = BlockDims.Exact ? BlockDims.Exact->X : BlockDims.MultipleOfX,
           Y = BlockDims.Exact ? BlockDims.Exact->Y : 1;
  SmallVector<Gang> Gangs;
  addGangs(Gangs, X, Y, /*SwapsAxes=*/false, Constraints);
  if (maySwapAxes(Scalar.Code, BlockDims))
    addGangs(Gangs, Y, X, /*SwapsAxes=*/true, Constraints);
  return Gangs;
}

GangChoice chooseGang(const ScalarKernel &Scalar,
                      const GangConstraints &Constraints, const Machine &Cpu) {
  SmallVector<Gang> Gangs = legalGangs(Scalar, Constraints);
  bool WorthSwapping = Gangs.back().SwapsAxes && cutsAcrossRows(Scalar);
  GangChoice Choice;
  std::optional<double> Least;
  for (const Gang &Lanes : Gangs) {
    GangCandidate &Candidate = Choice.Candidates.emplace_back(Lanes);
    if (Lanes.SwapsAxes && !WorthSwapping) {
      Candidate.WhyPassedOver = "memory runs along x";
      continue;
    }
    Plan Planned(Scalar, Lanes);
    // Threads that each have a gang to themselves alternate more cheaply.
    if (!Lanes.IsWarp && lanesLikelyContend(Planned.Shapes)) {
      Candidate.WhyPassedOver = "its lanes would contend";
      continue;
    }
    double Cost =
        estimateCost(Planned, Cpu) / (Lanes.SwapsAxes ? CostWorthSwapping : 1);
    Candidate.Cost = Cost;
    if (!Least || Cost < *Least) {
      Least = Cost;
      Choice.Best = Lanes;
    }
  }
  return Choice;
}

void planGang(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    ScalarKernel Scalar(F);
    GangConstraints Constraints =
        constraintsFor(F, Record, Passes.options().WarpSize);
    SmallVector<Gang> Gangs = legalGangs(Scalar, Constraints);
    if (StringRef Forced = Passes.options().ForcedGang; !Forced.empty()) {
      unsigned Number = 0;
      if (!to_integer(Forced, Number, 10)) {
        Record.Refusal =
            "--force-gang takes a number, not '" + Forced.str() + "'";
        return F.getContext().emitError(Record.Refusal);
      }
      Number %= Gangs.size();
      Record.Lanes = Gangs[Number];
      Record.Forced = formatv("{0} of {1}", Number, Gangs.size());
    } else {
      Record.Lanes = Gangs.size() == 1
                         ? Gangs.front()
                         : chooseGang(Scalar, Constraints,
                                      machineFor(Passes.targetInfo(F)))
                               .Best;
    }
    if (legalGangs(Scalar, {Record.BlockDims, Constraints.WarpSize,
                            budget::WidestGang}) != Gangs)
      Record.Savings.push_back(formatv("at most {0} lane{1}",
                                       bit_floor(Constraints.Widest),
                                       Constraints.Widest > 1 ? "s" : ""));
  });
}

} // namespace gpucc
