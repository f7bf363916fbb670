// The warp-level matrix functions, nvcuda::wmma.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#pragma GCC system_header

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef __MACACC__
#include <gpucc_maca/wmma.h>
#elif defined(__cplusplus) && defined(__CUDACC__)

#include "gpucc/device/attributes.h"
#include "gpucc/matrix.h"

#include <type_traits>

// The device library defines these.
extern "C" {
__device__ unsigned __matrix_load(const void *, unsigned __stride,
                                  unsigned __by_row, unsigned __role,
                                  unsigned __m, unsigned __k, unsigned __bits,
                                  unsigned __word);
__device__ void __matrix_store(void *, unsigned __stride, unsigned __by_row,
                               unsigned __m, unsigned __bits, unsigned __word,
                               unsigned __value);
__device__ void __matrix_store_pair(void *, unsigned __stride,
                                    unsigned __by_row, unsigned __m,
                                    unsigned __word, unsigned __first,
                                    unsigned __second);
__device__ void __matrix_put(unsigned __row, unsigned __value);
__device__ unsigned __matrix_get(unsigned __row);
__device__ void __matrix_multiply(unsigned __m, unsigned __n, unsigned __k,
                                  unsigned __a_element, unsigned __b_element,
                                  unsigned __c_element, unsigned __d_element,
                                  unsigned __flags);
}

namespace __gpucc {
/// A loop that is unrolled however large its kernel is.
template <unsigned _Count, class _Body>
__GPUCC_DEVICE_INLINE void __each_index(const _Body &__body) {
  if constexpr (_Count > 0) {
    __each_index<_Count - 1>(__body);
    __body(_Count - 1);
  }
}
} // namespace __gpucc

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

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

template <class _Element> struct helper_traits;

#define __GPUCC_MATRIX_ELEMENT(Element, Storage, Pointee, code, bits)          \
  template <> struct helper_traits<Element> {                                  \
    typedef Element element_type;                                              \
    typedef Storage storage_element_type;                                      \
    typedef Storage fill_argument_type;                                        \
    typedef Pointee __in_memory;                                               \
    enum : unsigned { __code = __gpucc::__element_##code, __bits = bits };     \
  };
__GPUCC_MATRIX_ELEMENT(__half, __half, __half, f16, 16)
__GPUCC_MATRIX_ELEMENT(__nv_bfloat16, __nv_bfloat16, __nv_bfloat16, bf16, 16)
__GPUCC_MATRIX_ELEMENT(precision::tf32, float, float, tf32, 32)
__GPUCC_MATRIX_ELEMENT(float, float, float, f32, 32)
__GPUCC_MATRIX_ELEMENT(double, double, double, f64, 64)
__GPUCC_MATRIX_ELEMENT(int, int, int, s32, 32)
__GPUCC_MATRIX_ELEMENT(signed char, signed char, signed char, s8, 8)
__GPUCC_MATRIX_ELEMENT(unsigned char, unsigned char, unsigned char, u8, 8)
__GPUCC_MATRIX_ELEMENT(experimental::precision::s4, int, void, s4, 4)
__GPUCC_MATRIX_ELEMENT(experimental::precision::u4, unsigned, void, u4, 4)
__GPUCC_MATRIX_ELEMENT(experimental::precision::b1, unsigned, void, b1, 1)
#undef __GPUCC_MATRIX_ELEMENT

/// The shapes that GPUs offer for factors of so many bits.
constexpr bool __has_shape(int __m, int __n, int __k, unsigned __bits) {
  return __bits == 8 || __bits == 16
             ? __k == 16 && __m * __n == 256 && __m >= 8 && __n >= 8
         : __bits == 32 ? __m == 16 && __n == 16 && __k == 8
                        : __m == 8 && __n == 8 &&
                              __k == int(__bits == 64 ? 4 : 128 / __bits);
}

template <class _Use, int _Rows, int _Columns, int _Depth, class _Element,
          class _Layout = void>
class fragment {
  typedef helper_traits<_Element> _Traits;

public:
  typedef _Element element_type;
  typedef typename _Traits::storage_element_type storage_element_type;

  enum : unsigned {
    __bits = _Traits::__bits,
    __role = std::is_same<_Use, matrix_a>::value   ? __gpucc::__role_a
             : std::is_same<_Use, matrix_b>::value ? __gpucc::__role_b
                                                   : __gpucc::__role_sum,
    __is_sum = std::is_same<_Use, accumulator>::value,
    __words =
        __gpucc::__words_per_lane(__role, _Rows, _Columns, _Depth, __bits),
    /// A factor of halves repeats its words until there are eight.
    __stored_words =
        !__is_sum && std::is_same<_Element, __half>::value ? 8 : __words
  };
  enum {
    num_elements = __stored_words * 32 / __bits,
    num_storage_elements = __stored_words * 4 / sizeof(storage_element_type)
  };
  static_assert(__is_sum || __has_shape(_Rows, _Columns, _Depth, __bits),
                "no GPU has a fragment of this shape and type");
  static_assert(bool(__is_sum) == std::is_void<_Layout>::value,
                "matrix_a and matrix_b need a layout; an accumulator has none");

  alignas(8) storage_element_type x[num_storage_elements];

  // Unlike memcpy, these keep an array of fragments in whole words.
  typedef unsigned __attribute__((__may_alias__)) _AnyWord;
  __GPUCC_DEVICE_INLINE unsigned __word(unsigned __index) const {
    return ((const _AnyWord *)x)[__index];
  }
  __GPUCC_DEVICE_INLINE void __set_word(unsigned __index, unsigned __value) {
    ((_AnyWord *)x)[__index] = __value;
  }
  __GPUCC_DEVICE_INLINE void __load(const void *__base, unsigned __stride,
                                    bool __by_row) {
    __gpucc::__each_index<__stored_words>([&](unsigned __i) {
      __set_word(__i, __i >= __words
                          ? __word(__i - __words)
                          : __matrix_load(__base, __stride, __by_row, __role,
                                          _Rows, _Depth, __bits, __i));
    });
  }
  __GPUCC_DEVICE_INLINE void __put() const {
    __gpucc::__each_index<__words>(
        [&](unsigned __i) { __matrix_put(__role + __i, __word(__i)); });
  }
};

// Template parameters and arguments that nearly every function below has.
#define __GPUCC_SHAPED int _Rows, int _Columns, int _Depth
#define __GPUCC_SHAPE _Rows, _Columns, _Depth

template <class _Use, __GPUCC_SHAPED, class _Element, class _Layout>
__GPUCC_DEVICE_INLINE
    typename std::enable_if<!std::is_void<_Layout>::value>::type
    load_matrix_sync(
        fragment<_Use, __GPUCC_SHAPE, _Element, _Layout> &__fragment,
        const typename helper_traits<_Element>::__in_memory *__base,
        unsigned __stride) {
  __gpucc_sync_warp(0xffffffff);
  __fragment.__load(__base, __stride, std::is_same<_Layout, row_major>::value);
  __gpucc_sync_warp(0xffffffff);
}

template <__GPUCC_SHAPED, class _Element>
__GPUCC_DEVICE_INLINE void
load_matrix_sync(fragment<accumulator, __GPUCC_SHAPE, _Element> &__fragment,
                 const typename helper_traits<_Element>::__in_memory *__base,
                 unsigned __stride, layout_t __layout) {
  __gpucc_sync_warp(0xffffffff);
  __fragment.__load(__base, __stride, __layout == mem_row_major);
  __gpucc_sync_warp(0xffffffff);
}

template <__GPUCC_SHAPED, class _Element>
__GPUCC_DEVICE_INLINE void store_matrix_sync(
    typename helper_traits<_Element>::__in_memory *__base,
    const fragment<accumulator, __GPUCC_SHAPE, _Element> &__fragment,
    unsigned __stride, layout_t __layout) {
  typedef fragment<accumulator, __GPUCC_SHAPE, _Element> __fragment_type;
  __gpucc_sync_warp(0xffffffff);
  __gpucc::__each_index<__fragment_type::__words>([&](unsigned __i) {
    if (__fragment.__bits != 32)
      __matrix_store(__base, __stride, __layout == mem_row_major, _Rows,
                     __fragment.__bits, __i, __fragment.__word(__i));
    else if (__i % 2 == 0)
      __matrix_store_pair(__base, __stride, __layout == mem_row_major, _Rows,
                          __i, __fragment.__word(__i),
                          __fragment.__word(__i + 1));
  });
  __gpucc_sync_warp(0xffffffff);
}

template <class _Use, __GPUCC_SHAPED, class _Element, class _Layout>
__GPUCC_DEVICE_INLINE void fill_fragment(
    fragment<_Use, __GPUCC_SHAPE, _Element, _Layout> &__fragment,
    const typename helper_traits<_Element>::fill_argument_type &__value) {
  constexpr unsigned __bits = helper_traits<_Element>::__bits;
  if constexpr (__bits < 8) {
    constexpr unsigned __mask = (1u << __bits) - 1;
    __fragment.x[0] = (__value & __mask) * (~0u / __mask);
  } else {
#pragma unroll
    for (int __i = 0; __i < __fragment.num_storage_elements; ++__i)
      __fragment.x[__i] = __value;
  }
}

template <__GPUCC_SHAPED, class _Result, class _Left, class _LeftLayout,
          class _Right, class _RightLayout, class _Sum>
__GPUCC_DEVICE_INLINE void
__multiply(fragment<accumulator, __GPUCC_SHAPE, _Result> &__d,
           const fragment<matrix_a, __GPUCC_SHAPE, _Left, _LeftLayout> &__a,
           const fragment<matrix_b, __GPUCC_SHAPE, _Right, _RightLayout> &__b,
           const fragment<accumulator, __GPUCC_SHAPE, _Sum> &__c,
           unsigned __flags) {
  static_assert(std::is_same<_Left, _Right>::value,
                "both factors must have the same type");
  __a.__put();
  __b.__put();
  __c.__put();
  __matrix_multiply(__GPUCC_SHAPE, helper_traits<_Left>::__code,
                    helper_traits<_Right>::__code, helper_traits<_Sum>::__code,
                    helper_traits<_Result>::__code, __flags);
  __gpucc::__each_index<fragment<accumulator, __GPUCC_SHAPE, _Result>::__words>(
      [&](unsigned __i) {
        __d.__set_word(__i, __matrix_get(__gpucc::__role_sum + __i));
      });
}

#undef __GPUCC_SHAPE
#undef __GPUCC_SHAPED

template <class _Result, class _Left, class _Right, class _Sum>
__GPUCC_DEVICE_INLINE void mma_sync(_Result &__d, const _Left &__a,
                                    const _Right &__b, const _Sum &__c,
                                    bool __saturate = false) {
  __multiply(__d, __a, __b, __c, __saturate ? __gpucc::__product_saturates : 0);
}

template <class _Left, class _Right, class _Sum>
__GPUCC_DEVICE_INLINE void
bmma_sync(_Sum &__d, const _Left &__a, const _Right &__b, const _Sum &__c,
          experimental::bmmaBitOp __op = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  __multiply(__d, __a, __b, __c,
             __op == experimental::bmmaBitOpAND ? __gpucc::__product_ands : 0);
}

__GPUCC_DEVICE_INLINE float __float_to_tf32(float __value) {
  unsigned __bits = __float_as_uint(__value);
  return __uint_as_float((__value != __value ? __bits : __bits + 0x1000) &
                         0xffffe000);
}

} // namespace wmma
} // namespace nvcuda

#endif
#endif
