// Turns the checker on, hears of allocations and launches from the rest of the
// runtime, and makes the last reports at exit.
#include "support/CheckHooks.h"

#include "check/BlockChecker.h"
#include "check/IgnoredErrors.h"
#include "check/Mutex.h"
#include "check/Regions.h"
#include "execution/Requirements.h"
#include "gpucc/entry_points.h"
#include "memory/Allocations.h"
#include "state/Device.h"
#include "support/Immortal.h"

#include <cstdlib>

namespace gpucc::runtime::check {
namespace {

class CheckedLaunch final : public LaunchObserver {
public:
  CheckedLaunch(SubmissionRef Submitted, const Launch &ToRun)
      : Whole(std::move(Submitted), ToRun) {}

  std::unique_ptr<BlockObserver> observe(ResidentBlock &Block) override {
    return std::make_unique<BlockChecker>(Whole, Block);
  }

private:
  LaunchChecker Whole;
};

} // namespace

std::atomic<bool> Enabled;

void noteAllocation(const Allocation &New) {
  if (!isChecking())
    return;
  RegionRef Memory = regionFor(New, currentHostCall());
  // A larger one may be a reserve that the program never touches.
  constexpr size_t LargestPatterned = 256 << 20;
  using enum AllocationKind;
  if ((New.Kind == Device || New.Kind == Pooled || New.Kind == Managed) &&
      New.Size <= LargestPatterned && isReported(Defect::Uninitialized))
    Memory->fillWithPattern();
  addRegion(std::move(Memory));
}

void noteFree(const Allocation &Old) {
  if (RegionRef Known = isChecking() ? findRegion(Old.Start) : nullptr;
      Known && !Known->IsFreeDeferred)
    freeRegion(Old.Start, currentHostCall());
}

std::shared_ptr<void> deferFree(const void *Begin,
                                std::shared_ptr<void> Memory) {
  if (RegionRef Known = findRegion(Begin))
    Known->IsFreeDeferred = true;
  return {nullptr, [Begin, Site = currentHostCall(), Kept = std::move(Memory)](
                       void *) { freeRegion(Begin, Site); }};
}

void noteVariable(const abi::Variable &Registered) {
  if (!isChecking())
    return;
  bool IsManaged = Registered.Kind == abi::VariableKind::Managed;
  addRegion(std::make_shared<Region>(
      IsManaged ? RegionKind::ManagedVariable : RegionKind::Variable,
      Registered.Storage, Registered.Size, 0, Registered.Name));
  if (Registered.Handle != Registered.Storage)
    addRegion(std::make_shared<Region>(RegionKind::HostShadow,
                                       Registered.Handle, Registered.Size, 0,
                                       Registered.Name));
}

void noteUnseenWrites() {
  if (isChecking())
    for (const RegionRef &Each : liveRegions())
      if (!Each->IsPatterned)
        Each->markSet(0, Each->Bytes);
}

SubmissionRef &startingOperation() { return immortal<SubmissionRef>(); }

std::unique_ptr<LaunchObserver> observeLaunch(const Launch &ToRun) {
  if (!isChecking())
    return nullptr;
  if (ToRun.Kernel->Code->Flags & abi::Checked && startingOperation())
    return std::make_unique<CheckedLaunch>(startingOperation(), ToRun);
  noteUnseenWrites();
  return nullptr;
}

static void reportLeaks() {
  struct Total {
    RegionRef First;
    uint64_t Count = 0, Bytes = 0;
  };
  std::map<SiteId, Total> BySite;
  for (const RegionRef &Each : liveRegions()) {
    // With no site, it may be a library's, which the user cannot free. One
    // that has a name is a Fortran variable, which need not be deallocated.
    if (Each->AllocatedAt == 0 ||
        !placeOf(Each->AllocatedAt).Variable.empty() || Each->IsFreeDeferred ||
        Each->Kind == RegionKind::Registered)
      continue;
    Total &Leaked =
        BySite.try_emplace(Each->AllocatedAt, Total{Each}).first->second;
    ++Leaked.Count;
    Leaked.Bytes += Each->Bytes;
  }
  for (const auto &[Site, Leaked] : BySite)
    if (claimReport(Defect::Leak, Site))
      report({Defect::Leak,
              {Site, Leaked.Count == 1
                         ? Leaked.First->describe() + " is never freed"
                         : countOf(Leaked.Count, "allocation") + " of " +
                               countOf(Leaked.Bytes, "byte") +
                               " in all are never freed"}});
}

/// Registered before the program's static destructors, so it runs after them.
static void finishChecking(int Status, void *) {
  // A signal handler that exits may have stopped an update of the tables.
  if (!isInterrupted() && !Mutex::mayHoldAny()) {
    reportIgnoredErrors();
    // A program that gives up is not expected to clean up.
    if (Status == EXIT_SUCCESS)
      reportLeaks();
  }
  // The C library lets a handler exit again, and runs the remaining handlers.
  if (finishReports() != 0 && Status == EXIT_SUCCESS)
    std::exit(EXIT_FAILURE);
}

extern "C" void __gpucc_native_check_register(uint32_t AbiVersion,
                                              abi::CheckSite *Sites,
                                              uint32_t SiteCount,
                                              const abi::CheckedData *Data,
                                              uint32_t DataCount) {
  requireAbi(AbiVersion);
  if (!Enabled.exchange(true)) {
    readCheckSettings();
    on_exit(finishChecking, nullptr);
  }
  registerSites({Sites, SiteCount});
  for (const abi::CheckedData &Each : std::span(Data, DataCount))
    // The linker may have merged it with the tail of a longer string.
    if (RegionRef Known = findRegion(Each.Begin);
        !Known || !Known->holds(Each.Begin, Each.Bytes))
      addRegion(std::make_shared<Region>(RegionKind::Data, Each.Begin,
                                         Each.Bytes, 0));
}

} // namespace gpucc::runtime::check
