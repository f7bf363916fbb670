#include "ptx/ModuleReader.h"

#include "CarryFlag.h"
#include "ForeignModule.h"
#include "FunctionEmitter.h"
#include "RecoverTypes.h"
#include "Scanner.h"
#include "Variables.h"
#include "lowering/Lowering.h"
#include "support/Diagnostics.h"
#include "support/Optimizer.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

constexpr size_t MaxTextBytes = 128 << 20, LongestExcerpt = 120;

Error errorAt(StringRef Name, const Twine &Predicate) {
  return make_error<TextError>(Name.data(), "'" + Name + "' " + Predicate);
}

GlobalValue::LinkageTypes linkageOf(Linkage Reach) {
  return Reach == Linkage::Private ? GlobalValue::InternalLinkage
         : Reach == Linkage::Weak  ? GlobalValue::WeakODRLinkage
                                   : GlobalValue::ExternalLinkage;
}

class ModuleEmitter {
public:
  ModuleEmitter(Module &Device, const ModuleSyntax &Parsed,
                const SourceMgr &Text)
      : Device(Device), Context(Device.getContext()), Parsed(Parsed),
        Lines(Device, Text, Parsed),
        Tag(privateTagFor(Text.getMemoryBuffer(1)->getBuffer())) {
    Scope.Architecture = Parsed.Architecture;
  }

  Error run() {
    Error Failure = emitAll();
    Lines.finish();
    return Failure;
  }

private:
  Error emitAll() {
    if (Error Failure = declareFunctions())
      return Failure;
    if (Error Failure = declareVariables())
      return Failure;
    for (const FunctionSyntax &Each : Parsed.Functions)
      if (!Each.Body.empty())
        if (Error Failure = define(Each))
          return Failure;
    return Error::success();
  }

  Error bind(StringRef Name, const Storage &Meaning) {
    if (Name.starts_with("__gpucc_"))
      return errorAt(Name, "is a reserved name");
    if (!Scope.Named.try_emplace(Name, Meaning).second)
      return errorAt(Name, "is defined twice");
    return Error::success();
  }

  bool agree(const FunctionSyntax &A, const FunctionSyntax &B) const {
    return A.IsKernel == B.IsKernel &&
           typeOf(A.Declared, Context) == typeOf(B.Declared, Context) &&
           attributesOf(A.Declared, Context) ==
               attributesOf(B.Declared, Context);
  }

  /// Keeps each function's definition, or else its first declaration.
  Error collectFunctions() {
    for (const FunctionSyntax &Each : Parsed.Functions) {
      const FunctionSyntax *&Kept = Scope.Functions[Each.Name];
      if (Kept && !Kept->Body.empty() && !Each.Body.empty())
        return errorAt(Each.Name, "is defined twice");
      if (Kept && !agree(*Kept, Each))
        return errorAt(Each.Name, "was declared with other parameters");
      if (!Kept || !Each.Body.empty())
        Kept = &Each;
    }
    return Error::success();
  }

  Constant *declare(const FunctionSyntax &Source) {
    if (Source.IsKernel)
      return createKernelHandle(Device, Source.Name);
    Function *F = Function::Create(
        typeOf(Source.Declared, Context),
        linkageOf(Source.Body.empty() ? Linkage::Imported : Source.Reach),
        Source.Name, Device);
    F->setAttributes(attributesOf(Source.Declared, Context));
    return F;
  }

  Error declareFunctions() {
    if (Error Failure = collectFunctions())
      return Failure;
    for (const FunctionSyntax &Each : Parsed.Functions)
      if (Scope.Functions.at(Each.Name) == &Each)
        if (Error Failure = bind(Each.Name, {declare(Each), 0, Space::Global}))
          return Failure;
    for (auto [Alias, Name] : Parsed.Aliases) {
      const FunctionSyntax *Own = Scope.Functions.lookup(Alias),
                           *Target = Scope.Functions.lookup(Name);
      if (!Own || !Target || !Own->Body.empty() || Target->Body.empty() ||
          Own->IsKernel || !agree(*Own, *Target))
        return errorAt(Alias, "cannot be an alias of '" + Name + "'");
      Scope.Named[Alias] = Scope.Named.at(Name);
    }
    return Error::success();
  }

  Error declare(const Variable &Declared) {
    if (!is_contained({Space::Global, Space::Constant, Space::Shared},
                      Declared.Where))
      return errorAt(Declared.Name, "must be declared in a function");
    GlobalVariable *Defined = defineStaticVariable(Device, Declared);
    if (Declared.Where != Space::Shared) {
      if (Declared.Reach == Linkage::Imported)
        Defined->setInitializer(nullptr);
      Defined->setLinkage(linkageOf(Declared.Reach));
      // LLVM numbers a name that is taken.
      if (Defined->getName() == Declared.Name)
        publishVariable(*Defined, Declared.Where == Space::Constant,
                        Declared.IsManaged, Tag);
    }
    return bind(Declared.Name, {Defined, Declared.Bytes, Declared.Where});
  }

  Error initializeAddresses(const Variable &Declared) {
    SmallVector<Constant *> Addresses;
    for (const Variable::Address &Each : Declared.Addresses) {
      auto Found = Scope.Named.find(Each.Symbol);
      if (Found == Scope.Named.end() || Found->second.Where == Space::Shared)
        return errorAt(Each.Symbol, "is not a function, or a variable of "
                                    "global or constant memory");
      Addresses.push_back(ConstantExpr::getGetElementPtr(
          Type::getInt8Ty(Context), cast<Constant>(Found->second.Address),
          ConstantInt::get(Type::getInt64Ty(Context), Each.Addend)));
    }
    cast<GlobalVariable>(Scope.Named.at(Declared.Name).Address)
        ->replaceInitializer(initialValueOf(Context, Declared, Addresses));
    return Error::success();
  }

  Error declareVariables() {
    // A definition may follow its own .extern declaration.
    for (bool Imports : {false, true})
      for (const Variable &Each : Parsed.Variables)
        if ((Each.Reach == Linkage::Imported) == Imports &&
            !(Imports && Scope.Named.contains(Each.Name)))
          if (Error Failure = declare(Each))
            return Failure;
    for (const Variable &Each : Parsed.Variables)
      if (!Each.Addresses.empty() && Each.Reach != Linkage::Imported)
        if (Error Failure = initializeAddresses(Each))
          return Failure;
    return Error::success();
  }

  Error define(const FunctionSyntax &Source) {
    ArgumentLayout Arguments;
    for (const Variable &Each : Source.Declared.Parameters) {
      if (Source.IsKernel && Each.Where != Space::Parameter)
        return errorAt(Each.Name, "must be a .param");
      Arguments.add(Each.Bytes, Align(Each.Alignment));
    }
    Function *F =
        Source.IsKernel
            ? createKernel(Device, Source.Name, Source.Reach == Linkage::Weak,
                           Arguments, Source.Bounds)
            : cast<Function>(Scope.Named.at(Source.Name).Address);
    // The instructions leave no case undefined, and say what may fuse.
    F->addFnAttr(ArithmeticDefinedAttribute);
    // The term of an address that is taken for its pointer may be zero.
    F->addFnAttr(Attribute::NullPointerIsValid);
    return emitFunction(*F, Source, Arguments.Offsets, Scope, Lines);
  }

  Module &Device;
  LLVMContext &Context;
  const ModuleSyntax &Parsed;
  LineTable Lines;
  std::string Tag;
  ModuleScope Scope;
};

/// Brings the code into the form that it would have had from source.
void recoverTypes(Module &Device, const DeviceOptions &Options) {
  Optimizer Passes(Device.getContext(), Options);
  Passes.define("recover-pointers", recoverPointers);
  Passes.define("merge-equal-paths", mergeEqualPaths);
  Passes.define("recover-floats", recoverFloats);
  Passes.run(Device, "function(mem2reg,sroa<modify-cfg>)");
  // Types cross no call.
  if (!Options.Debug)
    Passes.run(Device, "cgscc(inline)");
  // The first round frees the variables that unoptimised code keeps in memory.
  Passes.run(Device, "function(recover-pointers,adce,sroa<modify-cfg>,"
                     "recover-pointers,instsimplify,adce,merge-equal-paths,"
                     "recover-floats,instsimplify)");
}

/// Refuses what is not worth parsing.
Error checkOrigin(StringRef Text) {
  auto Refuse = [&](const Twine &Reason) {
    return make_error<TextError>(Text.data(), Reason);
  };
  if (Text.size() > MaxTextBytes)
    return Refuse("a module of PTX may have up to " + Twine(MaxTextBytes) +
                  " bytes");
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return Refuse("the text is UTF-16; save it as UTF-8");
  if (Text.split(".version").first.contains("Generated by NVIDIA"))
    return Refuse("this PTX comes from NVIDIA's compiler, whose output gpucc "
                  "does not read; compile its source with gpucc");
  return Error::success();
}

Error emitModule(Module &Device, const SourceMgr &Text,
                 DeviceOptions &Options) {
  const StringRef Characters = Text.getMemoryBuffer(1)->getBuffer();
  if (Error Failure = checkOrigin(Characters))
    return Failure;
  Expected<ModuleSyntax> Parsed = parseModule(Characters);
  if (!Parsed)
    return Parsed.takeError();
  Options.Architecture = std::max(Options.Architecture, Parsed->Architecture);
  // Each instruction says this for itself.
  Options.FlushSubnormals = Options.FastMath = false;
  return ModuleEmitter(Device, *Parsed, Text).run();
}

void report(const TextError &Failure, const Module &Device,
            const SourceMgr &Text) {
  const SMDiagnostic At = Text.GetMessage(SMLoc::getFromPointer(Failure.At),
                                          SourceMgr::DK_Error, "");
  const std::string Excerpt =
      printable(At.getLineContents().trim().take_front(LongestExcerpt));
  reportError(Device.getContext(), Device.getSourceFileName(), At.getLineNo(),
              formatv("{0}\n{1,5} | {2}", Failure.getMessage(), At.getLineNo(),
                      Excerpt));
}

} // namespace

std::unique_ptr<Module> readModule(MemoryBufferRef Input, LLVMContext &Context,
                                   DeviceOptions &Options) {
  SourceMgr Text;
  Text.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(textOf(Input), "", false),
                          {});
  auto Device = std::make_unique<Module>(Input.getBufferIdentifier(), Context);
  retargetToHost(*Device);
  handleAllErrors(emitModule(*Device, Text, Options),
                  [&](const TextError &Each) { report(Each, *Device, Text); });
  if (errorsWereReported(Context))
    return nullptr;
  localizeCarryFlag(*Device);
  bindDeclarations(*Device, Options);
  if (errorsWereReported(Context))
    return nullptr;
  recoverTypes(*Device, Options);
  finishForeignModule(*Device, "ptx");
  return errorsWereReported(Context) ? nullptr : std::move(Device);
}

} // namespace gpucc::ptx
