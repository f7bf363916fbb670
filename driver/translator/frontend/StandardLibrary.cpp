#include "frontend/StandardLibrary.h"

#include "frontend/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {
namespace {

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

bool isInSystemHeader(const FunctionDecl &F) {
  return llvm::any_of(F.redecls(), [&](const Decl *Each) {
    return F.getASTContext().getSourceManager().isInSystemHeader(
        Each->getLocation());
  });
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

} // namespace

bool isLibraryFunction(const FunctionDecl &F) {
  if (F.isReplaceableGlobalAllocationFunction())
    return true;
  if (!F.isExternC() || !F.getIdentifier())
    return false;
  StringRef Name = F.getName();
  if (llvm::is_contained(CFunctions, Name))
    return true;
  // The C library also declares __expf and its kin, but does not define them.
  if (Name.consume_front("__") && hasQualifier(F, qualifier::Device))
    return false;
  return isMathName(Name) && isInSystemHeader(F);
}

bool isInlineLibraryFunction(const FunctionDecl &F) {
  if (F.isReservedGlobalPlacementOperator() ||
      isInitializerList(cast<Decl>(F.getDeclContext())))
    return true;
  if (!isInStdOrItsMath(F) || !F.getIdentifier() || !isInSystemHeader(F))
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

} // namespace gpucc
