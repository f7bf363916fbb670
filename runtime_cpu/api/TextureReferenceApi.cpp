// The calls for texture and surface references, which CUDA 12 removed.
#include "api/Entry.h"
#include "memory/Array.h"
#include "texture/References.h"

namespace gpucc::runtime {

/// Moves the pointer back to an aligned address and returns by how much. A
/// caller that does not ask for the offset must not need one.
static size_t alignStart(void *&Start, size_t *Reported) {
  size_t Offset = reinterpret_cast<uintptr_t>(Start) % StorageAlignment;
  require(Reported || Offset == 0);
  storeIfWanted(Reported, Offset);
  Start = static_cast<char *>(Start) - Offset;
  return Offset;
}

extern "C" {

cudaError_t cudaBindTexture(size_t *Offset, const textureReference *Reference,
                            const void *Memory,
                            const cudaChannelFormatDesc *Format, size_t Bytes) {
  return apiCall([&] {
    cudaResourceDesc Resource = {};
    Resource.resType = cudaResourceTypeLinear;
    auto &Linear = Resource.res.linear;
    Linear = {const_cast<void *>(Memory), required(Format), Bytes};
    size_t Skipped = alignStart(Linear.devPtr, Offset);
    Linear.sizeInBytes += Skipped;
    bindTexture(Reference, Resource, Skipped);
  });
}

cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference *Reference,
                              const void *Memory,
                              const cudaChannelFormatDesc *Format, size_t Width,
                              size_t Height, size_t Pitch) {
  return apiCall([&] {
    cudaResourceDesc Resource = {};
    Resource.resType = cudaResourceTypePitch2D;
    auto &Pitched = Resource.res.pitch2D;
    Pitched = {const_cast<void *>(Memory), required(Format), Width, Height,
               Pitch};
    size_t Skipped = alignStart(Pitched.devPtr, Offset);
    Pitched.width += Skipped / texelBytes(*Format);
    bindTexture(Reference, Resource, Skipped);
  });
}

cudaError_t cudaBindTextureToArray(const textureReference *Reference,
                                   cudaArray_const_t Array,
                                   const cudaChannelFormatDesc *) {
  return apiCall([&] { bindTexture(Reference, resourceOf(Array)); });
}

cudaError_t cudaBindTextureToMipmappedArray(const textureReference *Reference,
                                            cudaMipmappedArray_const_t Levels,
                                            const cudaChannelFormatDesc *) {
  return apiCall([&] { bindTexture(Reference, resourceOf(Levels)); });
}

cudaError_t cudaUnbindTexture(const textureReference *Reference) {
  return apiCall([&] { unbindTexture(Reference); });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *Offset,
                                          const textureReference *Reference) {
  return apiCall([&] { required(Offset) = boundOffset(Reference); });
}

cudaError_t cudaGetTextureReference(const textureReference **Reference,
                                    const void *Symbol) {
  return apiCall([&] {
    require(Symbol, cudaErrorInvalidTexture);
    required(Reference) = static_cast<const textureReference *>(Symbol);
  });
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *Reference,
                                   cudaArray_const_t Array,
                                   const cudaChannelFormatDesc *) {
  return apiCall([&] { bindSurface(Reference, resourceOf(Array)); });
}

cudaError_t cudaGetSurfaceReference(const surfaceReference **Reference,
                                    const void *Symbol) {
  return apiCall([&] {
    require(Symbol, cudaErrorInvalidSurface);
    required(Reference) = static_cast<const surfaceReference *>(Symbol);
  });
}
}

} // namespace gpucc::runtime
