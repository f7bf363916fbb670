// Refuses device code that needs a symbol which only the host could supply.
#include "DeviceModule.h"
#include "lowering/Lowering.h"
#include "lowering/Primitives.h"
#include "support/Diagnostics.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gpucc {
namespace {

bool isResolved(const GlobalObject &Symbol) {
  // Kernels report to the same sanitizer as host code.
  if (!Symbol.isDeclaration() || Symbol.getName().starts_with("__ubsan_"))
    return true;
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Symbol))
    return Variable->hasAttribute(attr::Space) ||
           Variable->hasAttribute(attr::OfHost);
  const auto &F = cast<Function>(Symbol);
  return F.isIntrinsic() || primitiveOf(F) != Primitive::None ||
         F.hasFnAttribute(attr::OfHost) ||
         F.getName().starts_with("__gpucc_native_");
}

/// A function of the C library or of the compiler's does not.
bool mayLieInAnotherFile(const GlobalObject &Symbol) {
  LibFunc Known;
  return isa<Function>(Symbol) && !Symbol.getName().starts_with("__") &&
         !TargetLibraryInfoImpl(Symbol.getParent()->getTargetTriple())
              .getLibFunc(Symbol.getName(), Known);
}

const Instruction *findUser(const Value &V,
                            SmallPtrSetImpl<const Value *> &Seen) {
  for (const User *U : V.users()) {
    if (const auto *I = dyn_cast<Instruction>(U))
      return I;
    if (Seen.insert(U).second)
      if (const Instruction *I = findUser(*U, Seen))
        return I;
  }
  return nullptr;
}

} // namespace

void reportUnresolvedSymbols(Module &M, const DeviceOptions &) {
  for (const GlobalObject &Symbol : M.global_objects()) {
    SmallPtrSet<const Value *, 8> Seen;
    if (const Instruction *User =
            isResolved(Symbol) ? nullptr : findUser(Symbol, Seen))
      reportError(
          *User,
          "'" + demangle(Symbol.getName()) + "' is not defined in device code" +
              (mayLieInAnotherFile(Symbol)
                   ? "; a __device__ function in another file needs -rdc=true"
                   : ""));
  }
}

} // namespace gpucc
