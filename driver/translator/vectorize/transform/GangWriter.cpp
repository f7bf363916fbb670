#include "vectorize/transform/GangWriter.h"

#include "vectorize/Marks.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace gpucc {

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

GangWriter::GangWriter(const Plan &Planned, Function &Output,
                       Widener WidenDeferred, Optimizer &Passes)
    : B(BasicBlock::Create(Output.getContext(), "entry", &Output)),
      Planned(Planned), Shapes(Planned.Shapes), Deferred(Shapes),
      Lanes(Planned.Lanes), DL(Output.getDataLayout()),
      Target(Passes.targetInfo(Output)), Cpu(machineFor(Target)),
      Output(Output), WidenDeferred(WidenDeferred) {}

void GangWriter::beginBlock(Value *ActiveLanes) {
  Mask = ActiveLanes;
  InThisBlock.clear();
}

void GangWriter::define(Instruction &I, const WideValue &Result) {
  assert(Result.Bases.size() ==
             (Shapes.of(&I).Varying ? 0 : rowsOf(Shapes.of(&I))) &&
         Result.Vectors.empty() ==
             (!Shapes.of(&I).Varying && !Deferred.keepsVector(&I)) &&
         !Result.GuardHolds == !Deferred.keepsVector(&I) &&
         "a value must have the form of its shape");
  InThisBlock[&I] = Result;
  // An access in another block may take its address apart.
  auto MayLookLater = [&](User *U) {
    return Deferred.contains(U) ||
           isa<GetElementPtrInst, SExtInst, ZExtInst>(U);
  };
  if (!isa<AllocaInst>(I) && !I.isUsedOutsideOfBlock(I.getParent()) &&
      none_of(I.users(), MayLookLater))
    return;
  auto [Entry, First] = Stored.try_emplace(&I);
  if (First)
    Entry->second = createSlots(I);
  store(Result, Entry->second);
}

WideValue GangWriter::lookUp(Value *V) {
  if (isa<Argument>(V))
    return WideValue::ofBases({Output.getArg(GangArgumentsParameter)});
  if (!isa<Instruction>(V))
    return WideValue::ofBases({V});
  if (auto Found = InThisBlock.find(V); Found != InThisBlock.end())
    return Found->second;
  return load(Stored.at(V));
}

Value *GangWriter::base(Value *V, unsigned Row) {
  assert(!Shapes.of(V).Varying && "a varying value has no base");
  return lookUp(V).Bases[Shapes.of(V).PerRow ? Row : 0];
}

Value *GangWriter::basesByRow(Value *V) {
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(V->getType(), Lanes.Rows));
  for (unsigned Row = 0; Row < Lanes.Rows; ++Row)
    Vector = B.CreateInsertElement(Vector, base(V, Row), Row);
  return Vector;
}

Value *GangWriter::spread(ArrayRef<Value *> Bases, int64_t Stride) {
  ValueList Rows;
  for (Value *Base : Bases)
    Rows.push_back(B.CreateVectorSplat(Lanes.width() / Bases.size(), Base));
  Value *Result = concatenate(B, Rows);
  if (!Stride)
    return Result;
  Type *Ty = Bases.front()->getType();
  Constant *Steps = laneSteps(Ty->isPointerTy() ? B.getInt64Ty() : Ty, Stride,
                              Lanes.Columns, Lanes.Rows);
  if (!Ty->isPointerTy())
    return B.CreateAdd(Result, Steps);
  return B.CreatePtrAdd(Bases.size() == 1 ? Bases.front() : Result, Steps);
}

ValueList GangWriter::leaves(Value *V) {
  Shape S = Shapes.of(V);
  if (Deferred.contains(V)) {
    DenseMap<Value *, Value *> Fresh;
    SaveAndRestore Outermost(Computed, Computed ? Computed : &Fresh);
    if (!Computed->contains(V)) {
      Value *Vector = WidenDeferred(*this, *cast<Instruction>(V));
      (*Computed)[V] = Vector;
    }
    return {Computed->at(V)};
  }
  assert(!isThreadParameter(V) && "only a loop over lanes has their threads");
  return leavesFrom(lookUp(V), S);
}

ValueList GangWriter::leavesFrom(const WideValue &Own, const Shape &S) {
  if (Own.Bases.empty() || !Own.Vectors.empty())
    return Own.Vectors;
  SmallVector<ValueList, 4> ByRow;
  for (Value *Base : Own.Bases)
    ByRow.push_back(flatten(B, Base));
  ValueList Result;
  for (size_t Leaf = 0; Leaf < ByRow.front().size(); ++Leaf) {
    ValueList Bases;
    for (const ValueList &Row : ByRow)
      Bases.push_back(Row[Leaf]);
    Result.push_back(spread(Bases, S.Stride));
  }
  return Result;
}

Value *GangWriter::vector(Value *V) {
  assert(!V->getType()->isAggregateType() && !V->getType()->isVectorTy());
  return leaves(V).front();
}

WideValue GangWriter::inFormOf(Value *V, const Shape &Form) {
  if (Form.Varying)
    return WideValue::ofVectors(leaves(V));
  WideValue Result;
  for (unsigned Row = 0; Row < rowsOf(Form); ++Row)
    Result.Bases.push_back(base(V, Row));
  return Result;
}

Value *GangWriter::activeLanes() { return Mask ? Mask : splat(B.getTrue()); }

Value *GangWriter::allActive() {
  return Mask ? B.CreateIsNull(B.CreateNot(bitsOf(Mask))) : B.getTrue();
}

Value *GangWriter::bitsOf(Value *LaneFlags) {
  return B.CreateBitCast(
      LaneFlags,
      B.getIntNTy(
          cast<FixedVectorType>(LaneFlags->getType())->getNumElements()));
}

Value *GangWriter::rowOf(Value *Vector, unsigned Row) {
  return Lanes.Rows == 1 ? Vector
                         : B.CreateShuffleVector(
                               Vector, createSequentialMask(Row * Lanes.Columns,
                                                            Lanes.Columns, 0));
}

Value *GangWriter::joinRows(ArrayRef<Value *> Rows) {
  if (Lanes.Rows == 1)
    return Rows.front();
  return concatenateVectors(B, Rows.size() == 1
                                   ? ValueList(Lanes.Rows, Rows.front())
                                   : ValueList(Rows));
}

Value *GangWriter::inActiveRow(unsigned Row, Value *Scalar, Value *Harmless) {
  if (!Mask || Lanes.Rows == 1)
    return Scalar;
  Value *Bits = B.CreateAnd(
      bitsOf(Mask), APInt::getBitsSet(Lanes.width(), Row * Lanes.Columns,
                                      (Row + 1) * Lanes.Columns));
  return B.CreateSelect(B.CreateIsNotNull(Bits), Scalar, Harmless);
}

AllocaInst *GangWriter::createTemporary(Type *Ty, Align Alignment) {
  return new AllocaInst(Ty, 0, nullptr, Alignment, "",
                        Output.getEntryBlock().begin());
}

AllocaInst *GangWriter::createPrivate(uint64_t Bytes, Align Alignment) {
  AllocaInst *Memory = createTemporary(ArrayType::get(B.getInt8Ty(), Bytes),
                                       std::max(Alignment, Align(32)));
  Memory->setMetadata(PrivateMetadata, MDNode::get(B.getContext(), {}));
  return Memory;
}

AllocaInst *GangWriter::createSlot(Type *Ty) {
  return AllSlots.emplace_back(createTemporary(Ty));
}

WideSlots GangWriter::createSlots(const Value &V) {
  auto Slot = [&](Type *Ty) {
    AllocaInst *New = createSlot(Ty);
    New->setName(V.getName());
    return New;
  };
  Shape S = Shapes.of(&V);
  WideSlots Result;
  for (unsigned Row = 0; !S.Varying && Row < rowsOf(S); ++Row)
    Result.Bases.push_back(Slot(V.getType()));
  if (Deferred.keepsVector(&V))
    Result.GuardHolds = Slot(B.getInt1Ty());
  if (S.Varying || Result.GuardHolds)
    for (Type *Leaf : leafTypes(V.getType()))
      Result.Vectors.push_back(Slot(vectorOf(Leaf)));
  return Result;
}

Value *GangWriter::load(AllocaInst *Slot) {
  return B.CreateLoad(Slot->getAllocatedType(), Slot);
}

WideValue GangWriter::load(const WideSlots &From) {
  WideValue Result;
  for (AllocaInst *Slot : From.Bases)
    Result.Bases.push_back(load(Slot));
  if (From.GuardHolds)
    Result.GuardHolds = load(From.GuardHolds);
  for (AllocaInst *Slot : From.Vectors)
    Result.Vectors.push_back(load(Slot));
  return Result;
}

void GangWriter::store(const WideValue &Values, const WideSlots &To) {
  for (auto [Base, Slot] : zip_equal(Values.Bases, To.Bases))
    B.CreateStore(Base, Slot);
  if (To.GuardHolds)
    B.CreateStore(Values.GuardHolds, To.GuardHolds);
  for (auto [Vector, Slot] : zip_equal(Values.Vectors, To.Vectors))
    B.CreateStore(Vector, Slot);
}

void GangWriter::promoteSlots() {
  DominatorTree Dominators(Output);
  PromoteMemToReg(AllSlots, Dominators);
}

BasicBlock *GangWriter::createBlock(const Twine &Name) {
  return BasicBlock::Create(B.getContext(), Name, &Output);
}

ValueList GangWriter::choose(Value *Condition, bool Likely,
                             function_ref<ValueList()> Then,
                             function_ref<ValueList()> Else) {
  if (auto *Decided = dyn_cast<ConstantInt>(Condition))
    return Decided->isOne() ? Then() : Else();
  BasicBlock *Sides[] = {createBlock("then"), createBlock("else")},
             *After = createBlock("endif");
  B.CreateCondBr(Condition, Sides[0], Sides[1],
                 Likely ? MDBuilder(B.getContext()).createLikelyBranchWeights()
                        : nullptr);
  ValueList Results[2];
  for (unsigned Side : {0, 1}) {
    B.SetInsertPoint(Sides[Side]);
    SaveAndRestore Unlikely(Cold, Cold || (Side && Likely));
    Results[Side] = Side ? Else() : Then();
    Sides[Side] = B.GetInsertBlock();
    B.CreateBr(After);
  }
  B.SetInsertPoint(After);
  ValueList Merged;
  for (auto [IfTrue, IfFalse] : zip_equal(Results[0], Results[1])) {
    PHINode *Phi = B.CreatePHI(IfTrue->getType(), 2);
    Phi->addIncoming(IfTrue, Sides[0]);
    Phi->addIncoming(IfFalse, Sides[1]);
    Merged.push_back(Phi);
  }
  return Merged;
}

} // namespace gpucc
