// The driver API: arrays, and texture and surface objects.
#include "api/Driver.h"
#include "memory/Array.h"
#include "texture/TextureObject.h"

#include <algorithm>

namespace gpucc::runtime {
namespace {

struct FormatRow {
  CUarray_format Format;
  int Bits;
  cudaChannelFormatKind Kind;
};

constexpr FormatRow Formats[] = {
    {CU_AD_FORMAT_UNSIGNED_INT8, 8, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT16, 16, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_UNSIGNED_INT32, 32, cudaChannelFormatKindUnsigned},
    {CU_AD_FORMAT_SIGNED_INT8, 8, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT16, 16, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_SIGNED_INT32, 32, cudaChannelFormatKindSigned},
    {CU_AD_FORMAT_HALF, 16, cudaChannelFormatKindFloat},
    {CU_AD_FORMAT_FLOAT, 32, cudaChannelFormatKindFloat}};

constexpr std::pair<unsigned, int cudaTextureDesc::*> SamplerFlags[] = {
    {CU_TRSF_NORMALIZED_COORDINATES, &cudaTextureDesc::normalizedCoords},
    {CU_TRSF_SRGB, &cudaTextureDesc::sRGB},
    {CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION,
     &cudaTextureDesc::disableTrilinearOptimization},
    {CU_TRSF_SEAMLESS_CUBEMAP, &cudaTextureDesc::seamlessCubemap}};

} // namespace

cudaChannelFormatDesc channelFormatOf(CUarray_format Format,
                                      unsigned Channels) {
  const auto *Row = std::ranges::find(Formats, Format, &FormatRow::Format);
  if (Format >= CU_AD_FORMAT_UNORM_INT_101010_2 &&
      Format <= CU_AD_FORMAT_SNORM_INT16X4)
    refuse("planar, normalised and block-compressed channel formats");
  require(Row != std::end(Formats) &&
          (Channels == 1 || Channels == 2 || Channels == 4));
  return {Row->Bits, Channels > 1 ? Row->Bits : 0, Channels > 2 ? Row->Bits : 0,
          Channels > 2 ? Row->Bits : 0, Row->Kind};
}

std::pair<CUarray_format, unsigned>
arrayFormatOf(const cudaChannelFormatDesc &Format) {
  const auto *Row = std::ranges::find_if(Formats, [&](const FormatRow &Each) {
    return Each.Bits == Format.x && Each.Kind == Format.f;
  });
  require(Row != std::end(Formats));
  return {Row->Format, texelBytes(Format) * 8 / Format.x};
}

static cudaResourceDesc runtimeResourceOf(const CUDA_RESOURCE_DESC &Given) {
  require(Given.flags == 0);
  auto Result = twinOf<cudaResourceDesc>(Given);
  if (const auto &Linear = Given.res.linear;
      Given.resType == CU_RESOURCE_TYPE_LINEAR)
    Result.res.linear = {toPointer(Linear.devPtr),
                         channelFormatOf(Linear.format, Linear.numChannels),
                         Linear.sizeInBytes};
  if (const auto &Pitched = Given.res.pitch2D;
      Given.resType == CU_RESOURCE_TYPE_PITCH2D)
    Result.res.pitch2D = {toPointer(Pitched.devPtr),
                          channelFormatOf(Pitched.format, Pitched.numChannels),
                          Pitched.width, Pitched.height, Pitched.pitchInBytes};
  return Result;
}

static cudaChannelFormatDesc formatOf(const cudaResourceDesc &Resource) {
  switch (Resource.resType) {
  case cudaResourceTypeArray:
    return Arrays::get(Resource.res.array.array).Format;
  case cudaResourceTypeMipmappedArray:
    return MipmappedArrays::get(Resource.res.mipmap.mipmap).Levels[0]->Format;
  default:
    return Resource.res.linear.desc;
  }
}

static CUDA_RESOURCE_DESC driverResourceOf(const cudaResourceDesc &Given) {
  auto Result = twinOf<CUDA_RESOURCE_DESC>(Given);
  if (Given.resType < cudaResourceTypeLinear)
    return Result;
  const auto [Format, Channels] = arrayFormatOf(formatOf(Given));
  const CUdeviceptr Start = toAddress(Given.res.linear.devPtr);
  const auto &Pitched = Given.res.pitch2D;
  Result.res.reserved = {};
  if (Given.resType == cudaResourceTypeLinear)
    Result.res.linear = {Start, Format, Channels, Given.res.linear.sizeInBytes};
  else
    Result.res.pitch2D = {Start,         Format,         Channels,
                          Pitched.width, Pitched.height, Pitched.pitchInBytes};
  return Result;
}

static bool canBeNormalized(const cudaChannelFormatDesc &Format) {
  return Format.f != cudaChannelFormatKindFloat && Format.x < 32;
}

/// The members that both APIs' samplers have under one name.
template <class To, class From> static To withCommonMembers(const From &Given) {
  To Result = {};
  for (int Axis = 0; Axis < 3; ++Axis)
    Result.addressMode[Axis] =
        twinOf<std::decay_t<decltype(*Result.addressMode)>>(
            Given.addressMode[Axis]);
  using Filter = decltype(Result.filterMode);
  Result.filterMode = Filter(Given.filterMode);
  Result.mipmapFilterMode = Filter(Given.mipmapFilterMode);
  Result.maxAnisotropy = Given.maxAnisotropy;
  Result.mipmapLevelBias = Given.mipmapLevelBias;
  Result.minMipmapLevelClamp = Given.minMipmapLevelClamp;
  Result.maxMipmapLevelClamp = Given.maxMipmapLevelClamp;
  std::ranges::copy(Given.borderColor, Result.borderColor);
  return Result;
}

static CUresult createArray(
    const CUDA_ARRAY3D_DESCRIPTOR *Wanted,
    FunctionRef<cudaError_t(cudaChannelFormatDesc *, cudaExtent)> Create) {
  cudaChannelFormatDesc Format;
  if (CUresult Failed = lockedContextCall([&] {
        const CUDA_ARRAY3D_DESCRIPTOR &Shape = required(Wanted);
        Format = channelFormatOf(Shape.Format, Shape.NumChannels);
      }))
    return Failed;
  return contextCall([&] {
    return Create(&Format, {Wanted->Width, Wanted->Height, Wanted->Depth});
  });
}

static CUDA_ARRAY3D_DESCRIPTOR describe(CUarray Handle) {
  const cudaArray &Array = Arrays::get(twinOf<cudaArray_t>(Handle));
  const auto [Format, Channels] = arrayFormatOf(Array.Format);
  const auto [Width, Height, Depth] = Array.Extent;
  return {Width, Height, Depth, Format, Channels, Array.Flags};
}

extern "C" {

CUresult cuArray3DCreate(CUarray *Result,
                         const CUDA_ARRAY3D_DESCRIPTOR *Wanted) {
  return createArray(Wanted,
                     [&](cudaChannelFormatDesc *Format, cudaExtent Box) {
                       return cudaMalloc3DArray(twinOf<cudaArray_t *>(Result),
                                                Format, Box, Wanted->Flags);
                     });
}

CUresult cuArrayCreate(CUarray *Result, const CUDA_ARRAY_DESCRIPTOR *Wanted) {
  const CUDA_ARRAY_DESCRIPTOR Flat = Wanted ? *Wanted : CUDA_ARRAY_DESCRIPTOR();
  const CUDA_ARRAY3D_DESCRIPTOR Shape = {Flat.Width,  Flat.Height,      0,
                                         Flat.Format, Flat.NumChannels, 0};
  return cuArray3DCreate(Result, &Shape);
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray *Result,
                                const CUDA_ARRAY3D_DESCRIPTOR *Wanted,
                                unsigned Levels) {
  return createArray(
      Wanted, [&](cudaChannelFormatDesc *Format, cudaExtent Box) {
        return cudaMallocMipmappedArray(twinOf<cudaMipmappedArray_t *>(Result),
                                        Format, Box, Levels, Wanted->Flags);
      });
}

CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *Result,
                                CUarray Handle) {
  return lockedContextCall([&] { required(Result) = describe(Handle); });
}

CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *Result, CUarray Handle) {
  return lockedContextCall([&] {
    const CUDA_ARRAY3D_DESCRIPTOR Shape = describe(Handle);
    require(Shape.Depth == 0);
    required(Result) = {Shape.Width, Shape.Height, Shape.Format,
                        Shape.NumChannels};
  });
}

GPUCC_FORWARD(cuArrayDestroy(CUarray Handle),
              Handle ? cudaFreeArray(twinOf<cudaArray_t>(Handle))
                     : cudaErrorInvalidResourceHandle)

CUresult cuTexObjectCreate(CUtexObject *Result, const CUDA_RESOURCE_DESC *Given,
                           const CUDA_TEXTURE_DESC *Wanted,
                           const CUDA_RESOURCE_VIEW_DESC *View) {
  return lockedContextCall([&] {
    require(Result != nullptr);
    const cudaResourceDesc Resource = runtimeResourceOf(required(Given));
    auto Sampler = withCommonMembers<cudaTextureDesc>(required(Wanted));
    for (auto [Flag, Member] : SamplerFlags)
      Sampler.*Member = (Wanted->flags & Flag) != 0;
    if (!(Wanted->flags & CU_TRSF_READ_AS_INTEGER) &&
        canBeNormalized(formatOf(Resource)))
      Sampler.readMode = cudaReadModeNormalizedFloat;
    *Result = createTexture(Resource, Sampler,
                            twinOf<const cudaResourceViewDesc *>(View));
  });
}

CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *Result,
                                   CUtexObject Handle) {
  return lockedContextCall([&] {
    const TextureObject &Object = findTexture(Handle);
    required(Result) = withCommonMembers<CUDA_TEXTURE_DESC>(Object.Sampler);
    for (auto [Flag, Member] : SamplerFlags)
      Result->flags |= Object.Sampler.*Member ? Flag : 0;
    if (Object.Sampler.readMode == cudaReadModeElementType &&
        formatOf(Object.Resource).f != cudaChannelFormatKindFloat)
      Result->flags |= CU_TRSF_READ_AS_INTEGER;
  });
}

CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *Result,
                                    CUtexObject Handle) {
  return lockedContextCall([&] {
    required(Result) = driverResourceOf(findTexture(Handle).Resource);
  });
}

CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *Result,
                                     CUsurfObject Handle) {
  return cuTexObjectGetResourceDesc(Result, Handle);
}
}

} // namespace gpucc::runtime
