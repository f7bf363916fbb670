#include "lowering/MemorySpaces.h"

#include "DeviceModule.h"
#include "lowering/CallReach.h"
#include "lowering/Primitives.h"

#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gpucc {
namespace {

StringRef declaredSpace(const GlobalVariable &Variable) {
  return Variable.getAttribute(attr::Space).getValueAsString();
}

MemorySpace spaceOfObject(const Value *Object) {
  if (isa<AllocaInst>(Object))
    return MemorySpace::Private;
  if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
    return isSharedVariable(*Variable) ? MemorySpace::Shared
                                       : MemorySpace::Global;
  using enum Primitive;
  return is_contained({SharedBase, WarpScratch, BlockScratch, BlockCounter},
                      calledPrimitive(Object))
             ? MemorySpace::Shared
             : MemorySpace::Unknown;
}

} // namespace

MemorySpace spaceOf(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  if (Objects.empty() || !all_equal(map_range(Objects, spaceOfObject)))
    return MemorySpace::Unknown;
  return spaceOfObject(Objects.front());
}

bool isArgumentBuffer(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return Parameter && isKernel(*Parameter->getParent());
}

bool isConstantVariable(const GlobalVariable &Variable) {
  return declaredSpace(Variable) == attr::ConstantSpace;
}

bool isDynamicSharedVariable(const GlobalVariable &Variable) {
  return declaredSpace(Variable) == attr::DynamicSharedSpace;
}

bool isSharedVariable(const GlobalVariable &Variable) {
  return declaredSpace(Variable) == attr::SharedSpace ||
         isDynamicSharedVariable(Variable);
}

} // namespace gpucc
