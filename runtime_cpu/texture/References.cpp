#include "texture/References.h"

#include "memory/Allocations.h"
#include "streams/Scheduler.h"
#include "support/Error.h"
#include "support/Immortal.h"
#include "texture/TextureObject.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <span>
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

} // namespace

cudaResourceDesc resourceOf(cudaArray_const_t Array) {
  return {
      cudaResourceTypeArray, {.array = {const_cast<cudaArray_t>(Array)}}, 0};
}

cudaResourceDesc resourceOf(cudaMipmappedArray_const_t Levels) {
  return {cudaResourceTypeMipmappedArray,
          {.mipmap = {const_cast<cudaMipmappedArray_t>(Levels)}},
          0};
}

void bindTexture(const textureReference *Reference,
                 const cudaResourceDesc &Resource, size_t Offset) {
  require(Reference, cudaErrorInvalidTexture);
  replaceObject(Reference->__object,
                createTexture(Resource, samplerOf(*Reference)),
                {Reference, Offset});
}

void unbindTexture(const textureReference *Reference) {
  require(Reference, cudaErrorInvalidTexture);
  replaceObject(Reference->__object, 0);
}

size_t boundOffset(const textureReference *Reference) {
  require(Reference, cudaErrorInvalidTexture);
  auto Found = bindings().find(&Reference->__object);
  require(Found != bindings().end(), cudaErrorInvalidTextureBinding);
  return Found->second.Offset;
}

void bindSurface(const surfaceReference *Reference,
                 const cudaResourceDesc &Resource) {
  require(Reference, cudaErrorInvalidSurface);
  replaceObject(Reference->__object, createTexture(Resource));
}

void unbindSurface(const surfaceReference *Reference) {
  replaceObject(Reference->__object, 0);
}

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

void unbindReferencesIn(const abi::Module &Module) {
  for (const abi::Variable &Variable :
       std::span(Module.Variables, Module.VariableCount)) {
    // Another module may share it.
    if (findAllocation(Variable.Storage))
      continue;
    std::erase_if(bindings(), [&](const auto &Entry) {
      if (uintptr_t(Entry.first) - uintptr_t(Variable.Storage) >= Variable.Size)
        return false;
      destroyTexture(std::exchange(*Entry.first, 0));
      return true;
    });
  }
}

} // namespace gpucc::runtime
