// An ejected thread can go on only from the start of a block.
#include "vectorize/Marks.h"
#include "vectorize/Stages.h"
#include "vectorize/VersionState.h"
#include "vectorize/analysis/EjectionPoints.h"

using namespace llvm;

namespace gpucc {
namespace {

SmallVector<CallInst *> findPoints(Function &F, const Gang &Lanes) {
  ScalarKernel Scalar(F);
  return findEjectionPoints(ShapeAnalysis(Scalar, Lanes));
}

} // namespace

void isolateEjectionPoints(Function &F, Optimizer &) {
  updateVersion(F, [&](VersionState &Record) {
    for (CallInst *Point : findPoints(F, Record.Lanes)) {
      Point->getParent()->splitBasicBlock(Point, "may.wait");
      Point->setMetadata(EjectionPointMetadata,
                         MDNode::get(F.getContext(), {}));
    }
  });
}

} // namespace gpucc
