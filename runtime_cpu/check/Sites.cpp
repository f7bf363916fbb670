#include "check/Sites.h"

#include "check/Mutex.h"
#include "support/Immortal.h"

#include <deque>
#include <mutex>

namespace gpucc::runtime::check {
namespace {

struct SourcePlaces {
  Mutex Lock;
  std::deque<SourcePlace> ById = {{"<unknown>", 0, "", true}};
};

} // namespace

void registerSites(std::span<abi::CheckSite> Sites) {
  auto &All = immortal<SourcePlaces>();
  std::scoped_lock Guard(All.Lock);
  for (abi::CheckSite &Site : Sites) {
    Site.Id = All.ById.size();
    All.ById.push_back({Site.File, Site.Line, Site.Variable,
                        (Site.Flags & abi::InLibrary) != 0,
                        (Site.Flags & abi::Divides) != 0,
                        (Site.Flags & abi::DropsStatus) != 0});
  }
}

const SourcePlace &placeOf(SiteId Site) {
  auto &All = immortal<SourcePlaces>();
  std::scoped_lock Guard(All.Lock);
  return All.ById[Site];
}

SiteId &currentHostCall() {
  static thread_local SiteId Current;
  return Current;
}

SiteId blamedFor(const abi::CheckSite &InHostCode) {
  return InHostCode.Flags & abi::InLibrary && currentHostCall() != 0
             ? currentHostCall()
             : InHostCode.Id;
}

} // namespace gpucc::runtime::check
