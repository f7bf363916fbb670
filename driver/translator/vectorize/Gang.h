// A gang is the group of threads that vector code runs at once, one a lane.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_GANG_H
#define GPUCC_TRANSLATOR_VECTORIZE_GANG_H

#include "lowering/Primitives.h"
#include "vectorize/BlockShape.h"

namespace gpucc {

/// Lanes are numbered row by row. The threads of a row are neighbours along x,
/// so that their addresses tend to be; several rows share what they load.
struct Gang {
  enum class Layout {
    RowsAlongY,
    RowsAlongX,
    /// One row of consecutive ranks, where that straddles the block's rows.
    ByRank,
  };

  unsigned Rows = 1, Columns = 1;
  Layout Arrangement = Layout::RowsAlongY;
  /// The last gang along x may reach past the block.
  bool Partial = false;
  /// The gang is exactly a warp.
  bool IsWarp = false;
  /// Rows run along threadIdx.y, as suits code for column-major arrays. The
  /// gang's x is then the block's y, and the reverse.
  bool SwapsAxes = false;

  bool operator==(const Gang &) const = default;
  /// Converts between an axis of the block and one of the gang.
  unsigned mapAxis(unsigned Axis) const {
    return SwapsAxes && Axis < 2 ? 1 - Axis : Axis;
  }

  unsigned width() const { return Rows * Columns; }
  unsigned extentX() const {
    return Arrangement == Layout::RowsAlongY ? Columns : width();
  }
  unsigned extentY() const {
    return Arrangement == Layout::RowsAlongY ? Rows : 1;
  }

  /// The result of ThreadIdx, ThreadRank or LaneId in a lane. Column may be a
  /// vector, and then so is the result.
  llvm::Value *locate(llvm::IRBuilderBase &B, Primitive Query, unsigned Axis,
                      llvm::Value *Row, llvm::Value *Column) const;

  /// The lanes of a partial gang that are threads.
  llvm::Value *presentLanes(llvm::IRBuilderBase &B) const;
};

/// The vector 0, Step, 2 * Step, ... of Count elements, Times times over.
llvm::Constant *laneSteps(llvm::Type *Element, int64_t Step, unsigned Count,
                          unsigned Times = 1);

llvm::Value *createAxisQuery(llvm::IRBuilderBase &B, Primitive Query,
                             unsigned Axis);

inline bool isQuery(const llvm::Value *V, Primitive Query, unsigned Axis) {
  return calledPrimitive(V) == Query &&
         axisOf(*llvm::cast<llvm::CallInst>(V)) == Axis;
}

/// The axis of GangIdx that gives the gang's number in the block.
inline constexpr unsigned GangNumberAxis = 3;

} // namespace gpucc

#endif
