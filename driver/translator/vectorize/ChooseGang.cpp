// More lanes hide latency and share the scalar work, until the registers run
// out or lanes idle in loops; several rows share loads; and where every access
// would be a gather, one lane is best.
#include "vectorize/ChooseGang.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/AccessPattern.h"
#include "vectorize/Specialize.h"
#include "vectorize/Streaming.h"
#include "vectorize/UnrollWalks.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

using namespace llvm;

namespace gpucc {
namespace {

/// Wider gangs make more code, so a large kernel gets a narrow one.
constexpr unsigned MostLaneInstructions = 24000;
constexpr unsigned NarrowWidth = 8, WidestGang = 64, WidestUnshared = 32,
                   MostRows = 8;

constexpr uint64_t FirstCacheBytes = 32 << 10;
constexpr double CacheWays = 8;
/// What the processor's prefetcher follows at once.
constexpr unsigned MostStreams = 32;

// In cycles of a typical recent core.
constexpr double ScalarOperation = 0.3, VectorOperation = 0.4,
                 VectorDivision = 4, VectorAccess = 0.6;
constexpr double StridedLane = 1, GatheredLane = 1.4, SeparateLane = 2,
                 GangOverhead = 6, Mispredict = 15;
/// Stopping a gang in an interleaved loop, and resuming it.
constexpr double Turn = 80;
constexpr double FloatLatency = 4, LoadLatency = 30, Spill = 0.8,
                 ByteFromMemory = 0.15;
/// A wider gang must gain this much for each doubling to be worth its code.
constexpr double LeastGain = 0.04;
/// The iterations that a loop is taken to run.
constexpr double Trips = 16;
/// The length of a row of data, at whose ends a guess is wrong.
constexpr double RowLength = 256;
/// The share of time lost to idle lanes for each doubling of a gang in a loop
/// that they leave one by one.
constexpr double IdlePerDoubling = 0.12;
/// The share of a gather's lanes that are active in such a loop.
constexpr double BusyShare = 0.55;
/// The operations that a core keeps in flight, which overlap their latencies.
constexpr double InFlight = 96;
/// The independent chains that a core finds in code too long to keep in flight.
constexpr double ChainsInFlight = 2;
/// Short scalar loops of neighbouring threads overlap each other.
constexpr double ScalarOverlap = 1.5;

/// What a thread touches just once comes from memory, whatever the gang.
bool comesFromMemory(const Instruction &I, const Shapes &Known) {
  const Value *Address = getLoadStorePointerOperand(&I);
  return Address && !Known.Control.levelOf(I.getParent()) &&
         !isBlockLocal(Address) &&
         !I.hasMetadata(LLVMContext::MD_invariant_load);
}

/// Each row along y reads and writes its own streams of memory.
bool overwhelmsPrefetcher(const Shapes &Known) {
  if (Known.Lanes.extentY() == 1)
    return false;
  SmallPtrSet<const Value *, 16> Streams;
  for (const Instruction &I : instructions(Known.Scalar.Code))
    if (int64_t Offset = 0; comesFromMemory(I, Known))
      Streams.insert(GetPointerBaseWithConstantOffset(
          getLoadStorePointerOperand(&I), Offset, I.getDataLayout()));
  return Streams.size() * Known.Lanes.extentY() > MostStreams;
}

/// Rows along x share nothing. Only straight code gains from more of them, and
/// a guess is wrong for the whole gang.
bool isNeedlesslyWide(const Shapes &Known) {
  return Known.Lanes.extentX() > WidestUnshared && !Known.Lanes.IsWarp &&
         (!Known.Control.loops().empty() ||
          any_of(instructions(Known.Scalar.Code),
                 [&](const Instruction &I) { return Known.of(&I).Guessed; }));
}

class CostModel {
public:
  CostModel(const Shapes &Known, unsigned RegisterBits)
      : Known(Known), Lanes(Known.Lanes), RegisterBits(RegisterBits),
        Registers(RegisterBits == 512 ? 28 : 12) {}

  double perGang() { return GangOverhead + ofLevel(nullptr); }

private:
  double registersFor(Type *Ty, unsigned Count) const {
    unsigned Bits =
        Ty->isPointerTy() ? 64 : std::max(32U, Ty->getScalarSizeInBits());
    return std::ceil(static_cast<double>(Bits) * Count / RegisterBits);
  }

  double registersHeldBy(const Value &V) const {
    bool FoldsIntoUse = isa<GetElementPtrInst, SExtInst, ZExtInst>(V);
    if (!Known.of(&V).Varying || FoldsIntoUse)
      return 0;
    const Value *Address = getLoadStorePointerOperand(&V);
    bool RowsShare =
        Address && Known.of(Address).Stride && !Known.of(Address).PerRow;
    return registersFor(V.getType(), RowsShare ? Lanes.Columns : Lanes.width());
  }

  /// Lanes that walk along distant rows push each other's lines out of the
  /// cache.
  double crowding(const Instruction &Access) const {
    const Value *Pointer = getLoadStorePointerOperand(&Access);
    if (!Known.Control.levelOf(Access.getParent()) || isBlockLocal(Pointer) ||
        !liesFarApart(Access, Known))
      return 1;
    unsigned Walks =
        Known.repeatsInEachRow(Pointer) ? Lanes.Columns : Lanes.width();
    return std::max(1.0, std::sqrt(Walks / CacheWays));
  }

  double ofScatteredLane(const Instruction &I, const Shape &Address) const {
    if (!Address.Varying)
      return isa<LoadInst>(I) ? StridedLane : SeparateLane;
    bool LanesIdle = Known.diverges(Known.Control.levelOf(I.getParent()));
    return GatheredLane * (LanesIdle ? 1 / BusyShare : 1);
  }

  double ofAccess(const Instruction &I) const {
    Shape Address = Known.of(getLoadStorePointerOperand(&I));
    unsigned Rows =
        Address.PerRow || Address.Varying || isa<StoreInst>(I) ? Lanes.Rows : 1;
    double Whole =
        Rows * registersFor(getLoadStoreType(&I), Lanes.Columns) * VectorAccess;
    switch (classifyAccess(I, Known)) {
    case AccessPattern::Uniform:
    case AccessPattern::LikelyUniform:
      return Rows * VectorAccess;
    case AccessPattern::Contiguous:
    case AccessPattern::Interleaved:
      return Whole;
    case AccessPattern::Reversed:
      return 2 * Whole;
    case AccessPattern::Field:
      return 4 * Whole;
    case AccessPattern::Computed:
      return (2 * Whole + Lanes.width() * StridedLane / 2) * crowding(I);
    case AccessPattern::Grouped: {
      double Share = Known.repeatsInEachRow(getLoadStorePointerOperand(&I))
                         ? 1.0 / Rows
                         : 1;
      return Share * crowding(I) *
             (Whole + Rows * Lanes.Columns *
                          (Address.isExact() ? VectorAccess : StridedLane) /
                          static_cast<double>(Known.LoadGroups.of(I).size()));
    }
    case AccessPattern::Scattered:
      return Rows * Lanes.Columns * ofScatteredLane(I, Address);
    case AccessPattern::ByLane:
      return Lanes.width() * SeparateLane;
    }
    llvm_unreachable("unknown access pattern");
  }

  static bool divides(const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return I.getOpcode() == Instruction::FDiv || dividesByVariable(I) ||
           (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
  }

  double ofInstruction(const Instruction &I) const {
    if (const Value *Address = getLoadStorePointerOperand(&I)) {
      double WrongGuesses =
          Known.of(Address).Guessed ? Lanes.Columns / RowLength : 0;
      return ofAccess(I) + WrongGuesses * Lanes.width() * GatheredLane +
             (comesFromMemory(I, Known)
                  ? Lanes.width() * accessedBytes(I) * ByteFromMemory
                  : 0);
    }
    if (isa<PHINode, GetElementPtrInst, BitCastInst>(I) ||
        calledPrimitive(&I) != Primitive::None)
      return 0;
    if (const auto *Update = dyn_cast<AtomicRMWInst>(&I);
        Update && Known.of(Update->getPointerOperand()).isUniform())
      return isBlockLocal(Update->getPointerOperand()) ? SeparateLane
                                                       : 2 * Mispredict;
    if (readsClock(I))
      return 4 * Mispredict;
    if (I.mayReadOrWriteMemory())
      return Lanes.width() * SeparateLane;
    Shape S = Known.of(&I);
    if (!S.Varying)
      return (S.PerRow ? Lanes.Rows : 1) *
             (divides(I) ? VectorDivision : ScalarOperation);
    return registersFor(I.getType(), Lanes.width()) *
           (divides(I) ? VectorDivision : VectorOperation);
  }

  static double latencyOf(const Instruction &I) {
    if (isa<PHINode, BitCastInst, GetElementPtrInst>(I))
      return 0;
    if (isa<LoadInst>(I))
      return isBlockLocal(I.getOperand(0)) ? FloatLatency : LoadLatency;
    return divides(I)                         ? 3 * FloatLatency
           : I.getType()->isFloatingPointTy() ? FloatLatency
                                              : 1;
  }

  /// The longest chain of dependent operations in the blocks; with a loop's
  /// phi, the longest that leads from it back to it.
  static double longestChain(ArrayRef<BasicBlock *> Blocks,
                             const PHINode *Carried) {
    DenseMap<const Value *, double> Ready;
    double Longest = 0;
    for (BasicBlock *Block : Blocks)
      for (Instruction &I : *Block) {
        double Start = !Carried || &I == Carried ? 0 : -1;
        for (Value *Operand : I.operands())
          Start = std::max(Start, Ready.lookup_or(Operand, -1));
        if (Start < 0)
          continue;
        // Outside a carried chain, loads start early enough.
        double End = Ready[&I] =
            Start + (Carried || !isa<LoadInst>(I) ? latencyOf(I) : 0);
        if (!Carried || is_contained(Carried->incoming_values(), &I))
          Longest = std::max(Longest, End);
      }
    return Longest;
  }

  /// The most vector registers that are live at once, going through the blocks.
  double pressure(ArrayRef<BasicBlock *> Blocks) const {
    SmallPtrSet<const Value *, 16> Live;
    // What a loop only reads can be an operand in memory at no cost.
    const Loop *L = Known.Control.levelOf(Blocks.front());
    auto IsOwn = [&](Value *V) {
      return isa<Instruction>(V) && !(L && L->isLoopInvariant(V));
    };
    double Now = 0, Most = 0;
    for (BasicBlock *Block : reverse(Blocks))
      for (Instruction &I : reverse(*Block)) {
        if (Live.erase(&I))
          Now -= registersHeldBy(I);
        for (Value *Operand : I.operands())
          if (!isa<PHINode>(I) && IsOwn(Operand) && Live.insert(Operand).second)
            Now += registersHeldBy(*Operand);
        Most = std::max(Most, Now);
      }
    return Most;
  }

  double ofLevel(const Loop *L) {
    SmallVector<BasicBlock *> Own;
    double Work = 0, Inner = 0, Waits = 0;
    for (BasicBlock *Block : Known.Control.blocks()) {
      const Loop *Level = Known.Control.levelOf(Block);
      if (Level == L) {
        Own.push_back(Block);
        for (Instruction &I : *Block) {
          Work += ofInstruction(I);
          if (I.getType()->isFloatingPointTy() && !isa<LoadInst>(I))
            Waits += latencyOf(I) / ChainsInFlight;
        }
      } else if (Level && Level->getHeader() == Block &&
                 Level->getParentLoop() == L) {
        Inner +=
            (isRemainder(*Level) ? 1 : Trips) * ofLevel(Level) + Mispredict / 2;
      }
    }
    double Pressure = pressure(Own);
    if (Pressure > Registers)
      Work *= 1 + Spill * (1 - Registers / Pressure);
    double Overlap =
        std::max(1.0, InFlight * VectorOperation / std::max(Work, 1.0));
    Work += std::max(longestChain(Own, nullptr), Waits) /
            (L ? 2 * Overlap : Overlap);
    if (L && L->isInnermost())
      for (const PHINode &Carried : L->getHeader()->phis())
        Work = std::max(Work, longestChain(Own, &Carried) /
                                  (Lanes.width() == 1 ? ScalarOverlap : 1));
    if (L && shouldInterleave(*L, Known))
      Work += Turn;
    double Idle =
        L && Known.diverges(L) ? IdlePerDoubling * Log2_32(Lanes.width()) : 0;
    return (Work + Inner) * (1 + Idle);
  }

  const Shapes &Known;
  const Gang &Lanes;
  unsigned RegisterBits;
  double Registers;
};

SmallVector<Gang> possibleWarps(const BlockShape &Shape, unsigned WarpSize) {
  using enum Gang::Layout;
  unsigned X = Shape.Exact ? Shape.Exact->X : Shape.MultipleOfX,
           Y = Shape.Exact ? Shape.Exact->Y : 1;
  if (X % WarpSize == 0)
    return {{1, WarpSize, RowsAlongX, false, true},
            {WarpSize / 16, 16, RowsAlongX, false, true},
            {WarpSize / 8, 8, RowsAlongX, false, true}};
  if (X >= WarpSize / MostRows && WarpSize % X == 0 && Y % (WarpSize / X) == 0)
    return {{WarpSize / X, X, RowsAlongY, false, true}};
  bool OneRow = Shape.Exact && Y == 1 && Shape.Exact->Z == 1;
  return {{1, WarpSize, OneRow ? RowsAlongX : ByRank, true, true}};
}

} // namespace

SmallVector<Gang> possibleGangs(const BlockShape &Shape, unsigned WarpSize,
                                unsigned Instructions) {
  if (WarpSize)
    return possibleWarps(Shape, WarpSize);
  using enum Gang::Layout;
  unsigned X = Shape.Exact ? Shape.Exact->X : Shape.MultipleOfX,
           Y = Shape.Exact ? Shape.Exact->Y : 1;
  unsigned Widest =
      std::clamp(MostLaneInstructions / Instructions, NarrowWidth, WidestGang);
  SmallVector<Gang> Gangs{Gang()};
  for (unsigned Columns : {32, 16, 8, 4})
    for (unsigned Rows = 1;
         Rows <= MostRows && Rows * Columns <= Widest && X % Columns == 0;
         Rows *= 2) {
      if (Y % Rows == 0)
        Gangs.push_back({Rows, Columns, RowsAlongY});
      if (Rows > 1 && Y == 1 && X % (Rows * Columns) == 0)
        Gangs.push_back({Rows, Columns, RowsAlongX});
    }
  if (X % NarrowWidth != 0 && (!Shape.Exact || X > 2))
    Gangs.push_back({1, NarrowWidth, RowsAlongY, /*Partial=*/true});
  return Gangs;
}

double estimateCost(const Shapes &Known, unsigned RegisterBits) {
  unsigned Width = Known.Lanes.width();
  double Cost = CostModel(Known, RegisterBits).perGang() / Width *
                (1 + LeastGain * Log2_32(Width));
  bool OutgrowsCache = Width > NarrowWidth &&
                       Known.Arrays.bytesPerThread() * Width > FirstCacheBytes;
  return OutgrowsCache || overwhelmsPrefetcher(Known) || isNeedlesslyWide(Known)
             ? 2 * Cost
             : Cost;
}

} // namespace gpucc
