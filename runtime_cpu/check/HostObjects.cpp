// The variables and heap blocks of checked host code, so that a copy cannot
// run past the end of one.
#include "check/Report.h"
#include "gpucc/entry_points.h"
#include "support/CheckHooks.h"
#include "support/Immortal.h"
#include "support/Mapping.h"

#include <map>
#include <mutex>
#include <utility>

namespace gpucc::runtime::check {
namespace {

struct HostObject {
  size_t Bytes;
  SiteId Site;
  /// Of a heap block, or zero. Unchecked code may free the block unseen, and
  /// one of another size that takes its place then has another header.
  size_t Header;
};

struct HostObjects {
  std::mutex Lock;
  std::map<uintptr_t, HostObject> ByAddress;
};

} // namespace

/// The map allocates, and the program may have replaced operator new.
static thread_local bool IsInMap;

/// The C library keeps a block's size before it, with flags in the low bits.
static size_t headerOf(const void *Block) {
  return static_cast<const size_t *>(Block)[-1] | 7;
}

bool fitsHostObject(const void *Begin, size_t Bytes, bool Writes) {
  auto Address = reinterpret_cast<uintptr_t>(Begin);
  auto &All = immortal<HostObjects>();
  std::unique_lock Guard(All.Lock);
  auto After = All.ByAddress.upper_bound(Address);
  if (After == All.ByAddress.begin())
    return true;
  auto [Start, Object] = *std::prev(After);
  Guard.unlock();
  size_t Offset = Address - Start;
  if (Offset >= Object.Bytes || Bytes <= Object.Bytes - Offset ||
      !isReported(Defect::OutOfBounds))
    return true;
  const char *First = static_cast<const char *>(Begin) - Offset;
  if (Object.Header != 0 &&
      (!isMapped(First) || headerOf(First) != Object.Header))
    return true;
  const std::string &Name = placeOf(Object.Site).Variable;
  Finding Found = {Defect::OutOfBounds,
                   {currentHostCall(),
                    describeAccess(Writes, Bytes) + " at offset " +
                        std::to_string(Offset) + " of " +
                        (Name.empty() ? "a host allocation"
                                      : "host variable '" + Name + "'") +
                        " of " + countOf(Object.Bytes, "byte") + " by a copy"}};
  if (Name.empty() && !placeOf(Object.Site).InLibrary)
    Found.Notes.push_back({Object.Site, "allocated here"});
  if (claimReport(Defect::OutOfBounds, currentHostCall()))
    report(std::move(Found));
  return false;
}

extern "C" void __gpucc_check_host_object(const abi::CheckSite *Site,
                                          const void *Begin, uint64_t Bytes) {
  if (!Begin || std::exchange(IsInMap, true))
    return;
  auto Address = reinterpret_cast<uintptr_t>(Begin);
  auto &All = immortal<HostObjects>();
  std::scoped_lock Guard(All.Lock);
  All.ByAddress.erase(
      All.ByAddress.lower_bound(Address),
      All.ByAddress.lower_bound(Address + std::max<uint64_t>(Bytes, 1)));
  if (Site) {
    bool HasHeader = *Site->Variable == '\0' && Address % PageBytes != 0;
    All.ByAddress[Address] = {Bytes, blamedFor(*Site),
                              HasHeader ? headerOf(Begin) : 0};
  }
  IsInMap = false;
}

} // namespace gpucc::runtime::check
