// --coverage: counts each edge of the user's functions, host and device, and
// describes them in the files that gcov reads.
//
// LLVM's own pass writes a format that GCC 12's gcov no longer reads, and needs
// a library that g++ does not link. With GCC's format, one run of gcovr or lcov
// covers .cu files and the .cpp files beside them.
#include "DeviceModule.h"
#include "instrument/Instrument.h"
#include "instrument/Sites.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gpucc {
namespace {

enum GcovWord : uint32_t {
  NotesMagic = 0x67636e6f,
  DataMagic = 0x67636461,
  FunctionTag = 0x01000000,
  BlocksTag = 0x01410000,
  ArcsTag = 0x01430000,
  LinesTag = 0x01450000,
  CountersTag = 0x01a10000,
  SummaryTag = 0xa1000000,
  /// "B22*" for GCC 12.2.
  GcovVersion = ('A' + GPUCC_GCC_MAJOR / 10) << 24 |
                ('0' + GPUCC_GCC_MAJOR % 10) << 16 |
                ('0' + GPUCC_GCC_MINOR) << 8 | '*',
};
constexpr uint32_t EntryBlock = 0, ExitBlock = 1, FirstRealBlock = 2;

struct GcovBytes {
  std::string Bytes;

  GcovBytes &operator<<(uint32_t Word) {
    Bytes.append(reinterpret_cast<const char *>(&Word), sizeof Word);
    return *this;
  }
  GcovBytes &operator<<(StringRef Text) {
    *this << static_cast<uint32_t>(Text.size() + 1);
    Bytes.append(Text).push_back('\0');
    return *this;
  }
  void record(uint32_t Tag, const GcovBytes &Body) {
    *this << Tag << static_cast<uint32_t>(Body.Bytes.size());
    Bytes += Body.Bytes;
  }
};

class CoverageWriter {
public:
  explicit CoverageWriter(const DeviceOptions &Options) : Options(Options) {}

  void instrument(Module &M, GlobalVariable &Counters) {
    for (Function &F : M)
      if (!F.isDeclaration() && !F.hasAvailableExternallyLinkage() &&
          !isLibraryCode(F.getSubprogram(), Options) &&
          !F.getSubprogram()->isArtificial() &&
          F.getSubprogram()->getLine() != 0)
        instrument(F, Counters);
  }

  /// Both without their headers.
  GcovBytes Notes, Data;
  /// Where in Data each counter lies.
  std::vector<uint32_t> Offsets;

private:
  using BlockNumbers = DenseMap<const BasicBlock *, uint32_t>;

  void describeFunction(const Function &F) {
    const DISubprogram &Source = *F.getSubprogram();
    uint32_t LastLine = Source.getLine();
    for (const BasicBlock &Block : F)
      for (const Instruction &I : Block)
        if (const DILocation *Place = I.getDebugLoc();
            Place && !Place->getInlinedAt() &&
            Place->getFile() == Source.getFile())
          LastLine = std::max(LastLine, Place->getLine());
    constexpr uint32_t Checksum = 0, Artificial = 0, Column = 1;
    GcovBytes Identity;
    Identity << ++Functions << Checksum << Checksum;
    Data.record(FunctionTag, Identity);
    Notes.record(FunctionTag, Identity << F.getName() << Artificial
                                       << pathOf(Source) << Source.getLine()
                                       << Column << LastLine << Column);
    Notes.record(BlocksTag, GcovBytes() << FirstRealBlock +
                                               static_cast<uint32_t>(F.size()));
  }

  void describeLines(const BasicBlock &Block, uint32_t Number) {
    const DISubprogram &Source = *Block.getParent()->getSubprogram();
    SetVector<uint32_t> Lines;
    if (Block.isEntryBlock())
      Lines.insert(Source.getLine());
    // A jump, or the end of a scope, bears a line whose statement may not run.
    for (const Instruction &I : Block)
      if (const DILocation *Place = I.getDebugLoc();
          Place && Place->getLine() != 0 && !Place->getInlinedAt() &&
          Place->getFile() == Source.getFile() && !I.isLifetimeStartOrEnd() &&
          !Block.isLandingPad() && !isa<ReturnInst, ResumeInst>(I) &&
          !(isa<BranchInst>(I) &&
            (Block.size() > 1 || !Block.getSinglePredecessor())))
        Lines.insert(Place->getLine());
    if (Lines.empty())
      return;
    constexpr uint32_t FileFollows = 0, NoFile = 0;
    GcovBytes Body;
    Body << Number << FileFollows << pathOf(Source);
    for (uint32_t Line : Lines)
      Body << Line;
    Notes.record(LinesTag, Body << FileFollows << NoFile);
  }

  void instrument(Function &F, GlobalVariable &Counters) {
    describeFunction(F);
    BlockNumbers Numbers;
    for (BasicBlock &Block : F)
      Numbers.try_emplace(&Block, FirstRealBlock + Numbers.size());

    // Counters come in the order of the arcs.
    DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> CounterOfArc;
    auto DescribeArcs = [&](uint32_t From, ArrayRef<uint32_t> Targets) {
      constexpr uint32_t NoFlags = 0;
      GcovBytes Body;
      Body << From;
      for (uint32_t To : Targets)
        if (CounterOfArc
                .try_emplace({From, To}, Offsets.size() + CounterOfArc.size())
                .second)
          Body << To << NoFlags;
      Notes.record(ArcsTag, Body);
    };
    DescribeArcs(EntryBlock, FirstRealBlock);
    for (BasicBlock &Block : F) {
      auto Targets = to_vector(map_range(
          successors(&Block), [&](BasicBlock *Next) { return Numbers[Next]; }));
      DescribeArcs(Numbers[&Block],
                   Targets.empty() ? ArrayRef(ExitBlock) : Targets);
    }
    for (BasicBlock &Block : F)
      describeLines(Block, Numbers[&Block]);

    Data << CountersTag
         << static_cast<uint32_t>(CounterOfArc.size() * sizeof(uint64_t));
    for (size_t I = 0; I < CounterOfArc.size(); ++I) {
      Offsets.push_back(Data.Bytes.size());
      Data << 0 << 0;
    }
    for (BasicBlock &Block : F)
      countArcs(Block, Counters,
                [&](const BasicBlock *From, const BasicBlock *To) {
                  return CounterOfArc.at({From ? Numbers[From] : EntryBlock,
                                          To ? Numbers[To] : ExitBlock});
                });
  }

  /// Counting at the target of each arc needs no edge to be split.
  static void
  countArcs(BasicBlock &Block, GlobalVariable &Counters,
            function_ref<uint32_t(const BasicBlock *, const BasicBlock *)>
                CounterOf) {
    IRBuilder<> B(&Block, Block.begin());
    Value *Entered = nullptr;
    if (Block.isEntryBlock()) {
      Entered = B.getInt32(CounterOf(nullptr, &Block));
    } else if (BasicBlock *Only = Block.getUniquePredecessor()) {
      Entered = B.getInt32(CounterOf(Only, &Block));
    } else if (!pred_empty(&Block)) {
      PHINode *Which = B.CreatePHI(B.getInt32Ty(), 2);
      for (BasicBlock *From : predecessors(&Block))
        Which->addIncoming(B.getInt32(CounterOf(From, &Block)), From);
      Entered = Which;
    } else {
      return;
    }
    B.SetInsertPoint(Block.getFirstNonPHIOrDbgOrAlloca());
    auto Count = [&](Value *Counter) {
      B.CreateAtomicRMW(AtomicRMWInst::Add,
                        B.CreateGEP(B.getInt64Ty(), &Counters, Counter),
                        B.getInt64(1), Align(8), AtomicOrdering::Monotonic);
    };
    Count(Entered);
    if (succ_empty(&Block))
      Count(B.getInt32(CounterOf(&Block, nullptr)));
  }

  const DeviceOptions &Options;
  uint32_t Functions = 0;
};

GlobalVariable *declareCounters(Module &M, const Twine &Name) {
  auto *Counters = new GlobalVariable(
      M, ArrayType::get(Type::getInt64Ty(M.getContext()), 0),
      /*isConstant=*/false, GlobalValue::ExternalLinkage, nullptr, Name);
  Counters->setVisibility(GlobalValue::HiddenVisibility);
  return Counters;
}

void writeAtUnload(Module &Host, GlobalVariable &Declared, const Twine &Path,
                   StringRef Image, ArrayRef<uint32_t> Offsets) {
  LLVMContext &Context = Host.getContext();
  IRBuilder<> B(addLoadHook(Host, "coverage", /*AtUnload=*/true));
  auto Define = [&](Constant *Value, bool IsConstant = true) {
    return new GlobalVariable(Host, Value->getType(), IsConstant,
                              GlobalValue::PrivateLinkage, Value,
                              InstrumentationPrefix + "coverage");
  };
  GlobalVariable *Counters = Define(
      Constant::getNullValue(ArrayType::get(B.getInt64Ty(), Offsets.size())),
      false);
  Counters->takeName(&Declared);
  Counters->setLinkage(Declared.getLinkage());
  Counters->setVisibility(Declared.getVisibility());
  Declared.replaceAllUsesWith(Counters);
  Declared.eraseFromParent();
  Constant *Unit = ConstantStruct::getAnon(
      {B.getInt32(abi::Version), B.getInt32(Image.size()),
       Define(ConstantDataArray::getString(Context, Path.str())),
       Define(ConstantDataArray::getString(Context, Image)),
       B.getInt64(Offsets.size()),
       Define(ConstantDataArray::get(Context, Offsets)), Counters});
  callByName(B, "__gpucc_coverage_write", B.getVoidTy(), Define(Unit));
}

} // namespace

std::error_code countCoverage(Module &Host, Module &Device, StringRef Stem,
                              const DeviceOptions &Options) {
  SmallString<128> FullStem(Stem), Folder;
  if (std::error_code Failure = sys::fs::make_absolute(FullStem))
    return Failure;
  if (std::error_code Failure = sys::fs::current_path(Folder))
    return Failure;

  // The device link may put the device code in another object, hence a symbol.
  std::string Name =
      (InstrumentationPrefix + "counters." + Twine(xxh3_64bits(FullStem)))
          .str();
  GlobalVariable *OnHost = declareCounters(Host, Name);
  GlobalVariable *OnDevice = declareCounters(Device, Name);
  OnDevice->addAttribute(attr::Space, attr::GlobalSpace);
  CoverageWriter Writer(Options);
  Writer.instrument(Host, *OnHost);
  Writer.instrument(Device, *OnDevice);

  // The stamp pairs the two files, and tells counts of an older build apart.
  auto Stamp = static_cast<uint32_t>(xxh3_64bits(Writer.Notes.Bytes));
  constexpr uint32_t Checksum = 0, MarksUnexecutedBlocks = 0, Runs = 1, End = 0;
  GcovBytes NotesHeader, Image;
  NotesHeader << NotesMagic << GcovVersion << Stamp << Checksum << Folder
              << MarksUnexecutedBlocks;
  Image << DataMagic << GcovVersion << Stamp << Checksum;
  Image.record(SummaryTag, GcovBytes() << Runs << 0);
  for (uint32_t &Offset : Writer.Offsets)
    Offset += Image.Bytes.size();
  Image.Bytes += Writer.Data.Bytes;
  writeAtUnload(Host, *OnHost, FullStem + ".gcda", (Image << End).Bytes,
                Writer.Offsets);

  std::error_code Failure;
  raw_fd_ostream File((FullStem + ".gcno").str(), Failure);
  if (!Failure)
    File << NotesHeader.Bytes << Writer.Notes.Bytes;
  return Failure;
}

} // namespace gpucc
