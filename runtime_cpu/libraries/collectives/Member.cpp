#include "collectives/Member.h"

#include <gpucc/library_call.h>

#include <atomic>
#include <cstring>

namespace gpucc::libraries {

static constinit std::atomic<const char *> LastExplanation = "";

ncclResult_t explain(const std::exception &Problem) {
  std::fprintf(stderr, "gpucc: error: NCCL: %s\n", Problem.what());
  // The program may still be reading the one before.
  LastExplanation = strdup(Problem.what());
  const auto *Known = dynamic_cast<const CollectiveError *>(&Problem);
  return Known ? Known->Status : ncclSystemError;
}

const char *lastExplanation() { return LastExplanation; }

void Member::connect(const MemberPtr &Self,
                     std::function<std::unique_ptr<Mesh>()> Make) {
  startQuietThread([Self, Make = std::move(Make)] {
    __gpucc_allow_device_access();
    try {
      std::unique_ptr<Mesh> Made = Make();
      std::scoped_lock Guard(Self->Mutex);
      Self->Connected = std::move(Made);
      Self->Status = ncclSuccess;
      Self->Changed.notify_all();
    } catch (const std::exception &Problem) {
      Self->noteFailure(Problem);
    }
  });
}

Mesh &Member::mesh() {
  std::unique_lock Guard(Mutex);
  Changed.wait(Guard, [&] { return Status != ncclInProgress; });
  require(Connected != nullptr, Status);
  return *Connected;
}

ncclResult_t Member::status() {
  std::scoped_lock Guard(Mutex);
  return Status;
}

void Member::noteFailure(const std::exception &Problem) {
  std::scoped_lock Guard(Mutex);
  if (!IsAborted && (Status == ncclSuccess || Status == ncclInProgress))
    Status = explain(Problem);
  if (Connected)
    Connected->breakOff();
  Changed.notify_all();
}

void Member::abort() {
  std::scoped_lock Guard(Mutex);
  IsAborted = true;
  if (Connected)
    Connected->breakOff();
  Changed.notify_all();
}

bool Member::awaitAbort() {
  std::unique_lock Guard(Mutex);
  return Changed.wait_for(Guard, std::chrono::seconds(3),
                          [&] { return IsAborted; });
}

} // namespace gpucc::libraries
