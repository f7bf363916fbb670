// Texture and surface references, which CUDA 12 removed. The translator makes
// such variables managed, so kernels find the object that binding put there.
//
// The templates answer to `texture` and `surface` only in sources that use them
// so, because newer programs have those names for things of their own.
#ifndef GPUCC_TEXTURE_REFERENCES_H
#define GPUCC_TEXTURE_REFERENCES_H

#pragma GCC system_header

#include "../cuda_runtime_api.h"

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  cudaTextureReadMode __read_mode;
  mutable cudaTextureObject_t __object;
};

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
  mutable cudaSurfaceObject_t __object;
};

extern "C" {
cudaError_t cudaBindTexture(size_t *offset, const textureReference *texref,
                            const void *devPtr,
                            const cudaChannelFormatDesc *desc,
                            size_t size = ~0u);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *texref,
                              const void *devPtr,
                              const cudaChannelFormatDesc *desc, size_t width,
                              size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference *texref,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc *desc);
cudaError_t cudaBindTextureToMipmappedArray(const textureReference *texref,
                                            cudaMipmappedArray_const_t mipmap,
                                            const cudaChannelFormatDesc *desc);
cudaError_t cudaUnbindTexture(const textureReference *texref);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const textureReference *texref);
cudaError_t cudaGetTextureReference(const textureReference **texref,
                                    const void *symbol);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *surfref,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc *desc);
cudaError_t cudaGetSurfaceReference(const surfaceReference **surfref,
                                    const void *symbol);
}

namespace __gpucc {

/// The type and number of the channels of a scalar or a vector.
template <class _Texel, bool = __is_class(_Texel)> struct __channels {
  typedef _Texel __type;
  enum { __count = 1 };
};
template <class _Texel> struct __channels<_Texel, true> {
  typedef decltype(_Texel::x) __type;
  enum { __count = sizeof(_Texel) / sizeof(__type) };
};

template <class _Channel>
constexpr cudaChannelFormatDesc __format_of(int __count,
                                            int __bits = 8 * sizeof(_Channel)) {
  return {__bits, __count > 1 ? __bits : 0, __count > 2 ? __bits : 0,
          __count > 2 ? __bits : 0,
          _Channel(0.5) != 0 ? cudaChannelFormatKindFloat
          : _Channel(-1) < 0 ? cudaChannelFormatKindSigned
                             : cudaChannelFormatKindUnsigned};
}

} // namespace __gpucc

template <class _Texel, int _Type = cudaTextureType1D,
          cudaTextureReadMode _Mode = cudaReadModeElementType>
struct [[clang::annotate("gpucc-managed-type")]] __gpucc_texture
    : textureReference {
  constexpr __gpucc_texture(
      int __normalized = 0,
      cudaTextureFilterMode __filter = cudaFilterModePoint,
      cudaTextureAddressMode __address = cudaAddressModeClamp,
      cudaChannelFormatDesc __format =
          __gpucc::__format_of<typename __gpucc::__channels<_Texel>::__type>(
              __gpucc::__channels<_Texel>::__count))
      : textureReference{__normalized,
                         __filter,
                         {__address, __address, __address},
                         __format,
                         0,
                         0,
                         cudaFilterModePoint,
                         0,
                         0,
                         0,
                         0,
                         _Mode,
                         0} {}
};

template <class _Texel, int _Type = cudaSurfaceType1D>
struct [[clang::annotate("gpucc-managed-type")]] __gpucc_surface
    : surfaceReference {
  constexpr __gpucc_surface(cudaChannelFormatDesc __format = {})
      : surfaceReference{__format, 0} {}
};

inline cudaError_t cudaBindTexture(size_t *__offset,
                                   const textureReference &__texture,
                                   const void *__memory,
                                   const cudaChannelFormatDesc &__format,
                                   size_t __bytes = ~0u) {
  return cudaBindTexture(__offset, &__texture, __memory, &__format, __bytes);
}
inline cudaError_t cudaBindTexture(size_t *__offset,
                                   const textureReference &__texture,
                                   const void *__memory, size_t __bytes = ~0u) {
  return cudaBindTexture(__offset, __texture, __memory, __texture.channelDesc,
                         __bytes);
}
inline cudaError_t
cudaBindTexture2D(size_t *__offset, const textureReference &__texture,
                  const void *__memory, const cudaChannelFormatDesc &__format,
                  size_t __width, size_t __height, size_t __pitch) {
  return cudaBindTexture2D(__offset, &__texture, __memory, &__format, __width,
                           __height, __pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *__offset,
                                     const textureReference &__texture,
                                     const void *__memory, size_t __width,
                                     size_t __height, size_t __pitch) {
  return cudaBindTexture2D(__offset, __texture, __memory, __texture.channelDesc,
                           __width, __height, __pitch);
}
inline cudaError_t cudaUnbindTexture(const textureReference &__texture) {
  return cudaUnbindTexture(&__texture);
}
inline cudaError_t
cudaGetTextureAlignmentOffset(size_t *__offset,
                              const textureReference &__texture) {
  return cudaGetTextureAlignmentOffset(__offset, &__texture);
}

// An array brings its own format.
#define __GPUCC_BIND_ARRAY(name, Reference, Array)                             \
  inline cudaError_t name(const Reference &__reference, Array __array,         \
                          const cudaChannelFormatDesc &__format = {}) {        \
    return name(&__reference, __array, &__format);                             \
  }
__GPUCC_BIND_ARRAY(cudaBindTextureToArray, textureReference, cudaArray_const_t)
__GPUCC_BIND_ARRAY(cudaBindTextureToMipmappedArray, textureReference,
                   cudaMipmappedArray_const_t)
__GPUCC_BIND_ARRAY(cudaBindSurfaceToArray, surfaceReference, cudaArray_const_t)
#undef __GPUCC_BIND_ARRAY

#endif
