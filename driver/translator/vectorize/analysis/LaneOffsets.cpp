#include "vectorize/analysis/LaneOffsets.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

constexpr unsigned DeepestExpression = 24;
/// Made-up numbers lie between this and twice this, as extents often do.
constexpr uint32_t SmallestInvented = 1 << 12;
/// The extents of a block that is not known.
constexpr uint32_t UsualColumns = 128, UsualRows = 8;

bool followsFromPosition(const Value *V, unsigned Depth = 6) {
  return isa<Constant>(V) ||
         uniformityOf(calledPrimitive(V)) == Uniformity::ByPosition ||
         (Depth > 0 && isa<BinaryOperator, CastInst, ICmpInst, SelectInst>(V) &&
          all_of(cast<User>(V)->operand_values(), [&](const Value *Operand) {
            return followsFromPosition(Operand, Depth - 1);
          }));
}

std::optional<APInt> apply(const Instruction &I, ArrayRef<APInt> Operands) {
  const APInt &X = Operands.front(), &Y = Operands.back();
  unsigned Bits = I.getType()->getIntegerBitWidth();
  if (I.isIntDivRem() && Y.isZero())
    return std::nullopt;
  switch (I.getOpcode()) {
  case Instruction::Add:
    return X + Y;
  case Instruction::Sub:
    return X - Y;
  case Instruction::Mul:
    return X * Y;
  case Instruction::UDiv:
    return X.udiv(Y);
  case Instruction::SDiv:
    return X.sdiv(Y);
  case Instruction::URem:
    return X.urem(Y);
  case Instruction::SRem:
    return X.srem(Y);
  case Instruction::Shl:
    return X.shl(Y);
  case Instruction::LShr:
    return X.lshr(Y);
  case Instruction::AShr:
    return X.ashr(Y);
  case Instruction::And:
    return X & Y;
  case Instruction::Or:
    return X | Y;
  case Instruction::Xor:
    return X ^ Y;
  case Instruction::SExt:
    return X.sext(Bits);
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::Freeze:
    return X.zextOrTrunc(Bits);
  case Instruction::ICmp:
    return APInt(1, ICmpInst::compare(X, Y, cast<ICmpInst>(I).getPredicate()));
  case Instruction::Select:
    return X.isOne() ? Operands[1] : Y;
  default:
    return std::nullopt;
  }
}

} // namespace

std::optional<LaneNumbers> LaneOffsets::predict(const Value *Index,
                                                unsigned Run) {
  LaneNumbers Offsets;
  for (unsigned Sample = 0; Sample < Samples; ++Sample) {
    Lanes Values = evaluate(Index, Sample, DeepestExpression);
    if (Values.empty())
      return std::nullopt;
    for (auto [Lane, Number] : enumerate(Values)) {
      int64_t Offset = (Number - Values[Lane / Run * Run]).getSExtValue();
      if (Offsets.size() < Run)
        Offsets.push_back(Offset);
      else if (Offsets[Lane % Run] != Offset)
        return std::nullopt;
    }
  }
  return Offsets;
}

unsigned LaneOffsets::predictActiveLanes(const BasicBlock *Block) {
  const DominatorTree &Dominators = Shapes.Control.dominators();
  unsigned Width = Shapes.Lanes.width();
  std::array<uint64_t, Samples> Active;
  Active.fill(maskTrailingOnes<uint64_t>(Width));
  for (const auto *Node = Dominators.getNode(Block)->getIDom(); Node;
       Node = Node->getIDom()) {
    BasicBlock *Test = Node->getBlock();
    if (!Shapes.diverges(Test))
      continue;
    auto *Branch = cast<BranchInst>(Test->getTerminator());
    for (unsigned Side : {0, 1})
      if (followsFromPosition(Branch->getCondition()) &&
          Dominators.dominates({Test, Branch->getSuccessor(Side)}, Block))
        for (auto [Sample, Bits] : enumerate(Active))
          for (auto [Lane, Flag] : enumerate(
                   evaluate(Branch->getCondition(), Sample, DeepestExpression)))
            Bits &= ~(uint64_t{Flag == Side} << Lane);
  }
  unsigned Most = 0;
  for (uint64_t Bits : Active)
    Most = std::max<unsigned>(Most, popcount(Bits));
  // The gangs that were tried may not be those that enter it.
  return Most ? Most : Width;
}

LaneOffsets::Lanes LaneOffsets::evaluate(const Value *V, unsigned Sample,
                                         unsigned Depth) {
  if (!V->getType()->isIntegerTy() || V->getType()->getIntegerBitWidth() > 64)
    return {};
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return Lanes(Shapes.Lanes.width(), Number->getValue());
  // An entry is empty while it is being computed, which ends any cycle.
  if (auto [Entry, First] = Known[Sample].try_emplace(V); !First)
    return Entry->second;
  const auto *I = dyn_cast<Instruction>(V);
  Lanes Result = I && Depth > 0 ? compute(*I, Sample, Depth - 1) : Lanes();
  if (Result.empty() && Shapes.of(V).isUniformInRow())
    Result = invent(*V);
  return Known[Sample][V] = Result;
}

LaneOffsets::Lanes LaneOffsets::compute(const Instruction &I, unsigned Sample,
                                        unsigned Depth) {
  if (uniformityOf(calledPrimitive(&I)) == Uniformity::ByPosition)
    return ofPosition(cast<CallInst>(I), Sample);
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return ofCounter(*Phi, Sample, Depth);
  if (!isa<BinaryOperator, CastInst, ICmpInst, SelectInst, FreezeInst>(I))
    return {};
  SmallVector<Lanes, 3> Operands;
  for (const Value *Operand : I.operands())
    if (Operands.emplace_back(evaluate(Operand, Sample, Depth)).empty())
      return {};
  Lanes Result;
  for (unsigned Lane = 0; Lane < Shapes.Lanes.width(); ++Lane) {
    SmallVector<APInt, 3> Own;
    for (const Lanes &Operand : Operands)
      Own.push_back(Operand[Lane]);
    std::optional<APInt> Number = apply(I, Own);
    if (!Number)
      return {};
    Result.push_back(*Number);
  }
  return Result;
}

/// Each sample looks at a later iteration.
LaneOffsets::Lanes LaneOffsets::ofCounter(const PHINode &Phi, unsigned Sample,
                                          unsigned Depth) {
  const Loop *L = Shapes.Control.levelOf(Phi.getParent());
  if (Phi.getNumIncomingValues() == 1 && !Shapes.isJoin(Phi.getParent()))
    return evaluate(Phi.getIncomingValue(0), Sample, Depth);
  const Value *Step = nullptr;
  if (!L || L->getHeader() != Phi.getParent() || !L->isLoopSimplifyForm() ||
      !match(Phi.getIncomingValueForBlock(L->getLoopLatch()),
             m_c_Add(m_Specific(&Phi), m_Value(Step))))
    return {};
  Lanes Result = evaluate(Phi.getIncomingValueForBlock(L->getLoopPreheader()),
                          Sample, Depth),
        Steps = evaluate(Step, Sample, Depth);
  if (Steps.empty())
    return {};
  for (auto [Number, Own] : zip(Result, Steps))
    Number += Own * Sample;
  return Result;
}

/// Each sample looks at another gang of the block.
LaneOffsets::Lanes LaneOffsets::ofPosition(const CallInst &Query,
                                           unsigned Sample) const {
  const Gang &Own = Shapes.Lanes;
  bool ByRank = Own.Arrangement == Gang::Layout::ByRank;
  const std::optional<abi::Index3> &Exact = Shapes.Scalar.BlockDims.Exact;
  if (ByRank && !Exact)
    return {};
  abi::Index3 Block = Exact.value_or(abi::Index3{UsualColumns, UsualRows, 1});
  const std::array Extents = extentsOf(Block);
  unsigned Across = divideCeil(Extents[Own.mapAxis(0)], Own.extentX()),
           Down = std::max(Extents[Own.mapAxis(1)] / Own.extentY(), 1U);
  Lanes Result;
  for (unsigned Lane = 0; Lane < Own.width(); ++Lane) {
    std::array<unsigned, 3> At{0, 0, Sample % Block.Z};
    At[Own.mapAxis(0)] = Sample % Across * Own.extentX() + Lane % Own.extentX();
    At[Own.mapAxis(1)] = Sample % Down * Own.extentY() + Lane / Own.extentX();
    unsigned Rank = (At[2] * Block.Y + At[1]) * Block.X + At[0];
    if (ByRank) {
      Rank = Sample % divideCeil(threadsIn(Block), Own.width()) * Own.width() +
             Lane;
      At = {Rank % Block.X, Rank / Block.X % Block.Y, Rank / Block.X / Block.Y};
    }
    Primitive P = calledPrimitive(&Query);
    Result.emplace_back(32, P == Primitive::ThreadIdx ? At[axisOf(Query)]
                            : P == Primitive::LaneId  ? Lane
                                                      : Rank);
  }
  return Result;
}

LaneOffsets::Lanes LaneOffsets::invent(const Value &V) {
  KnownBits Bits = computeKnownBits(&V, Shapes.Scalar.Code.getDataLayout());
  Lanes Result;
  for (unsigned Row = 0; Row < Shapes.Lanes.Rows; ++Row) {
    if (Row == 0 || Shapes.of(&V).PerRow)
      Seed = Seed * 1664525 + 1013904223;
    APInt Number(Bits.getBitWidth(),
                 SmallestInvented + (Seed >> 16) % SmallestInvented, false,
                 /*implicitTrunc=*/true);
    Result.append(Shapes.Lanes.Columns, (Number & ~Bits.Zero) | Bits.One);
  }
  return Result;
}

} // namespace gpucc
