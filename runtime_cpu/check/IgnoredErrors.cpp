#include "check/IgnoredErrors.h"

#include "check/Mutex.h"
#include "check/Report.h"
#include "driver_types.h"
#include "support/CheckHooks.h"
#include "support/Immortal.h"

#include <algorithm>
#include <mutex>
#include <thread>

namespace gpucc::runtime::check {
namespace {

struct IgnoredError {
  std::thread::id Thread;
  int Error;
  Remark Said;
};

struct IgnoredErrors {
  Mutex Lock;
  std::vector<IgnoredError> InOrder;
};

} // namespace

/// These say that there was nothing to do.
static constexpr cudaError_t HarmlessErrors[] = {
    cudaErrorCudartUnloading, cudaErrorPeerAccessAlreadyEnabled,
    cudaErrorPeerAccessNotEnabled, cudaErrorHostMemoryAlreadyRegistered};

void noteFailure(const char *Call, int Error, const char *ErrorName,
                 bool IsSticky) {
  if (std::ranges::count(HarmlessErrors, Error))
    return;
  SiteId Site = currentHostCall();
  auto &All = immortal<IgnoredErrors>();
  std::scoped_lock Guard(All.Lock);
  if (!placeOf(Site).DropsStatus) {
    // A kernel's fault fails every later call, and one look is enough.
    if (IsSticky)
      std::erase_if(All.InOrder, [&](const IgnoredError &Each) {
        return Each.Error == Error;
      });
    return;
  }
  if (std::ranges::any_of(All.InOrder, [&](const IgnoredError &Each) {
        return Each.Error == Error && (IsSticky || Each.Said.Site == Site);
      }))
    return;
  const std::string &Kernel = placeOf(Site).Variable;
  All.InOrder.push_back(
      {std::this_thread::get_id(),
       Error,
       {Site, (Kernel.empty() ? Call : "the launch of " + Kernel) +
                  " fails with " + ErrorName +
                  ", and nothing reads its status or the last error"}});
}

void noteErrorQuery() {
  if (!isChecking())
    return;
  auto &All = immortal<IgnoredErrors>();
  std::scoped_lock Guard(All.Lock);
  std::erase_if(All.InOrder, [](const IgnoredError &Each) {
    return Each.Thread == std::this_thread::get_id();
  });
}

void reportIgnoredErrors() {
  auto &All = immortal<IgnoredErrors>();
  std::scoped_lock Guard(All.Lock);
  for (const IgnoredError &Each : All.InOrder)
    if (claimReport(Defect::IgnoredError, Each.Said.Site))
      report({Defect::IgnoredError, Each.Said});
}

} // namespace gpucc::runtime::check
