#include "frontend/DeclarationRules.h"

#include "ast/Declarations.h"
#include "ast/Qualifiers.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace gpucc {

using namespace qualifier;

namespace {

bool saysGlobal(const FunctionDecl &F) {
  return llvm::any_of(F.specific_attrs<AnnotateAttr>(), [](auto *Annotation) {
    return !Annotation->isInherited() && Annotation->getAnnotation() == Global;
  });
}

void checkKernel(Sema &S, const FunctionDecl &F,
                 const TranslationOptions &Options) {
  const FunctionDecl *Earlier = F.getPreviousDecl();
  if (Earlier && F.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
      !isa<CXXMethodDecl>(F) && !F.getFriendObjectKind() &&
      !Earlier->getFriendObjectKind() && saysGlobal(F) != saysGlobal(*Earlier))
    refuse(F, "all declarations of a __global__ function must say __global__");
  for (const ParmVarDecl *Parameter : F.parameters())
    if (Parameter->getType()->isRValueReferenceType() ||
        S.isStdInitializerList(Parameter->getType(), nullptr))
      refuse(*Parameter, "a __global__ function cannot take an rvalue "
                         "reference or a std::initializer_list");
  if (F.isConstexpr())
    refuse(F, "a __global__ function cannot be constexpr");
  if (!F.getReturnType()->isVoidType())
    refuse(F, "a __global__ function must return void");
  // mxcc allows a static member.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F);
      Method && (!Method->isStatic() || Options.Language == Dialect::Cuda))
    refuse(F, "a __global__ function cannot be a member of a class");
  if (F.isVariadic())
    refuse(F, "a __global__ function cannot take a variable argument list");
  if (findAnnotation(F, Host) || findAnnotation(F, Device))
    refuse(F, "a __global__ function cannot also be __host__ or __device__");
  if (hasQualifier(F, ClusterDims) && Options.Device.Architecture < 90)
    refuse(F, "__cluster_dims__ needs -arch=sm_90 or later");
}

void checkLambda(const FunctionDecl &F, const TranslationOptions &Options) {
  if (!Options.ExtendedLambda && Options.Language == Dialect::Cuda &&
      isExtendedLambda(F, Options))
    refuse(F, "a __device__ lambda in host code needs --extended-lambda");
}

void checkOverrides(const CXXMethodDecl &Method,
                    const TranslationOptions &Options) {
  if (isa<CXXDestructorDecl>(Method) || !Method.isFirstDecl())
    return;
  for (const CXXMethodDecl *Base : Method.overridden_methods()) {
    auto [Lower, Higher] =
        std::minmax({sideOf(*Base, Options), sideOf(Method, Options)});
    if (Lower == Side::Host && Higher == Side::Device)
      refuse(Method, "a virtual function must have the execution space of the "
                     "one it overrides");
  }
}

void checkAutomaticVariables(const FunctionDecl &F) {
  for (const Decl *Local : F.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Local);
        Variable && Variable->hasLocalStorage() &&
        isDeviceMemory(residenceOf(*Variable)))
      refuse(*Variable, "a local __device__, __constant__ or __managed__ "
                        "variable must be static");
}

/// Empty if a GPU supports the statement.
StringRef unsupportedFeature(ASTContext &Context, const Stmt &Statement) {
  if (isa<CXXTryStmt, CXXThrowExpr>(Statement))
    return "exception handling";
  if (isa<CXXTypeidExpr>(Statement))
    return "typeid";
  const auto *Declarations = dyn_cast<DeclStmt>(&Statement);
  if (!Declarations)
    return "";
  for (const Decl *Each : Declarations->decls()) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    if (!Variable)
      continue;
    if (Variable->getTLSKind() != VarDecl::TLS_None)
      return "thread_local variables";
    // nvcc takes more for a constant than C++ does. To Clang, the object of
    // `row.size()` is a side effect even if the member is static.
    const VariableArrayType *Array =
        Context.getAsVariableArrayType(Variable->getType());
    if (Array && !Array->getSizeExpr()->isInstantiationDependent() &&
        !Array->getSizeExpr()->isEvaluatable(Context,
                                             Expr::SE_AllowSideEffects))
      return "variable-length arrays";
  }
  return "";
}

void checkDeviceStatement(ASTContext &Context, const Stmt *Statement) {
  if (!Statement || isa<LambdaExpr>(Statement))
    return;
  if (StringRef Feature = unsupportedFeature(Context, *Statement);
      !Feature.empty())
    return refuse(Context, Statement->getBeginLoc(),
                  "device code does not support " + Feature);
  for (const Stmt *Part : Statement->children())
    checkDeviceStatement(Context, Part);
}

/// nvcc refuses even a call that constant folding removes, and that the checks
/// on the IR therefore miss.
void checkCalls(ASTContext &Context, const Stmt *Statement,
                const TranslationOptions &Options) {
  if (!Statement || isa<LambdaExpr, ConstantExpr, UnaryExprOrTypeTraitExpr,
                        CXXNoexceptExpr, RequiresExpr>(Statement))
    return;
  const auto *Call = dyn_cast<CallExpr>(Statement);
  if (const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      Callee && !Callee->getBuiltinID() && !Callee->isConsteval() &&
      sideOf(*Callee, Options) == Side::ConstexprHost)
    return refuse(Context, Call->getExprLoc(),
                  "device code calls the host function '" +
                      Callee->getQualifiedNameAsString() +
                      "'; --expt-relaxed-constexpr allows it");
  for (const Stmt *Part : Statement->children())
    checkCalls(Context, Part, Options);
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

void applySharedRules(VarDecl &Variable) {
  if (Variable.hasInit() && !defaultConstruction(Variable))
    refuse(Variable, "a __shared__ variable cannot have an initializer");
  dropConstruction(Variable);
}

/// No code runs to initialise device memory.
void applyDeviceMemoryRules(Sema &S, VarDecl &Variable) {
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

void applyVariableRules(Sema &S, VarDecl &Variable,
                        const TranslationOptions &Options) {
  Residence Where = residenceOf(Variable);
  if (Where == Residence::Host && Options.DefaultDevice)
    Where = Residence::Global;
  if (findAnnotation(Variable, Managed) &&
      Variable.getType().isConstQualified())
    refuse(Variable, "a __managed__ variable cannot be const");
  const FunctionDecl *Owner =
      Variable.isStaticLocal() ? enclosingFunction(Variable) : nullptr;
  Side OwnerSide = Owner ? sideOf(*Owner, Options) : Side::Inferred;
  if (OwnerSide == Side::Host && (isShared(Where) || isDeviceMemory(Where)))
    refuse(Variable, "a host function cannot declare a variable in a device "
                     "memory space");
  else if (isShared(Where))
    applySharedRules(Variable);
  else if (isDeviceMemory(Where) || isDeviceOnly(OwnerSide))
    applyDeviceMemoryRules(S, Variable);
}

} // namespace

void applyDeclarationRules(Sema &S, Decl &D,
                           const TranslationOptions &Options) {
  if (auto *Variable = dyn_cast<VarDecl>(&D))
    return applyVariableRules(S, *Variable, Options);
  auto &F = cast<FunctionDecl>(D);
  Side RunsOn = sideOf(F, Options);
  if (RunsOn == Side::Kernel)
    checkKernel(S, F, Options);
  if (isInSystemHeader(F))
    return;
  if (isLambdaCallOperator(&F))
    checkLambda(F, Options);
  else if (const auto *Method = dyn_cast<CXXMethodDecl>(&F))
    checkOverrides(*Method, Options);
  checkAutomaticVariables(F);
}

void checkDeviceBody(const Decl &D, const TranslationOptions &Options) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (!F || !F->doesThisDeclarationHaveABody() || isInSystemHeader(*F))
    return;
  Side RunsOn = sideOf(*F, Options);
  if (isDeviceOnly(RunsOn))
    checkDeviceStatement(D.getASTContext(), F->getBody());
  if (RunsOn == Side::Kernel)
    checkCalls(D.getASTContext(), F->getBody(), Options);
}

} // namespace gpucc
