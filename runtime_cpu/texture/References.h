// Texture and surface references. Binding one stores an object in it.
#ifndef GPUCC_RUNTIME_TEXTURE_REFERENCES_H
#define GPUCC_RUNTIME_TEXTURE_REFERENCES_H

namespace gpucc::runtime {

/// Before a launch: a program may change a reference's modes after binding it.
/// If one did, this releases the lock while it waits for earlier kernels.
void refreshTextureReferences();

/// Forgets the bindings of a device that is being reset.
void unbindReferencesOf(int Device);

} // namespace gpucc::runtime

#endif
