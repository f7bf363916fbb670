// Which memory a pointer is known to point into.
#ifndef GPUCC_TRANSLATOR_LOWERING_MEMORYSPACES_H
#define GPUCC_TRANSLATOR_LOWERING_MEMORYSPACES_H

namespace llvm {
class GlobalVariable;
class Value;
} // namespace llvm

namespace gpucc {

enum class MemorySpace { Unknown, Global, Shared, Private };

MemorySpace spaceOf(const llvm::Value *Pointer);

/// Only one OS thread ever touches such memory.
inline bool isBlockLocal(const llvm::Value *Pointer) {
  MemorySpace Space = spaceOf(Pointer);
  return Space == MemorySpace::Shared || Space == MemorySpace::Private;
}

/// Whether it is the parameter that points to a kernel's arguments. Once
/// kernels have their thread parameter, that counts too.
bool isArgumentBuffer(const llvm::Value *Object);

bool isConstantVariable(const llvm::GlobalVariable &Variable);
bool isSharedVariable(const llvm::GlobalVariable &Variable);
bool isDynamicSharedVariable(const llvm::GlobalVariable &Variable);

} // namespace gpucc

#endif
