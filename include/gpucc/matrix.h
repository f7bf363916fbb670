// What <mma.h>, inline PTX, the device library and the runtime agree on about
// the matrix products of a warp.
//
// A lane holds its part of a matrix as 32-bit words, laid out as for PTX's mma.
// With g = lane / 4 and t = lane % 4, a word of A is the t-th of the four words
// in row g of a tile that is 8 rows high; successive words go down the tiles
// and then to the right. B is the transpose of that. Two successive elements of
// an accumulator are columns 2t and 2t + 1 in row g of an 8 x 8 tile.
#ifndef GPUCC_MATRIX_H
#define GPUCC_MATRIX_H

#pragma GCC system_header

namespace __gpucc {

/// Objects hold these numbers, so only append.
enum __element : unsigned {
  __element_f16,
  __element_bf16,
  __element_tf32,
  __element_f32,
  __element_f64,
  __element_e4m3,
  __element_e5m2,
  __element_s32,
  __element_s8,
  __element_u8,
  __element_s4,
  __element_u4,
  __element_b1
};

enum __product_flags : unsigned {
  __product_saturates = 1,
  /// Single bits are combined with and, not xor.
  __product_ands = 2,
  // Only m8n8k4 on halves and wgmma have a choice of layouts.
  __product_a_by_column = 4,
  __product_b_by_row = 8,
  __product_negates = 16,
  __product_a_in_registers = 32,
  /// A has half of its elements, and the metadata says which.
  __product_sparse = 64,
  /// Two bits each: the lanes of a quad whose metadata counts, and how doubles
  /// round: to nearest, to zero, up or down.
  __product_selector = 256,
  __product_rounding = 1024
};

/// How a word of each lane lies in 8 rows of memory: a quad of lanes to a row,
/// the transpose of that in 16-bit numbers, or with two words for each lane.
enum __row_layout : unsigned {
  __rows_of_words,
  __rows_transposed,
  __rows_of_pairs
};

/// Where each operand starts in the warp's scratch area, in rows that hold one
/// word of each lane. The result replaces the accumulator.
enum __matrix_role : unsigned {
  __role_a = 0,
  __role_metadata = 4,
  __role_b = 8,
  __role_sum = 16
};

constexpr unsigned __words_per_lane(unsigned __role, unsigned __m, unsigned __n,
                                    unsigned __k, unsigned __bits) {
  return (__role == __role_b ? __k : __m) * (__role == __role_a ? __k : __n) *
         __bits / 1024;
}

} // namespace __gpucc

/// Only stored objects call this.
extern "C" void __gpucc_native_multiply_matrices(
    unsigned *__scratch, unsigned __m, unsigned __n, unsigned __k,
    unsigned __a_element, unsigned __b_element, unsigned __c_element,
    unsigned __d_element, unsigned __flags);

#endif
