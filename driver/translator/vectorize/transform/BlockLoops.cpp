// For each batch of blocks, and each segment:
//
//   for z, y, block, x: run the gang at that position
//
// A batch is one block unless blocks merge. If gangs can be suspended inside a
// segment, that loop repeats, resuming those that may go on, until all are
// through it.
#include "lowering/RuntimeRecords.h"
#include "support/Calls.h"
#include "support/Processor.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/transform/PackBlocks.h"
#include "vectorize/transform/Suspensions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace gpucc {
namespace {

using enum abi::StopReason;

/// Enough threads to stream whole pages, few enough for their frames to stay in
/// the cache.
constexpr unsigned BatchThreads = 4096;

class LoopWriter {
public:
  LoopWriter(Function &GangFunction, const VersionState &Record, Function &Run)
      : GangFunction(GangFunction), Record(Record), Run(Run),
        B(BasicBlock::Create(Run.getContext(), "entry", &Run)) {}

  /// The most gangs that are suspended at once.
  unsigned mostGangs() const {
    unsigned Threads =
        Record.MergesBlocks ? BatchThreads : abi::MaxThreadsPerBlock;
    // Each row of a block, or each block, may end in a gang of one thread.
    bool Sparse =
        Record.Lanes.Partial && (Record.MergesBlocks || !Record.Lanes.IsWarp);
    return Sparse ? Threads : Threads / Record.Lanes.width();
  }

  void write() {
    readBlock();
    openLogs();
    Value *Count = Run.getArg(1), *Batch = B.getInt32(1);
    if (Record.PackedBlockThreads)
      Batch = B.getInt32(PackedThreads / Record.PackedBlockThreads);
    else if (Record.MergesBlocks)
      Batch = Record.Segments.front().Reasons
                  ? B.CreateUDiv(B.getInt32(BatchThreads), threadsInBlock())
                  : Count;
    repeat(Count, Batch, "batch", [&](Value *Done) {
      FirstBlock = B.CreateAdd(BlockIdx[0], Done, "", true, true);
      Value *Left = B.CreateSub(Count, Done);
      if (Record.PackedBlockThreads)
        PackedBlocks = B.CreateBinaryIntrinsic(Intrinsic::umin, Batch, Left);
      Blocks = Record.MergesBlocks && !Record.PackedBlockThreads
                   ? B.CreateBinaryIntrinsic(Intrinsic::umin, Batch, Left)
                   : B.getInt32(1);
      runSegments();
    });
    closeLogs();
    B.CreateRetVoid();

    for (Site &Each : Sites) {
      InlineFunctionInfo Info;
      InlineFunction(*Each.Call, Info);
      expandPrimitives(Run, [&](IRBuilderBase &, Primitive P, CallInst &Query) {
        return answer(P, Query, Each.At);
      });
    }
  }

private:
  struct Position {
    /// By the axes of GangIdx.
    std::array<Value *, 4> GangIdx;
    Value *BlockIdxX;
    /// The gang's number in the batch.
    Value *Number;
  };
  struct Site {
    CallInst *Call;
    Position At;
  };

  Value *threadsInBlock() {
    return B.CreateMul(B.CreateMul(Extent[0], Extent[1]), Extent[2]);
  }

  Value *inHeader(size_t Offset) {
    return B.CreatePtrAdd(State, B.getInt64(Offset));
  }

  void runSegments() {
    if (Record.HasWarpBarriers)
      B.CreateMemSet(inHeader(offsetof(StateHeader, Barriers)), B.getInt8(0),
                     sizeof(abi::WarpBarriers), Align::Of<abi::WarpBarriers>());
    BasicBlock *End = nullptr;
    if (Record.MayStop && Record.Segments.size() > 1) {
      End = createBlock("block.done");
      B.CreateStore(B.getInt32(0), inHeader(offsetof(StateHeader, Stopped)));
    }
    for (auto [Index, Each] : enumerate(Record.Segments)) {
      if (End && Index > 0) {
        BasicBlock *Onward = createBlock("segment");
        Value *Stopped = B.CreateLoad(B.getInt32Ty(),
                                      inHeader(offsetof(StateHeader, Stopped)));
        B.CreateCondBr(B.CreateIsNull(Stopped), Onward, End);
        B.SetInsertPoint(Onward);
      }
      if (Each.FollowsGridBarrier)
        syncGrid();
      if (Each.Reasons)
        runInRounds(Index, Each.Reasons);
      else
        forEachGang([&] { runGang(Index, B.getInt32(StartCode)); });
    }
    if (End) {
      B.CreateBr(End);
      B.SetInsertPoint(End);
    }
  }

  void openLogs() {
    for (uint32_t Type = 0; Record.Logs >> Type != 0; ++Type)
      if (Record.Logs >> Type & 1) {
        AllocaInst *Log = Logs[Type] = createVariable(
            ArrayType::get(B.getInt8Ty(), sizeof(abi::AdditionLog)));
        Log->setAlignment(Align::Of<abi::AdditionLog>());
        B.CreateMemSet(Log, B.getInt8(0), offsetof(abi::AdditionLog, Addresses),
                       Log->getAlign());
      }
  }

  void closeLogs() {
    for (auto [Type, Log] : Logs)
      when(B.CreateIsNotNull(B.CreateLoad(B.getInt32Ty(), Log)), [&] {
        callByName(B, "__gpucc_rt_apply_additions", B.getVoidTy(),
                   {Log, B.getInt32(Type),
                    ConstantPointerNull::get(B.getPtrTy()), B.getInt32(0)});
      });
  }

  void readBlock() {
    Value *Block = Run.getArg(0);
    auto Word = [&](size_t Offset) {
      return loadField(B, B.getInt32Ty(), Block, Offset);
    };
    auto Pointer = [&](size_t Offset) {
      return loadField(B, B.getPtrTy(), Block, Offset);
    };
    const std::optional<abi::Index3> &Exact = Record.BlockDims.Exact;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      size_t Along = Axis * sizeof(uint32_t);
      BlockIdx[Axis] = Word(offsetof(abi::Block, BlockIdx) + Along);
      GridDim[Axis] = Word(offsetof(abi::Block, GridDim) + Along);
      Extent[Axis] =
          Exact ? static_cast<Value *>(B.getInt32(extentsOf(*Exact)[Axis]))
                : Word(offsetof(abi::Block, BlockDim) + Along);
    }
    DynamicSharedBytes = Word(offsetof(abi::Block, DynamicSharedBytes));
    Shared = Pointer(offsetof(abi::Block, Shared));
    Scratch = Pointer(offsetof(abi::Block, WarpScratch));
    State = Pointer(offsetof(abi::Block, State));
    LoadInst *Buffer = Pointer(offsetof(abi::Block, Arguments));
    // So that arguments can be read ahead of the loops.
    for (auto [Kind, Bytes] :
         {std::pair(LLVMContext::MD_dereferenceable, Record.ArgumentBytes),
          {LLVMContext::MD_align, 64}})
      if (Bytes)
        Buffer->setMetadata(
            Kind, MDNode::get(B.getContext(),
                              ConstantAsMetadata::get(B.getInt64(Bytes))));
    Arguments = Buffer;

    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Counts[Axis] = Extent[Record.Lanes.mapAxis(Axis)];
    if (Record.Lanes.Arrangement == Gang::Layout::ByRank)
      Counts = {threadsInBlock(), B.getInt32(1), B.getInt32(1)};
    Counts[0] = B.CreateLShr(
        B.CreateAdd(Counts[0], B.getInt32(Record.Lanes.extentX() - 1)),
        Log2_32(Record.Lanes.extentX()));
    Counts[1] = B.CreateLShr(Counts[1], Log2_32(Record.Lanes.extentY()));
  }

  Value *answer(Primitive P, CallInst &Query, const Position &At) {
    switch (P) {
    case Primitive::GangIdx:
      return At.GangIdx[axisOf(Query)];
    case Primitive::BlockIdx:
      return axisOf(Query) == 0 ? At.BlockIdxX : BlockIdx[axisOf(Query)];
    case Primitive::BlockDim:
      return Extent[axisOf(Query)];
    case Primitive::GridDim:
      return GridDim[axisOf(Query)];
    case Primitive::DynamicSharedBytes:
      return DynamicSharedBytes;
    case Primitive::SharedBase:
      return Shared;
    case Primitive::BlockScratch:
      return Scratch;
    case Primitive::BlockCounter:
      return State;
    case Primitive::BlockRecord:
      return Run.getArg(0);
    case Primitive::BlockCount:
      return PackedBlocks;
    case Primitive::AdditionLog:
      return Logs.lookup(axisOf(Query));
    default:
      llvm_unreachable("only these queries survive widening");
    }
  }

  BasicBlock *createBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, &Run);
  }

  /// A loop from zero to a positive Count.
  void repeat(Value *Count, Value *Step, const Twine &Name,
              function_ref<void(Value *)> Body) {
    if (Count == Step)
      return Body(B.getInt32(0));
    BasicBlock *Before = B.GetInsertBlock(), *Header = createBlock(Name);
    B.CreateBr(Header);
    B.SetInsertPoint(Header);
    PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2, Name);
    Index->addIncoming(B.getInt32(0), Before);
    Body(Index);
    Value *Next = B.CreateNUWAdd(Index, Step);
    Index->addIncoming(Next, B.GetInsertBlock());
    BasicBlock *After = createBlock(Name + ".done");
    B.CreateCondBr(B.CreateICmpULT(Next, Count), Header, After);
    B.SetInsertPoint(After);
  }

  void when(Value *Condition, function_ref<void()> Body) {
    BasicBlock *Then = createBlock("then"), *After = createBlock("endif");
    B.CreateCondBr(Condition, Then, After);
    B.SetInsertPoint(Then);
    Body();
    B.CreateBr(After);
    B.SetInsertPoint(After);
  }

  void forEachGang(function_ref<void()> Body) {
    Value *One = B.getInt32(1);
    auto Flatten = [&](Value *Major, Value *Size, Value *Minor) {
      return B.CreateAdd(B.CreateMul(Major, Size, "", true, true), Minor, "",
                         true, true);
    };
    repeat(Counts[2], One, "z", [&](Value *Z) {
      repeat(Counts[1], One, "y", [&](Value *Y) {
        Value *Row = Flatten(Z, Counts[1], Y);
        repeat(Blocks, One, "block", [&](Value *Block) {
          repeat(Counts[0], One, "x", [&](Value *X) {
            // Only a bounded batch numbers its gangs, so this cannot wrap where
            // it is used.
            Value *Number = Flatten(Flatten(Row, Blocks, Block), Counts[0], X);
            Current = {{X, Y, Z, Flatten(Row, Counts[0], X)},
                       B.CreateAdd(FirstBlock, Block, "", true, true),
                       Number};
            Body();
          });
        });
      });
    });
  }

  Value *runGang(unsigned SegmentIndex, Value *Code) {
    Value *Offset = B.CreateMul(B.CreateZExt(Current.Number, B.getInt64Ty()),
                                B.getInt64(Record.FrameBytes));
    Value *Frame = B.CreateInBoundsPtrAdd(
        State, B.CreateAdd(Offset, B.getInt64(sizeof(StateHeader))));
    CallInst *Call = B.CreateCall(
        &GangFunction, {Arguments, Frame, B.getInt32(SegmentIndex), Code});
    Sites.push_back({Call, Current});
    return Call;
  }

  void syncGrid() {
    callByName(B, "__gpucc_rt_grid_sync_block", B.getVoidTy(), Run.getArg(0));
  }

  void yieldBlock() {
    Value *LastWait =
        B.CreateLoad(B.getPtrTy(), inHeader(offsetof(StateHeader, LastWait)));
    callByName(B, "__gpucc_rt_yield_block_at", B.getVoidTy(),
               {Run.getArg(0), LastWait});
  }

  AllocaInst *createVariable(Type *Ty) {
    return new AllocaInst(Ty, 0, "", Run.getEntryBlock().begin());
  }

  /// A barrier opens once no gang is suspended for a lesser reason. All ejected
  /// threads together count as one more gang.
  void runInRounds(unsigned SegmentIndex, uint32_t Possible) {
    constexpr uint32_t Voluntary = ForInterleaving | ForPolling,
                       Barriers = AtBarrier | AtGridBarrier;
    Type *Word = B.getInt32Ty();
    bool GangsPoll = Possible & ForPolling;
    if (Possible & Ejected)
      Possible |= Voluntary | Barriers;
    auto Has = [&](Value *Bits, uint32_t Wanted) {
      return B.CreateIsNotNull(B.CreateAnd(Bits, Wanted));
    };
    if (!Codes)
      Codes = createVariable(ArrayType::get(Word, mostGangs()));
    auto OwnCode = [&] {
      return B.CreateInBoundsGEP(Word, Codes,
                                 B.CreateZExt(Current.Number, B.getInt64Ty()));
    };
    Value *Seen = createVariable(Word), *Released = createVariable(Word);
    forEachGang([&] { B.CreateStore(B.getInt32(StartCode), OwnCode()); });
    B.CreateStore(B.getInt32(Barriers), Released);

    BasicBlock *Round = createBlock("round");
    B.CreateBr(Round);
    B.SetInsertPoint(Round);
    B.CreateStore(B.getInt32(0), Seen);
    bool Mixed = (Possible & Voluntary) && (Possible & Barriers);
    Value *MayRun = Mixed ? static_cast<Value *>(B.CreateLoad(Word, Released))
                          : B.getInt32(~0U);
    forEachGang([&] {
      Value *Slot = OwnCode(), *Code = B.CreateLoad(Word, Slot);
      when(B.CreateIsNotNull(B.CreateAnd(Code, MayRun)),
           [&] { B.CreateStore(runGang(SegmentIndex, Code), Slot); });
      B.CreateStore(
          B.CreateOr(B.CreateLoad(Word, Seen), B.CreateLoad(Word, Slot)), Seen);
    });

    Value *OfGangs = B.CreateLoad(Word, Seen);
    if (Possible & Ejected)
      when(Has(OfGangs, Ejected), [&] {
        Value *OfFibers = callByName(B, "__gpucc_rt_run_ejected", Word,
                                     {Run.getArg(0), MayRun});
        B.CreateStore(B.CreateOr(OfGangs, OfFibers), Seen);
      });
    Value *Reasons = B.CreateLoad(Word, Seen),
          *Unfinished = Has(Reasons, Voluntary);
    if (GangsPoll)
      when(Has(OfGangs, ForPolling), [&] { yieldBlock(); });
    if (Possible & AtGridBarrier)
      when(B.CreateAnd(Has(Reasons, AtGridBarrier), B.CreateNot(Unfinished)),
           [&] { syncGrid(); });
    B.CreateStore(
        B.CreateSelect(Unfinished, B.getInt32(Voluntary), B.getInt32(Barriers)),
        Released);
    BasicBlock *After = createBlock("rounds.done");
    B.CreateCondBr(Has(Reasons, Voluntary | Barriers), Round, After);
    B.SetInsertPoint(After);
  }

  Function &GangFunction;
  const VersionState &Record;
  Function &Run;
  IRBuilder<> B;
  std::array<Value *, 3> BlockIdx{}, GridDim{}, Extent{}, Counts{};
  Value *Arguments = nullptr, *Shared = nullptr, *Scratch = nullptr,
        *State = nullptr, *DynamicSharedBytes = nullptr;
  Value *FirstBlock = nullptr, *Blocks = nullptr, *PackedBlocks = nullptr,
        *Codes = nullptr;
  /// By abi::AddendType.
  SmallMapVector<uint32_t, AllocaInst *, 1> Logs;
  Position Current{};
  SmallVector<Site> Sites;
};

} // namespace

void createBlockLoops(Module &M, Optimizer &) {
  replaceVersions(M, [&](Function &GangFunction, VersionState &Record) {
    IRBuilder<> B(M.getContext());
    auto *Ty =
        FunctionType::get(B.getVoidTy(), {B.getPtrTy(), B.getInt32Ty()}, false);
    Function *Run = Function::Create(Ty, Function::InternalLinkage, "", M);
    compileLike(*Run, GangFunction);
    Run->addDereferenceableParamAttr(0, sizeof(abi::Block));
    LoopWriter Writer(GangFunction, Record, *Run);
    Writer.write();
    Record.StateBytes =
        sizeof(StateHeader) + Record.FrameBytes * Writer.mostGangs();
    return Run;
  });
}

} // namespace gpucc
