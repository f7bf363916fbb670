#include "instrument/Sites.h"

#include "DeviceModule.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc {

void runOnlyIf(Value *Allowed, Instruction &I) {
  if (auto *Known = dyn_cast<ConstantInt>(Allowed); Known && Known->isOne())
    return;
  BasicBlock *Skipping = I.getParent();
  Instruction *End = SplitBlockAndInsertIfThen(
      Allowed, &I, /*Unreachable=*/false,
      MDBuilder(I.getContext()).createLikelyBranchWeights());
  BasicBlock *Rest = I.getParent();
  I.moveBefore(End->getIterator());
  if (I.use_empty())
    return;
  PHINode *Result = PHINode::Create(I.getType(), 2, "", Rest->begin());
  I.replaceAllUsesWith(Result);
  Result->addIncoming(&I, I.getParent());
  Result->addIncoming(Constant::getNullValue(I.getType()), Skipping);
}

Instruction *addLoadHook(Module &M, const Twine &Name, bool AtUnload) {
  LLVMContext &Context = M.getContext();
  Function *Hook = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), false),
      GlobalValue::InternalLinkage, InstrumentationPrefix + Name, M);
  // Below the priority at which a module registers its kernels and variables.
  constexpr int Priority = 1;
  (AtUnload ? appendToGlobalDtors : appendToGlobalCtors)(M, Hook, Priority,
                                                         nullptr);
  return ReturnInst::Create(Context, BasicBlock::Create(Context, "", Hook));
}

static std::string fullPathOf(const DIScope &Scope) {
  StringRef File = Scope.getFilename();
  return File.starts_with("/") ? File.str()
                               : (Scope.getDirectory() + "/" + File).str();
}

std::string pathOf(const DIScope &Scope) {
  const auto *Local = dyn_cast<DILocalScope>(&Scope);
  const DICompileUnit *Unit =
      Local ? Local->getSubprogram()->getUnit() : nullptr;
  return Unit && Unit->getDirectory() == Scope.getDirectory()
             ? Scope.getFilename().str()
             : fullPathOf(Scope);
}

bool isLibraryCode(const DIScope *Scope, const DeviceOptions &Options) {
  if (!Scope)
    return true;
  static constexpr StringLiteral Folders[] = {
      "/usr/include/", "/include/c++/", "/lib/clang/", "/include/gpucc/",
      "/cub/",         "/thrust/",      "/cuda/std/",  "/cuda/__"};
  static constexpr StringLiteral Headers[] = {"/cuda/atomic", "/cuda/barrier",
                                              "/cuda/latch", "/cuda/pipeline",
                                              "/cuda/semaphore"};
  std::string Full = fullPathOf(*Scope);
  StringRef Path = Full;
  return (!Options.ToolkitRoot.empty() &&
          Path.starts_with(Options.ToolkitRoot + "/")) ||
         any_of(Headers,
                [&](StringRef Name) { return Path.ends_with(Name); }) ||
         (!Path.ends_with(".cu") && any_of(Folders, [&](StringRef Folder) {
           return Path.contains(Folder);
         }));
}

std::string sourceNameOf(const Value &Variable) {
  if (const auto *Global = dyn_cast<GlobalVariable>(&Variable);
      Global && Global->hasAttribute(attr::DisplayName))
    return Global->getAttribute(attr::DisplayName).getValueAsString().str();
  StringRef Name = Variable.getName();
  // A constant local array lives in a global named __const.FUNCTION.NAME.
  if (Name.consume_front("__const."))
    Name = Name.split('.').second;
  std::string Qualified = demangle(Name.split('.').first);
  size_t Scope = Qualified.rfind("::");
  return Scope == std::string::npos ? Qualified : Qualified.substr(Scope + 2);
}

std::string nameOfLocal(const AllocaInst &Variable) {
  std::string Name = sourceNameOf(Variable);
  return Name.empty() ? "(unnamed)" : Name;
}

SiteTable::SiteTable(Module &M, const DeviceOptions &Options)
    : M(M), Options(Options) {
  IRBuilder<> B(M.getContext());
  SiteType = StructType::get(B.getPtrTy(), B.getPtrTy(), B.getInt32Ty(),
                             B.getInt32Ty(), B.getInt8Ty(), B.getInt8Ty(),
                             B.getInt8Ty());
  Placeholder = new GlobalVariable(M, SiteType, /*isConstant=*/false,
                                   GlobalValue::ExternalLinkage, nullptr);
  // Now, so that it runs before any hook that uses a site.
  Registration = addLoadHook(M, "register");
}

bool SiteTable::isInLibrary(const Instruction &I) const {
  // An intrinsic is its caller's doing, although our header spells it out.
  const DILocation *Place = I.getDebugLoc();
  while (Place && Place->getInlinedAt() &&
         Place->getFilename().contains("gpucc/device/"))
    Place = Place->getInlinedAt();
  return isLibraryCode(Place ? Place->getScope() : nullptr, Options);
}

Constant *SiteTable::string(StringRef Text) {
  Constant *&Known = Strings[Text];
  if (!Known)
    Known =
        IRBuilder<>(M.getContext())
            .CreateGlobalString(Text, InstrumentationPrefix + "text", 0, &M);
  return Known;
}

Constant *SiteTable::addSite(const Instruction &At, StringRef Variable,
                             uint8_t AlignmentMask, abi::AccessOrder Order,
                             uint8_t Flags) {
  const DILocation *Place = At.getDebugLoc();
  for (const DILocation *Frame = Place; Frame; Frame = Frame->getInlinedAt())
    if (!isLibraryCode(Frame->getScope(), Options) && Frame->getLine() != 0) {
      Place = Frame;
      break;
    }
  IRBuilder<> B(M.getContext());
  Sites.push_back(ConstantStruct::get(
      SiteType, string(Place ? pathOf(*Place->getScope()) : ""),
      string(Variable), B.getInt32(Place ? Place->getLine() : 0), B.getInt32(0),
      B.getInt8(AlignmentMask), B.getInt8(static_cast<uint8_t>(Order)),
      B.getInt8(Flags | (isInLibrary(At) ? abi::InLibrary : 0))));
  return ConstantExpr::getGetElementPtr(SiteType, Placeholder,
                                        B.getInt64(Sites.size() - 1));
}

Constant *SiteTable::add(const Instruction &At, StringRef Variable,
                         uint8_t Flags) {
  return addSite(At, Variable, 0, abi::AccessOrder::Plain, Flags);
}

Constant *SiteTable::add(const MemoryAccess &Access, StringRef Variable,
                         uint8_t Flags) {
  // No access of a GPU is wider.
  constexpr uint64_t WidestAlignment = 16;
  return addSite(*Access.At, Variable,
                 std::min(Access.Alignment.value(), WidestAlignment) - 1,
                 Access.Order,
                 Flags | (Access.Reads && Access.Writes ? abi::ReadsFirst : 0));
}

void SiteTable::finish(ArrayRef<GlobalVariable *> Data) {
  auto Define = [&](Type *Element, ArrayRef<Constant *> Values,
                    StringRef Name) {
    Constant *Array =
        ConstantArray::get(ArrayType::get(Element, Values.size()), Values);
    return new GlobalVariable(M, Array->getType(), /*isConstant=*/false,
                              GlobalValue::PrivateLinkage, Array,
                              InstrumentationPrefix + Name);
  };
  GlobalVariable *Table = Define(SiteType, Sites, "sites");
  Placeholder->replaceAllUsesWith(Table);
  Placeholder->eraseFromParent();

  IRBuilder<> B(Registration);
  StructType *DataType = StructType::get(B.getPtrTy(), B.getInt64Ty());
  SmallVector<Constant *> Extents;
  for (GlobalVariable *Each : Data)
    Extents.push_back(ConstantStruct::get(
        DataType, Each,
        B.getInt64(M.getDataLayout().getTypeAllocSize(Each->getValueType()))));
  callByName(B, "__gpucc_native_check_register", B.getVoidTy(),
             {B.getInt32(abi::Version), Table, B.getInt32(Sites.size()),
              Define(DataType, Extents, "data"), B.getInt32(Extents.size())});
}

Value *checkBounds(const MemoryAccess &Access, Constant *Site,
                   abi::ObjectKind Kind, Value *Offset, Value *ObjectBytes) {
  IRBuilder<> B(Access.At);
  Value *Bytes = B.CreateZExtOrTrunc(Access.Bytes, B.getInt64Ty());
  Value *Inside = fitsIn(B, Offset, Bytes, ObjectBytes);
  B.SetInsertPoint(SplitBlockAndInsertIfElse(
      Inside, Access.At, /*Unreachable=*/false,
      MDBuilder(B.getContext()).createLikelyBranchWeights()));
  callService(B, "check_out_of_bounds", B.getVoidTy(),
              {Site, B.getInt32(static_cast<uint32_t>(Kind)),
               B.getInt32(Access.Writes), Offset, Bytes, ObjectBytes});
  return Inside;
}

} // namespace gpucc
