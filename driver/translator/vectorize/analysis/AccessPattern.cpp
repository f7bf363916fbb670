#include "vectorize/analysis/AccessPattern.h"

#include "lowering/MemorySpaces.h"
#include "vectorize/Budget.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"

#include <map>

using namespace llvm;

namespace gpucc {
namespace {

constexpr int64_t MostFields = 8;
/// How many instructions away the other fields of a structure are looked for.
constexpr unsigned GroupWindow = 64;

bool dependsOnData(const Value *Index, const ShapeAnalysis &Shapes) {
  constexpr unsigned MostValues = 64;
  SmallVector<const Value *> Pending{Index};
  SmallPtrSet<const Value *, 16> Seen;
  while (!Pending.empty()) {
    const auto *I = dyn_cast<Instruction>(Pending.pop_back_val());
    if (!I || !Shapes.of(I).Varying || !Seen.insert(I).second)
      continue;
    if (isa<LoadInst>(I) && Shapes.of(I->getOperand(0)).Speculative &&
        !Shapes.of(I->getOperand(0)).Stride)
      continue;
    if (I->mayReadOrWriteMemory() || !I->getType()->isIntegerTy() ||
        Seen.size() > MostValues)
      return true;
    append_range(Pending, I->operand_values());
  }
  return false;
}

bool isPlain(const Instruction &Access) {
  // Lanes are in lockstep anyway, and no other OS thread sees a block's memory.
  return (!Access.isVolatile() && !Access.isAtomic()) ||
         isBlockLocal(getLoadStorePointerOperand(&Access));
}

/// The accesses like this one around it, by their distance from it in bytes.
std::map<int64_t, Instruction *> findNeighbours(Instruction &Access) {
  const auto [Base, Own] = baseAndOffsetOf(Access);
  std::map<int64_t, Instruction *> Found{{0, &Access}};
  for (bool Forward : {false, true}) {
    Instruction *I = &Access;
    for (unsigned Step = 0; Step < GroupWindow &&
                            (I = Forward ? I->getNextNode() : I->getPrevNode());
         ++Step) {
      bool Alike = I->getOpcode() == Access.getOpcode() && isPlain(*I) &&
                   isVectorElement(getLoadStoreType(I)) &&
                   accessedBytes(*I) == accessedBytes(Access) &&
                   baseAndOffsetOf(*I).first == Base;
      if (Alike &&
          Found.try_emplace(baseAndOffsetOf(*I).second - Own, I).second)
        continue;
      if (isa<StoreInst>(Access) && I->mayReadOrWriteMemory())
        break;
    }
  }
  return Found;
}

} // namespace

Value *varyingIndexOf(const Instruction &Access, const ShapeAnalysis &Shapes) {
  Value *Index = nullptr;
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  for (unsigned Steps = 0; !Shapes.of(Pointer).isUniformInRow(); ++Steps) {
    const auto *Step = dyn_cast<GetElementPtrInst>(Pointer);
    if (!Step || !Shapes.of(Step).mayVary() ||
        Steps == budget::RepeatedOperations)
      return nullptr;
    for (gep_type_iterator Level = gep_type_begin(Step),
                           End = gep_type_end(Step);
         Level != End; ++Level) {
      if (Shapes.of(Level.getOperand()).isUniformInRow())
        continue;
      if (Index || Level.getSequentialElementStride(Access.getDataLayout()) !=
                       accessedBytes(Access))
        return nullptr;
      Index = Level.getOperand();
    }
    Pointer = Step->getPointerOperand();
  }
  if (!Index || !Shapes.of(Index).mayVary())
    return nullptr;
  if (isa<SExtInst, ZExtInst>(Index))
    Index = cast<CastInst>(Index)->getOperand(0);
  return Index->getType()->getIntegerBitWidth() >= 32 &&
                 Shapes.of(Index).mayVary()
             ? Index
             : nullptr;
}

bool liesFarApart(const Instruction &Access, const ShapeAnalysis &Shapes) {
  AccessPattern Pattern = classifyAccess(Access, Shapes);
  if (Pattern != AccessPattern::Computed)
    return Pattern == AccessPattern::Scattered;
  LinearAddress Address(getLoadStorePointerOperand(&Access),
                        Access.getDataLayout());
  return none_of(Address.Factors, [&](const auto &Entry) {
    const Value *Term = Entry.first.first;
    return Entry.second == accessedBytes(Access) &&
           !Shapes.of(Term).isUniformInRow() &&
           Operator::getOpcode(Term) != Instruction::Mul;
  });
}

AccessPattern classifyAccess(const Instruction &Access,
                             const ShapeAnalysis &Shapes) {
  using enum AccessPattern;
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  Shape S = Shapes.of(Pointer);
  if (Shapes.Arrays.arrayOf(Pointer))
    return S.isUniform() ? Interleaved : Scattered;
  if (S.isUniformInRow())
    return Uniform;
  if (!isVectorElement(getLoadStoreType(&Access)) || !isPlain(Access))
    return Opaque;
  auto Size = static_cast<int64_t>(accessedBytes(Access));
  if (S.Varying) {
    const Value *Index = varyingIndexOf(Access, Shapes);
    return Index && !dependsOnData(Index, Shapes) ? Computed : Scattered;
  }
  if (!S.Stride)
    return isa<LoadInst>(Access) ? LikelyUniform : Scattered;
  if (std::abs(S.Stride) == Size)
    return S.Stride > 0 ? Contiguous : Reversed;
  return S.Stride > 0 && S.Stride % Size == 0 && S.Stride <= MostFields * Size
             ? Field
             : Scattered;
}

FieldGroup findFieldGroup(Instruction &Access, const ShapeAnalysis &Shapes) {
  int64_t Stride = Shapes.of(getLoadStorePointerOperand(&Access)).Stride;
  auto Size = static_cast<int64_t>(accessedBytes(Access));
  std::map<int64_t, Instruction *> Neighbours = findNeighbours(Access);
  // Structures are counted from the lowest access, so that all members agree.
  int64_t Lowest = Neighbours.begin()->first;
  int64_t Start = Lowest % Size ? 0 : Lowest % Stride;
  FieldGroup Group{{}, static_cast<unsigned>(-Start / Size)};
  for (int64_t Offset = Start; Offset < Start + Stride; Offset += Size) {
    auto Found = Neighbours.find(Offset);
    Group.Members.push_back(Found == Neighbours.end() ? nullptr
                                                      : Found->second);
  }
  return Group;
}

} // namespace gpucc
