#include "frontend/StandardLibrary.h"

#include "frontend/Qualifiers.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr StringRef CFunctions[] = {
    "__assert_fail", "__cudaPushCallConfiguration",
    "abs",           "clock",
    "free",          "labs",
    "llabs",         "malloc",
    "memcpy",        "memset",
    "printf",        "vprintf"};

/// Each also with the suffixes f and l, and with the prefix __.
constexpr StringRef MathFunctions[] = {
    // clang-format off
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil",
    "copysign", "cos", "cosh", "erf", "erfc", "exp", "exp10", "exp2", "expm1",
    "fabs", "fdim", "finite", "floor", "fma", "fmax", "fmin", "fmod",
    "fpclassify", "frexp", "hypot", "ilogb", "isfinite", "isgreater",
    "isgreaterequal", "isinf", "isless", "islessequal", "islessgreater",
    "isnan", "isnormal", "isunordered", "j0", "j1", "jn", "ldexp", "lgamma",
    "llrint", "llround", "log", "log10", "log1p", "log2", "logb", "lrint",
    "lround", "modf", "nan", "nearbyint", "nextafter", "nexttoward", "pow",
    "remainder", "remquo", "rint", "round", "roundeven", "scalbln", "scalbn",
    "signbit", "sin", "sincos", "sinh", "sqrt", "tan", "tanh", "tgamma",
    "trunc", "y0", "y1", "yn"
    // clang-format on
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
  if (!F.isInStdNamespace() || !F.getIdentifier() || !isInSystemHeader(F))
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
