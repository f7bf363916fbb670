// Reading textures, and reading and writing surfaces.
#ifndef GPUCC_DEVICE_TEXTURES_H
#define GPUCC_DEVICE_TEXTURES_H

#pragma GCC system_header

#include "../texture_references.h"
#include "attributes.h"

// The device library defines these. A geometry is a number of dimensions, or 4
// for a cube.
extern "C" {
__device__ void __texture_sample(unsigned *, unsigned __channels,
                                 cudaTextureObject_t, unsigned __geometry,
                                 float, float, float, int __layer);
__device__ void __texture_sample_level(unsigned *, unsigned __channels,
                                       cudaTextureObject_t, unsigned __geometry,
                                       float, float, float, int __layer,
                                       float __level);
__device__ float __texture_level(cudaTextureObject_t, unsigned __geometry,
                                 float, float, float, float, float, float,
                                 float, float, float);
__device__ void __texture_fetch(unsigned *, unsigned __channels,
                                cudaTextureObject_t, int);
__device__ void __texture_gather(unsigned *, unsigned __channel,
                                 cudaTextureObject_t, float, float);
__device__ void __surface_read(void *, unsigned __bytes, cudaSurfaceObject_t,
                               int, int, int, unsigned __mode);
__device__ void __surface_write(const void *, unsigned __bytes,
                                cudaSurfaceObject_t, int, int, int,
                                unsigned __mode);
}

namespace __gpucc {

template <class _Channel>
__GPUCC_DEVICE_INLINE void __set_channel(_Channel &__channel, unsigned __word) {
  __channel = _Channel(-1) < 0 ? _Channel(int(__word)) : _Channel(__word);
}
__GPUCC_DEVICE_INLINE void __set_channel(float &__channel, unsigned __word) {
  __channel = __builtin_bit_cast(float, __word);
}

template <class _Texel>
__GPUCC_DEVICE_INLINE _Texel __texel_from(const unsigned *__words) {
  typename __channels<_Texel>::__type __texel[__channels<_Texel>::__count];
  for (int __i = 0; __i < __channels<_Texel>::__count; ++__i)
    __set_channel(__texel[__i], __words[__i]);
  return __builtin_bit_cast(_Texel, __texel);
}

template <class _Channel, int _Count> struct __vector;
template <> struct __vector<float, 1> {
  typedef float1 __type;
};
template <> struct __vector<float, 2> {
  typedef float2 __type;
};
#define __GPUCC_FOUR(Channel, Vector)                                          \
  template <> struct __vector<Channel, 4> {                                    \
    typedef Vector __type;                                                     \
  };
__GPUCC_FOUR(char, char4)
__GPUCC_FOUR(signed char, char4)
__GPUCC_FOUR(unsigned char, uchar4)
__GPUCC_FOUR(short, short4)
__GPUCC_FOUR(unsigned short, ushort4)
__GPUCC_FOUR(int, int4)
__GPUCC_FOUR(unsigned, uint4)
__GPUCC_FOUR(float, float4)
#undef __GPUCC_FOUR

/// What reading a texture reference gives.
template <class _Texel, cudaTextureReadMode, bool = __is_class(_Texel)>
struct __read {
  typedef _Texel __type;
};
template <class _Texel>
struct __read<_Texel, cudaReadModeNormalizedFloat, false> {
  typedef float __type;
};
template <class _Texel>
struct __read<_Texel, cudaReadModeNormalizedFloat, true>
    : __vector<float, __channels<_Texel>::__count> {};

} // namespace __gpucc

#define __GPUCC_LIST(...) __VA_ARGS__

// Defines the three forms of a function: on an object, the same through a
// pointer, and on a reference. The last argument fills __words.
#define __GPUCC_TEXTURE_READ(name, parameters, arguments, ...)                 \
  template <class _Texel>                                                      \
  __GPUCC_DEVICE_INLINE _Texel name(cudaTextureObject_t __object,              \
                                    __GPUCC_LIST parameters) {                 \
    const unsigned __count = __gpucc::__channels<_Texel>::__count;             \
    unsigned __words[4];                                                       \
    __VA_ARGS__;                                                               \
    return __gpucc::__texel_from<_Texel>(__words);                             \
  }                                                                            \
  template <class _Texel>                                                      \
  __GPUCC_DEVICE_INLINE void name(_Texel *__texel,                             \
                                  cudaTextureObject_t __object,                \
                                  __GPUCC_LIST parameters) {                   \
    *__texel = name<_Texel>(__object, __GPUCC_LIST arguments);                 \
  }                                                                            \
  template <class _Texel, int _Type, cudaTextureReadMode _Mode,                \
            class _Result = __GPUCC_RESULT>                                    \
  __GPUCC_DEVICE_INLINE _Result name(                                          \
      const __gpucc_texture<_Texel, _Type, _Mode> &__texture,                  \
      __GPUCC_LIST parameters) {                                               \
    return name<_Result>(__texture.__object, __GPUCC_LIST arguments);          \
  }

#define __GPUCC_TEXTURE_READS(name, geometry, parameters, arguments, position, \
                              layer, Step, components)                         \
  __GPUCC_TEXTURE_READ(name, parameters, arguments,                            \
                       __texture_sample(__words, __count, __object, geometry,  \
                                        __GPUCC_LIST position, layer))         \
  __GPUCC_TEXTURE_READ(name##Lod, (__GPUCC_LIST parameters, float __level),    \
                       (__GPUCC_LIST arguments, __level),                      \
                       __texture_sample_level(__words, __count, __object,      \
                                              geometry, __GPUCC_LIST position, \
                                              layer, __level))                 \
  __GPUCC_TEXTURE_READ(                                                        \
      name##Grad, (__GPUCC_LIST parameters, Step __dx, Step __dy),             \
      (__GPUCC_LIST arguments, __dx, __dy),                                    \
      __texture_sample_level(                                                  \
          __words, __count, __object, geometry, __GPUCC_LIST position, layer,  \
          __texture_level(__object, geometry, __GPUCC_LIST position,           \
                          components(__dx), components(__dy))))
#define __GPUCC_X(step) step, 0, 0
#define __GPUCC_XY(step) step.x, step.y, 0
#define __GPUCC_XYZ(step) step.x, step.y, step.z

#define __GPUCC_RESULT typename __gpucc::__read<_Texel, _Mode>::__type
__GPUCC_TEXTURE_READ(tex1Dfetch, (int __x), (__x),
                     __texture_fetch(__words, __count, __object, __x))
__GPUCC_TEXTURE_READS(tex1D, 1, (float __x), (__x), (__x, 0, 0), 0, float,
                      __GPUCC_X)
__GPUCC_TEXTURE_READS(tex1DLayered, 1, (float __x, int __layer), (__x, __layer),
                      (__x, 0, 0), __layer, float, __GPUCC_X)
__GPUCC_TEXTURE_READS(tex2D, 2, (float __x, float __y), (__x, __y),
                      (__x, __y, 0), 0, float2, __GPUCC_XY)
__GPUCC_TEXTURE_READS(tex2DLayered, 2, (float __x, float __y, int __layer),
                      (__x, __y, __layer), (__x, __y, 0), __layer, float2,
                      __GPUCC_XY)
__GPUCC_TEXTURE_READS(tex3D, 3, (float __x, float __y, float __z),
                      (__x, __y, __z), (__x, __y, __z), 0, float4, __GPUCC_XYZ)
__GPUCC_TEXTURE_READS(texCubemap, 4, (float __x, float __y, float __z),
                      (__x, __y, __z), (__x, __y, __z), 0, float4, __GPUCC_XYZ)
__GPUCC_TEXTURE_READS(texCubemapLayered, 4,
                      (float __x, float __y, float __z, int __layer),
                      (__x, __y, __z, __layer), (__x, __y, __z), __layer,
                      float4, __GPUCC_XYZ)
#undef __GPUCC_RESULT

#define __GPUCC_RESULT                                                         \
  typename __gpucc::__vector<                                                  \
      typename __gpucc::__channels<                                            \
          typename __gpucc::__read<_Texel, _Mode>::__type>::__type,            \
      4>::__type
__GPUCC_TEXTURE_READ(tex2Dgather, (float __x, float __y, int __channel = 0),
                     (__x, __y, __channel),
                     __texture_gather(__words, __channel, __object, __x, __y))
#undef __GPUCC_RESULT

namespace __gpucc {

/// Lets one function take a surface object or a surface reference.
struct __surface {
  cudaSurfaceObject_t __object;
  __GPUCC_DEVICE_INLINE __surface(cudaSurfaceObject_t __object)
      : __object(__object) {}
  __GPUCC_DEVICE_INLINE __surface(const surfaceReference &__reference)
      : __object(__reference.__object) {}
};

} // namespace __gpucc

#define __GPUCC_SURFACE_ACCESS(name, parameters, ...)                          \
  template <class _Texel>                                                      \
  __GPUCC_DEVICE_INLINE void name##read(                                       \
      _Texel *__texel, __gpucc::__surface __surface, __GPUCC_LIST parameters,  \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    __surface_read(__texel, sizeof(_Texel), __surface.__object, __VA_ARGS__,   \
                   __mode);                                                    \
  }                                                                            \
  template <class _Texel>                                                      \
  __GPUCC_DEVICE_INLINE _Texel name##read(                                     \
      __gpucc::__surface __surface, __GPUCC_LIST parameters,                   \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    _Texel __texel;                                                            \
    __surface_read(&__texel, sizeof(_Texel), __surface.__object, __VA_ARGS__,  \
                   __mode);                                                    \
    return __texel;                                                            \
  }                                                                            \
  template <class _Texel>                                                      \
  __GPUCC_DEVICE_INLINE void name##write(                                      \
      _Texel __texel, __gpucc::__surface __surface, __GPUCC_LIST parameters,   \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    __surface_write(&__texel, sizeof(_Texel), __surface.__object, __VA_ARGS__, \
                    __mode);                                                   \
  }
__GPUCC_SURFACE_ACCESS(surf1D, (int __x), __x, 0, 0)
__GPUCC_SURFACE_ACCESS(surf1DLayered, (int __x, int __layer), __x, 0, __layer)
__GPUCC_SURFACE_ACCESS(surf2D, (int __x, int __y), __x, __y, 0)
__GPUCC_SURFACE_ACCESS(surf2DLayered, (int __x, int __y, int __layer), __x, __y,
                       __layer)
__GPUCC_SURFACE_ACCESS(surf3D, (int __x, int __y, int __z), __x, __y, __z)
__GPUCC_SURFACE_ACCESS(surfCubemap, (int __x, int __y, int __face), __x, __y,
                       __face)
__GPUCC_SURFACE_ACCESS(surfCubemapLayered, (int __x, int __y, int __face), __x,
                       __y, __face)

#undef __GPUCC_SURFACE_ACCESS
#undef __GPUCC_XYZ
#undef __GPUCC_XY
#undef __GPUCC_X
#undef __GPUCC_TEXTURE_READS
#undef __GPUCC_TEXTURE_READ
#undef __GPUCC_LIST

#endif
