// What nvcc does not allow of kernels, device functions and device variables.
#include "ast/Qualifiers.h"
#include "strict/Rules.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace gpucc {
namespace {

using namespace qualifier;

template <class Subject> struct Rule {
  StringRef What;
  bool (*Applies)(const Subject &, const StrictCheck &);
};

bool hasPackBeforeEnd(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  return Template &&
         llvm::any_of(Template->getTemplateParameters()->asArray().drop_back(),
                      [](const Decl *Each) { return Each->isParameterPack(); });
}

bool takesVaList(const FunctionDecl &F) {
  const ASTContext &Context = F.getASTContext();
  return llvm::any_of(F.parameters(), [&](const ParmVarDecl *Each) {
    return ASTContext::hasSameType(Each->getOriginalType(),
                                   Context.getBuiltinVaListType());
  });
}

bool hasGridConstant(const FunctionDecl &F, bool OnlyMutable) {
  return llvm::any_of(F.parameters(), [&](const ParmVarDecl *Each) {
    return findAnnotation(*Each, GridConstant) &&
           !(OnlyMutable && Each->getType().isConstQualified());
  });
}

bool narrowsOverriddenSpace(const FunctionDecl &F, const StrictCheck &Check) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  return Method && !isa<CXXDestructorDecl>(F) &&
         sideOf(F, Check.Options) == Side::Device &&
         llvm::any_of(Method->overridden_methods(), [&](const auto *Base) {
           return sideOf(*Base, Check.Options) == Side::Both;
         });
}

bool needsDestruction(const VarDecl &Variable) {
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  const auto *Body = Destructor
                         ? dyn_cast_or_null<CompoundStmt>(Destructor->getBody())
                         : nullptr;
  return Body && !Body->body_empty();
}

#define GPUCC_WHEN(Condition)                                                  \
  [](const auto &D, [[maybe_unused]] const StrictCheck &Check) -> bool {       \
    return Condition;                                                          \
  }

// clang-format off
constexpr Rule<FunctionDecl> KernelRules[] = {
  {"a kernel with a deduced result type", GPUCC_WHEN(D.getDeclaredReturnType()->getContainedAutoType())},
  {"an operator as a kernel", GPUCC_WHEN(D.isOverloadedOperator())},
  {"a kernel that is defined in a friend declaration", GPUCC_WHEN(D.getFriendObjectKind() && D.doesThisDeclarationHaveABody())},
  {"a kernel with an exception specification", GPUCC_WHEN(D.getExceptionSpecType() != EST_None)},
  {"a kernel that takes a va_list", GPUCC_WHEN(takesVaList(D))},
  {"a kernel template whose pack is not its last parameter", GPUCC_WHEN(hasPackBeforeEnd(D))},
  {"a __grid_constant__ parameter that is not const", GPUCC_WHEN(hasGridConstant(D, true))},
};

constexpr Rule<FunctionDecl> FunctionRules[] = {
  {"__launch_bounds__ on a function that is no kernel", GPUCC_WHEN(findAnnotation(D, LaunchBounds))},
  {"__grid_constant__ in a function that is no kernel", GPUCC_WHEN(hasGridConstant(D, false))},
  {"a __device__ override of a __host__ __device__ function", GPUCC_WHEN(narrowsOverriddenSpace(D, Check))},
};

constexpr Rule<VarDecl> DeviceVariableRules[] = {
  {"a memory space on a static member", GPUCC_WHEN(D.isStaticDataMember() && !D.getType().isConstQualified())},
  {"a variable in two memory spaces",
   GPUCC_WHEN(!!findAnnotation(D, Shared) + !!findAnnotation(D, Constant) + !!findAnnotation(D, Managed) > 1)},
  {"a __managed__ reference", GPUCC_WHEN(findAnnotation(D, Managed) && D.getType()->isReferenceType())},
  {"a variable in device memory whose destructor is not empty",
   GPUCC_WHEN(isDeviceMemory(residenceOf(D)) && needsDestruction(D))},
};
// clang-format on

template <class Subject, size_t Count>
void apply(const Rule<Subject> (&Rules)[Count], const Subject &D,
           const StrictCheck &Check) {
  for (const Rule<Subject> &Each : Rules)
    if (Each.Applies(D, Check))
      Check.refuse(D.getLocation(), Each.What);
}

} // namespace

void checkDeclaration(const StrictCheck &Check, const Decl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  const bool IsKernel = F && sideOf(*F, Check.Options) == Side::Kernel;
  // The kernels of libraries too: they are given the user's types.
  if (const std::string Part = IsKernel ? unnameableArgument(Check, D) : "";
      !Part.empty())
    Check.refuse(F->getPointOfInstantiation().isValid()
                     ? F->getPointOfInstantiation()
                     : F->getLocation(),
                 Part + " in the template arguments of a kernel");
  if (!isUsers(D))
    return;
  if (IsKernel)
    apply(KernelRules, *F, Check);
  else if (F)
    apply(FunctionRules, *F, Check);
  else if (const Residence Where = residenceOf(cast<VarDecl>(D));
           isDeviceMemory(Where) || isShared(Where))
    apply(DeviceVariableRules, cast<VarDecl>(D), Check);
}

} // namespace gpucc
