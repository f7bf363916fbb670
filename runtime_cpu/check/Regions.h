// All regions by address: the live ones, and those freed not long ago.
#ifndef GPUCC_RUNTIME_CHECK_REGIONS_H
#define GPUCC_RUNTIME_CHECK_REGIONS_H

#include "check/Region.h"

namespace gpucc::runtime {
struct Allocation;
} // namespace gpucc::runtime

namespace gpucc::runtime::check {

using RegionRef = std::shared_ptr<Region>;

RegionRef regionFor(const Allocation &Known, SiteId AllocatedAt);

/// Replaces those that it overlaps.
void addRegion(RegionRef New);
/// Does nothing unless a live region begins there.
void freeRegion(const void *Begin, SiteId Site);

/// The region, live or freed, in which the address lies; or null.
RegionRef findRegion(const void *Address);
/// The same, or else the closest one no further away than Reach.
RegionRef findNearestRegion(const void *Address, size_t Reach);

/// The live region to which addresses computed from a pointer are held, or
/// null.
RegionRef homeOf(const void *Base);

/// Also finds memory that was allocated before the checker was loaded.
RegionRef findOrAdoptRegion(const void *Address);
/// Whether the address lies where only the runtime allocates.
bool isNearAllocations(const void *Address);

/// A quick test without locks. False means that findRegion would give null.
bool mayBeInRegion(const void *Address);

std::vector<RegionRef> liveRegions();

} // namespace gpucc::runtime::check

#endif
