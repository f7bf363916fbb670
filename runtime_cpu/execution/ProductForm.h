// One matrix product of a warp, as the device library describes it to the
// runtime. Objects hold these bits.
#ifndef GPUCC_RUNTIME_EXECUTION_PRODUCTFORM_H
#define GPUCC_RUNTIME_EXECUTION_PRODUCTFORM_H

#include <stdint.h>

namespace gpucc::runtime {

/// The elements and flags are those of gpucc/matrix.h.
struct ProductForm {
  uint64_t M : 8, N : 8, K : 16;
  uint64_t AElement : 4, BElement : 4, CElement : 4, DElement : 4, Flags : 16;

  static ProductForm unpack(uint64_t Bits) {
    return __builtin_bit_cast(ProductForm, Bits);
  }
  uint64_t pack() const { return __builtin_bit_cast(uint64_t, *this); }
};

} // namespace gpucc::runtime

#endif
