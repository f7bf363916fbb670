#include "frontend/Qualifiers.h"

#include "TranslationOptions.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr char Host[] = "gpucc_host", Device[] = "gpucc_device",
               Global[] = "gpucc_global", Shared[] = "gpucc_shared",
               Constant[] = "gpucc_constant", Managed[] = "gpucc_managed",
               GridConstant[] = "gpucc_grid_constant",
               ClusterDims[] = "gpucc_cluster_dims",
               LaunchBounds[] = "gpucc_launch_bounds",
               ManagedType[] = "gpucc-managed-type";

/// System headers all of whose functions device code may call.
constexpr StringRef DeviceHeaders[] = {
    "cmath", "math.h", "mathcalls.h", "new", "std_abs.h", "initializer_list"};
constexpr StringRef DeviceCFunctions[] = {
    "__assert_fail", "__cudaPushCallConfiguration",
    "abs",           "clock",
    "free",          "labs",
    "llabs",         "malloc",
    "memcpy",        "memmove",
    "memset",        "printf",
    "vprintf"};

/// Records each qualifier as an annotation, which redeclarations and template
/// instances inherit.
struct QualifierAttributes : ParsedAttrInfo {
  QualifierAttributes() {
    constexpr auto Gnu = AttributeCommonInfo::AS_GNU;
    static constexpr Spelling All[] = {{Gnu, Host},         {Gnu, Device},
                                       {Gnu, Global},       {Gnu, Shared},
                                       {Gnu, Constant},     {Gnu, Managed},
                                       {Gnu, GridConstant}, {Gnu, ClusterDims}};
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
    if (Variable->hasLocalStorage() && (Name == Shared || Name == Constant))
      Variable->setStorageClass(SC_Static);
    return Variable->hasGlobalStorage();
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Written) const override {
    StringRef Name = Written.getAttrName()->getName();
    if (!applies(*D, Name))
      return AttributeNotApplied;
    D->addAttr(
        AnnotateAttr::Create(S.Context, Name, nullptr, 0, Written.getRange()));
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<QualifierAttributes>
    Registration("gpucc", "CUDA's qualifiers");

const AnnotateAttr *findAnnotation(const Decl &D, StringRef Name) {
  for (const Decl *Each : D.redecls())
    for (const auto *Annotation : Each->specific_attrs<AnnotateAttr>())
      if (Annotation->getAnnotation() == Name)
        return Annotation;
  return nullptr;
}

/// Any declaration may carry it, and a specialization has its template's.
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

StringRef fileOf(const Decl &D) {
  const SourceManager &Sources = D.getASTContext().getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(D.getLocation()));
}

bool isInDeviceHeader(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation()) &&
         llvm::is_contained(DeviceHeaders,
                            llvm::sys::path::filename(fileOf(D)));
}

bool isLibraryFunction(const FunctionDecl &F) {
  if (F.isReplaceableGlobalAllocationFunction())
    return true;
  if (!F.isExternC() || !F.getIdentifier())
    return false;
  // The C library also declares __expf and its kin, but does not define them.
  return llvm::is_contained(DeviceCFunctions, F.getName()) ||
         (!(F.getName().starts_with("__") && hasQualifier(F, Device)) &&
          llvm::any_of(F.redecls(), [](const Decl *Each) {
            return isInDeviceHeader(*Each);
          }));
}

/// For a lambda or a member of a local class.
const FunctionDecl *enclosingFunction(const Decl &D) {
  return dyn_cast_or_null<FunctionDecl>(D.getParentFunctionOrMethod());
}

Side unqualifiedSide(const FunctionDecl &F, const TranslationOptions &Options) {
  if (const FunctionDecl *Outer = enclosingFunction(F)) {
    Side Around = sideOf(*Outer, Options);
    if (Around != Side::Host || isLambdaCallOperator(&F))
      return Around == Side::Kernel ? Side::Device : Around;
  }
  if (isLambdaCallOperator(&F) || isInDeviceHeader(F) ||
      (F.getIdentifier() && F.getName().starts_with("__gpucc_")))
    return Side::Inferred;
  if (!F.isConstexpr())
    return Side::Host;
  return Options.RelaxedConstexpr ? Side::Inferred : Side::ConstexprHost;
}

void refuse(const Decl &D, const Twine &Message) {
  DiagnosticsEngine &Diagnostics = D.getASTContext().getDiagnostics();
  Diagnostics.Report(D.getLocation(), Diagnostics.getCustomDiagID(
                                          DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

void checkKernel(const FunctionDecl &F) {
  if (!F.getReturnType()->isVoidType())
    refuse(F, "a __global__ function must return void");
  if (isa<CXXMethodDecl>(F) && !cast<CXXMethodDecl>(F).isStatic())
    refuse(F, "a __global__ function cannot be a non-static member");
  if (F.isVariadic())
    refuse(F, "a __global__ function cannot take a variable argument list");
  if (findAnnotation(F, Host) || findAnnotation(F, Device))
    refuse(F, "a __global__ function cannot also be __host__ or __device__");
  if (hasQualifier(F, ClusterDims))
    refuse(F, "__cluster_dims__ needs sm_90; gpucc supports up to sm_89");
}

void checkLambda(const FunctionDecl &F, const TranslationOptions &Options) {
  const FunctionDecl *Outer = enclosingFunction(F);
  if (!Options.ExtendedLambda && Options.Language == Dialect::Cuda &&
      hasQualifier(F, Device) && Outer && sideOf(*Outer, Options) == Side::Host)
    refuse(F, "a __device__ lambda in host code needs --extended-lambda");
}

void dropConstruction(VarDecl &Variable) {
  Variable.setInit(nullptr);
  Variable.addAttr(NoDestroyAttr::CreateImplicit(Variable.getASTContext()));
}

const CXXConstructExpr *defaultConstruction(const VarDecl &Variable) {
  const auto *Construction =
      dyn_cast<CXXConstructExpr>(Variable.getInit()->IgnoreImplicit());
  return Construction && Construction->getConstructor()->isDefaultConstructor()
             ? Construction
             : nullptr;
}

void settleShared(VarDecl &Variable) {
  if (Variable.hasInit() && !defaultConstruction(Variable))
    refuse(Variable, "a __shared__ variable cannot have an initializer");
  dropConstruction(Variable);
}

/// No code runs to initialise device memory.
void settleDeviceMemory(Sema &S, VarDecl &Variable) {
  Variable.addAttr(NoDestroyAttr::CreateImplicit(S.Context));
  if (!Variable.hasInit() || Variable.hasConstantInitialization() ||
      Variable.getInit()->isConstantInitializer(
          S.Context, Variable.getType()->isReferenceType()))
    return;
  const CXXConstructExpr *Construction = defaultConstruction(Variable);
  if (Construction &&
      S.CUDA().isEmptyConstructor(Variable.getLocation(),
                                  Construction->getConstructor()))
    dropConstruction(Variable);
  else if (!Variable.evaluateValue())
    refuse(Variable, "dynamic initialization is not supported for a variable "
                     "in device memory");
}

void settleVariable(Sema &S, VarDecl &Variable,
                    const TranslationOptions &Options) {
  VariableInfo Info{residenceOf(Variable), {}, {}};
  const FunctionDecl *Owner =
      Variable.isStaticLocal() ? enclosingFunction(Variable) : nullptr;
  Side OwnerSide = Owner ? sideOf(*Owner, Options) : Side::Inferred;
  if (OwnerSide == Side::Host && (Info.isShared() || Info.isDeviceMemory()))
    refuse(Variable, "a host function cannot declare a variable in a device "
                     "memory space");
  else if (Info.isShared())
    settleShared(Variable);
  else if (Info.isDeviceMemory() || OwnerSide == Side::Device ||
           OwnerSide == Side::Kernel)
    settleDeviceMemory(S, Variable);
}

} // namespace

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
      Options.RelaxedConstexpr && F.isConstexpr() && !isLambdaCallOperator(&F);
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

bool isProvided(const Decl &D, const TranslationOptions &Options) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  return (F && isLibraryFunction(*F)) ||
         llvm::any_of(D.redecls(), [&](const Decl *Each) {
           return fileOf(*Each).starts_with(Options.Device.ToolkitRoot + "/");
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

void settleDeclaration(Sema &S, Decl &D, const TranslationOptions &Options) {
  if (auto *Variable = dyn_cast<VarDecl>(&D))
    return settleVariable(S, *Variable, Options);
  auto &F = cast<FunctionDecl>(D);
  if (hasQualifier(F, Global))
    checkKernel(F);
  else if (isLambdaCallOperator(&F))
    checkLambda(F, Options);
}

} // namespace gpucc
