#include "RecoverTypes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

/// Phis and selects that feed each other.
using Web = SmallSetVector<Instruction *, 8>;

bool passesOn(const Value *V) {
  return isa<PHINode, SelectInst>(V) &&
         (V->getType()->isIntegerTy(32) || V->getType()->isIntegerTy(64));
}

iterator_range<Use *> inputsOf(Instruction &Member) {
  return drop_begin(Member.operands(), isa<SelectInst>(Member));
}

/// One for a cast from or to a float, none for what moves any bits alike, and
/// minus one for integer arithmetic.
int voteOf(const Value *Neighbour) {
  if (const auto *Cast = dyn_cast<BitCastInst>(Neighbour))
    return Cast->getSrcTy()->isFloatingPointTy() ||
           Cast->getDestTy()->isFloatingPointTy();
  return isa<Constant, Argument, LoadInst, StoreInst>(Neighbour) ? 0 : -1;
}

/// Grows the web from its first member. Returns whether floats prevail.
bool explore(Web &Members) {
  int Votes = 0;
  auto Visit = [&](Value *Neighbour) {
    if (passesOn(Neighbour))
      Members.insert(cast<Instruction>(Neighbour));
    else
      Votes += voteOf(Neighbour);
  };
  for (size_t Next = 0; Next < Members.size(); ++Next) {
    Instruction *Member = Members[Next];
    for_each(inputsOf(*Member), Visit);
    for_each(Member->users(), Visit);
  }
  return Votes > 0;
}

void retype(const Web &Members) {
  Type *Bits = Members[0]->getType();
  Type *Real = Bits->isIntegerTy(32) ? Type::getFloatTy(Bits->getContext())
                                     : Type::getDoubleTy(Bits->getContext());
  auto IsMember = [&](Value *V) {
    return isa<Instruction>(V) && Members.contains(cast<Instruction>(V));
  };
  for (Instruction *Member : Members) {
    Member->mutateType(Real);
    for (Value *Input : inputsOf(*Member))
      if (!IsMember(Input) && Input->getType() == Bits)
        Member->replaceUsesOfWith(
            Input, IRBuilder<>(placeAfter(Input, *Member->getFunction()))
                       .CreateBitCast(Input, Real));
    const auto Uses = to_vector(make_pointer_range(Member->uses()));
    Value *AsBits = IRBuilder<>(placeAfter(Member, *Member->getFunction()))
                        .CreateBitCast(Member, Bits);
    for (Use *U : Uses)
      if (!IsMember(U->getUser()))
        U->set(AsBits);
  }
}

} // namespace

void recoverFloats(Function &F) {
  SmallPtrSet<Instruction *, 32> Seen;
  for (Instruction *I :
       SmallVector<Instruction *>(make_pointer_range(instructions(F)))) {
    if (!passesOn(I) || Seen.contains(I))
      continue;
    Web Members;
    Members.insert(I);
    if (explore(Members))
      retype(Members);
    Seen.insert_range(Members);
  }
}

} // namespace gpucc::ptx
