// The calls for texture and surface objects.
#include "api/Entry.h"
#include "texture/TextureObject.h"

namespace gpucc::runtime {
extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Handle,
                                    const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampler,
                                    const cudaResourceViewDesc *View) {
  return apiCall([&] {
    cudaTextureObject_t &Result = required(Handle);
    Result = createTexture(required(Resource), required(Sampler), View);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Handle) {
  return apiCall([&] { destroyTexture(Handle); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaTextureObject_t Handle) {
  return apiCall([&] { required(Resource) = findTexture(Handle).Resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *Sampler,
                                            cudaTextureObject_t Handle) {
  return apiCall([&] { required(Sampler) = findTexture(Handle).Sampler; });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *View,
                                                 cudaTextureObject_t Handle) {
  return apiCall([&] {
    const TextureObject &Object = findTexture(Handle);
    require(Object.View.has_value());
    required(View) = *Object.View;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Handle,
                                    const cudaResourceDesc *Resource) {
  return apiCall([&] {
    require(Handle && required(Resource).resType == cudaResourceTypeArray);
    *Handle = createTexture(*Resource);
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Handle) {
  return apiCall([&] { destroyTexture(Handle); });
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaSurfaceObject_t Handle) {
  return apiCall([&] { required(Resource) = findTexture(Handle).Resource; });
}
}
} // namespace gpucc::runtime
