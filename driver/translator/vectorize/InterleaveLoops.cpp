#include "vectorize/InterleaveLoops.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/AccessPattern.h"

#include "llvm/ADT/SetVector.h"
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
/// With smaller constant steps, one gang's iterations share pages.
constexpr unsigned SmallestConstantStep = 1024;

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
  Primitive P = calledPrimitive(I);
  return (P == Primitive::ThreadIdx || P == Primitive::BlockIdx) &&
         axisOf(*cast<CallInst>(I)) == 1;
}

bool stepsFar(const Sources &Address, const Loop &L) {
  return any_of(Address, [&](const Instruction *I) {
    Value *Counter, *Step;
    if (!L.contains(I) || !(match(I, m_Add(m_Value(Counter), m_Value(Step))) ||
                            match(I, m_Mul(m_Value(Counter), m_Value(Step)))))
      return false;
    if (L.isLoopInvariant(Counter))
      std::swap(Counter, Step);
    bool Advances =
        I->getOpcode() == Instruction::Mul || is_contained(I->users(), Counter);
    auto *Known = dyn_cast<ConstantInt>(Step);
    return Advances && L.isLoopInvariant(Step) &&
           (!Known || Known->getValue().abs().uge(SmallestConstantStep));
  });
}

bool streams(const Instruction &Access, const Loop &L, const Shapes &Known) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  if (!Pointer || isBlockLocal(Pointer))
    return false;
  using enum AccessPattern;
  if (Known.Lanes.width() > 1 &&
      !is_contained({Contiguous, Reversed, Field, Computed},
                    classifyAccess(Access, Known)))
    return false;
  Sources Address = sourcesOf(Pointer);
  // What all rows of the grid read stays in the cache.
  bool Reused = none_of(Address, isPositionAlongY) &&
                any_of(make_pointer_range(instructions(*Access.getFunction())),
                       isPositionAlongY);
  return !Reused && stepsFar(Address, L);
}

bool shouldInterleave(const Loop &L, const Shapes &Known) {
  if (!L.isInnermost() || range_size(L.getHeader()->phis()) > MostCarriedValues)
    return false;
  SmallVector<const Instruction *> Body;
  for (const BasicBlock *Block : L.blocks())
    append_range(Body, make_pointer_range(*Block));
  auto KeepsOrder = [](const Instruction *I) {
    const auto *Call = dyn_cast<CallInst>(I);
    return Call && Call->mayWriteToMemory() &&
           calledKind(Call) != PrimitiveKind::WarpOperation;
  };
  return Body.size() <= LongestBody && none_of(Body, KeepsOrder) &&
         any_of(Body,
                [&](const Instruction *I) { return streams(*I, L, Known); });
}

} // namespace

void interleaveLoops(const Shapes &Known) {
  for (Loop *L : Known.Control.loops())
    if (shouldInterleave(*L, Known)) {
      IRBuilder<> B(&*L->getHeader()->getFirstInsertionPt());
      createPrimitive(B, Primitive::Interleave, B.getVoidTy());
    }
}

} // namespace gpucc
