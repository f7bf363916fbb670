// The products behind mma, WMMA and wgmma. One call computes a product for the
// whole warp, from the words that all lanes left in its scratch area (see
// gpucc/matrix.h). Both execution modes call the same code.
#ifndef GPUCC_RUNTIME_EXECUTION_MATRIXPRODUCT_H
#define GPUCC_RUNTIME_EXECUTION_MATRIXPRODUCT_H

#include "execution/ProductForm.h"
#include "gpucc/matrix.h"

namespace gpucc::runtime::matrix {

using namespace __gpucc;

inline constexpr unsigned Lanes = 32;

struct Product : ProductForm {
  uint32_t *Scratch;

  uint32_t *row(unsigned Index) const { return Scratch + Index * Lanes; }
};

constexpr unsigned bitsOf(unsigned Element) {
  constexpr uint8_t Bits[] = {16, 16, 32, 32, 64, 8, 8, 32, 8, 8, 4, 4, 1};
  return Bits[Element];
}

void multiply(uint32_t *Scratch, ProductForm Form);

/// The part of that for doubles, single bits, sparse factors and m8n8k4 on
/// halves.
void multiplyUnusual(const Product &P);

} // namespace gpucc::runtime::matrix

#endif
