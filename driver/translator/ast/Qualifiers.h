// CUDA's qualifiers on declarations. Linking this file teaches Clang the
// attributes that gpucc/qualifiers.h expands to.
#ifndef GPUCC_TRANSLATOR_AST_QUALIFIERS_H
#define GPUCC_TRANSLATOR_AST_QUALIFIERS_H

#include "Spaces.h"
#include "gpucc/abi.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace clang {
class AnnotateAttr;
class Decl;
class FunctionDecl;
class TagDecl;
class VarDecl;
} // namespace clang

namespace gpucc {

struct TranslationOptions;

namespace qualifier {
inline constexpr char Host[] = "gpucc_host";
inline constexpr char Device[] = "gpucc_device";
inline constexpr char Global[] = "gpucc_global";
inline constexpr char Shared[] = "gpucc_shared";
inline constexpr char Constant[] = "gpucc_constant";
inline constexpr char Managed[] = "gpucc_managed";
inline constexpr char GridConstant[] = "gpucc_grid_constant";
inline constexpr char ClusterDims[] = "gpucc_cluster_dims";
inline constexpr char LaunchBounds[] = "gpucc_launch_bounds";
/// On a class whose variables are __managed__ without saying so.
inline constexpr char ManagedType[] = "gpucc-managed-type";
} // namespace qualifier

/// Looks at every declaration of the entity.
const clang::AnnotateAttr *findAnnotation(const clang::Decl &D,
                                          llvm::StringRef Name);
/// A specialization also has the qualifiers of its template.
bool hasQualifier(const clang::FunctionDecl &F, llvm::StringRef Name);

Side sideOf(const clang::FunctionDecl &F, const TranslationOptions &Options);
/// The call operator of a lambda that a host function marks __device__.
bool isExtendedLambda(const clang::FunctionDecl &F,
                      const TranslationOptions &Options);
Residence residenceOf(const clang::VarDecl &Variable);
bool isGridConstant(const clang::FunctionDecl &Kernel, unsigned Parameter);
/// The first argument of __launch_bounds__, or 0.
unsigned maxThreadsOf(const clang::FunctionDecl &Kernel);
/// Zeros for __cluster_dims__ without arguments.
std::optional<abi::Index3> clusterDimsOf(const clang::FunctionDecl &Kernel);
/// Whether gpucc's headers or the C library declare it.
bool isProvided(const clang::Decl &D, const TranslationOptions &Options);

/// Call when a class is complete. Answers the traits of gpucc/dialect.h.
void answerLambdaTrait(clang::TagDecl &Class);

} // namespace gpucc

#endif
