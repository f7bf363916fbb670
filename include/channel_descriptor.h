/* The channel format that goes with a C++ type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#pragma GCC system_header

#include "cuda_runtime_api.h"

#ifdef __cplusplus

template <class __Texel> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
}

#define GPUCC_CHANNELS(type, count, kind)                                      \
  template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<type>() {     \
    const int __bits = 8 * sizeof(type) / count;                               \
    return cudaCreateChannelDesc(__bits, count > 1 ? __bits : 0,               \
                                 count > 2 ? __bits : 0,                       \
                                 count > 2 ? __bits : 0, kind);                \
  }
#define GPUCC_CHANNEL_FAMILY(name, element, kind)                              \
  GPUCC_CHANNELS(element, 1, kind)                                             \
  GPUCC_CHANNELS(name##1, 1, kind)                                             \
  GPUCC_CHANNELS(name##2, 2, kind) GPUCC_CHANNELS(name##4, 4, kind)

GPUCC_CHANNELS(char, 1,
               (char)-1 < 0 ? cudaChannelFormatKindSigned
                            : cudaChannelFormatKindUnsigned)
GPUCC_CHANNEL_FAMILY(char, signed char, cudaChannelFormatKindSigned)
GPUCC_CHANNEL_FAMILY(uchar, unsigned char, cudaChannelFormatKindUnsigned)
GPUCC_CHANNEL_FAMILY(short, short, cudaChannelFormatKindSigned)
GPUCC_CHANNEL_FAMILY(ushort, unsigned short, cudaChannelFormatKindUnsigned)
GPUCC_CHANNEL_FAMILY(int, int, cudaChannelFormatKindSigned)
GPUCC_CHANNEL_FAMILY(uint, unsigned int, cudaChannelFormatKindUnsigned)
GPUCC_CHANNEL_FAMILY(float, float, cudaChannelFormatKindFloat)

#undef GPUCC_CHANNEL_FAMILY
#undef GPUCC_CHANNELS

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() {
  return cudaCreateChannelDescHalf();
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat);
}

#endif

#endif
