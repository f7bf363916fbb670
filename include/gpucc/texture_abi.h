// A texture or surface object is the address of a Texture. The runtime fills it
// in, and code from the device library reads it.
//
// Users keep programs that hold these layouts: only ever append to Texture.
#ifndef GPUCC_TEXTURE_ABI_H
#define GPUCC_TEXTURE_ABI_H

#include <stdint.h>

namespace gpucc::abi {

/// A geometry is a number of dimensions, or this.
inline constexpr uint32_t CubeGeometry = 4;
inline constexpr uint32_t MaxMipmapLevels = 18;

struct Image {
  char *Data;
  /// Width, height, and the number of slices, layers or faces; at least 1.
  int32_t Size[3];
  uint32_t RowBytes;
};

/// What the bits of a channel turn into.
enum class TexelDecoding : uint32_t {
  /// Unsigned integers and floats.
  Unchanged,
  SignExtended,
  Half,
  UnsignedNormalized,
  SignedNormalized,
  /// As UnsignedNormalized, but with Texture::LinearColors for the colours.
  Srgb
};

/// The values are those of cudaTextureAddressMode.
enum class Addressing : uint32_t { Wrap, Clamp, Mirror, Border };

struct Texture {
  uint32_t Channels, ChannelBytes;
  TexelDecoding Decoding;
  Addressing Address[3];
  bool NormalizedCoordinates, FiltersTexels, FiltersLevels, SeamlessCube;
  /// For each byte, the float that it stands for.
  const uint32_t *LinearColors;
  /// As the bits of channels.
  uint32_t BorderColor[4];
  float LevelBias, LeastLevel, GreatestLevel;
  uint32_t LevelCount;
  Image Levels[MaxMipmapLevels];
  /// The level for reads that name none.
  Image Base;
};

} // namespace gpucc::abi

#endif
