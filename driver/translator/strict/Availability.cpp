// The names of gpucc's headers that nvcc 13 has only for some targets, or not
// at all. nvcc leaves them undeclared, so even unused code may not name them.
#include "ast/Qualifiers.h"
#include "strict/Rules.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace gpucc {
namespace {

enum Status : unsigned {
  // Other values are the first architecture that has the name.
  Removed = 1,
  /// Host code may still name it.
  RemovedFromDevice,
  Deprecated
};

struct Row {
  /// Between spaces. A final * stands for any ending.
  StringRef Names;
  unsigned From;
  /// If not empty, the row is only for forms whose type holds this text.
  StringRef Taking = "";
};

// clang-format off
constexpr Row Table[] = {
  {"__gpucc_texture __gpucc_surface textureReference surfaceReference", Removed},
  {"cudaBindTexture* cudaBindSurfaceToArray cudaUnbindTexture", Removed},
  {"cudaGetTextureAlignmentOffset cudaGetTextureReference cudaGetSurfaceReference", Removed},
  {"__shfl __shfl_up __shfl_down __shfl_xor", RemovedFromDevice},
  {"__reduce_* __nv_associate_access_property __nv_memcpy_async_shared_global_*", 80},
  {"__float_to_tf32 bmmaBitOpAND tf32", 80},
  {"__hfma* __hcmadd fragment", 80, "bfloat16"},
  {"fragment", 80, "double"},
  {"atomicAdd atomicAdd_block atomicAdd_system", 90, "float2"},
  {"atomicAdd atomicAdd_block atomicAdd_system", 90, "float4"},
  {"atomicCAS* atomicExch*", 90, "__int128"},
  {"__isClusterShared __isCtaShared __threadfence_cluster __cluster*", 90},
  {"__fadd2_* __fmul2_* __ffma2_*", 100},
  {"double4 long4 ulong4 longlong4 ulonglong4", Deprecated},
  {"cudaDeviceGetSharedMemConfig cudaDeviceSetSharedMemConfig cudaFuncSetSharedMemConfig", Deprecated},
  {"cudaMemcpyArrayToArray cudaMemcpyFromArray* cudaMemcpyToArray* cudaGetDriverEntryPoint", Deprecated},
};
// clang-format on

bool matches(StringRef Name, StringRef Patterns) {
  return llvm::any_of(llvm::split(Patterns, ' '), [&](StringRef Pattern) {
    return Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                     : Name == Pattern;
  });
}

class UseFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UseFinder(const StrictCheck &Check) : Check(Check) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(Decl *D) override {
    if (D && !isa<TranslationUnitDecl>(D) && !isUsers(*D))
      return true;
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

private:
  bool VisitDeclRefExpr(DeclRefExpr *Use) override {
    checkUse(*Use->getDecl(), Use->getType(), Use->getLocation());
    return true;
  }

  bool VisitTypeLoc(TypeLoc Use) override {
    if (Use.getAs<TagTypeLoc>() || Use.getAs<TypedefTypeLoc>() ||
        Use.getAs<TemplateSpecializationTypeLoc>())
      if (const TagDecl *Named = Use.getType()->getAsTagDecl())
        checkUse(*Named, Use.getType(), Use.getBeginLoc());
    return true;
  }

  void checkUse(const NamedDecl &Named, QualType Type, SourceLocation At) {
    if (!Named.getIdentifier() || isUsers(Named) ||
        !isProvided(Named, Check.Options))
      return;
    for (const Row &Each : Table)
      if (matches(Named.getName(), Each.Names) &&
          StringRef(Type.getCanonicalType().getAsString())
              .contains(Each.Taking))
        judge(Each, Named.getName(), At);
  }

  void judge(const Row &Found, StringRef Name, SourceLocation At) {
    const TranslationOptions &Options = Check.Options;
    Name.consume_front("__gpucc_");
    const std::string What =
        ("'" + Name + "'" + (Found.Taking.empty() ? "" : " of ") + Found.Taking)
            .str();
    if (Found.From == Deprecated) {
      if (Options.FatalWarnings.contains("deprecated-declarations") ||
          Options.FatalWarnings.contains("all-warnings"))
        Check.refuse(At, What + ", which is deprecated, with -Werror");
    } else if (Found.From == Removed ||
               (Found.From == RemovedFromDevice && Check.ForDevice)) {
      Check.refuse(At, What + ", which CUDA no longer has");
    } else if (Check.ForDevice && Options.Device.Architecture < Found.From) {
      Check.refuse(At, What + " for sm_" + Twine(Options.Device.Architecture) +
                           "; it needs sm_" + Twine(Found.From));
    }
  }

  const StrictCheck &Check;
};

} // namespace

void checkAvailability(const StrictCheck &Check) {
  UseFinder(Check).TraverseAST(Check.Context);
}

} // namespace gpucc
