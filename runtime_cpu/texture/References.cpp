#include "texture/References.h"

#include "api/Entry.h"
#include "gpucc/texture_references.h"
#include "memory/Array.h"
#include "streams/Scheduler.h"
#include "support/Lock.h"
#include "texture/TextureObject.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

namespace gpucc::runtime {
namespace {

struct Binding {
  /// Null for a surface.
  const textureReference *Texture;
  /// How far the program's pointer lies past the aligned start.
  size_t Offset;
};

/// By the member of the reference that holds its object.
auto &bindings() {
  return immortal<std::map<cudaTextureObject_t *, Binding>>();
}

cudaTextureDesc samplerOf(const textureReference &Reference) {
  cudaTextureDesc Sampler = {};
  std::ranges::copy(Reference.addressMode, Sampler.addressMode);
  Sampler.filterMode = Reference.filterMode;
  Sampler.readMode = Reference.__read_mode;
  Sampler.sRGB = Reference.sRGB;
  Sampler.normalizedCoords = Reference.normalized;
  Sampler.mipmapFilterMode = Reference.mipmapFilterMode;
  Sampler.mipmapLevelBias = Reference.mipmapLevelBias;
  Sampler.minMipmapLevelClamp = Reference.minMipmapLevelClamp;
  Sampler.maxMipmapLevelClamp = Reference.maxMipmapLevelClamp;
  return Sampler;
}

/// Queued kernels must still see the old object, so this waits for them.
void replaceObject(cudaTextureObject_t &Held, cudaTextureObject_t New,
                   Binding How = {}) {
  if (Held)
    waitForAllDevices();
  destroyTexture(std::exchange(Held, New));
  if (New)
    bindings()[&Held] = How;
  else
    bindings().erase(&Held);
}

void bindTexture(const textureReference *Reference,
                 const cudaResourceDesc &Resource, size_t Offset = 0) {
  require(Reference, cudaErrorInvalidTexture);
  replaceObject(Reference->__object,
                createTexture(Resource, samplerOf(*Reference)),
                {Reference, Offset});
}

/// Moves the pointer back to an aligned address and returns by how much. A
/// caller that does not ask for the offset must not need one.
size_t alignStart(void *&Start, size_t *Reported) {
  size_t Offset = reinterpret_cast<uintptr_t>(Start) % StorageAlignment;
  require(Reported || Offset == 0);
  storeIfWanted(Reported, Offset);
  Start = static_cast<char *>(Start) - Offset;
  return Offset;
}

cudaResourceDesc resourceOf(cudaArray_const_t Array) {
  cudaResourceDesc Resource = {};
  Resource.resType = cudaResourceTypeArray;
  Resource.res.array.array = const_cast<cudaArray_t>(Array);
  return Resource;
}

} // namespace

void refreshTextureReferences() {
  auto IsStale = [](const auto &Entry) {
    const textureReference *Reference = Entry.second.Texture;
    if (!Reference)
      return false;
    cudaTextureDesc Wanted = samplerOf(*Reference);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
    return std::memcmp(&Wanted, &findTexture(*Entry.first).Sampler,
                       sizeof Wanted) != 0;
  };
  // Rebinding may wait, during which other threads may change the map.
  for (auto Stale = std::ranges::find_if(bindings(), IsStale);
       Stale != bindings().end();
       Stale = std::ranges::find_if(bindings(), IsStale))
    bindTexture(Stale->second.Texture, findTexture(*Stale->first).Resource,
                Stale->second.Offset);
}

void unbindReferencesOf(int Device) {
  std::erase_if(bindings(), [&](const auto &Entry) {
    if (findTexture(*Entry.first).Device != Device)
      return false;
    *Entry.first = 0;
    return true;
  });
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
  return apiCall([&] {
    cudaResourceDesc Resource = {};
    Resource.resType = cudaResourceTypeMipmappedArray;
    Resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(Levels);
    bindTexture(Reference, Resource);
  });
}

cudaError_t cudaUnbindTexture(const textureReference *Reference) {
  return apiCall([&] {
    require(Reference, cudaErrorInvalidTexture);
    replaceObject(Reference->__object, 0);
  });
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *Offset,
                                          const textureReference *Reference) {
  return apiCall([&] {
    require(Reference, cudaErrorInvalidTexture);
    auto Found = bindings().find(&Reference->__object);
    require(Found != bindings().end(), cudaErrorInvalidTextureBinding);
    required(Offset) = Found->second.Offset;
  });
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
  return apiCall([&] {
    require(Reference, cudaErrorInvalidSurface);
    replaceObject(Reference->__object, createTexture(resourceOf(Array)));
  });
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
