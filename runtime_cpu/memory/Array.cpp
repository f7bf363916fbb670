#include "memory/Array.h"

#include "memory/TextureLimits.h"

using namespace gpucc::runtime;

size_t gpucc::runtime::texelBytes(const cudaChannelFormatDesc &Format) {
  int Bits = Format.x;
  int Channels = 1 + (Format.y != 0) + (Format.z != 0) + (Format.w != 0);
  bool IsUniform = Channels != 3 && Format.y == (Channels > 1 ? Bits : 0) &&
                   Format.z == (Channels > 2 ? Bits : 0) &&
                   Format.w == Format.z;
  bool IsInteger = Format.f == cudaChannelFormatKindSigned ||
                   Format.f == cudaChannelFormatKindUnsigned;
  if (Format.f > cudaChannelFormatKindNone)
    refuse("planar, normalised and block-compressed channel formats");
  require(IsUniform && (IsInteger || Format.f == cudaChannelFormatKindFloat) &&
              (Bits == 16 || Bits == 32 || (Bits == 8 && IsInteger)),
          cudaErrorInvalidChannelDescriptor);
  return Channels * Bits / 8;
}

static bool isSupportedExtent(cudaExtent Size, unsigned Flags) {
  constexpr size_t Faces = 6;
  auto [Width, Height, Depth] = Size;
  bool IsLayered = Flags & cudaArrayLayered;
  if (Width == 0 ||
      (Flags & cudaArrayTextureGather && (Height == 0 || Depth != 0)))
    return false;
  if (Flags & cudaArrayCubemap)
    return Width == Height && Width <= MaxLayeredSide &&
           (IsLayered ? Depth > 0 && Depth % Faces == 0 &&
                            Depth <= MaxCubemapLayers * Faces
                      : Depth == Faces);
  if (IsLayered)
    return Width <= MaxLayeredSide && Height <= MaxLayeredSide && Depth > 0 &&
           Depth <= MaxLayers;
  if (Depth > 0)
    return Height > 0 && Width <= MaxVolumeSide && Height <= MaxVolumeSide &&
           Depth <= MaxVolumeSide;
  return Width <= MaxTextureWidth && Height <= MaxTextureHeight;
}

cudaArray::cudaArray(int OnDevice, const cudaChannelFormatDesc &TexelFormat,
                     cudaExtent Size, unsigned CreationFlags)
    : Device(OnDevice), Format(TexelFormat), Extent(Size), Flags(CreationFlags),
      TexelBytes(texelBytes(TexelFormat)) {
  if (Flags & (cudaArraySparse | cudaArrayDeferredMapping))
    refuse("sparse and deferred arrays");
  requireFlags(Flags, cudaArrayLayered | cudaArraySurfaceLoadStore |
                          cudaArrayCubemap | cudaArrayTextureGather |
                          cudaArrayColorAttachment);
  require(isSupportedExtent(Extent, Flags));
  Memory = std::make_shared<Storage>(MemorySpace::Device, Device,
                                     rowBytes() * rows() * slices());
}
