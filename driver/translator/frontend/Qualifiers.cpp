#include "frontend/Qualifiers.h"

#include "TranslationOptions.h"
#include "frontend/StandardLibrary.h"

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

const FunctionDecl *enclosingFunction(const Decl &D) {
  return dyn_cast_or_null<FunctionDecl>(D.getParentFunctionOrMethod());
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
