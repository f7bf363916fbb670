// The largest arrays and textures, in texels.
#ifndef GPUCC_RUNTIME_MEMORY_TEXTURE_LIMITS_H
#define GPUCC_RUNTIME_MEMORY_TEXTURE_LIMITS_H

namespace gpucc::runtime {

inline constexpr unsigned MaxTextureWidth = 131072, MaxTextureHeight = 65536;
inline constexpr unsigned MaxVolumeSide = 16384;
/// Also of cubemaps, mipmapped arrays and gathers.
inline constexpr unsigned MaxLayeredSide = 32768;
inline constexpr unsigned MaxLayers = 2048, MaxCubemapLayers = 2046;
inline constexpr unsigned MaxLinearTextureWidth = 1 << 28;
/// In bytes.
inline constexpr unsigned TexturePitchAlignment = 32;

} // namespace gpucc::runtime

#endif
