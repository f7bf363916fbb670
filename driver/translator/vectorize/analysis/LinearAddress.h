// An address as a sum of multiples of values, which shows what two addresses
// have in common however the source spelled them.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LINEARADDRESS_H
#define GPUCC_TRANSLATOR_VECTORIZE_ANALYSIS_LINEARADDRESS_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Function.h"

#include <map>

namespace gpucc {

/// Offset plus each term times its factor, in bytes and modulo 2^64.
struct LinearAddress {
  enum class Extension { None, Signed, Unsigned };
  using Term = std::pair<const llvm::Value *, Extension>;

  LinearAddress(const llvm::Value *Pointer, const llvm::DataLayout &DL);

  std::map<Term, uint64_t> Factors;
  uint64_t Offset = 0;

private:
  void add(const llvm::Value *V, uint64_t Factor, Extension Widened,
           unsigned Depth);
};

/// The integer operations that lead to an address within a few steps.
llvm::DenseSet<const llvm::Value *> findAddressArithmetic(llvm::Function &F);

} // namespace gpucc

#endif
