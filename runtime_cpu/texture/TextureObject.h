// What stands behind a texture or surface object.
#ifndef GPUCC_RUNTIME_TEXTURE_TEXTUREOBJECT_H
#define GPUCC_RUNTIME_TEXTURE_TEXTUREOBJECT_H

#include "gpucc/texture_abi.h"
#include "texture_types.h"

#include <optional>

namespace gpucc::runtime {

/// A handle is the address of the abi::Texture, which is all that kernels read.
struct TextureObject : abi::Texture {
  int Device;
  cudaResourceDesc Resource;
  cudaTextureDesc Sampler;
  std::optional<cudaResourceViewDesc> View;
  /// The sampler's, unless the view overrides it.
  cudaTextureReadMode ReadMode;
};

/// Fails unless a GPU would accept the combination. A surface is a texture with
/// the default sampler.
cudaTextureObject_t createTexture(const cudaResourceDesc &Resource,
                                  const cudaTextureDesc &Sampler = {},
                                  const cudaResourceViewDesc *View = nullptr);

const TextureObject &findTexture(cudaTextureObject_t Handle);

/// Kernels that are already queued can still use it. Zero is no object.
void destroyTexture(cudaTextureObject_t Handle);

void destroyTexturesOf(int Device);

} // namespace gpucc::runtime

#endif
