#include "ast/Qualifiers.h"

#include "TranslationOptions.h"
#include "ast/Declarations.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"

using namespace clang;

namespace gpucc {

using namespace qualifier;

namespace {

/// Records each qualifier as an annotation, which redeclarations and template
/// instances inherit.
struct QualifierAttributes : ParsedAttrInfo {
  QualifierAttributes() {
    constexpr auto Gnu = AttributeCommonInfo::AS_GNU;
    static constexpr Spelling All[] = {
        {Gnu, Host},     {Gnu, Device},  {Gnu, Global},      {Gnu, Shared},
        {Gnu, Constant}, {Gnu, Managed}, {Gnu, GridConstant}};
    Spellings = All;
  }

  /// nvcc ignores a qualifier where it has no meaning.
  static bool applies(Decl &D, StringRef Name) {
    if (isa<ParmVarDecl>(D))
      return Name == GridConstant;
    auto *Variable = dyn_cast<VarDecl>(&D);
    if (!Variable)
      return isa<FunctionDecl>(D);
    // Static storage must be known now: it decides what lambdas capture.
    if (Variable->hasLocalStorage() && Name == Shared)
      Variable->setStorageClass(SC_Static);
    return true;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *D,
                                   const ParsedAttr &Written) const override {
    StringRef Name = Written.getAttrName()->getName();
    if (!applies(*D, Name))
      return AttributeNotApplied;
    D->addAttr(AnnotateAttr::Create(D->getASTContext(), Name, nullptr, 0,
                                    Written.getRange()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<QualifierAttributes>
    Registration("gpucc", "CUDA's qualifiers");

constexpr StringRef CFunctions[] = {
#define GPUCC_BOUND(Symbol, How) Symbol,
#define GPUCC_SUPPLIED(Symbol) Symbol,
#include "gpucc/device_calls.def"
};

constexpr StringRef MathFunctions[] = {
#define GPUCC_MATH(...) __VA_ARGS__
#include "gpucc/device_calls.def"
};

/// What <cmath> adds to those.
constexpr StringRef CxxMathFunctions[] = {"abs", "hypot3", "lerp"};

bool isMathName(StringRef Name) {
  return llvm::is_contained(MathFunctions, Name) ||
         ((Name.ends_with("f") || Name.ends_with("l")) &&
          llvm::is_contained(MathFunctions, Name.drop_back()));
}

bool systemHeaderDeclares(const FunctionDecl &F) {
  return llvm::any_of(F.redecls(),
                      [](const Decl *Each) { return isInSystemHeader(*Each); });
}

/// libc++ defines the overloads of <cmath> in std::__math.
bool isInStdOrItsMath(const FunctionDecl &F) {
  const auto *Space = dyn_cast<NamespaceDecl>(F.getDeclContext());
  return F.isInStdNamespace() ||
         (Space && Space->getName() == "__math" && Space->isInStdNamespace());
}

bool isInitializerList(const Decl *D) {
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(D);
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "initializer_list";
}

/// A function that each side binds to a version of its own: printf, sinf, new.
bool isLibraryFunction(const FunctionDecl &F) {
  if (F.isReplaceableGlobalAllocationFunction())
    return true;
  if (!F.isExternC() || !F.getIdentifier())
    return false;
  StringRef Name = F.getName();
  if (llvm::is_contained(CFunctions, Name))
    return true;
  // The C library also declares __expf and its kin, but does not define them.
  if (Name.consume_front("__") && hasQualifier(F, Device))
    return false;
  return isMathName(Name) && systemHeaderDeclares(F);
}

/// A function of the C++ library whose own body serves on the device, such as
/// std::sin(float).
bool isInlineLibraryFunction(const FunctionDecl &F) {
  if (F.isReservedGlobalPlacementOperator() ||
      isInitializerList(cast<Decl>(F.getDeclContext())))
    return true;
  if (!isInStdOrItsMath(F) || !F.getIdentifier() || !systemHeaderDeclares(F))
    return false;
  StringRef Name = F.getName().ltrim('_');
  if (Name == "begin" || Name == "end")
    return F.getNumParams() == 1 &&
           isInitializerList(
               F.getParamDecl(0)->getType()->getAsCXXRecordDecl());
  // The overloads for std::complex and std::valarray are host functions.
  return (Name == "launder" || isMathName(Name) ||
          llvm::is_contained(CxxMathFunctions, Name)) &&
         llvm::all_of(F.parameters(), [](const ParmVarDecl *Parameter) {
           return Parameter->getType()->isScalarType();
         });
}

StringRef fileOf(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(D.getLocation()));
}

bool relaxesConstexpr(const TranslationOptions &Options) {
  return Options.RelaxedConstexpr || Options.Language == Dialect::Maca;
}

Side unqualifiedSide(const FunctionDecl &F, const TranslationOptions &Options) {
  if (const FunctionDecl *Outer = enclosingFunction(F)) {
    Side Around = sideOf(*Outer, Options);
    if (Around != Side::Host || isLambdaCallOperator(&F))
      return Around == Side::Kernel ? Side::Device : Around;
  }
  if (isLambdaCallOperator(&F) || isInlineLibraryFunction(F) ||
      (F.getIdentifier() && F.getName().starts_with("__gpucc_")))
    return Side::Inferred;
  if (Options.DefaultDevice && !hasQualifier(F, Host) &&
      !isProvided(F, Options))
    return Side::Device;
  if (!F.isConstexpr())
    return Side::Host;
  return relaxesConstexpr(Options) ? Side::Inferred : Side::ConstexprHost;
}

} // namespace

const AnnotateAttr *findAnnotation(const Decl &D, StringRef Name) {
  for (const Decl *Each : D.redecls())
    for (const auto *Annotation : Each->specific_attrs<AnnotateAttr>())
      if (Annotation->getAnnotation() == Name)
        return Annotation;
  return nullptr;
}

bool hasQualifier(const FunctionDecl &F, StringRef Name) {
  if (findAnnotation(F, Name))
    return true;
  const FunctionDecl *Pattern = F.getInstantiatedFromMemberFunction();
  if (const FunctionTemplateDecl *Template = F.getPrimaryTemplate())
    Pattern = Template->getTemplatedDecl();
  else if (const FunctionTemplateDecl *Own = F.getDescribedFunctionTemplate())
    if (const auto *Member = Own->getInstantiatedFromMemberTemplate())
      Pattern = Member->getTemplatedDecl();
  return Pattern && hasQualifier(*Pattern, Name);
}

Side sideOf(const FunctionDecl &F, const TranslationOptions &Options) {
  if (hasQualifier(F, Global))
    return Side::Kernel;
  bool OnDevice = hasQualifier(F, Device), OnHost = hasQualifier(F, Host);
  if (isLibraryFunction(F) && !(OnDevice && F.isDefined()))
    return Side::Library;
  if ((F.isImplicit() && !isLambdaCallOperator(&F)) ||
      (F.isDefaulted() && !(OnDevice && F.isUserProvided())))
    return Side::Inferred;
  if (!OnDevice)
    return unqualifiedSide(F, Options);
  if (OnHost)
    return Side::Both;
  bool Relaxed =
      relaxesConstexpr(Options) && F.isConstexpr() && !isLambdaCallOperator(&F);
  return Relaxed ? Side::Inferred : Side::Device;
}

bool isExtendedLambda(const FunctionDecl &F,
                      const TranslationOptions &Options) {
  const FunctionDecl *Outer = enclosingFunction(F);
  return isLambdaCallOperator(&F) && hasQualifier(F, Device) && Outer &&
         sideOf(*Outer, Options) == Side::Host;
}

Residence residenceOf(const VarDecl &Variable) {
  if (findAnnotation(Variable, Shared))
    return Variable.hasExternalStorage() &&
                   Variable.getType()->isIncompleteArrayType()
               ? Residence::DynamicShared
               : Residence::Shared;
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  if (findAnnotation(Variable, Managed) ||
      (Class && Variable.isFileVarDecl() &&
       findAnnotation(*Class, ManagedType)))
    return Residence::Managed;
  if (findAnnotation(Variable, Constant))
    return Residence::Constant;
  if (findAnnotation(Variable, Device))
    return Residence::Global;
  bool IsEmpty = Class && Class->hasDefinition() && Class->isEmpty();
  return Variable.isStaticLocal() || IsEmpty ? Residence::EachSide
                                             : Residence::Host;
}

bool isGridConstant(const FunctionDecl &Kernel, unsigned Parameter) {
  return findAnnotation(*Kernel.getParamDecl(Parameter), GridConstant);
}

unsigned maxThreadsOf(const FunctionDecl &Kernel) {
  const AnnotateAttr *Bounds = findAnnotation(Kernel, LaunchBounds);
  Expr::EvalResult Result;
  if (!Bounds || Bounds->args().empty() ||
      !(*Bounds->args_begin())->EvaluateAsInt(Result, Kernel.getASTContext()) ||
      Result.Val.getInt().isNegative())
    return 0;
  return Result.Val.getInt().getLimitedValue(abi::MaxThreadsPerBlock);
}

std::optional<abi::Index3> clusterDimsOf(const FunctionDecl &Kernel) {
  const AnnotateAttr *Dims = findAnnotation(Kernel, ClusterDims);
  Expr::EvalResult Result;
  if (!Dims || Dims->args().empty() ||
      !(*Dims->args_begin())->EvaluateAsInt(Result, Kernel.getASTContext()))
    return std::nullopt;
  const uint64_t Packed = Result.Val.getInt().getExtValue();
  return abi::Index3{uint16_t(Packed), uint16_t(Packed >> 16),
                     uint16_t(Packed >> 32)};
}

bool isProvided(const Decl &D, const TranslationOptions &Options) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  return (F && isLibraryFunction(*F)) ||
         llvm::any_of(D.redecls(), [&](const Decl *Each) {
           StringRef File = fileOf(*Each);
           return File.consume_front(Options.Device.ToolkitRoot + "/") &&
                  !File.starts_with("include/cccl/") &&
                  !File.starts_with("libexec/clang/");
         });
}

void answerLambdaTrait(TagDecl &Class) {
  auto *Trait = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Trait || !Trait->getName().starts_with("__gpucc_") ||
      !Trait->getName().ends_with("device_lambda"))
    return;
  const CXXRecordDecl *Closure =
      Trait->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
  const FunctionDecl *Call = Closure && Closure->isLambda()
                                 ? Closure->getLambdaCallOperator()
                                 : nullptr;
  if (!Call || !hasQualifier(*Call, Device))
    return;
  bool Holds = hasQualifier(*Call, Host) == Trait->getName().contains("_host_");
  if (Trait->getName().contains("_typed_"))
    Holds &= !Call->getDeclaredReturnType()->getContainedAutoType();
  if (Holds)
    Class.addAttr(FinalAttr::CreateImplicit(Class.getASTContext()));
}

} // namespace gpucc
