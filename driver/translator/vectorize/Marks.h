// What the vectoriser's IR means beyond what LLVM says that it does.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_MARKS_H
#define GPUCC_TRANSLATOR_VECTORIZE_MARKS_H

#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

namespace gpucc {

/// The parameters of a scalar kernel; see passThreadParameter.
enum KernelParameter : unsigned {
  /// The abi::Thread, which differs in each lane.
  ThreadParameter,
  /// The buffer that holds the launch's arguments.
  ArgumentsParameter,
};

/// The parameters of the function that runs a gang. It returns the code with
/// which to resume it; see Segment in VersionState.h.
enum GangParameter : unsigned {
  GangArgumentsParameter,
  GangFrameParameter,
  GangSegmentParameter,
  GangCodeParameter,
};

inline bool isThreadParameter(const llvm::Value *V) {
  const auto *Parameter = llvm::dyn_cast<llvm::Argument>(V);
  return Parameter && Parameter->getArgNo() == ThreadParameter;
}

/// Makes LLVM emit a load or store as it stands. The mark is `volatile`, which
/// on an access that the vectoriser invents says nothing about other threads.
template <class Access> Access *exemptFromOptimization(Access *I) {
  I->setVolatile(true);
  return I;
}

/// On the kernel of a kernel module: its abi::KernelModuleVersion.
inline constexpr llvm::StringLiteral ModuleVersionAttribute =
    "gpucc-module-version";

/// On a loop: it runs only the few iterations that unrolling left over.
inline constexpr const char *RemainderAttribute = "gpucc.remainder";

/// On a call that starts a block: see analysis/EjectionPoints.h.
inline constexpr llvm::StringLiteral EjectionPointMetadata =
    "gpucc.ejection_point";

/// On a gang's stack object: it holds the threads' own variables, which must
/// outlive a suspension.
inline constexpr llvm::StringLiteral PrivateMetadata = "gpucc.private";

/// Added to a version's name: the function in which its ejected threads go on.
inline constexpr llvm::StringLiteral ContinuationSuffix = ".continuation";

/// Stands for a shuffle until the optimiser has folded its lane numbers.
inline constexpr llvm::StringLiteral PermuteFunction = "gpucc.permute";

} // namespace gpucc

#endif
