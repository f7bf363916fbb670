// Writes to the cache that gpucc/kernel_cache.h describes.
#ifndef GPUCC_TRANSLATOR_KERNEL_CACHE_H
#define GPUCC_TRANSLATOR_KERNEL_CACHE_H

#include "gpucc/kernel_cache.h"

namespace gpucc {

/// Stores the entry in one step, and drops the least recently used ones beyond
/// the cache's size. A failure only means that the entry is not there.
void storeInCache(const std::string &Folder, const std::string &Name,
                  const cache::Entry &Made);

} // namespace gpucc

#endif
