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

constexpr unsigned MostRows = 8, PartialGangWidth = 8, UsualWidth = 32;

/// Swapped axes must bring the cost down to this share.
constexpr double CostWorthSwapping = 0.7;

/// The share of the lanes of a block's gangs that have a thread.
double occupancy(const Gang &Lanes, const BlockShape &BlockDims) {
  if (!BlockDims.Exact)
    return 1;
  unsigned Threads = Lanes.Arrangement == Gang::Layout::ByRank
                         ? threadsIn(*BlockDims.Exact)
                     : Lanes.SwapsAxes ? BlockDims.Exact->Y
                                       : BlockDims.Exact->X;
  return static_cast<double>(Threads) /
         static_cast<double>(alignTo(Threads, Lanes.extentX()));
}

SmallVector<Gang> possibleWarps(const BlockShape &BlockDims,
                                unsigned WarpSize) {
  using enum Gang::Layout;
  if (isOneColumn(BlockDims)) {
    auto [X, Y, Z] = *BlockDims.Exact;
    SmallVector<Gang> Warps = possibleWarps({abi::Index3{Y, X, Z}}, WarpSize);
    for (Gang &Lanes : Warps)
      Lanes.SwapsAxes = Lanes.Arrangement != ByRank;
    return Warps;
  }
  const auto [X, Y, Z] = divisorsOf(BlockDims);
  if (X % WarpSize == 0)
    return {{1, WarpSize, RowsAlongX, false, true},
            {WarpSize / 16, 16, RowsAlongX, false, true},
            {WarpSize / 8, 8, RowsAlongX, false, true}};
  if (X >= WarpSize / MostRows && WarpSize % X == 0 && Y % (WarpSize / X) == 0)
    return {{WarpSize / X, X, RowsAlongY, false, true}};
  bool OneRow = BlockDims.Exact && Y == 1 && Z == 1;
  return {{1, WarpSize, OneRow ? RowsAlongX : ByRank,
           !BlockDims.Exact || threadsIn(*BlockDims.Exact) % WarpSize != 0,
           true}};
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
  const std::optional<abi::Index3> &Exact = Constraints.BlockDims.Exact;
  for (unsigned Columns : {PartialGangWidth, 16U, 32U}) {
    if (X % Columns != 0 &&
        (Exact ? X > Columns / 4 : Columns == PartialGangWidth))
      Add({1, Columns, RowsAlongY, /*Partial=*/true});
    if (Exact && !SwapsAxes && X > 1 && X < PartialGangWidth &&
        threadsIn(*Exact) >= 2 * Columns)
      Add({1, Columns, ByRank, threadsIn(*Exact) % Columns != 0});
  }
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
  const auto [X, Y, Z] = divisorsOf(BlockDims);
  SmallVector<Gang> Gangs;
  if (!isOneColumn(BlockDims))
    addGangs(Gangs, X, Y, /*SwapsAxes=*/false, Constraints);
  if (isOneColumn(BlockDims) || maySwapAxes(Scalar.Code, BlockDims))
    addGangs(Gangs, Y, X, /*SwapsAxes=*/true, Constraints);
  return Gangs;
}

GangChoice chooseGang(const ScalarKernel &Scalar,
                      const GangConstraints &Constraints, const Machine &Cpu) {
  SmallVector<Gang> Gangs = legalGangs(Scalar, Constraints);
  bool WorthSwapping = Gangs.front().SwapsAxes ||
                       (Gangs.back().SwapsAxes && cutsAcrossRows(Scalar));
  GangChoice Choice;
  std::optional<double> Least;
  for (const Gang &Lanes : Gangs) {
    GangCandidate &Candidate = Choice.Candidates.emplace_back(Lanes);
    if (Lanes.SwapsAxes && !WorthSwapping) {
      Candidate.WhyPassedOver = "memory runs along x";
      continue;
    }
    Plan Planned(Scalar, Lanes, Cpu);
    // Threads that each have a gang to themselves alternate more cheaply.
    if (!Lanes.IsWarp && lanesLikelyContend(Planned.Shapes)) {
      Candidate.WhyPassedOver = "its lanes would contend";
      continue;
    }
    double Cost = estimateCost(Planned, Cpu) /
                  occupancy(Lanes, Constraints.BlockDims) /
                  (Lanes.SwapsAxes ? CostWorthSwapping : 1);
    Candidate.Cost = Cost;
    if (!Least || Cost < *Least) {
      Least = Cost;
      Choice.Best = Lanes;
    }
  }
  return Choice;
}

/// The model knows neither the data nor how long memory takes. So it may be
/// wrong about the width, and by far about one lane against many.
SmallVector<Gang, 3> chooseRivals(const GangChoice &Choice,
                                  const ScalarKernel &Scalar,
                                  const Machine &Cpu) {
  if (Choice.Best.IsWarp)
    return {};
  auto CheapestOf = [&](unsigned Width) {
    const GangCandidate *Found = nullptr;
    for (const GangCandidate &Each : Choice.Candidates)
      if (Each.Cost && Each.Lanes.width() == Width &&
          (!Found || *Each.Cost < *Found->Cost))
        Found = &Each;
    return Found;
  };
  const unsigned Width = Choice.Best.width();
  SmallVector<Gang, 3> Rivals;
  auto Add = [&](unsigned Other, double Doubt) {
    const GangCandidate *Found = CheapestOf(Other);
    bool IsClose = Found && Found->Cost.value_or(0) <=
                                Doubt * CheapestOf(Width)->Cost.value_or(0);
    if (IsClose)
      Rivals.push_back(Found->Lanes);
    return IsClose;
  };
  if (Width > 1 && followsData(Plan(Scalar, Choice.Best, Cpu)))
    Add(1, Cpu.DoubtOfScalar);
  for (unsigned Wider = std::max(2 * Width, UsualWidth); Wider > Width;
       Wider /= 2)
    if (Add(Wider, Cpu.DoubtOfWider))
      break;
  if (Width > budget::NarrowGang)
    Add(Width / 2, Cpu.DoubtOfNarrower);
  return Rivals;
}

void planGang(Function &F, Optimizer &Passes) {
  updateVersion(F, [&](VersionState &Record) {
    ScalarKernel Scalar(F);
    GangConstraints Constraints =
        constraintsFor(F, Record, Passes.options().WarpSize);
    SmallVector<Gang> Gangs = legalGangs(Scalar, Constraints);
    const Machine &Cpu = machineFor(Passes.targetInfo(F));
    StringRef Forced = Passes.options().ForcedGang;
    if (Record.Rival != 0) {
      SmallVector<Gang, 3> Rivals =
          chooseRivals(chooseGang(Scalar, Constraints, Cpu), Scalar, Cpu);
      if (!Forced.empty() || Record.Rival > Rivals.size())
        Record.Refusal = "no further gang is worth a trial";
      else
        Record.Lanes = Rivals[Record.Rival - 1];
    } else if (!Forced.empty()) {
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
                         : chooseGang(Scalar, Constraints, Cpu).Best;
    }
    if (legalGangs(Scalar, {Record.BlockDims, Constraints.WarpSize,
                            budget::WidestGang}) != Gangs)
      Record.Savings.push_back(formatv("at most {0} lane{1}",
                                       bit_floor(Constraints.Widest),
                                       Constraints.Widest > 1 ? "s" : ""));
  });
}

} // namespace gpucc
