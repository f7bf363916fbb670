// Brings the loops under `!$cuf kernel do` into the form that OutlineLoop.cpp
// takes: bounds that the host knows, and a body that runs one iteration.
#include "Steps.h"
#include "Wrap.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

/// It may be a default integer, such as 0.
void widenStream(cuf::KernelOp Loop) {
  Value Given = Loop.getStream();
  if (!Given || fir::unwrapRefType(Given.getType()).isInteger(64))
    return;
  Emitter B(Loop);
  Value Wide = B.createTemporary(B.Here, B.getI64Type());
  B.createStoreWithConvert(B.Here, B.make<fir::LoadOp>(Given), Wide);
  Loop.getStreamMutable().assign(Wide);
}

/// The variables of a DO CONCURRENT have the type `index` here, and meet
/// integers in arithmetic.
void matchIndices(Operation *Op) {
  if (!isa<arith::ArithDialect>(Op->getDialect()) || Op->getNumOperands() < 2 ||
      llvm::none_of(Op->getOperandTypes(), llvm::IsaPred<IndexType>))
    return;
  Emitter B(Op);
  for (OpOperand &Operand : Op->getOpOperands())
    if (!Operand.get().getType().isInteger(1))
      Operand.set(B.convert(Operand.get(), B.getIndexType()));
  if (!Op->getResult(0).getType().isInteger(1))
    Op->getResult(0).setType(B.getIndexType());
}

/// The address of the source's variable for one of the loops, or null.
Value variableOf(BlockArgument Index) {
  for (Operation *Conversion : Index.getUsers())
    for (Operation *User : Conversion->getUsers())
      if (auto Store = dyn_cast<fir::StoreOp>(User))
        return Store.getMemref();
  return nullptr;
}

/// The host works out all bounds before the launch.
void refuseDependentBounds(cuf::KernelOp Loop) {
  SmallPtrSet<Operation *, 4> Outer;
  auto Varies = [&](Value Bound) { return dependsOn(Bound, Outer); };
  for (auto [Index, First, Last, Step] :
       llvm::zip(Loop.getRegion().getArguments(), Loop.getLowerbound(),
                 Loop.getUpperbound(), Loop.getStep())) {
    if (Varies(First) || Varies(Last) || Varies(Step))
      emitError(Loop.getLoc(), "the bounds of a kernel loop may not depend on "
                               "the index of an outer one");
    if (Value Variable = variableOf(Index))
      Outer.insert(Variable.getDefiningOp());
  }
}

/// Whether control can pass the end of the loop but for the test in its header.
bool isLeftEarly(Block *Header) {
  return llvm::any_of(*Header->getParent(), [&](Block &Each) {
    return isa<fir::FirEndOp>(Each.getTerminator()) &&
           Header->getSuccessor(0)->isReachable(&Each, {Header});
  });
}

/// If the body has a CYCLE, an EXIT or a GOTO, flang puts the whole loop nest
/// in its place. This makes the loop of one index run only that index's
/// iteration. Returns the header of that loop, or null if it finds none.
Block *limitToOneIteration(BlockArgument Index) {
  const Value Variable = variableOf(Index);
  // Such a loop starts by setting a count of its trips, and then its variable.
  for (Block &Each : *Index.getParentRegion())
    for (auto Start : Each.getOps<fir::StoreOp>()) {
      auto Count = dyn_cast_if_present<fir::StoreOp>(Start->getPrevNode());
      if (Start.getMemref() != Variable || !Count ||
          !Count.getMemref().getDefiningOp<fir::AllocaOp>())
        continue;
      Emitter B(Count);
      Count.getValueMutable().assign(
          B.convert(B.index(1), Count.getValue().getType()));
      Start.erase();
      return Each.getSuccessor(0);
    }
  return nullptr;
}

} // namespace

/// Flang's first pass would refuse some of its own kernel loops.
WRAP(RUN_PASSES, llvm::LogicalResult, runPasses, PassManager &Passes,
     Operation *On) {
  On->walk([](cuf::KernelOp Loop) {
    widenStream(Loop);
    Loop.walk(matchIndices);
  });
  return runPassesAsFlang(Passes, On);
}

void isolateIteration(cuf::KernelOp Loop) {
  refuseDependentBounds(Loop);
  if (Loop.getRegion().hasOneBlock())
    return;
  for (BlockArgument Index : Loop.getRegion().getArguments()) {
    Block *Header = limitToOneIteration(Index);
    if (Header && !isLeftEarly(Header))
      continue;
    emitError(Loop.getLoc(),
              Header ? "an iteration may not leave a kernel loop"
                     : "a kernel loop of this form may not hold a CYCLE, an "
                       "EXIT or a GOTO");
    return;
  }
}

} // namespace gpucc::fortran
