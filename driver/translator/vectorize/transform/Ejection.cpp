#include "vectorize/transform/Ejection.h"

#include "support/Calls.h"
#include "vectorize/Budget.h"
#include "vectorize/analysis/EjectionPoints.h"
#include "vectorize/analysis/Liveness.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace gpucc {
namespace {

/// At the least: a freeze, an address and a store.
constexpr uint64_t OperationsPerSave = 3;
/// Phis at the entries of irreducible loops are slow to compile.
constexpr uint64_t OperationsPerPhi = 2;

/// The values that each entry's lanes need from earlier blocks.
DenseMap<BasicBlock *, SmallVector<Instruction *>>
findLiveValues(Function &F, const SetVector<BasicBlock *> &Entries) {
  DenseMap<BasicBlock *, SmallVector<Instruction *>> LiveAt;
  for (Instruction &I : instructions(F)) {
    SmallSetVector<BasicBlock *, 16> Live = liveInBlocks(I);
    // The continuation finds the elements of an array from its start.
    bool IsVariable = isa<AllocaInst>(I) && !I.use_empty();
    if (IsVariable || !Live.empty())
      for (BasicBlock *Entry : Entries)
        if (IsVariable || Live.contains(Entry))
          LiveAt[Entry].push_back(&I);
  }
  return LiveAt;
}

} // namespace

Value *EjectionWriter::waitsFor(CallInst &Point, Value *HeldBits) {
  // A loop may well wait for another warp instead. But if a held lane has taken
  // a lock, all other gangs would spin for as long as this one tried its luck.
  if (calledKind(&Point) != PrimitiveKind::WarpOperation)
    return B.CreateIsNotNull(HeldBits);
  Value *Members = Point.getArgOperand(0);
  if (Writer.Shapes.of(Members).isUniform())
    return B.CreateIsNotNull(
        B.CreateAnd(HeldBits, B.CreateFreeze(B.CreateTrunc(
                                  Writer.base(Members), HeldBits->getType()))));
  Value *Named =
      B.CreateAnd(B.CreateTrunc(Writer.vector(Members),
                                Writer.vectorOf(HeldBits->getType())),
                  Writer.splat(HeldBits));
  return B.CreateIsNotNull(Writer.bitsOf(B.CreateAnd(
      B.CreateFreeze(B.CreateIsNotNull(Named)), Writer.activeLanes())));
}

void EjectionWriter::writeTest(CallInst &Point, ArrayRef<BasicBlock *> Held) {
  Value *Awaited = nullptr;
  for (BasicBlock *Block : Held)
    if (mayWaitFor(Point, *Block))
      Awaited = Awaited ? B.CreateOr(Awaited, Writer.load(Lanes(Block)))
                        : Writer.load(Lanes(Block));
  if (!Awaited)
    return;
  if (!HandOver) {
    HandOver = Writer.createBlock("eject");
    EntryNumbers = Writer.createSlot(Writer.vectorOf(B.getInt32Ty()));
  }
  Tested.insert(Point.getParent());
  BasicBlock *Chain = HandOver;
  for (BasicBlock *Block : Held)
    Chain = saveThen(Block, Chain);
  BasicBlock *Stuck = Writer.createBlock("stuck"),
             *Onward = Writer.createBlock("lockstep");
  B.CreateCondBr(waitsFor(Point, Writer.bitsOf(Awaited)), Stuck, Onward,
                 MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  B.SetInsertPoint(Stuck);
  B.CreateStore(Writer.activeLanes(), Lanes(Point.getParent()));
  B.CreateStore(Writer.splat(B.getInt32(abi::NoThread)), EntryNumbers);
  B.CreateBr(saveThen(Point.getParent(), Chain));
  B.SetInsertPoint(Onward);
}

BasicBlock *EjectionWriter::saveThen(BasicBlock *Entry, BasicBlock *Next) {
  State.Entries.insert(Entry);
  BasicBlock *&Save = Saves[{Entry, Next}];
  if (!Save)
    Save = Writer.createBlock("save." + Entry->getName());
  return Save;
}

uint64_t EjectionWriter::reserve(Type *Ty) {
  uint64_t Offset = State.Bytes;
  for (Type *Leaf : leafTypes(Ty))
    State.Bytes += savedBytes(Leaf, Writer.DL) * Writer.Lanes.width();
  return Offset;
}

void EjectionWriter::save(const ValueList &Leaves, uint64_t Offset) {
  for (Value *Leaf : Leaves) {
    Type *Element = Leaf->getType()->getScalarType();
    B.CreateAlignedStore(
        resizeElements(B, B.CreateFreeze(Leaf), storageFor(Element)),
        B.CreatePtrAdd(Memory, B.getInt64(Offset)), Align(1));
    Offset += savedBytes(Element, Writer.DL) * Writer.Lanes.width();
  }
}

// A value is the same for all lanes that still need it, wherever they are: the
// masked code relies on that too. So each has one place, and needs no mask.
void EjectionWriter::writeSave(BasicBlock *Entry,
                               ArrayRef<Instruction *> Live) {
  Value *Here = Writer.load(Lanes(Entry));
  Writer.beginBlock(Here);
  for (Instruction *Needed : Live)
    save(Writer.leaves(Needed), State.Live.lookup(Needed));
  for (PHINode &Phi : Entry->phis())
    save(Writer.leavesFrom(Writer.load(Incoming(Phi)), Writer.Shapes.of(&Phi)),
         State.Incoming.at(&Phi));
  auto Number =
      static_cast<uint32_t>(find(State.Entries, Entry) - State.Entries.begin());
  B.CreateStore(B.CreateSelect(Here, Writer.splat(B.getInt32(Number)),
                               Writer.load(EntryNumbers)),
                EntryNumbers);
}

void EjectionWriter::writeHandOver(Function &Continuation) {
  ValueList Rows;
  for (unsigned Row = 0; Row < Writer.Lanes.Rows; ++Row)
    Rows.push_back(Writer.Lanes.locate(
        B, Primitive::ThreadRank, 0, B.getInt32(Row),
        laneSteps(B.getInt32Ty(), 1, Writer.Lanes.Columns)));
  Value *Numbers = Writer.load(EntryNumbers),
        *Absent = Writer.splat(B.getInt32(abi::NoThread));
  save({B.CreateSelect(B.CreateICmpEQ(Numbers, Absent), Absent,
                       Writer.joinRows(Rows)),
        Numbers},
       0);
  callByName(B, "__gpucc_rt_eject", B.getVoidTy(),
             {createPrimitive(B, Primitive::BlockRecord, B.getPtrTy()),
              createAxisQuery(B, Primitive::BlockIdx, 0), &Continuation, Memory,
              B.getInt64(State.Bytes), B.getInt32(Writer.Lanes.width())});
  createPrimitive(B, Primitive::Eject, B.getVoidTy());
  B.CreateRet(B.getInt32(0));
}

void EjectionWriter::finish(VersionState &Record, Optimizer &Passes) {
  if (!HandOver)
    return;
  Record.Ejects = true;
  Function &Kernel = Writer.Shapes.Scalar.Code;
  auto LiveAt = findLiveValues(Kernel, State.Entries);
  reserve(ArrayType::get(B.getInt32Ty(), 2));
  for (BasicBlock *Entry : State.Entries) {
    for (PHINode &Phi : Entry->phis())
      State.Incoming[&Phi] = reserve(Phi.getType());
    for (Instruction *Needed : LiveAt[Entry])
      if (!State.Live.contains(Needed))
        State.Live[Needed] = reserve(Needed->getType());
  }
  Memory = Writer.createTemporary(ArrayType::get(B.getInt8Ty(), State.Bytes));

  // What the rest of a chain saves, its head need not.
  DenseMap<BasicBlock *, DenseSet<Instruction *>> SavedFrom;
  // All chains end with what is live at every test.
  DenseSet<Instruction *> Common(from_range, LiveAt[Tested.front()]);
  for (BasicBlock *Block : Tested)
    set_intersect(Common, DenseSet<Instruction *>(from_range, LiveAt[Block]));
  SavedFrom[HandOver] = Common;
  uint64_t Operations = 0;
  for (auto [Key, Save] : Saves) {
    auto [Entry, Next] = Key;
    DenseSet<Instruction *> Saved = SavedFrom.lookup(Next);
    SmallVector<Instruction *> Unsaved;
    for (Instruction *Needed : LiveAt[Entry])
      if (Saved.insert(Needed).second)
        Unsaved.push_back(Needed);
    SavedFrom[Save] = std::move(Saved);
    // Entries times live values can grow quadratically. Each is a phi in the
    // continuation.
    Operations += OperationsPerSave * Unsaved.size() +
                  OperationsPerPhi * LiveAt[Entry].size();
    if (Operations > budget::VectorOperations)
      return Record.exceed(budget::VectorOperations, "vector operations");
    B.SetInsertPoint(Save);
    writeSave(Entry, Unsaved);
    B.CreateBr(Next);
  }
  Function *Continuation = createContinuation(Kernel);
  B.SetInsertPoint(HandOver);
  Writer.beginBlock(nullptr);
  for (Instruction *Needed : LiveAt[Tested.front()])
    if (Common.contains(Needed))
      save(Writer.leaves(Needed), State.Live.lookup(Needed));
  writeHandOver(*Continuation);
  defineContinuation(*Continuation, Writer.Shapes, State, Passes);
}

} // namespace gpucc
