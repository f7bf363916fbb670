// A read is remembered only for the sake of a write that is not ordered after
// it. Mostly there can be none: the kernel writes through other pointers, and
// the host is already waiting for it, so all later work comes after it. Such
// reads leave the shadow untouched.
#include "check/BlockChecker.h"

#include <algorithm>

namespace gpucc::runtime::check {

void BlockChecker::lookAhead() {
  bool Precedes = precedesAllElse(Whole.run());
  if (std::exchange(PrecedesAllElse, Precedes) != Precedes)
    forgetAccessedRegions();
}

bool BlockChecker::mayWrite(const Region &Memory) {
  if (!Written ||
      (Memory.Kind != RegionKind::Device && Memory.Kind != RegionKind::Managed))
    return true;
  if (!WrittenPointers) {
    WrittenPointers.emplace();
    auto *Offsets = reinterpret_cast<const uint32_t *>(Written + 1);
    for (uint32_t Offset : std::span(Offsets, Written->Count)) {
      const void *Pointer;
      std::memcpy(static_cast<void *>(&Pointer),
                  static_cast<const char *>(Block.block().Arguments) + Offset,
                  sizeof Pointer);
      WrittenPointers->push_back(Pointer);
      // Otherwise a write that leaves the pointer's region is skipped.
      RegionRef Home = homeOf(Pointer);
      WritesAnywhere |= Pointer && (!Home || Home->IsMapping);
    }
  }
  return WritesAnywhere ||
         std::ranges::any_of(*WrittenPointers, [&](const void *Pointer) {
           return Memory.mayBeMeantBy(Pointer);
         });
}

void BlockChecker::noteRead(SiteId Site, const Region &Memory) {
  abi::Unwritten &Known = OnlyRead[Site % CachedSites];
  if (PrecedesAllElse && Memory.LastWriteRun < OrderedBelow &&
      !mayWrite(Memory))
    Known = {Memory.Begin, Memory.QuickBytes,
             Memory.MayBeUnset ? Memory.IsSet : nullptr};
  else
    Known = {};
}

} // namespace gpucc::runtime::check
