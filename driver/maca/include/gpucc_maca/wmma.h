// The matrix functions of a wave, on tiles of 16 x 16. Fragments have the
// layout of the built-in products.
#ifndef GPUCC_MACA_WMMA_H
#define GPUCC_MACA_WMMA_H

#pragma GCC system_header

#include <maca_bfloat16.h>
#include <maca_fp16.h>

#define mxmaca nvcuda

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
} // namespace precision

/// For each type of factor: its depth, and how a lane's part is multiplied.
template <class _Element> struct __factor {
  typedef _Element __stored;
  enum { __depth = 0 };
};
#define __GPUCC_FACTOR(Element, Stored, depth, Quarter, Sum, reader)           \
  template <> struct __factor<Element> {                                       \
    typedef Stored __stored;                                                   \
    typedef Quarter __quarter;                                                 \
    typedef __NATIVE_VECTOR__(4, Sum) __sums;                                  \
    typedef __gpucc::reader __reader;                                          \
    enum { __depth = depth };                                                  \
  };
__GPUCC_FACTOR(__half, __half, 16, unsigned long, float, __half_of)
__GPUCC_FACTOR(__nv_bfloat16, __nv_bfloat16, 16, unsigned long, float,
               __bfloat16_of)
__GPUCC_FACTOR(precision::tf32, float, 8, unsigned long, float, __tf32_of)
__GPUCC_FACTOR(float, float, 4, float, float, __float_of)
__GPUCC_FACTOR(double, double, 4, double, double, __double_of)
__GPUCC_FACTOR(signed char, signed char, 16, unsigned, int, __int8_of)
__GPUCC_FACTOR(unsigned char, unsigned char, 16, unsigned, int, __uint8_of)
#undef __GPUCC_FACTOR

template <class _Use, int _Rows, int _Columns, int _Depth, class _Element,
          class _Layout = void>
struct fragment {
  typedef _Element element_type;
  typedef typename __factor<_Element>::__stored storage_element_type;
  enum {
    __is_sum = std::is_same<_Use, accumulator>::value,
    num_elements = __is_sum ? 4 : _Depth / 4,
    num_storage_elements = num_elements
  };
  static_assert(_Rows == 16 && _Columns == 16 &&
                    (__is_sum || _Depth == __factor<_Element>::__depth),
                "gpucc has no fragment of this shape and type for a wave");

  storage_element_type x[num_elements];

  static __GPUCC_DEVICE_INLINE unsigned
  __offset(unsigned __index, unsigned __stride, bool __by_row) {
    const unsigned __line = __lane_id() % 16;
    const unsigned __place = __lane_id() / 16 * num_elements + __index;
    return __by_row == std::is_same<_Use, matrix_a>::value
               ? __line * __stride + __place
               : __place * __stride + __line;
  }
};

template <class _Use, int _Rows, int _Columns, int _Depth, class _Element,
          class _Layout>
__GPUCC_DEVICE_INLINE void load_matrix_sync(
    fragment<_Use, _Rows, _Columns, _Depth, _Element, _Layout> &__fragment,
    const typename __factor<_Element>::__stored *__base, unsigned __stride,
    layout_t __layout = std::is_same<_Layout, col_major>::value
                            ? mem_col_major
                            : mem_row_major) {
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < __fragment.num_elements; ++__i)
    __fragment.x[__i] =
        __base[__fragment.__offset(__i, __stride, __layout == mem_row_major)];
  __syncwarp();
}

template <class _Fragment>
__GPUCC_DEVICE_INLINE void
store_matrix_sync(typename _Fragment::storage_element_type *__base,
                  const _Fragment &__fragment, unsigned __stride,
                  layout_t __layout) {
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < __fragment.num_elements; ++__i)
    __base[__fragment.__offset(__i, __stride, __layout == mem_row_major)] =
        __fragment.x[__i];
  __syncwarp();
}

template <class _Fragment>
__GPUCC_DEVICE_INLINE void
fill_fragment(_Fragment &__fragment,
              const typename _Fragment::storage_element_type &__value) {
#pragma unroll
  for (auto &__each : __fragment.x)
    __each = __value;
}

template <int _Depth, class _Result, class _Element, class _LeftLayout,
          class _RightLayout, class _Sum>
__GPUCC_DEVICE_INLINE void
mma_sync(fragment<accumulator, 16, 16, _Depth, _Result> &__d,
         const fragment<matrix_a, 16, 16, _Depth, _Element, _LeftLayout> &__a,
         const fragment<matrix_b, 16, 16, _Depth, _Element, _RightLayout> &__b,
         const fragment<accumulator, 16, 16, _Depth, _Sum> &__c) {
  typedef __factor<_Element> _Traits;
  typename _Traits::__quarter __left, __right;
  __builtin_memcpy(&__left, __a.x, sizeof __left);
  __builtin_memcpy(&__right, __b.x, sizeof __right);
  typename _Traits::__sums __sums;
#pragma unroll
  for (int __i = 0; __i < 4; ++__i)
    __sums[__i] = __c.x[__i];
  __sums = __gpucc::__multiply_in_wave<_Depth>(__left, __right, __sums,
                                               typename _Traits::__reader());
#pragma unroll
  for (int __i = 0; __i < 4; ++__i)
    __d.x[__i] = __sums[__i];
}

__GPUCC_DEVICE_INLINE float __float_to_tf32(float __value) {
  const unsigned __bits = __float_as_uint(__value);
  return __uint_as_float((__value != __value ? __bits : __bits + 0x1000) &
                         0xffffe000);
}

} // namespace wmma
} // namespace nvcuda

#endif
