// What NVRTC declares of the C and C++ libraries. Its sources see no other
// part of them, and so define names such as int64_t themselves. In gpucc's own
// headers, the translator makes every standard header stand for this one.
#ifndef GPUCC_RTC_LIBRARY_H
#define GPUCC_RTC_LIBRARY_H

#pragma GCC system_header

#include "../device/attributes.h"

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

#define NULL __null
#define __THROW
#define __GPUCC_OFFSET_IS_ZERO(type, member) !__builtin_offsetof(type, member)

extern "C" {
int printf(const char *, ...);
void *malloc(size_t);
void free(void *);
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);
clock_t clock();
int abs(int);
long labs(long);
long long llabs(long long);
__attribute__((noreturn)) void __assert_fail(const char *, const char *,
                                             unsigned, const char *);
}

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                            \
  ((__VA_ARGS__)                                                               \
       ? (void)0                                                               \
       : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

inline void *operator new(size_t, void *__place) noexcept { return __place; }
inline void *operator new[](size_t, void *__place) noexcept { return __place; }
inline void operator delete(void *, void *) noexcept {}
inline void operator delete[](void *, void *) noexcept {}

// A source's own declaration in std hides the one here.
namespace __gpucc_std {

template <bool, class = void> struct enable_if {};
template <class _Type> struct enable_if<true, _Type> {
  typedef _Type type;
};
template <bool, class _Then, class> struct conditional {
  typedef _Then type;
};
template <class _Then, class _Else> struct conditional<false, _Then, _Else> {
  typedef _Else type;
};
template <class _Type> struct decay {
  typedef __decay(_Type) type;
};
template <class _Type> struct remove_reference {
  typedef __remove_reference_t(_Type) type;
};
template <bool _Holds> struct __answer {
  static constexpr bool value = _Holds;
};
template <class _A, class _B> struct is_same : __answer<__is_same(_A, _B)> {};
template <class _Type> struct is_void : __answer<__is_void(_Type)> {};
template <class _Type> struct is_pointer : __answer<__is_pointer(_Type)> {};
template <class _Type> _Type &&declval() noexcept;

template <class _Type>
constexpr __GPUCC_DEVICE_INLINE __remove_reference_t(_Type) &&
move(_Type &&__value) noexcept {
  return static_cast<__remove_reference_t(_Type) &&>(__value);
}
template <class _Type, class _Given>
constexpr __GPUCC_DEVICE_INLINE _Type &&forward(_Given &&__value) noexcept {
  return static_cast<_Type &&>(__value);
}

} // namespace __gpucc_std

namespace std {

using namespace __gpucc_std;

#ifdef __NV_BUILTIN_INITIALIZER_LIST
template <class _Element> class initializer_list {
  const _Element *__first = nullptr;
  size_t __count = 0;

public:
  typedef _Element value_type;
  typedef const _Element &reference, &const_reference;
  typedef const _Element *iterator, *const_iterator;
  typedef size_t size_type;

  constexpr initializer_list() noexcept {}
  constexpr size_t size() const noexcept { return __count; }
  constexpr iterator begin() const noexcept { return __first; }
  constexpr iterator end() const noexcept { return __first + __count; }
};
#endif

} // namespace std

#include "math.h"

#endif
