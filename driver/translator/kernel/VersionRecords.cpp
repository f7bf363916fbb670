#include "kernel/VersionRecords.h"

#include "gpucc/version_abi.h"
#include "kernel/EmbedObject.h"
#include "support/Constants.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gpucc {
namespace {

/// How such a vector is passed depends on the processor, and the callee stays
/// as it was built.
bool passesWideVector(const Instruction &I) {
  constexpr uint64_t BitsOnEveryProcessor = 128;
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && !isa<IntrinsicInst>(Call) &&
         any_of(Call->getFunctionType()->subtypes(), [](Type *Passed) {
           return Passed->isVectorTy() &&
                  Passed->getPrimitiveSizeInBits() > BitsOnEveryProcessor;
         });
}

uint32_t flagsOf(Function &Kernel, const DeviceOptions &Options) {
  uint32_t Flags = 0;
  if (!Options.Cpu.empty() || any_of(instructions(Kernel), passesWideVector))
    Flags |= abi::KeepsProcessor;
  if (Options.Mode == "vector")
    Flags |= abi::AvoidsFibers;
  return Flags;
}

uint32_t ownerOf(const std::string &Path) {
  sys::fs::file_status Facts;
  return sys::fs::status(Path, Facts) ? 0 : Facts.getUser();
}

class RecordWriter {
public:
  RecordWriter(const KernelVersions &Versions, const DeviceOptions &Options)
      : Versions(Versions), Options(Options), Kernel(*Versions.Kernel),
        M(*Kernel.getParent()), B(M.getContext()), Stem(Kernel.getName()) {
    // An asm label can put anything into a name, and ours go into assembly.
    std::ranges::replace_if(
        Stem, [](char Each) { return !isAlnum(Each) && Each != '.'; }, '_');
  }

  Constant *write(uint64_t CalleeStackBytes) {
    auto *Imports = dyn_cast<GlobalVariable>(placeArray(M, Versions.Imports));
    // The embedded code names it.
    if (Imports) {
      Imports->setLinkage(GlobalValue::InternalLinkage);
      Imports->setName(Stem + ".imports");
    }
    SmallVector<Constant *> Built;
    for (const BuiltVersion &Each : Versions.Built)
      Built.push_back(describe(Each, Imports));
    return placeConstant(
        M, record<abi::KernelVersions>({
               B.getInt32(flagsOf(Kernel, Options)),
               B.getInt32(Built.size()),
               placeArray(M, Built),
               placeText(Versions.WhyFibers),
               placeText(Versions.Bitcode),
               B.getInt64(Versions.Bitcode.size()),
               placeText(Versions.Digest),
               B.getInt64(Versions.CompileMilliseconds),
               Imports,
               B.getInt64(Versions.Imports.size()),
               B.getInt64(CalleeStackBytes),
               placeText(Versions.Bitcode.empty() ? "" : Options.ToolkitRoot),
               B.getInt64(ownerOf(Options.ToolkitRoot + cache::CompilerPath)),
           }));
  }

private:
  Constant *describe(const BuiltVersion &Version, GlobalVariable *Imports) {
    const auto &[Shape, Code] = Version;
    const abi::Index3 Exact = Shape.Exact.value_or(abi::Index3{});
    return record<abi::VectorVersion>({
        B.getInt32(Exact.X),
        B.getInt32(Exact.Y),
        B.getInt32(Exact.Z),
        B.getInt32(Shape.MultipleOfX),
        B.getInt64(Code.NeedsSmallGrid),
        B.getInt64(Code.StateBytes),
        B.getInt64(Code.StackBytes),
        embedObject(M, Code.Object, Stem + ".blocks", Imports),
        placeText(Code.Text),
    });
  }

  /// A null field is a null pointer.
  template <class Layout> Constant *record(SmallVector<Constant *> Fields) {
    replace(Fields, static_cast<Constant *>(nullptr),
            Constant::getNullValue(B.getPtrTy()));
    Constant *Record = ConstantStruct::getAnon(Fields);
    assert(M.getDataLayout().getTypeAllocSize(Record->getType()) ==
           sizeof(Layout));
    return Record;
  }

  GlobalVariable *placeText(StringRef Text) {
    if (Text.empty())
      return nullptr;
    GlobalVariable *Placed =
        placeConstant(M, ConstantDataArray::getString(M.getContext(), Text));
    // So that the linker merges equal strings.
    Placed->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    Placed->setAlignment(Align(1));
    return Placed;
  }

  const KernelVersions &Versions;
  const DeviceOptions &Options;
  Function &Kernel;
  Module &M;
  IRBuilder<> B;
  std::string Stem;
};

} // namespace

Constant *defineVersions(const KernelVersions &Versions,
                         uint64_t CalleeStackBytes,
                         const DeviceOptions &Options) {
  return RecordWriter(Versions, Options).write(CalleeStackBytes);
}

} // namespace gpucc
