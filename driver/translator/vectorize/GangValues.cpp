#include "vectorize/GangValues.h"

#include "support/Optimizer.h"
#include "vectorize/Widen.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gpucc {
namespace {

SmallVector<Type *, 4> memberTypes(Type *Ty) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return SmallVector<Type *, 4>(Struct->elements());
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return SmallVector<Type *, 4>(Array->getNumElements(),
                                  Array->getElementType());
  auto *Vector = cast<FixedVectorType>(Ty);
  return SmallVector<Type *, 4>(Vector->getNumElements(),
                                Vector->getElementType());
}

bool isLeaf(Type *Ty) { return !Ty->isAggregateType() && !Ty->isVectorTy(); }

} // namespace

SmallVector<Type *, 4> leafTypes(Type *Ty) {
  if (isLeaf(Ty))
    return {Ty};
  SmallVector<Type *, 4> Leaves;
  for (Type *Member : memberTypes(Ty))
    append_range(Leaves, leafTypes(Member));
  return Leaves;
}

Parts takeApart(IRBuilderBase &B, Value *Aggregate) {
  Type *Ty = Aggregate->getType();
  if (isLeaf(Ty))
    return {Aggregate};
  Parts Leaves;
  for (unsigned I = 0, Count = memberTypes(Ty).size(); I < Count; ++I)
    append_range(Leaves,
                 takeApart(B, Ty->isVectorTy()
                                  ? B.CreateExtractElement(Aggregate, I)
                                  : B.CreateExtractValue(Aggregate, I)));
  return Leaves;
}

Value *putTogether(IRBuilderBase &B, Type *Ty, ArrayRef<Value *> &Leaves) {
  if (isLeaf(Ty))
    return Leaves.consume_front();
  Value *Result = PoisonValue::get(Ty);
  for (auto [I, MemberType] : enumerate(memberTypes(Ty))) {
    Value *Member = putTogether(B, MemberType, Leaves);
    Result = Ty->isVectorTy() ? B.CreateInsertElement(Result, Member, I)
                              : B.CreateInsertValue(Result, Member, I);
  }
  return Result;
}

Value *cloneWith(IRBuilderBase &B, const Instruction &I,
                 function_ref<Value *(Value *)> Operand) {
  Instruction *Copy = I.clone();
  for (Use &U : Copy->operands())
    U.set(Operand(U.get()));
  Copy->dropUnknownNonDebugMetadata(LLVMContext::MD_invariant_load);
  Copy->setDebugLoc({});
  Copy->dropPoisonGeneratingFlags();
  if (auto *Call = dyn_cast<CallInst>(Copy);
      Call && Call->doesNotAccessMemory())
    Call->dropUBImplyingAttrsAndMetadata();
  B.Insert(Copy, Copy->getType()->isVoidTy() ? "" : I.getName());
  return Copy;
}

GangValues::GangValues(const Shapes &Known, Function &Output, Optimizer &Passes)
    : B(BasicBlock::Create(Output.getContext(), "entry", &Output)),
      Known(Known), Lanes(Known.Lanes), DL(Output.getDataLayout()),
      Target(Passes.targetInfo(Output)), Passes(Passes), Output(Output) {}

void GangValues::beginBlock(Value *ActiveLanes) {
  Mask = ActiveLanes;
  InThisBlock.clear();
}

void GangValues::define(Instruction &I, const Parts &Result) {
  InThisBlock[&I] = Result;
  if (!isa<AllocaInst>(I) && !I.isUsedOutsideOfBlock(I.getParent()) &&
      none_of(I.users(), [&](User *U) { return isDeferred(U); }))
    return;
  auto [Entry, First] = Stored.try_emplace(&I);
  if (First)
    Entry->second = createSlots(I);
  store(Result, Entry->second);
}

Parts GangValues::partsOf(Value *V) {
  if (isa<Argument>(V))
    return {Output.getArg(0)};
  if (!isa<Instruction>(V))
    return {V};
  if (auto Found = InThisBlock.find(V); Found != InThisBlock.end())
    return Found->second;
  return load(Stored.at(V));
}

Value *GangValues::base(Value *V, unsigned Row) {
  assert(!Known.of(V).Varying);
  return partsOf(V)[Known.of(V).PerRow ? Row : 0];
}

bool GangValues::keepsVector(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return I && dividesByVariable(*I) && Known.of(V).MakesGuess;
}

bool GangValues::isDeferred(const Value *V) const {
  using namespace PatternMatch;
  Shape S = Known.of(V);
  if (!S.Varying || !isa<Instruction>(V))
    return S.Speculative && !keepsVector(V);
  if (V->getType()->isVectorTy())
    return false;
  if (isa<GetElementPtrInst>(V) ||
      (isa<SExtInst, ZExtInst>(V) && V->getType()->isIntegerTy(64)))
    return true;
  auto IsScalar = [&](const Value *Operand) {
    return !Known.of(Operand).Varying;
  };
  const auto &I = *cast<Instruction>(V);
  if (isa<ICmpInst>(I))
    return all_of(I.operands(), IsScalar);
  // A branch may then test such a side alone, with scalar code.
  const Value *X, *Y = nullptr;
  auto HasScalarSide = [&](const Value *Side) {
    return Side && (IsScalar(Side) || isDeferred(Side));
  };
  return V->getType()->isIntegerTy(1) &&
         (match(V, m_LogicalOp(m_Value(X), m_Value(Y))) ||
          match(V, m_Not(m_Value(X)))) &&
         (HasScalarSide(X) || HasScalarSide(Y));
}

Value *GangValues::spread(ArrayRef<Value *> Bases, int64_t Stride) {
  Parts Rows;
  for (Value *Base : Bases)
    Rows.push_back(B.CreateVectorSplat(Lanes.width() / Bases.size(), Base));
  Value *Result = Rows.size() == 1 ? Rows.front() : concatenateVectors(B, Rows);
  if (!Stride)
    return Result;
  Type *Ty = Bases.front()->getType();
  Constant *Steps = laneSteps(Ty->isPointerTy() ? B.getInt64Ty() : Ty, Stride,
                              Lanes.Columns, Lanes.Rows);
  if (!Ty->isPointerTy())
    return B.CreateAdd(Result, Steps);
  return B.CreatePtrAdd(Bases.size() == 1 ? Bases.front() : Result, Steps);
}

Parts GangValues::leaves(Value *V) {
  Shape S = Known.of(V);
  if (isDeferred(V)) {
    DenseMap<Value *, Value *> Fresh;
    SaveAndRestore Outermost(Computed, Computed ? Computed : &Fresh);
    if (!Computed->contains(V)) {
      Value *Wide = widenOperation(*this, *cast<Instruction>(V));
      (*Computed)[V] = Wide;
    }
    return {Computed->at(V)};
  }
  if (keepsVector(V))
    return {partsOf(V).back()};
  return leavesFrom(partsOf(V), S);
}

Parts GangValues::leavesFrom(const Parts &Own, const Shape &S) {
  if (S.Varying)
    return Own;
  SmallVector<Parts, 4> ByRow;
  for (Value *Base : Own)
    ByRow.push_back(takeApart(B, Base));
  Parts Result;
  for (size_t Leaf = 0; Leaf < ByRow.front().size(); ++Leaf) {
    Parts Bases;
    for (const Parts &Row : ByRow)
      Bases.push_back(Row[Leaf]);
    Result.push_back(spread(Bases, S.Stride));
  }
  return Result;
}

Value *GangValues::vector(Value *V) {
  assert(isLeaf(V->getType()));
  return leaves(V).front();
}

Parts GangValues::partsAs(Value *V, const Shape &Form) {
  if (Form.Varying)
    return leaves(V);
  Parts Bases;
  for (unsigned Row = 0; Row < rowsOf(Form); ++Row)
    Bases.push_back(base(V, Row));
  return Bases;
}

Value *GangValues::activeLanes() { return Mask ? Mask : splat(B.getTrue()); }

Value *GangValues::bitsOf(Value *LaneFlags) {
  return B.CreateBitCast(
      LaneFlags,
      B.getIntNTy(
          cast<FixedVectorType>(LaneFlags->getType())->getNumElements()));
}

Value *GangValues::rowOf(Value *Vector, unsigned Row) {
  return Lanes.Rows == 1 ? Vector
                         : B.CreateShuffleVector(
                               Vector, createSequentialMask(Row * Lanes.Columns,
                                                            Lanes.Columns, 0));
}

Value *GangValues::joinRows(ArrayRef<Value *> Rows) {
  if (Lanes.Rows == 1)
    return Rows.front();
  return concatenateVectors(
      B, Rows.size() == 1 ? Parts(Lanes.Rows, Rows.front()) : Parts(Rows));
}

Value *GangValues::inActiveRow(unsigned Row, Value *Scalar, Value *Harmless) {
  if (!Mask || Lanes.Rows == 1)
    return Scalar;
  Value *Bits = B.CreateAnd(
      bitsOf(Mask), APInt::getBitsSet(Lanes.width(), Row * Lanes.Columns,
                                      (Row + 1) * Lanes.Columns));
  return B.CreateSelect(B.CreateIsNotNull(Bits), Scalar, Harmless);
}

AllocaInst *GangValues::createTemporary(Type *Ty, Align Alignment) {
  return new AllocaInst(Ty, 0, nullptr, Alignment, "",
                        Output.getEntryBlock().begin());
}

AllocaInst *GangValues::createPrivate(uint64_t Bytes, Align Alignment) {
  AllocaInst *Memory = createTemporary(ArrayType::get(B.getInt8Ty(), Bytes),
                                       std::max(Alignment, Align(32)));
  Memory->setMetadata(PrivateMetadata, MDNode::get(B.getContext(), {}));
  return Memory;
}

AllocaInst *GangValues::createSlot(Type *Ty) {
  return AllSlots.emplace_back(createTemporary(Ty));
}

Slots GangValues::createSlots(const Value &V) {
  Shape S = Known.of(&V);
  Slots Result;
  if (S.Varying)
    for (Type *Leaf : leafTypes(V.getType()))
      Result.push_back(createSlot(vectorOf(Leaf)));
  else
    for (unsigned Row = 0; Row < rowsOf(S); ++Row)
      Result.push_back(createSlot(V.getType()));
  if (keepsVector(&V))
    Result.append(
        {createSlot(B.getInt1Ty()), createSlot(vectorOf(V.getType()))});
  for (AllocaInst *Slot : Result)
    Slot->setName(V.getName());
  return Result;
}

Parts GangValues::load(const Slots &From) {
  Parts Values;
  for (AllocaInst *Slot : From)
    Values.push_back(B.CreateLoad(Slot->getAllocatedType(), Slot));
  return Values;
}

void GangValues::store(const Parts &Values, const Slots &To) {
  for (auto [Part, Slot] : zip_equal(Values, To))
    B.CreateStore(Part, Slot);
}

void GangValues::promoteSlots() {
  DominatorTree Dominators(Output);
  PromoteMemToReg(AllSlots, Dominators);
}

BasicBlock *GangValues::createBlock(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name, &Output);
}

Parts GangValues::choose(Value *Condition, bool Likely,
                         function_ref<Parts()> Then,
                         function_ref<Parts()> Else) {
  if (auto *Decided = dyn_cast<ConstantInt>(Condition))
    return Decided->isOne() ? Then() : Else();
  BasicBlock *Sides[] = {createBlock("then"), createBlock("else")},
             *After = createBlock("endif");
  B.CreateCondBr(Condition, Sides[0], Sides[1],
                 Likely ? MDBuilder(B.getContext()).createLikelyBranchWeights()
                        : nullptr);
  Parts Results[2];
  for (unsigned Side : {0, 1}) {
    B.SetInsertPoint(Sides[Side]);
    SaveAndRestore Unlikely(Cold, Cold || (Side && Likely));
    Results[Side] = Side ? Else() : Then();
    Sides[Side] = B.GetInsertBlock();
    B.CreateBr(After);
  }
  B.SetInsertPoint(After);
  Parts Merged;
  for (auto [IfTrue, IfFalse] : zip_equal(Results[0], Results[1])) {
    PHINode *Phi = B.CreatePHI(IfTrue->getType(), 2);
    Phi->addIncoming(IfTrue, Sides[0]);
    Phi->addIncoming(IfFalse, Sides[1]);
    Merged.push_back(Phi);
  }
  return Merged;
}

} // namespace gpucc
