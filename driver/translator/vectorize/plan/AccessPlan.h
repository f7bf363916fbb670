// The decision about one load or store, and what it costs.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_ACCESSPLAN_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_ACCESSPLAN_H

#include "vectorize/analysis/AccessPattern.h"
#include "vectorize/plan/Window.h"

namespace gpucc {

/// The code for a load or store.
enum class AccessStrategy {
  /// One scalar access for each row.
  Scalar,
  /// One vector access for each row.
  Contiguous,
  Reversed,
  /// Whole structures are moved, and shuffled from or into their fields.
  Structures,
  /// A store to a structure whose other fields are not stored with it. It is
  /// scattered, but within few cache lines.
  LoneField,
  /// One vector access of an interleaved private array.
  Interleaved,
  /// Each lane loads its neighbours too; see AdjacentLoads.h.
  Transposed,
  /// Whole vectors are moved, and shuffled; see Window.h.
  Windowed,
  /// A small table is loaded whole, and shuffled by the Index.
  Table,
  /// A gather or scatter, or scalar accesses where those are better.
  Scattered,
  /// A loop over the lanes.
  ByLane,
};

/// The test at run time that earns a strategy.
enum class AccessGuard {
  None,
  /// No narrow index wraps within a row. Otherwise the access goes by lane.
  NoWrap,
  /// That, and the address's speculations hold. Otherwise the access tries the
  /// next guard if it has an Index, or is scattered.
  Speculation,
  /// The Index rises by one from lane to lane. Otherwise the access is
  /// scattered.
  Consecutive,
};

struct AccessPlan {
  AccessStrategy Strategy;
  AccessGuard Guard = AccessGuard::None;
  /// The one index that varies, where the strategy or the guard needs it.
  llvm::Value *Index = nullptr;
  /// For Structures.
  FieldGroup Fields = {};
  /// For Windowed; all its members have it.
  std::shared_ptr<const Window> Shared = nullptr;
  /// For Table, in elements.
  unsigned TableLength = 0;
  /// For ByLane, if only so many lanes are expected.
  unsigned FewLanes = 0;
};

/// The cycles for one load or store of a gang, if its data is in the cache.
double estimateAccessCost(const llvm::Instruction &Access,
                          const AccessPlan &Chosen, const ShapeAnalysis &Shapes,
                          const Machine &Cpu);

} // namespace gpucc

#endif
