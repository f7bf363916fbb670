// Texture and surface references. Binding one stores an object in it.
#ifndef GPUCC_RUNTIME_TEXTURE_REFERENCES_H
#define GPUCC_RUNTIME_TEXTURE_REFERENCES_H

#include "gpucc/abi.h"
#include "gpucc/texture_references.h"

namespace gpucc::runtime {

cudaResourceDesc resourceOf(cudaArray_const_t Array);
cudaResourceDesc resourceOf(cudaMipmappedArray_const_t Levels);

/// Offset is how far the program's pointer lies past the resource's start.
void bindTexture(const textureReference *Reference,
                 const cudaResourceDesc &Resource, size_t Offset = 0);
void unbindTexture(const textureReference *Reference);
size_t boundOffset(const textureReference *Reference);
void bindSurface(const surfaceReference *Reference,
                 const cudaResourceDesc &Resource);
void unbindSurface(const surfaceReference *Reference);

/// Before a launch: a program may change a reference's modes after binding it.
/// If one did, this releases the lock while it waits for earlier kernels.
void refreshTextureReferences();

/// Forgets the bindings of a device that is being reset.
void unbindReferencesOf(int Device);
/// The same for a module that is being unloaded, once its variables are
/// removed.
void unbindReferencesIn(const abi::Module &Module);

} // namespace gpucc::runtime

#endif
