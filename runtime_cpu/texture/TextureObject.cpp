#include "texture/TextureObject.h"

#include "memory/Allocations.h"
#include "memory/Array.h"
#include "memory/TextureLimits.h"
#include "state/Device.h"
#include "streams/Scheduler.h"
#include "support/Immortal.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace gpucc::runtime {
namespace {

using Textures = HandleTable<TextureObject, cudaErrorInvalidValue>;
using enum abi::TexelDecoding;

/// A destroyed object, and the work that may still read it.
struct RetiredTexture {
  std::shared_ptr<TextureObject> Object;
  std::vector<Marker> Readers;
};

struct SrgbTable {
  uint32_t Linear[256];

  /// A GPU keeps eight significant bits.
  SrgbTable() {
    for (unsigned Byte = 0; Byte < 256; ++Byte) {
      float Coded = Byte / 255.0F;
      float Exact = Coded <= 0.04045F
                        ? Coded / 12.92F
                        : std::pow((Coded + 0.055F) / 1.055F, 2.4F);
      Linear[Byte] = (std::bit_cast<uint32_t>(Exact) + 0x8000) & 0xffff0000;
    }
  }
};

void addLevel(TextureObject &Object, const cudaArray &Array) {
  Object.Levels[Object.LevelCount++] = {
      Array.data(),
      {int(Array.Extent.width), int(Array.rows()), int(Array.slices())},
      uint32_t(Array.rowBytes())};
}

/// How many of the bytes from Start on belong to its allocation.
size_t usableBytes(void *Start, size_t Bytes) {
  const Allocation &Owner = required(findAllocation(Start));
  require(reinterpret_cast<uintptr_t>(Start) % StorageAlignment == 0);
  return std::min<size_t>(Bytes, Owner.Start + Owner.Size -
                                     static_cast<char *>(Start));
}

cudaChannelFormatDesc formatOfView(cudaResourceViewFormat View) {
  // The formats come in threes: with one, two and four channels.
  static constexpr std::pair<int, cudaChannelFormatKind> Channels[] = {
      {8, cudaChannelFormatKindUnsigned},  {8, cudaChannelFormatKindSigned},
      {16, cudaChannelFormatKindUnsigned}, {16, cudaChannelFormatKindSigned},
      {32, cudaChannelFormatKindUnsigned}, {32, cudaChannelFormatKindSigned},
      {16, cudaChannelFormatKindFloat},    {32, cudaChannelFormatKindFloat}};
  unsigned Index = View - cudaResViewFormatUnsignedChar1;
  if (Index / 3 >= std::size(Channels))
    refuse("block-compressed views");
  auto [Bits, Kind] = Channels[Index / 3];
  int Second = Index % 3 > 0 ? Bits : 0, Others = Index % 3 > 1 ? Bits : 0;
  return {Bits, Second, Others, Others, Kind};
}

/// Narrows the levels and layers, and may give the texels another format.
void applyView(TextureObject &Object, const cudaArray &First,
               cudaChannelFormatDesc &Format) {
  const cudaResourceViewDesc &View = *Object.View;
  if (View.format != cudaResViewFormatNone) {
    Format = formatOfView(View.format);
    require(View.width == First.Extent.width);
  }
  // CUDA heeds cudaReadModeElementType only where the array's own channels are
  // narrow.
  if (First.Format.x == 32 && Format.x < 32)
    Object.ReadMode = cudaReadModeNormalizedFloat;
  require(texelBytes(Format) == First.TexelBytes &&
          View.firstMipmapLevel <= View.lastMipmapLevel &&
          View.lastMipmapLevel < Object.LevelCount);
  Object.LevelCount = View.lastMipmapLevel - View.firstMipmapLevel + 1;
  std::shift_left(Object.Levels, std::end(Object.Levels),
                  View.firstMipmapLevel);
  if (!(First.Flags & cudaArrayLayered))
    return;
  require(View.firstLayer <= View.lastLayer && View.lastLayer < First.slices());
  for (abi::Image &Level : std::span(Object.Levels, Object.LevelCount)) {
    Level.Data += size_t(View.firstLayer) * Level.Size[1] * Level.RowBytes;
    Level.Size[2] = View.lastLayer - View.firstLayer + 1;
  }
}

cudaChannelFormatDesc useArrays(TextureObject &Object,
                                std::span<cudaArray *const> Levels) {
  for (const cudaArray *Level : Levels)
    addLevel(Object, Arrays::get(Level));
  cudaChannelFormatDesc Format = Levels[0]->Format;
  if (Object.View)
    applyView(Object, *Levels[0], Format);
  Object.NormalizedCoordinates |= (Levels[0]->Flags & cudaArrayCubemap) != 0;
  return Format;
}

cudaChannelFormatDesc useLinearMemory(TextureObject &Object) {
  const auto &[Start, Format, Bytes] = Object.Resource.res.linear;
  size_t Width = usableBytes(Start, Bytes) / texelBytes(Format);
  require(Width <= MaxLinearTextureWidth);
  Object.Levels[Object.LevelCount++] = {
      static_cast<char *>(Start), {int(Width), 1, 1}, 0};
  return Format;
}

cudaChannelFormatDesc usePitchedMemory(TextureObject &Object) {
  const auto &[Start, Format, Width, Height, Pitch] =
      Object.Resource.res.pitch2D;
  require(Width > 0 && Width <= MaxTextureWidth && Height > 0 &&
          Height <= MaxTextureHeight && Pitch % TexturePitchAlignment == 0 &&
          Pitch >= Width * texelBytes(Format) && Pitch <= UINT32_MAX &&
          usableBytes(Start, Pitch) > 0);
  Object.Levels[Object.LevelCount++] = {static_cast<char *>(Start),
                                        {int(Width), int(Height), 1},
                                        uint32_t(Pitch)};
  return Format;
}

/// Fills in the levels, and returns their format.
cudaChannelFormatDesc useResource(TextureObject &Object) {
  const auto &Choice = Object.Resource.res;
  switch (Object.Resource.resType) {
  case cudaResourceTypeArray:
    return useArrays(Object, {&Choice.array.array, 1});
  case cudaResourceTypeMipmappedArray:
    // Like cubes, mipmaps have no other kind of coordinates.
    Object.NormalizedCoordinates = true;
    return useArrays(Object, MipmappedArrays::get(Choice.mipmap.mipmap).Levels);
  case cudaResourceTypeLinear:
    return useLinearMemory(Object);
  case cudaResourceTypePitch2D:
    return usePitchedMemory(Object);
  }
  fail(cudaErrorInvalidValue);
}

abi::TexelDecoding decodingOf(const TextureObject &Object,
                              const cudaChannelFormatDesc &Format) {
  const cudaTextureDesc &Sampler = Object.Sampler;
  bool IsFloat = Format.f == cudaChannelFormatKindFloat;
  bool IsSigned = Format.f == cudaChannelFormatKindSigned;
  if (Object.ReadMode == cudaReadModeNormalizedFloat) {
    require(Format.x < 32, cudaErrorInvalidNormSetting);
    if (!IsFloat)
      return IsSigned                        ? SignedNormalized
             : Sampler.sRGB && Format.x == 8 ? Srgb
                                             : UnsignedNormalized;
  }
  if (IsFloat)
    return Format.x == 16 ? Half : Unchanged;
  require(Sampler.filterMode == cudaFilterModePoint,
          cudaErrorInvalidFilterSetting);
  return IsSigned ? SignExtended : Unchanged;
}

/// The border colour is kept in the format of the texels.
uint32_t encodeBorder(const abi::Texture &Texture, float Color) {
  if (Texture.Decoding == Half)
    return std::bit_cast<uint16_t>(_Float16(Color));
  if (Texture.Decoding < UnsignedNormalized)
    return std::bit_cast<uint32_t>(Color);
  bool IsSigned = Texture.Decoding == SignedNormalized;
  int Largest = (1 << (8 * Texture.ChannelBytes - IsSigned)) - 1;
  float Scaled = std::fmin(std::fmax(Color, -IsSigned), 1) * Largest;
  return int(std::ceil(Scaled - 0.5F));
}

void useSampler(TextureObject &Object, const cudaChannelFormatDesc &Format) {
  const cudaTextureDesc &Sampler = Object.Sampler;
  require(unsigned(Sampler.filterMode) <= cudaFilterModeLinear);
  Object.ChannelBytes = Format.x / 8;
  Object.Channels = texelBytes(Format) / Object.ChannelBytes;
  Object.Decoding = decodingOf(Object, Format);
  if (Object.Decoding == Srgb)
    Object.LinearColors = immortal<SrgbTable>().Linear;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    cudaTextureAddressMode Mode = Sampler.addressMode[Axis];
    require(Mode <= cudaAddressModeBorder);
    Object.Address[Axis] =
        Object.NormalizedCoordinates || Mode == cudaAddressModeBorder
            ? abi::Addressing(Mode)
            : abi::Addressing::Clamp;
  }
  // A fetch past the end of linear memory gives zero, whatever the border.
  if (Object.Resource.resType != cudaResourceTypeLinear)
    for (unsigned Channel = 0; Channel < 4; ++Channel)
      Object.BorderColor[Channel] =
          encodeBorder(Object, Sampler.borderColor[Channel]);
  Object.FiltersTexels = Sampler.filterMode == cudaFilterModeLinear;
  Object.FiltersLevels =
      Object.LevelCount > 1 && Sampler.mipmapFilterMode == cudaFilterModeLinear;
  Object.SeamlessCube = Sampler.seamlessCubemap && Object.FiltersTexels;
  if (Object.SeamlessCube)
    Object.Address[0] = Object.Address[1] = abi::Addressing::Border;
  auto ToLevel = [&](float Level) {
    return std::fmin(std::fmax(Level, 0), Object.LevelCount - 1);
  };
  Object.LevelBias = Sampler.mipmapLevelBias;
  Object.LeastLevel = ToLevel(Sampler.minMipmapLevelClamp);
  Object.GreatestLevel = ToLevel(Sampler.maxMipmapLevelClamp);
  Object.Base = Object.Levels[std::lround(Object.LeastLevel)];
}

const TextureObject *objectOf(cudaTextureObject_t Handle) {
  return reinterpret_cast<const TextureObject *>(Handle);
}

} // namespace

cudaTextureObject_t createTexture(const cudaResourceDesc &Resource,
                                  const cudaTextureDesc &Sampler,
                                  const cudaResourceViewDesc *View) {
  auto Object = std::make_shared<TextureObject>();
  Object->Device = currentDevice();
  Object->Resource = Resource;
  Object->Sampler = Sampler;
  Object->ReadMode = Sampler.readMode;
  if (View)
    Object->View = *View;
  Object->NormalizedCoordinates = Sampler.normalizedCoords;
  useSampler(*Object, useResource(*Object));
  return reinterpret_cast<cudaTextureObject_t>(Textures::add(Object));
}

const TextureObject &findTexture(cudaTextureObject_t Handle) {
  return Textures::get(objectOf(Handle));
}

void destroyTexture(cudaTextureObject_t Handle) {
  if (!Handle)
    return;
  auto &Retired = immortal<std::vector<RetiredTexture>>();
  const auto &Object = Textures::share(objectOf(Handle));
  Retired.push_back({Object, pendingWork(Object->Device)});
  Textures::remove(objectOf(Handle));
  std::erase_if(Retired, [](const RetiredTexture &Each) {
    return std::ranges::all_of(Each.Readers, &Marker::isReached);
  });
}

void destroyTexturesOf(int Device) { Textures::removeOfDevice(Device); }

} // namespace gpucc::runtime
