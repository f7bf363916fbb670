// While all lanes are active, the vector function branches as the scalar one
// does and uses no mask. At a branch where they may disagree it tests whether
// they do. If so, it runs a masked copy of the blocks up to where the lanes
// reconverge, one block after the other, and then carries on without a mask:
//
//   if (c) A else B; C   ->   if (all(c)) A
//                             else if (none(c)) B
//                             else { if (any(c)) A[c]; if (any(!c)) B[!c] }
//                             C
//
// A loop that lanes leave at different times goes on in a masked copy until the
// last has left. Uniform branches stay branches in masked code too, as in Moll
// and Hack's partial linearisation; the tests for all and none are Shin's
// branches on superword condition codes.
#include "support/Processor.h"
#include "vectorize/Budget.h"
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/CodeSize.h"
#include "vectorize/analysis/EjectionPoints.h"
#include "vectorize/plan/Machine.h"
#include "vectorize/transform/Ejection.h"
#include "vectorize/transform/Widen.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Masked blocks cost no more than plain ones if they only compute this little.
constexpr unsigned CheapRegionSize = 24;

class ControlFlowWriter {
public:
  /// The copies that need no mask may add up to Growth scalar instructions.
  ControlFlowWriter(const Plan &Planned, Function &Output, unsigned Growth,
                    Optimizer &Passes)
      : Writer(Planned, Output, widenOperation, Passes), B(Writer.B),
        Shapes(Planned.Shapes), Control(Shapes.Control), Growth(Growth),
        Ejections(
            Writer,
            [this](BasicBlock *Block) { return arrivalsAt(Block).Lanes; },
            [this](PHINode &Phi) { return incomingOf(Phi); }) {}

  void write(VersionState &Record, Optimizer &Passes) {
    Function &Output = *B.GetInsertBlock()->getParent();
    BasicBlock *Entry = Control.blocks().front();
    if (Shapes.Lanes.Partial) {
      writeMasked(Entry, nullptr, Shapes.Lanes.presentLanes(B),
                  /*BodyDone=*/false);
      B.CreateRet(B.getInt32(0));
    } else {
      B.CreateBr(copyOf(Entry));
    }
    // In order, so that every value is defined before a copy reads it.
    for (BasicBlock *Block : Control.blocks())
      if (Copies.contains(Block))
        writeUnmasked(Block);
    Ejections.finish(Record, Passes);
    Record.MergesBlocks &= !Record.Ejects;
    if (LacksCopies)
      Record.Savings.push_back("fewer unmasked copies");
    // Promotion takes time in proportion to slots times blocks.
    if (Output.size() > budget::VectorBlocks)
      Record.exceed(budget::VectorBlocks, "basic blocks of vector code");
    if (!Record.Refusal.empty())
      return;
    Writer.promoteSlots();
    if (measureCode(Output, Writer.Cpu.RegisterBits).Operations >
        budget::VectorOperations)
      Record.exceed(budget::VectorOperations, "vector operations");
  }

private:
  /// The lanes that have come to a block in masked code.
  struct Arrivals {
    AllocaInst *Lanes, *Any;
  };
  struct Edge {
    BasicBlock *From, *To;
  };
  using Children = DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>>;

  BasicBlock *copyOf(BasicBlock *Block) {
    BasicBlock *&Copy = Copies[Block];
    if (!Copy)
      Copy = Writer.createBlock(Block->getName());
    return Copy;
  }

  const WideSlots &incomingOf(PHINode &Phi) {
    auto [Entry, First] = Incoming.try_emplace(&Phi);
    if (First)
      Entry->second = Writer.createSlots(Phi);
    return Entry->second;
  }

  Arrivals arrivalsAt(BasicBlock *Block) {
    auto [Entry, First] = Arrived.try_emplace(Block);
    if (First)
      Entry->second = {Writer.createSlot(Writer.vectorOf(B.getInt1Ty())),
                       Writer.createSlot(B.getInt1Ty())};
    return Entry->second;
  }

  /// Whether the block lies on one side of a uniform branch and the edge does
  /// not, so that no lane has taken it when the block runs.
  bool excludes(BasicBlock *Block, const Edge &Open) const {
    const DominatorTree &Dominators = Control.dominators();
    BasicBlock *Branch =
        Dominators.findNearestCommonDominator(Open.From, Block);
    return !Shapes.diverges(Branch) &&
           Branch->getTerminator()->getNumSuccessors() == 2 &&
           any_of(successors(Branch), [&](BasicBlock *Side) {
             return Side->getSinglePredecessor() &&
                    Dominators.dominates(Side, Block);
           });
  }

  /// The blocks at which lanes may be held while this one runs, the last first.
  SmallVector<BasicBlock *> heldDuring(BasicBlock *Block) const {
    SmallSetVector<BasicBlock *, 8> Held;
    for (const Edge &Open : OpenEdges)
      if (!excludes(Block, Open))
        Held.insert(Open.To);
    for (Loop *L = Control.levelOf(Block); L; L = L->getParentLoop())
      if (is_contained(OpenLoops, L) && Shapes.diverges(L))
        Held.insert(L->getUniqueExitBlock());
    SmallVector<BasicBlock *> Sorted(Held.getArrayRef());
    sort(Sorted,
         [&](BasicBlock *X, BasicBlock *Y) { return Control.precedes(Y, X); });
    return Sorted;
  }

  void closeEdgesTo(BasicBlock *Block) {
    erase_if(OpenEdges, [&](const Edge &Open) { return Open.To == Block; });
  }

  void writeBody(BasicBlock *Block, Value *Mask) {
    Writer.beginBlock(Mask);
    closeEdgesTo(Block);
    if (CallInst *Point = Mask ? ejectionPointOf(*Block) : nullptr)
      Ejections.writeTest(*Point, heldDuring(Block));
    for (Instruction &I : drop_end(*Block))
      if (auto *Phi = dyn_cast<PHINode>(&I))
        Writer.define(I, Writer.load(incomingOf(*Phi)));
      else
        widenInstruction(Writer, I);
  }

  /// Sets the phis of To, in all lanes or, where lanes mix, in these.
  void passValues(BasicBlock *From, BasicBlock *To, Value *Lanes) {
    for (PHINode &Phi : To->phis()) {
      Value *Passed = Phi.getIncomingValueForBlock(From);
      bool Mixes = Lanes && Shapes.isJoin(To);
      if (Mixes && isa<UndefValue>(Passed))
        continue;
      WideValue Values = Writer.inFormOf(Passed, Shapes.of(&Phi));
      if (Mixes) {
        WideValue Earlier = Writer.load(incomingOf(Phi));
        for (auto [New, Old] : zip_equal(Values.Vectors, Earlier.Vectors))
          New = B.CreateSelect(Lanes, New, Old);
      }
      Writer.store(Values, incomingOf(Phi));
    }
  }

  /// Keeps a block's old values from seeming live on the way to it.
  void forgetValues(BasicBlock *Block) {
    for (PHINode &Phi : Block->phis())
      for (AllocaInst *Slot : concat<AllocaInst *const>(
               incomingOf(Phi).Bases, incomingOf(Phi).Vectors))
        B.CreateStore(PoisonValue::get(Slot->getAllocatedType()), Slot);
  }

  void expectArrivals(BasicBlock *Block) {
    forgetValues(Block);
    B.CreateStore(Writer.splat(B.getFalse()), arrivalsAt(Block).Lanes);
    B.CreateStore(B.getFalse(), arrivalsAt(Block).Any);
  }

  void takeMaskedEdge(BasicBlock *From, BasicBlock *To, Value *Lanes,
                      Value *Any) {
    passValues(From, To, Lanes);
    OpenEdges.push_back({From, To});
    Arrivals Sum = arrivalsAt(To);
    B.CreateStore(B.CreateOr(Lanes, Writer.load(Sum.Lanes)), Sum.Lanes);
    B.CreateStore(B.CreateOr(Any, Writer.load(Sum.Any)), Sum.Any);
  }

  void writeMaskedBranch(BasicBlock *Block, Value *Mask) {
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch)
      return;
    if (Branch->isUnconditional()) {
      takeMaskedEdge(Block, Branch->getSuccessor(0), Mask, B.getTrue());
      return;
    }
    bool Diverges = Shapes.diverges(Block);
    Value *Condition = Diverges ? Writer.vector(Branch->getCondition())
                                : Writer.base(Branch->getCondition());
    // An inactive lane may hold poison, which must not reach the mask's bits.
    Condition = B.CreateFreeze(Condition);
    for (BasicBlock *Side : successors(Block)) {
      Value *Lanes = Diverges ? B.CreateAnd(Condition, Mask)
                              : B.CreateSelect(Condition, Mask,
                                               Writer.splat(B.getFalse()));
      takeMaskedEdge(Block, Side, Lanes,
                     Diverges ? B.CreateIsNotNull(Writer.bitsOf(Lanes))
                              : Condition);
      Condition = B.CreateNot(Condition);
    }
  }

  /// The dominator tree of the nodes between Root and End.
  Children nestNodes(BasicBlock *Root, BasicBlock *End) {
    Loop *Level = Control.levelOf(Root);
    DenseMap<BasicBlock *, BasicBlock *> Parents;
    Children Nested;
    for (BasicBlock *Node : Control.nodesBetween(Root, End)) {
      if (Node != Root)
        Nested[Parents.lookup(Node)].push_back(Node);
      for (BasicBlock *Next : Control.successorsAt(Node, Level)) {
        if (!Next || Next == End)
          continue;
        BasicBlock *Common = Node, *Other = Parents.lookup_or(Next, Node);
        while (Common != Other) {
          BasicBlock *&Later = Control.precedes(Common, Other) ? Other : Common;
          Later = Parents.lookup(Later);
        }
        Parents[Next] = Common;
      }
    }
    return Nested;
  }

  /// Writes Node and, inside its guard, the nodes that it dominates.
  void writeNested(BasicBlock *Node, Loop *Level, const Children &Nested,
                   Value *Mask, bool BodyDone) {
    while (Node) {
      SmallVector<BasicBlock *, 2> Dominated = Nested.lookup(Node);
      for (BasicBlock *Child : Dominated)
        expectArrivals(Child);
      if (Loop *Inner = Control.innerLoop(Node, Level)) {
        writeMaskedLoop(Inner, Mask);
      } else {
        if (!std::exchange(BodyDone, false))
          writeBody(Node, Mask);
        writeMaskedBranch(Node, Mask);
      }

      // All of this node's lanes go on to its reconvergence point.
      BasicBlock *Reconvergence = Control.reconvergencePoint(Node, Level);
      Node = is_contained(Dominated, Reconvergence) ? Reconvergence : nullptr;
      for (BasicBlock *Child : Dominated) {
        if (Child == Reconvergence)
          continue;
        BasicBlock *Guarded = Writer.createBlock(Child->getName() + ".masked"),
                   *After = Writer.createBlock("skip");
        B.CreateCondBr(Writer.load(arrivalsAt(Child).Any), Guarded, After);
        B.SetInsertPoint(Guarded);
        writeNested(Child, Level, Nested, Writer.load(arrivalsAt(Child).Lanes),
                    false);
        B.CreateBr(After);
        B.SetInsertPoint(After);
      }
    }
  }

  void writeMasked(BasicBlock *Root, BasicBlock *End, Value *Mask,
                   bool BodyDone) {
    writeNested(Root, Control.levelOf(Root), nestNodes(Root, End), Mask,
                BodyDone);
  }

  void writeMaskedLoop(Loop *L, Value *Mask) {
    BasicBlock *Header = L->getHeader(),
               *Repeat = Writer.createBlock(Header->getName() + ".masked"),
               *After = Writer.createBlock("loop.done");
    Arrivals Continuing = arrivalsAt(Header);
    B.CreateStore(Mask, Continuing.Lanes);
    B.CreateBr(Repeat);
    B.SetInsertPoint(Repeat);
    if (Shapes.diverges(L))
      Mask = Writer.load(Continuing.Lanes);
    writeBody(Header, Mask);
    expectArrivals(Header);
    if (!Shapes.diverges(L))
      forgetValues(L->getUniqueExitBlock());
    OpenLoops.push_back(L);
    writeMasked(Header, nullptr, Mask, /*BodyDone=*/true);
    OpenLoops.pop_back();
    closeEdgesTo(Header);
    B.CreateCondBr(Writer.load(Continuing.Any), Repeat, After);
    B.SetInsertPoint(After);
  }

  /// The masked copy of a loop that all its unmasked blocks share.
  BasicBlock *maskedCopyOf(Loop *L) {
    if (BasicBlock *Entry = MaskedLoops.lookup(L))
      return Entry;
    IRBuilderBase::InsertPointGuard Resume(B);
    BasicBlock *Entry = MaskedLoops[L] = Writer.createBlock("diverged");
    B.SetInsertPoint(Entry);
    OpenEdges.clear();
    writeMaskedLoop(L, Writer.load(arrivalsAt(L->getHeader()).Lanes));
    B.CreateBr(copyOf(L->getUniqueExitBlock()));
    return Entry;
  }

  /// Decides whether these blocks get an unmasked copy too.
  bool affordsCopy(ArrayRef<BasicBlock *> Blocks) {
    unsigned Size = 0;
    bool Gains = false;
    for (BasicBlock *Block : Blocks) {
      Size += Block->size();
      Gains |= Control.loops().isLoopHeader(Block) ||
               any_of(*Block,
                      [](Instruction &I) { return I.mayReadOrWriteMemory(); });
    }
    if (!Gains && Size <= CheapRegionSize)
      return false;
    if (Size > Growth) {
      LacksCopies = true;
      return false;
    }
    Growth -= Size;
    return true;
  }

  void takeEdge(BasicBlock *From, BasicBlock *To) {
    passValues(From, To, nullptr);
    B.CreateBr(copyOf(To));
  }

  /// Takes the edge if Condition holds, and otherwise goes on writing.
  void takeEdgeIf(Value *Condition, BasicBlock *From, BasicBlock *To,
                  MDNode *Weights = nullptr) {
    if (Condition == B.getFalse())
      return;
    BasicBlock *Taken = Writer.createBlock("edge"),
               *Other = Writer.createBlock("otherwise");
    B.CreateCondBr(Condition, Taken, Other, Weights);
    B.SetInsertPoint(Taken);
    takeEdge(From, To);
    B.SetInsertPoint(Other);
  }

  void writeDivergentBranch(BasicBlock *Block, BranchInst &Branch) {
    Loop *Level = Control.levelOf(Block);
    BasicBlock *Reconvergence = Control.reconvergencePoint(Block, Level);
    SmallVector<BasicBlock *> Region =
        Control.blocksBetween(Block, Reconvergence, Level);
    if (Region.size() == 1 || affordsCopy(ArrayRef(Region).drop_front())) {
      Agreement Test = testAgreement(Writer, Branch.getCondition());
      MDNode *Mostly = MDBuilder(B.getContext()).createBranchWeights(3, 1);
      takeEdgeIf(Test.All, Block, Branch.getSuccessor(0), Mostly);
      takeEdgeIf(Test.None, Block, Branch.getSuccessor(1), Mostly);
    }

    OpenEdges.clear();
    if (Reconvergence) {
      expectArrivals(Reconvergence);
      writeMasked(Block, Reconvergence, Writer.activeLanes(),
                  /*BodyDone=*/true);
      B.CreateBr(copyOf(Reconvergence));
      return;
    }
    expectArrivals(Level->getHeader());
    expectArrivals(Level->getUniqueExitBlock());
    writeMasked(Block, nullptr, Writer.activeLanes(), /*BodyDone=*/true);
    B.CreateCondBr(Writer.load(arrivalsAt(Level->getHeader()).Any),
                   maskedCopyOf(Level), copyOf(Level->getUniqueExitBlock()));
  }

  void writeUnmasked(BasicBlock *Block) {
    B.SetInsertPoint(copyOf(Block));
    Loop *L = Control.levelOf(Block);
    if (L && L->getHeader() == Block && Shapes.diverges(L) &&
        !affordsCopy(L->getBlocks())) {
      OpenEdges.clear();
      expectArrivals(L->getUniqueExitBlock());
      writeMaskedLoop(L, Writer.splat(B.getTrue()));
      B.CreateBr(copyOf(L->getUniqueExitBlock()));
      return;
    }

    writeBody(Block, nullptr);
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch) {
      B.CreateRet(B.getInt32(0));
    } else if (Shapes.diverges(Block)) {
      writeDivergentBranch(Block, *Branch);
    } else {
      if (Branch->isConditional())
        takeEdgeIf(Writer.base(Branch->getCondition()), Block,
                   Branch->getSuccessor(0),
                   Branch->getMetadata(LLVMContext::MD_prof));
      takeEdge(Block, Branch->getSuccessor(Branch->getNumSuccessors() - 1));
    }
  }

  GangWriter Writer;
  IRBuilder<> &B;
  const ShapeAnalysis &Shapes;
  const ControlStructure &Control;
  unsigned Growth;
  bool LacksCopies = false;
  DenseMap<BasicBlock *, BasicBlock *> Copies;
  DenseMap<Loop *, BasicBlock *> MaskedLoops;
  DenseMap<PHINode *, WideSlots> Incoming;
  DenseMap<BasicBlock *, Arrivals> Arrived;
  /// The masked edges that are written, to blocks that are not yet.
  SmallVector<Edge> OpenEdges;
  /// The masked loops that are being written.
  SmallVector<Loop *> OpenLoops;
  EjectionWriter Ejections;
};

Function *createGangFunction(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  auto *Ty = FunctionType::get(
      B.getInt32Ty(),
      {B.getPtrTy(), B.getPtrTy(), B.getInt32Ty(), B.getInt32Ty()}, false);
  Function *F =
      Function::Create(Ty, Function::InternalLinkage, "", Kernel.getParent());
  compileLike(*F, Kernel);
  F->addParamAttr(GangFrameParameter, Attribute::NoAlias);
  for (auto [Parameter, Name] : zip_equal(
           F->args(), std::array{"arguments", "frame", "segment", "code"}))
    Parameter.setName(Name);
  return F;
}

} // namespace

void widenKernels(Module &M, Optimizer &Passes) {
  replaceVersions(M, [&](Function &Kernel, VersionState &Record) {
    Function *Output = createGangFunction(Kernel);
    ScalarKernel Scalar(Kernel);
    const Machine &Cpu = machineFor(Passes.targetInfo(Kernel));
    Plan Planned(Scalar, Record.Lanes, Cpu);
    unsigned Share = std::max(Cpu.RegisterBits / budget::UsualBits, 1U);
    unsigned Growth =
        Record.Thrift == Economy::None
            ? budget::UnmaskedLaneInstructions /
                  std::max(Record.Lanes.width() / Share, budget::NarrowGang)
            : 0;
    for (const DeferredAdditions &Log : Planned.Logs)
      Record.Logs |= 1U << static_cast<uint32_t>(Log.Type);
    ControlFlowWriter(Planned, *Output, Growth, Passes).write(Record, Passes);
    // What is unfinished must still pass the verifier.
    if (!Record.Refusal.empty()) {
      Output->deleteBody();
      new UnreachableInst(M.getContext(),
                          BasicBlock::Create(M.getContext(), "", Output));
    }
    return Output;
  });
}

} // namespace gpucc
