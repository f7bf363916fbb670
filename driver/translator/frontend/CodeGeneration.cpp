#include "frontend/CodeGeneration.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"
#include "frontend/DeclarationRules.h"
#include "frontend/FatalWarnings.h"
#include "frontend/Leniencies.h"
#include "frontend/SymbolKeys.h"
#include "host/ArgumentOrder.h"
#include "host/Mangling.h"
#include "host/TargetPragmas.h"
#include "strict/Strict.h"
#include "support/Calls.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace clang;

namespace gpucc {
namespace {

using DeclarationSet = llvm::SetVector<Decl *>;

FunctionDecl *findFunction(ASTContext &Context, StringRef Name) {
  return Context.getTranslationUnitDecl()
      ->lookup(&Context.Idents.get(Name))
      .find_first<FunctionDecl>();
}

/// Gathers the functions and static variables in D that are not templates.
void collect(Decl *D, DeclarationSet &Found) {
  if (auto *Friend = dyn_cast<FriendDecl>(D))
    D = Friend->getFriendDecl();
  if (!D || D->isInvalidDecl() || D->isTemplated())
    return;
  auto *Variable = dyn_cast<VarDecl>(D);
  if ((isa<FunctionDecl>(D) || (Variable && Variable->hasGlobalStorage())) &&
      !Found.insert(D))
    return;
  if (auto *Scope = dyn_cast<DeclContext>(D))
    for (Decl *Member : Scope->decls())
      collect(Member, Found);
}

bool isAnnotation(const llvm::Instruction &I) {
  const auto *Call = dyn_cast<llvm::IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == llvm::Intrinsic::var_annotation;
}

/// Clang stores a parameter that arrives in registers in a variable, and then
/// annotates that. From there on a __grid_constant__ one is read in place.
void shareGridConstants(llvm::Function &Kernel, ArrayRef<uint32_t> Offsets) {
  llvm::SmallPtrSet<llvm::Value *, 4> Seen;
  for (llvm::Instruction &I : Kernel.getEntryBlock()) {
    StringRef Annotation;
    if (!isAnnotation(I) ||
        !llvm::getConstantStringInfo(I.getOperand(1), Annotation) ||
        Annotation != qualifier::GridConstant)
      continue;
    llvm::Value *Variable = I.getOperand(0);
    if (!Seen.insert(Variable).second || !isa<llvm::AllocaInst>(Variable))
      continue;
    llvm::IRBuilder<> B(&I);
    Variable->replaceUsesWithIf(
        callByName(B, ArgumentAddressMarker, B.getPtrTy(),
                   B.getInt32(Offsets[Seen.size() - 1])),
        [&](llvm::Use &U) {
          auto *User = cast<llvm::Instruction>(U.getUser());
          return User->getParent() != I.getParent() ||
                 (I.comesBefore(User) && !isAnnotation(*User));
        });
  }
}

class SymbolDescriber {
public:
  SymbolDescriber(ASTContext &Context, CodeGenerator &Generator,
                  ArrayRef<Token> Tokens, const TranslationOptions &Options,
                  Unit &Result)
      : Context(Context), Generator(Generator), Options(Options),
        Result(Result), Keys(Tokens) {}

  void describe(const llvm::GlobalObject &Symbol) {
    const Decl *D = Generator.GetDeclForMangledName(Symbol.getName());
    if (const auto *F = dyn_cast_or_null<FunctionDecl>(D))
      describeFunction(*F, Symbol.getName());
    else if (const auto *Variable = dyn_cast_or_null<VarDecl>(D))
      describeVariable(*Variable, Symbol);
  }

private:
  void describeFunction(const FunctionDecl &F, StringRef Symbol) {
    Side RunsOn = sideOf(F, Options);
    Result.Functions[Symbol] = {RunsOn, isInSystemHeader(F), F.isConstexpr(),
                                isProvided(F, Options)};
    if (RunsOn != Side::Kernel)
      return;
    KernelInfo &Kernel = Result.Kernels[Symbol];
    std::tie(Kernel.Key, Kernel.Identity) = Keys.identify(&F);
    Kernel.DisplayName = displayName(F);
    Kernel.MaxThreads = maxThreadsOf(F);
    Kernel.ClusterDims = clusterDimsOf(F);
    layOutArguments(F, Kernel);

    SmallVector<uint32_t> GridConstants;
    for (auto [Index, Parameter] : llvm::enumerate(Kernel.Parameters))
      if (isGridConstant(F, Index))
        GridConstants.push_back(Parameter.Offset);
    if (llvm::Function *Body = Generator.GetModule()->getFunction(Symbol);
        !Body->isDeclaration() && !GridConstants.empty())
      shareGridConstants(*Body, GridConstants);
  }

  void describeVariable(const VarDecl &Variable,
                        const llvm::GlobalObject &Symbol) {
    VariableInfo Info{residenceOf(Variable), {}, displayName(Variable)};
    // threadIdx and its kin.
    if (Symbol.isDeclaration() && !isShared(Info.Where) &&
        isProvided(Variable, Options))
      return;
    if (isDeviceMemory(Info.Where))
      Info.Key = Keys.identify(&Variable).first;
    Result.Variables[Symbol.getName()] = std::move(Info);
  }

  std::string displayName(const NamedDecl &D) const {
    std::string Name;
    llvm::raw_string_ostream Stream(Name);
    D.getNameForDiagnostic(Stream, Context.getPrintingPolicy(), true);
    return Name;
  }

  void layOutArguments(const FunctionDecl &F, KernelInfo &Kernel) {
    const CodeGen::CGFunctionInfo &Call = CodeGen::arrangeFreeFunctionType(
        Generator.CGM(),
        Context.getCanonicalType(F.getType()).castAs<FunctionProtoType>());
    for (auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
      TypeInfoChars Type =
          Context.getTypeInfoInChars(F.getParamDecl(Index)->getType());
      uint32_t Size = Type.Width.getQuantity();
      uint32_t Alignment = Type.Align.getQuantity();
      uint32_t Offset = llvm::alignTo(Kernel.ArgumentBytes, Alignment);
      Kernel.Parameters.push_back({Offset, Size});
      Kernel.ArgumentBytes = Offset + Size;
      Kernel.ArgumentAlignment = std::max(Kernel.ArgumentAlignment, Alignment);
      addPieces(Argument.info, isGridConstant(F, Index), Kernel);
    }
  }

  /// Follows how Clang maps a source parameter to IR parameters.
  void addPieces(const CodeGen::ABIArgInfo &Passing, bool GridConstant,
                 KernelInfo &Kernel) const {
    auto [Offset, Size] = Kernel.Parameters.back();
    if (Passing.isIgnore())
      return;
    if (Passing.isIndirect()) {
      Kernel.Pieces.push_back(
          {GridConstant ? ArgumentPiece::InPlace : ArgumentPiece::Copy, Offset,
           Size});
      return;
    }
    Offset += Passing.getDirectOffset();
    auto *Fields = dyn_cast<llvm::StructType>(Passing.getCoerceToType());
    if (!Fields || !Passing.isDirect() || !Passing.getCanBeFlattened()) {
      Kernel.Pieces.push_back({ArgumentPiece::Value, Offset, Size});
      return;
    }
    for (uint64_t Field : Generator.GetModule()
                              ->getDataLayout()
                              .getStructLayout(Fields)
                              ->getMemberOffsets())
      Kernel.Pieces.push_back(
          {ArgumentPiece::Value, static_cast<uint32_t>(Offset + Field), Size});
  }

  ASTContext &Context;
  CodeGenerator &Generator;
  const TranslationOptions &Options;
  Unit &Result;
  SymbolKeys Keys;
};

/// Device code is optimised whatever -O says, so the IR is made as for -O2.
CodeGenOptions optionsForBothSides(CodeGenOptions Options, bool DeviceDebug) {
  if (!DeviceDebug)
    Options.OptimizationLevel = 2;
  Options.OptimizeSize = 0;
  Options.DisableO0ImplyOptNone = true;
  Options.setInlining(CodeGenOptions::NormalInlining);
  Options.CXXCtorDtorAliases = false;
  Options.ClearASTBeforeBackend = false;
  return Options;
}

void requestDeviceCode(CodeGenerator &Generator, const Decl &D,
                       const TranslationOptions &Options) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    if (F->doesThisDeclarationHaveABody() &&
        sideOf(*F, Options) == Side::Kernel)
      Generator.GetAddrOfGlobal(F, false);
    return;
  }
  const auto &Variable = cast<VarDecl>(D);
  if (Variable.isFileVarDecl() && !Variable.hasExternalStorage() &&
      isDeviceMemory(residenceOf(Variable)))
    Generator.GetAddrOfGlobal(&Variable, false);
}

/// The qualifiers have been read from the declarations.
void removeAnnotations(llvm::Module &M) {
  if (llvm::GlobalVariable *All = M.getNamedGlobal("llvm.global.annotations"))
    All->eraseFromParent();
  for (llvm::Function &F : M) {
    F.removeDeadConstantUsers();
    if (F.getName().starts_with("llvm.var.annotation"))
      while (!F.use_empty())
        cast<llvm::Instruction>(F.user_back())->eraseFromParent();
  }
}

} // namespace

bool DeferredCodeGeneration::HandleTopLevelDecl(DeclGroupRef Group) {
  llvm::append_range(Declarations, Group);
  Events.emplace_back([=](ASTConsumer &To) { To.HandleTopLevelDecl(Group); });

  // Clang passes the configuration of a launch to this function.
  ASTContext &Context = Declarations.back()->getASTContext();
  if (!Context.getcudaConfigureCallDecl())
    Context.setcudaConfigureCallDecl(
        findFunction(Context, "__cudaPushCallConfiguration"));
  return true;
}

void DeferredCodeGeneration::HandleInlineFunctionDefinition(FunctionDecl *F) {
  Events.emplace_back(
      [=](ASTConsumer &To) { To.HandleInlineFunctionDefinition(F); });
}

void DeferredCodeGeneration::HandleTagDeclDefinition(TagDecl *Class) {
  answerLambdaTrait(*Class);
  widenEnumeration(*Class);
  Events.emplace_back(
      [=](ASTConsumer &To) { To.HandleTagDeclDefinition(Class); });
}

void DeferredCodeGeneration::HandleTagDeclRequiredDefinition(
    const TagDecl *Class) {
  Events.emplace_back(
      [=](ASTConsumer &To) { To.HandleTagDeclRequiredDefinition(Class); });
}

void DeferredCodeGeneration::HandleCXXStaticMemberVarInstantiation(
    VarDecl *Member) {
  Declarations.push_back(Member);
  Events.emplace_back([=](ASTConsumer &To) {
    To.HandleCXXStaticMemberVarInstantiation(Member);
  });
}

void DeferredCodeGeneration::HandleVTable(CXXRecordDecl *Class) {
  Events.emplace_back([=](ASTConsumer &To) { To.HandleVTable(Class); });
}

Unit DeferredCodeGeneration::generate(CompilerInstance &Compiler,
                                      ArrayRef<Token> Tokens,
                                      const TranslationOptions &Options,
                                      bool AllDeviceCode) {
  Unit Result;
  DiagnosticsEngine &Diagnostics = Compiler.getDiagnostics();
  DeclarationSet All;
  for (Decl *D : std::exchange(Declarations, {}))
    collect(D, All);
  for (Decl *D : All) {
    applyDeclarationRules(Compiler.getSema(), *D, Options);
    checkFatalWarnings(*D, Options, AllDeviceCode);
    if (AllDeviceCode)
      checkDeviceBody(*D, Options);
  }
  checkStrictly(Compiler.getASTContext(), All.getArrayRef(), Options,
                AllDeviceCode);
  if (Diagnostics.hasErrorOccurred())
    return Result;

  applyTargetPragmas(Compiler, All.getArrayRef(), Options);
  orderHostArguments(Compiler.getASTContext(), All.getArrayRef(), Options);
  Result.Context = std::make_unique<llvm::LLVMContext>();
  CodeGenOptions Settings =
      optionsForBothSides(Compiler.getCodeGenOpts(), Options.Device.Debug);
  Settings.DiscardValueNames =
      !Options.Device.Check && Options.KeepPrefix.empty();
  std::unique_ptr<CodeGenerator> Generator = CreateLLVMCodeGen(
      Diagnostics, Options.Inputs.front(), Compiler.getVirtualFileSystemPtr(),
      Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(), Settings,
      *Result.Context);
  // The generator learns to emit launches only if it starts out in CUDA mode.
  ASTContext &Context = Compiler.getASTContext();
  Compiler.getLangOpts().CUDA = true;
  Generator->Initialize(Context);
  Compiler.getLangOpts().CUDA = false;

  for (const auto &Event : Events)
    Event(*Generator);
  Generator->GetAddrOfGlobal(findFunction(Context, "__gpucc_launch"), false);
  if (AllDeviceCode)
    for (const Decl *D : All)
      requestDeviceCode(*Generator, *D, Options);
  Generator->HandleTranslationUnit(Context);
  if (Diagnostics.hasErrorOccurred())
    return Result;

  SymbolDescriber Describer(Context, *Generator, Tokens, Options, Result);
  for (const llvm::GlobalObject &Symbol :
       Generator->GetModule()->global_objects())
    Describer.describe(Symbol);
  Result.HostNames = hostSymbolNames(Compiler, *Generator, Options.Host);
  Result.IR = Generator->ReleaseModule();
  removeAnnotations(*Result.IR);
  return Result;
}

} // namespace gpucc
