#include "vectorize/Streaming.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/AccessPattern.h"
#include "vectorize/Specialize.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gpucc {
namespace {

/// A longer body hides its misses behind its arithmetic.
constexpr unsigned LongestBody = 300;
/// Each carried value is saved and reloaded in every iteration.
constexpr unsigned MostCarriedValues = 8;
/// The variables of all threads that take turns are live at once.
constexpr unsigned MostPrivateBytes = 256;
/// With smaller constant steps, one gang's iterations share pages, or lines.
constexpr unsigned StepAcrossPages = 1024, StepAcrossLines = 32;
/// The next block would start before its data arrived.
constexpr unsigned BlocksAhead = 2;

constexpr unsigned MostPrefetches = 32;

using Sources = SmallSetVector<const Instruction *, 16>;

/// The instructions that an address is computed from, without passing a load.
Sources sourcesOf(const Value *Address) {
  Sources Found;
  if (const auto *I = dyn_cast<Instruction>(Address))
    Found.insert(I);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const Value *Operand : Found[Next]->operands())
      if (isa<Instruction>(Operand) && !isa<LoadInst>(Found[Next]))
        Found.insert(cast<Instruction>(Operand));
  return Found;
}

bool isPositionAlongY(const Instruction *I) {
  return isQuery(I, Primitive::ThreadIdx, 1) ||
         isQuery(I, Primitive::BlockIdx, 1);
}

/// Whether it is a row near the thread's own, which the next rows read too.
bool isNeighbouringRow(const Value *Row, const Loop &L) {
  Sources From = sourcesOf(Row);
  return any_of(From, isPositionAlongY) &&
         none_of(From, [&](const Instruction *I) {
           const auto *Counter = dyn_cast<PHINode>(I);
           return L.contains(I) &&
                  (I->getOpcode() == Instruction::Mul ||
                   (Counter && any_of(sourcesOf(Counter), isPositionAlongY)));
         });
}

bool stepsFar(const Sources &Address, const Loop &L, unsigned SmallestStep) {
  return any_of(Address, [&](const Instruction *I) {
    Value *Counter, *Step;
    if (!L.contains(I) || !(match(I, m_Add(m_Value(Counter), m_Value(Step))) ||
                            match(I, m_Mul(m_Value(Counter), m_Value(Step)))))
      return false;
    if (L.isLoopInvariant(Counter))
      std::swap(Counter, Step);
    bool Advances = I->getOpcode() == Instruction::Mul
                        ? !isNeighbouringRow(Counter, L)
                        : is_contained(I->users(), Counter);
    auto *Known = dyn_cast<ConstantInt>(Step);
    return Advances && L.isLoopInvariant(Step) &&
           (!Known || Known->getValue().abs().uge(SmallestStep));
  });
}

bool accessesGlobalRows(const Instruction &Access, const Shapes &Known) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  using enum AccessPattern;
  if (!Pointer || isBlockLocal(Pointer))
    return false;
  // With one lane, nothing tells rows from scattered accesses.
  return Known.Lanes.width() == 1 ||
         is_contained({Contiguous, Reversed, Field, Computed},
                      classifyAccess(Access, Known));
}

bool streams(const Instruction &Access, const Loop &L, const Shapes &Known,
             unsigned SmallestStep) {
  if (!accessesGlobalRows(Access, Known))
    return false;
  Sources Address = sourcesOf(getLoadStorePointerOperand(&Access));
  // What all rows of the grid read stays in the cache.
  bool Reused = none_of(Address, isPositionAlongY) &&
                any_of(make_pointer_range(instructions(*Access.getFunction())),
                       isPositionAlongY);
  return !Reused && stepsFar(Address, L, SmallestStep);
}

/// V as it would be if Old were New. What is loaded or carried stays as it is.
Value *substitute(IRBuilderBase &B, Value *V, const Value *Old, Value *New,
                  unsigned Depth = 12) {
  auto *I = dyn_cast<Instruction>(V);
  if (V == Old)
    return New;
  if (!I || Depth == 0 ||
      !isa<BinaryOperator, CastInst, GetElementPtrInst>(I) || I->isIntDivRem())
    return V;
  SmallVector<Value *> Operands;
  for (Value *Operand : I->operands())
    Operands.push_back(substitute(B, Operand, Old, New, Depth - 1));
  if (equal(Operands, I->operand_values()))
    return V;
  Instruction *Copy = I->clone();
  copy(Operands, Copy->op_begin());
  return B.Insert(Copy);
}

Value *inLaterIteration(IRBuilderBase &B, Value *Address, const Loop &L,
                        unsigned Distance) {
  for (PHINode &Phi : L.getHeader()->phis()) {
    Value *Next = Phi.getIncomingValueForBlock(L.getLoopLatch()),
          *Step = nullptr, *Later = &Phi;
    if (!match(Next, m_c_Add(m_Specific(&Phi), m_Value(Step))) ||
        !L.isLoopInvariant(Step))
      continue;
    for (unsigned Ahead = 0; Ahead < Distance; ++Ahead) {
      Later = B.CreateAdd(Later, Step);
      cast<Instruction>(Later)->copyIRFlags(Next);
    }
    Address = substitute(B, Address, &Phi, Later);
  }
  return Address;
}

Value *inLaterBlock(IRBuilderBase &B, Value *Address) {
  Sources From = sourcesOf(Address);
  const auto *Block = find_if(From, [](const Instruction *I) {
    return isQuery(I, Primitive::BlockIdx, 0);
  });
  if (Block == From.end())
    return Address;
  Value *Next = B.CreateAdd(createAxisQuery(B, Primitive::BlockIdx, 0),
                            B.getInt32(BlocksAhead));
  return substitute(B, Address, *Block, Next);
}

bool isInterleaved(const Loop &L) {
  return calledPrimitive(&*L.getHeader()->getFirstInsertionPt()) ==
         Primitive::Interleave;
}

} // namespace

bool cutsAcrossRows(const ScalarKernel &Scalar) {
  if (!readsThreadIdxY(Scalar.Code))
    return false;
  Shapes Known(Scalar, TypicalGang);
  return any_of(instructions(Scalar.Code), [&](Instruction &I) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    return Pointer && !isBlockLocal(Pointer) && liesFarApart(I, Known);
  });
}

bool canMergeBlocks(const ScalarKernel &Scalar) {
  // A loop that is not interleaved reuses data within the block instead.
  bool Streams =
      all_of(Scalar.Control.loops(), [](Loop *L) { return isInterleaved(*L); });
  return Streams && none_of(instructions(Scalar.Code), [&](Instruction &I) {
           using enum Primitive;
           Primitive P = calledPrimitive(&I);
           return kindOf(P) == PrimitiveKind::Barrier ||
                  is_contained({SharedBase, BlockScratch, Yield}, P) ||
                  is_contained(I.operands(), Scalar.Code.getArg(0));
         });
}

bool shouldInterleave(const Loop &L, const Shapes &Known) {
  if (!L.isOutermost() || !L.isInnermost() ||
      Known.Arrays.bytesPerThread() > MostPrivateBytes ||
      range_size(L.getHeader()->phis()) > MostCarriedValues)
    return false;
  SmallVector<const Instruction *> Body;
  for (const BasicBlock *Block : L.blocks())
    append_range(Body, make_pointer_range(*Block));
  // Threads that wait for time to pass do so together.
  if (any_of(Body, [](const Instruction *I) { return readsClock(*I); }))
    return !needsWarps(*L.getHeader()->getParent());
  auto KeepsOrder = [](const Instruction *I) {
    const auto *Call = dyn_cast<CallInst>(I);
    return Call && Call->mayWriteToMemory() &&
           calledKind(Call) != PrimitiveKind::WarpOperation;
  };
  return Body.size() <= LongestBody && none_of(Body, KeepsOrder) &&
         any_of(Body, [&](const Instruction *I) {
           return streams(*I, L, Known, StepAcrossPages);
         });
}

void insertPrefetches(const Shapes &Known, bool MergesBlocks) {
  SmallVector<Instruction *> Accesses;
  // Accesses that are less than a line apart need one prefetch.
  DenseSet<std::pair<const Value *, int64_t>> Lines;
  for (BasicBlock *Block : Known.Control.blocks())
    for (Instruction &I : *Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      if (!accessesGlobalRows(I, Known) || Known.of(Pointer).mayVary())
        continue;
      int64_t Offset = 0;
      const Value *Base =
          GetPointerBaseWithConstantOffset(Pointer, Offset, I.getDataLayout());
      if (Lines.insert({Base, Offset / CacheLine}).second)
        Accesses.push_back(&I);
    }
  for (Instruction *Access : ArrayRef(Accesses).take_front(MostPrefetches)) {
    IRBuilder<> B(Access);
    Value *Address = getLoadStorePointerOperand(Access);
    const Loop *L = Known.Control.levelOf(Access->getParent());
    Value *Ahead = Address;
    // One turn of a single block is over before the data would arrive.
    if (L && isInterleaved(*L))
      Ahead = inLaterIteration(B, Address, *L, MergesBlocks ? 1 : 2);
    else if (!MergesBlocks &&
             (!L || (L->isOutermost() &&
                     streams(*Access, *L, Known, StepAcrossLines))))
      Ahead = inLaterBlock(B, Address);
    // For reading, into the second-level cache, of data.
    if (Ahead != Address)
      B.CreateIntrinsic(Intrinsic::prefetch, B.getPtrTy(),
                        {Ahead, B.getInt32(0), B.getInt32(2), B.getInt32(1)});
  }
}

void interleaveLoops(const Shapes &Known) {
  for (Loop *L : Known.Control.loops())
    if (shouldInterleave(*L, Known)) {
      IRBuilder<> B(&*L->getHeader()->getFirstInsertionPt());
      createPrimitive(B, Primitive::Interleave, B.getVoidTy());
    }
}

} // namespace gpucc
