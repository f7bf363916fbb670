// One rank's part of a communicator. Queued work keeps it alive.
#ifndef GPUCC_LIBRARIES_COLLECTIVES_MEMBER_H
#define GPUCC_LIBRARIES_COLLECTIVES_MEMBER_H

#include "collectives/Operation.h"
#include "common/Entry.h"

#include <condition_variable>
#include <map>

namespace gpucc::libraries {

class Member {
public:
  explicit Member(int Device) : Device(Device) {}

  /// The connection is made on a thread of its own.
  static void connect(const std::shared_ptr<Member> &Self,
                      std::function<std::unique_ptr<Mesh>()> Make);
  /// Waits for that, and ends the call if it has failed.
  Mesh &mesh();

  /// ncclInProgress while it connects.
  ncclResult_t status();
  /// Records the first failure, says what it is, and lets the peers know.
  void noteFailure(const std::exception &Problem);
  void abort();
  /// Gives the program a moment to do that. Returns whether it has.
  bool awaitAbort();

  const int Device;
  /// Held while its operations run.
  std::mutex Running;

  // The rest is for the thread that calls NCCL.

  bool Blocks = true;
  /// Follows its latest operation.
  cudaEvent_t Latest = nullptr;
  uint16_t Splits = 0;
  int LastOperator = ncclNumOps;
  std::map<int, Premultiplier> Operators;

private:
  std::mutex Mutex;
  std::condition_variable Changed;
  std::unique_ptr<Mesh> Connected;
  ncclResult_t Status = ncclInProgress;
  bool IsAborted = false;
};

using MemberPtr = std::shared_ptr<Member>;

/// Says what went wrong on standard error, and keeps it for ncclGetLastError.
ncclResult_t explain(const std::exception &Problem);
const char *lastExplanation();

inline void requireCuda(cudaError_t Error) {
  require(Error == cudaSuccess, ncclUnhandledCudaError);
}

class OnDevice {
public:
  explicit OnDevice(int Device) {
    requireCuda(cudaGetDevice(&Before));
    requireCuda(cudaSetDevice(Device));
  }
  OnDevice(const OnDevice &) = delete;
  ~OnDevice() { cudaSetDevice(Before); }

private:
  int Before = 0;
};

} // namespace gpucc::libraries

#endif
