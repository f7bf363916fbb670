// What the vectoriser will do with a kernel for one gang. The cost model prices
// a plan, and the transforms carry it out.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_PLAN_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_PLAN_H

#include "vectorize/plan/AccessPlan.h"
#include "vectorize/plan/DeferredAdditions.h"

namespace gpucc {

struct Plan {
  Plan(const ScalarKernel &Scalar, const Gang &Lanes, const Machine &Cpu);
  Plan(const Plan &) = delete;

  const AccessPlan &of(const llvm::Instruction &Access) const {
    return Accesses.at(&Access);
  }

  /// The log of an atomic addition that is deferred, or null.
  const DeferredAdditions *logOf(const llvm::Instruction &Update) const;

  const ShapeAnalysis Shapes;
  const Gang &Lanes = Shapes.Lanes;
  /// Every load and store.
  llvm::DenseMap<const llvm::Instruction *, AccessPlan> Accesses;
  llvm::SmallVector<DeferredAdditions, 0> Logs;
};

} // namespace gpucc

#endif
