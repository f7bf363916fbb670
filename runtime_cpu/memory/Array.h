// Arrays, the memory behind textures and surfaces. Texels lie row by row with
// no padding; slices, layers and cube faces follow each other.
#ifndef GPUCC_RUNTIME_MEMORY_ARRAY_H
#define GPUCC_RUNTIME_MEMORY_ARRAY_H

#include "memory/Storage.h"
#include "support/HandleTable.h"

#include <vector>

struct cudaArray {
  /// Fails unless the extent is one that the device supports.
  cudaArray(int OnDevice, const cudaChannelFormatDesc &TexelFormat,
            cudaExtent Size, unsigned CreationFlags);

  char *data() const { return Memory->data(); }
  size_t rowBytes() const { return Extent.width * TexelBytes; }
  size_t rows() const { return Extent.height ? Extent.height : 1; }
  /// The depth, or the number of layers or faces.
  size_t slices() const { return Extent.depth ? Extent.depth : 1; }

  int Device;
  cudaChannelFormatDesc Format;
  /// As given at creation: 0 for a dimension that is absent.
  cudaExtent Extent;
  unsigned Flags;
  size_t TexelBytes;
  bool IsMipmapLevel = false;
  std::shared_ptr<gpucc::runtime::Storage> Memory;
};

struct cudaMipmappedArray {
  int Device;
  /// The largest first.
  std::vector<cudaArray *> Levels;
};

namespace gpucc::runtime {

using Arrays = HandleTable<cudaArray>;
using MipmappedArrays = HandleTable<cudaMipmappedArray>;

/// Fails unless the format is one that arrays and textures can have.
size_t texelBytes(const cudaChannelFormatDesc &Format);

} // namespace gpucc::runtime

#endif
