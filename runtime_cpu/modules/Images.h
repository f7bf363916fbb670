// Turns what a program gives the driver API into an image that can be loaded.
// These functions release the runtime's lock while the translator runs.
#ifndef GPUCC_RUNTIME_MODULES_IMAGES_H
#define GPUCC_RUNTIME_MODULES_IMAGES_H

#include "gpucc/module_image.h"
#include "modules/JitOptions.h"

namespace gpucc::runtime {

/// For an image that comes without its length.
inline constexpr size_t UnknownSize = SIZE_MAX;

/// One of gpucc's images, or else PTX.
struct ModuleInput {
  std::optional<image::Image> Image;
  std::string Ptx;

  image::File asFile(const std::string &Name) const;
};

/// Fails if it is damaged, or is code for a GPU.
ModuleInput readModuleInput(const void *Start, size_t Size,
                            const JitOptions &Options);
std::string readModuleFile(const char *Path, const JitOptions &Options);

/// Links and compiles, through the cache. Returns the image's text.
std::string compileImage(const std::vector<image::File> &Files,
                         std::vector<std::string> Flags, cudaError_t OnFailure,
                         const JitOptions &Options);

} // namespace gpucc::runtime

#endif
