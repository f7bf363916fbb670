#include "vectorize/transform/Frame.h"

#include "lowering/Primitives.h"
#include "vectorize/Marks.h"
#include "vectorize/analysis/Liveness.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gpucc {
namespace {

/// The most operations worth repeating in place of a store and a load.
constexpr unsigned RecomputeLimit = 10;

class FrameBuilder {
public:
  FrameBuilder(Function &F, const SmallPtrSetImpl<BasicBlock *> &Resumes,
               const DominatorTree &Dominators)
      : F(F), DL(F.getDataLayout()), Resumes(Resumes), Dominators(Dominators) {}

  uint64_t run() {
    movePrivateVariables();
    carryLiveValues();
    return alignTo(FrameBytes, FrameAlignment);
  }

private:
  /// A value, and its uses across suspension points.
  using Carried = std::pair<Instruction *, SmallVector<Use *>>;

  uint64_t reserve(uint64_t Bytes, Align Alignment) {
    uint64_t Offset = alignTo(FrameBytes, Alignment);
    FrameBytes = Offset + Bytes;
    return Offset;
  }

  Value *inFrame(IRBuilderBase &B, uint64_t Offset) {
    return B.CreateInBoundsPtrAdd(F.getArg(GangFrameParameter),
                                  B.getInt64(Offset));
  }

  void movePrivateVariables() {
    for (Instruction &I : make_early_inc_range(F.getEntryBlock()))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->hasMetadata(PrivateMetadata)) {
        IRBuilder<> B(Variable);
        // A frame promises only its own alignment.
        Align Promised = std::min(Variable->getAlign(), Align(FrameAlignment));
        uint64_t Slack = Variable->getAlign().value() - Promised.value();
        Value *Address = inFrame(
            B, reserve(*Variable->getAllocationSize(DL) + Slack, Promised) +
                   Slack);
        if (Slack)
          Address = B.CreateIntrinsic(
              Intrinsic::ptrmask, {B.getPtrTy(), B.getInt64Ty()},
              {Address, B.getInt64(-Variable->getAlign().value())});
        Variable->replaceAllUsesWith(Address);
        Variable->eraseFromParent();
      }
  }

  /// The uses that can be reached from a resumption without passing through
  /// the definition.
  SmallVector<Use *> usesAcrossPoints(Instruction &Definition) {
    // Dominance often tells, without a search through the whole live range.
    BasicBlock *Home = Definition.getParent();
    auto Elsewhere = make_filter_range(
        Definition.uses(), [&](Use &U) { return blockOfUse(U) != Home; });
    if (all_of(Elsewhere, [&](Use &U) {
          BasicBlock *Resume = LastResume.lookup(blockOfUse(U));
          return Resume && Dominators.properlyDominates(Home, Resume);
        }))
      return SmallVector<Use *>(make_pointer_range(Elsewhere));

    SmallSetVector<BasicBlock *, 16> Live = liveInBlocks(Definition);
    SmallSetVector<BasicBlock *, 16> Resumed;
    Resumed.insert_range(make_filter_range(
        Live, [&](BasicBlock *Block) { return Resumes.contains(Block); }));
    for (size_t Next = 0; Next < Resumed.size(); ++Next)
      Resumed.insert_range(
          make_filter_range(successors(Resumed[Next]), [&](BasicBlock *Block) {
            return Live.contains(Block);
          }));

    SmallVector<Use *> Across;
    for (Use &U : Definition.uses())
      if (Resumed.contains(blockOfUse(U)))
        Across.push_back(&U);
    return Across;
  }

  /// Whether V follows from the launch and the gang's position within Budget.
  static bool canRecompute(Value *V, unsigned &Budget) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || calledKind(I) == PrimitiveKind::Query)
      return true;
    bool Cheap =
        isa<CastInst, GetElementPtrInst, CmpInst, SelectInst, InsertElementInst,
            ShuffleVectorInst>(I) ||
        (isa<BinaryOperator>(I) && !I->isIntDivRem() &&
         I->getOpcode() != Instruction::FDiv) ||
        (isa<LoadInst>(I) && I->hasMetadata(LLVMContext::MD_invariant_load));
    if (!Cheap || Budget == 0)
      return false;
    --Budget;
    return all_of(I->operands(), [&](Value *Operand) {
      return canRecompute(Operand, Budget);
    });
  }

  static Value *recompute(IRBuilderBase &B, Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I)
      return V;
    Instruction *Copy = I->clone();
    for (Use &U : Copy->operands())
      U.set(recompute(B, U.get()));
    return B.Insert(Copy, I->getName());
  }

  static void replaceUses(ArrayRef<Use *> Uses,
                          function_ref<Value *(IRBuilderBase &)> Fetch) {
    // A phi must get one value from each block.
    DenseMap<BasicBlock *, Value *> AtEnds;
    for (Use *U : Uses) {
      bool InPhi = isa<PHINode>(U->getUser());
      IRBuilder<> B(InPhi ? blockOfUse(*U)->getTerminator()
                          : cast<Instruction>(U->getUser()));
      if (InPhi && !AtEnds.contains(blockOfUse(*U)))
        AtEnds[blockOfUse(*U)] = Fetch(B);
      U->set(InPhi ? AtEnds.at(blockOfUse(*U)) : Fetch(B));
    }
  }

  struct Slot {
    uint64_t Offset;
    Align Alignment;
  };

  /// Whether a loop's phi is dead once its next value is defined.
  static bool diesAt(PHINode &Phi, Instruction &Next) {
    BasicBlock *Home = Next.getParent();
    SmallSetVector<BasicBlock *, 16> Live = liveInBlocks(Phi);
    return none_of(successors(Home),
                   [&](BasicBlock *Block) { return Live.contains(Block); }) &&
           none_of(Phi.uses(), [&](Use &U) {
             auto *User = cast<Instruction>(U.getUser());
             return blockOfUse(U) == Home &&
                    (isa<PHINode>(User) || Next.comesBefore(User));
           });
  }

  /// Lets a loop's phi share the slot of its next value, so that nothing is
  /// copied from one iteration to the next.
  void shareSlots(ArrayRef<Carried> Kept) {
    DenseSet<Instruction *> Unshared(from_range, make_first_range(Kept));
    for (Instruction *I : make_first_range(Kept)) {
      auto *Phi = dyn_cast<PHINode>(I);
      if (!Phi || Phi->getNumIncomingValues() != 2)
        continue;
      auto Loops = [&](unsigned Edge) {
        return Dominators.dominates(Phi->getParent(),
                                    Phi->getIncomingBlock(Edge));
      };
      unsigned Back = Loops(1);
      auto *Next = dyn_cast<Instruction>(Phi->getIncomingValue(Back));
      if (Loops(0) == Loops(1) || !Unshared.contains(Next) ||
          isa<PHINode>(Next) ||
          !Dominators.dominates(Phi->getParent(), Next->getParent()) ||
          !diesAt(*Phi, *Next))
        continue;
      Unshared.erase(Next);
      Slots[Phi] = slotOf(*Next);
      EntryEdges[Phi] = 1 - Back;
    }
  }

  Slot slotOf(Instruction &I) {
    if (auto Found = Slots.find(&I); Found != Slots.end())
      return Found->second;
    uint64_t Bytes = DL.getTypeStoreSize(I.getType());
    Align Alignment(
        std::clamp<uint64_t>(PowerOf2Ceil(Bytes), 1, FrameAlignment));
    return Slots[&I] = {reserve(Bytes, Alignment), Alignment};
  }

  void store(Value *V, const Slot &To, Instruction *Before) {
    IRBuilder<> B(Before);
    B.CreateAlignedStore(V, inFrame(B, To.Offset), To.Alignment);
  }

  void keepInFrame(Instruction &I, ArrayRef<Use *> Uses) {
    Slot Own = slotOf(I);
    if (!EntryEdges.contains(dyn_cast<PHINode>(&I)))
      store(&I, Own, &**I.getInsertionPointAfterDef());
    replaceUses(Uses, [&](IRBuilderBase &B) {
      return B.CreateAlignedLoad(I.getType(), inFrame(B, Own.Offset),
                                 Own.Alignment, I.getName());
    });
  }

  void storeOnEntryEdges() {
    for (auto [Phi, Edge] : EntryEdges) {
      BasicBlock *From = Phi->getIncomingBlock(Edge);
      if (!From->getSingleSuccessor())
        From = SplitEdge(From, Phi->getParent());
      store(Phi->getIncomingValue(Edge), slotOf(*Phi), From->getTerminator());
    }
  }

  void carryLiveValues() {
    for (const DomTreeNode *Node : depth_first(Dominators.getRootNode())) {
      BasicBlock *Block = Node->getBlock();
      BasicBlock *Inherited =
          Node->getIDom() ? LastResume.lookup(Node->getIDom()->getBlock())
                          : nullptr;
      LastResume[Block] = Resumes.contains(Block) ? Block : Inherited;
    }
    SmallVector<Carried> Recomputed, Kept;
    for (Instruction &I : instructions(F)) {
      SmallVector<Use *> Uses =
          isa<AllocaInst>(I) ? SmallVector<Use *>() : usesAcrossPoints(I);
      unsigned Budget = RecomputeLimit;
      if (!Uses.empty())
        (canRecompute(&I, Budget) ? Recomputed : Kept)
            .emplace_back(&I, std::move(Uses));
    }
    shareSlots(Kept);
    // Recomputing goes first, while operands are still the original values.
    for (auto &[I, Uses] : Recomputed)
      replaceUses(Uses, [Original = I](IRBuilderBase &B) {
        return recompute(B, Original);
      });
    for (auto &[I, Uses] : Kept)
      keepInFrame(*I, Uses);
    storeOnEntryEdges();
  }

  Function &F;
  const DataLayout &DL;
  const SmallPtrSetImpl<BasicBlock *> &Resumes;
  const DominatorTree &Dominators;
  uint64_t FrameBytes = 0;
  /// The nearest resumption that dominates each block.
  DenseMap<BasicBlock *, BasicBlock *> LastResume;
  DenseMap<Instruction *, Slot> Slots;
  /// For a phi that shares its slot: the edge on which it has to be stored.
  MapVector<PHINode *, unsigned> EntryEdges;
};

} // namespace

uint64_t moveIntoFrame(Function &F,
                       const SmallPtrSetImpl<BasicBlock *> &Resumes,
                       const DominatorTree &Dominators) {
  return FrameBuilder(F, Resumes, Dominators).run();
}

} // namespace gpucc
