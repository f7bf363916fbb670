// Moves the elements of some vectors into others, with few shuffles of two
// vectors each. It transposes N vectors in N log N steps.
#ifndef GPUCC_TRANSLATOR_VECTORIZE_PLAN_SHUFFLENETWORK_H
#define GPUCC_TRANSLATOR_VECTORIZE_PLAN_SHUFFLENETWORK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace gpucc {

/// Names each element of a vector by a small number, or by NoElement.
using ElementNames = llvm::SmallVector<int, 16>;
inline constexpr int NoElement = -1;

/// Vectors are numbered: first the inputs, and then the steps' results.
struct ShuffleNetwork {
  struct Step {
    unsigned First, Second;
    llvm::SmallVector<int, 16> Picks;
  };
  llvm::SmallVector<Step, 0> Steps;
  llvm::SmallVector<unsigned> Outputs;
};

/// All vectors have one length. Each output has an element, and each such
/// element is in just one input. Neighbouring outputs should share inputs.
ShuffleNetwork routeElements(llvm::ArrayRef<ElementNames> Inputs,
                             llvm::ArrayRef<ElementNames> Outputs);

} // namespace gpucc

#endif
