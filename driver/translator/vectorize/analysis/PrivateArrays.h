// Private arrays that a gang can store interleaved: element 0 of every lane,
// then element 1, and so on. An index that the lanes share is then one vector
// access instead of a gather.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_PRIVATEARRAYS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_PRIVATEARRAYS_H

#include "vectorize/analysis/Access.h"

#include "llvm/ADT/DenseMap.h"

namespace gpucc {

/// Everything that is done with a private variable whose address stays put.
struct PrivateUses {
  llvm::SmallVector<llvm::Value *> Pointers;
  /// Loads, stores, and copies and fills of a constant length.
  llvm::SmallVector<llvm::Instruction *> Accesses;
  /// The largest size that divides the size and offset of each access.
  uint64_t Unit = 0;
};

/// Nothing if the address escapes or mixes with that of another object.
std::optional<PrivateUses> findPrivateUses(llvm::AllocaInst &Variable);

/// Pointers into an interleaved array are computed as if for one thread; only
/// the accesses spread them out.
class PrivateArrays {
public:
  explicit PrivateArrays(llvm::Function &F);

  /// The interleaved array that a pointer points into, or null.
  llvm::AllocaInst *arrayOf(const llvm::Value *Pointer) const {
    return Arrays.lookup(Pointer);
  }

  /// The size of all of one thread's variables, interleaved or not.
  uint64_t bytesPerThread() const { return Bytes; }

private:
  uint64_t Bytes = 0;
  llvm::DenseMap<const llvm::Value *, llvm::AllocaInst *> Arrays;
};

} // namespace gpucc

#endif
