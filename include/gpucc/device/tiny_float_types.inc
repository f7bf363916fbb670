// The types that hold one, two and four numbers of a format of at most eight
// bits. It is included once for each format, with these macros defined:
//
//   __GPUCC_FAMILY, __GPUCC_FIELDS  the two ends of the types' names
//   __GPUCC_CONVERTS_FROM           if they have converting constructors
//   __GPUCC_CONVERTS_TO             if they have conversion operators
#pragma GCC system_header

#define __GPUCC_NAME(count, end)                                               \
  __GPUCC_PASTE(__GPUCC_PASTE(__GPUCC_FAMILY, count), end)
#define __GPUCC_ONE __GPUCC_NAME(, __GPUCC_FIELDS)
#define __GPUCC_TWO __GPUCC_NAME(x2, __GPUCC_FIELDS)
#define __GPUCC_FOUR __GPUCC_NAME(x4, __GPUCC_FIELDS)
#define __GPUCC_FORMAT __gpucc::__GPUCC_PASTE(_, __GPUCC_FIELDS)
#define __GPUCC_EXPLICIT __GPUCC_HOST_DEVICE_INLINE explicit
#define __GPUCC_ELEMENT(index)                                                 \
  __GPUCC_FORMAT::__to_float(__x >> __GPUCC_FORMAT::__stride * index)
#define __GPUCC_PLACE(number, index)                                           \
  __GPUCC_FORMAT::__from_float(__gpucc::__narrowable(number))                  \
      << __GPUCC_FORMAT::__stride * index

struct __GPUCC_ONE {
  __GPUCC_NAME(, _storage_t) __x;

  __GPUCC_ONE() = default;
#ifdef __GPUCC_CONVERTS_FROM
#define __GPUCC_FROM(T)                                                        \
  __GPUCC_EXPLICIT __GPUCC_ONE(T __number) : __x(__GPUCC_PLACE(__number, 0)) {}
  __GPUCC_FROM(float)
  __GPUCC_FROM(double)
  __GPUCC_FROM(short)
  __GPUCC_FROM(unsigned short)
  __GPUCC_FROM(int)
  __GPUCC_FROM(unsigned)
  __GPUCC_FROM(long)
  __GPUCC_FROM(unsigned long)
  __GPUCC_FROM(long long)
  __GPUCC_FROM(unsigned long long)
  __GPUCC_FROM(__half)
  __GPUCC_FROM(__nv_bfloat16)
#undef __GPUCC_FROM

#ifdef __GPUCC_CONVERTS_TO
#define __GPUCC_TO(T, convert)                                                 \
  __GPUCC_EXPLICIT operator T() const { return convert(__GPUCC_ELEMENT(0)); }
#define __GPUCC_TO_INTEGER(T)                                                  \
  __GPUCC_EXPLICIT operator T() const {                                        \
    return __gpucc::__to_integer<T>(__GPUCC_ELEMENT(0), __gpucc::__rz);        \
  }
  __GPUCC_TO(bool, )
  __GPUCC_TO(float, )
  __GPUCC_TO(double, )
  __GPUCC_TO(__half, __float2half)
  __GPUCC_TO(__nv_bfloat16, __float2bfloat16)
  __GPUCC_TO_INTEGER(char)
  __GPUCC_TO_INTEGER(signed char)
  __GPUCC_TO_INTEGER(unsigned char)
  __GPUCC_TO_INTEGER(short)
  __GPUCC_TO_INTEGER(unsigned short)
  __GPUCC_TO_INTEGER(int)
  __GPUCC_TO_INTEGER(unsigned)
  __GPUCC_TO_INTEGER(long)
  __GPUCC_TO_INTEGER(unsigned long)
  __GPUCC_TO_INTEGER(long long)
  __GPUCC_TO_INTEGER(unsigned long long)
#undef __GPUCC_TO_INTEGER
#undef __GPUCC_TO
#endif
#endif
};

struct __GPUCC_TWO {
  __GPUCC_NAME(x2, _storage_t) __x;

  __GPUCC_TWO() = default;
#ifdef __GPUCC_CONVERTS_FROM
#define __GPUCC_FROM(T)                                                        \
  __GPUCC_EXPLICIT __GPUCC_TWO(T __v)                                          \
      : __x(__GPUCC_PLACE(__v.x, 0) | __GPUCC_PLACE(__v.y, 1)) {}
  __GPUCC_FROM(float2)
  __GPUCC_FROM(double2)
  __GPUCC_FROM(__half2)
  __GPUCC_FROM(__nv_bfloat162)
#undef __GPUCC_FROM

#ifdef __GPUCC_CONVERTS_TO
  __GPUCC_EXPLICIT operator float2() const {
    return {__GPUCC_ELEMENT(0), __GPUCC_ELEMENT(1)};
  }
  __GPUCC_EXPLICIT operator __half2() const {
    return __float22half2_rn(float2(*this));
  }
  __GPUCC_EXPLICIT operator __nv_bfloat162() const {
    return __float22bfloat162_rn(float2(*this));
  }
#endif
#endif
};

struct __GPUCC_FOUR {
  __GPUCC_NAME(x4, _storage_t) __x;

  __GPUCC_FOUR() = default;
#ifdef __GPUCC_CONVERTS_FROM
#define __GPUCC_FROM(T)                                                        \
  __GPUCC_EXPLICIT __GPUCC_FOUR(T __v)                                         \
      : __x(__GPUCC_PLACE(__v.x, 0) | __GPUCC_PLACE(__v.y, 1) |                \
            __GPUCC_PLACE(__v.z, 2) | __GPUCC_PLACE(__v.w, 3)) {}
#define __GPUCC_FROM_PAIRS(T)                                                  \
  __GPUCC_EXPLICIT __GPUCC_FOUR(T __low, T __high)                             \
      : __x(__GPUCC_TWO(__low).__x | (unsigned)__GPUCC_TWO(__high).__x         \
                                         << 2 * __GPUCC_FORMAT::__stride) {}
  __GPUCC_FROM(float4)
  __GPUCC_FROM(double4)
  __GPUCC_FROM(double4_16a)
  __GPUCC_FROM(double4_32a)
  __GPUCC_FROM_PAIRS(__half2)
  __GPUCC_FROM_PAIRS(__nv_bfloat162)
#undef __GPUCC_FROM_PAIRS
#undef __GPUCC_FROM

#ifdef __GPUCC_CONVERTS_TO
  __GPUCC_EXPLICIT operator float4() const {
    return {__GPUCC_ELEMENT(0), __GPUCC_ELEMENT(1), __GPUCC_ELEMENT(2),
            __GPUCC_ELEMENT(3)};
  }
#endif
#endif
};

#undef __GPUCC_PLACE
#undef __GPUCC_ELEMENT
#undef __GPUCC_EXPLICIT
#undef __GPUCC_FORMAT
#undef __GPUCC_FOUR
#undef __GPUCC_TWO
#undef __GPUCC_ONE
#undef __GPUCC_NAME
#undef __GPUCC_FIELDS
