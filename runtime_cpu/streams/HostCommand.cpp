#include "streams/HostCommand.h"

#include "execution/DeviceOutput.h"
#include "execution/Signals.h"
#include "memory/HostAccessGuard.h"
#include "state/Device.h"
#include "state/Variables.h"
#include "support/CheckHooks.h"

namespace gpucc::runtime {

static constinit bool RunsHostFunction[MaxDevices] = {};

namespace {

class HostJob final : public Job {
public:
  HostJob(const HostCommand &ToCall, int Device)
      : ToCall(ToCall), Device(Device), Status(device(Device).StickyError) {
    IsHostFunction = RunsHostFunction[Device] = true;
    UsesDeviceMemory = false;
  }
  ~HostJob() override {
    RunsHostFunction[Device] = false;
    distrustSignalHandlers();
  }

  void work() override {
    flushDeviceOutput();
    thisThread() = {.CurrentDevice = Device, .IsInHostFunction = true};
    ToCall.call(Status);
    thisThread() = {};
  }

private:
  const HostCommand &ToCall;
  int Device;
  cudaError_t Status;
};

class LibraryJob final : public Job {
public:
  LibraryJob(cudaError_t (*Run)(void *), void *Payload, int Device,
             bool MayBlock)
      : Run(Run), Payload(Payload) {
    IsHostFunction = MayBlock;
    if (!MayBlock)
      Lease.emplace(Device);
  }

  void work() override {
    DeviceAccess Allowed;
    Result = Run(Payload);
  }
  cudaError_t finish() override { return Result; }

private:
  cudaError_t (*Run)(void *);
  void *Payload;
  /// An operand may be a variable.
  std::optional<VariableLease> Lease;
  cudaError_t Result = cudaSuccess;
};

} // namespace

bool HostCommand::canStart(int Device) const {
  return !RunsHostFunction[Device];
}

std::unique_ptr<Job> HostCommand::start(int Device) const {
  // The function can tell any host thread how far the stream has come.
  if (check::isChecking() && check::startingOperation())
    check::hostWaitedFor(*check::startingOperation());
  return std::make_unique<HostJob>(*this, Device);
}

bool LibraryCommand::canStart(int Device) const {
  return MayBlock || VariableLease::isAvailable(Device);
}

std::unique_ptr<Job> LibraryCommand::start(int Device) const {
  check::noteUnseenWrites();
  return std::make_unique<LibraryJob>(Run, Payload.get(), Device, MayBlock);
}

} // namespace gpucc::runtime
