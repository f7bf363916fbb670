// Most uses of an address or a comparison need only its operands, so its vector
// is computed at each use that needs it, and not at its definition.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_DEFERREDVALUES_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_DEFERREDVALUES_H

#include "vectorize/analysis/ShapeAnalysis.h"

namespace gpucc {

class DeferredValues {
public:
  explicit DeferredValues(const ShapeAnalysis &Shapes);

  bool contains(const llvm::Value *V) const { return Operations.contains(V); }

  /// Whether the value is a speculation whose vector costs too much to defer.
  /// Its definition then tests the guard and makes the vector.
  bool keepsVector(const llvm::Value *V) const;

private:
  bool isWorthDeferring(const llvm::Instruction &I) const;

  const ShapeAnalysis &Shapes;
  /// How many each use of a deferred value repeats.
  llvm::DenseMap<const llvm::Value *, unsigned> Operations;
};

} // namespace gpucc

#endif
