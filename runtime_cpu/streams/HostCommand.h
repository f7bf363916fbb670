// Commands that call a function of the program or of a library.
#ifndef GPUCC_RUNTIME_STREAMS_HOSTCOMMAND_H
#define GPUCC_RUNTIME_STREAMS_HOSTCOMMAND_H

#include "streams/Command.h"

namespace gpucc::runtime {

/// A device's host functions run one at a time, as in CUDA.
class HostCommand : public Command {
public:
  explicit HostCommand(const cudaHostNodeParams &Call) : Call(Call) {}

  const cudaHostNodeParams &parameters() const { return Call; }
  cudaGraphNodeType type() const override { return cudaGraphNodeTypeHost; }
  bool canStart(int Device) const override;
  std::unique_ptr<Job> start(int Device) const override;

  /// Status is the device's sticky error.
  virtual void call(cudaError_t /*Status*/) const { Call.fn(Call.userData); }

private:
  cudaHostNodeParams Call;
};

/// Unlike a host function, a callback is told of a failure.
class CallbackCommand final : public HostCommand {
public:
  CallbackCommand(cudaStreamCallback_t Callback, cudaStream_t Handle,
                  void *UserData)
      : HostCommand({nullptr, UserData}), Callback(Callback), Handle(Handle) {}

  bool outlivesFailure() const override { return true; }
  void call(cudaError_t Status) const override {
    Callback(Handle, Status, parameters().userData);
  }

private:
  cudaStreamCallback_t Callback;
  cudaStream_t Handle;
};

/// The work of a library such as cuBLAS, which on a GPU would be a kernel.
class LibraryCommand final : public Command {
public:
  /// Work that may block takes no worker, and no turn with the variables.
  LibraryCommand(cudaError_t (*Run)(void *), std::shared_ptr<void> Payload,
                 bool MayBlock)
      : Run(Run), Payload(std::move(Payload)), MayBlock(MayBlock) {}

  cudaGraphNodeType type() const override { return cudaGraphNodeTypeKernel; }
  bool canStart(int Device) const override;
  std::unique_ptr<Job> start(int Device) const override;

private:
  cudaError_t (*Run)(void *);
  std::shared_ptr<void> Payload;
  bool MayBlock;
};

} // namespace gpucc::runtime

#endif
