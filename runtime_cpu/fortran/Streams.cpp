// Default streams, and the waits that they decide.
#include "Support.h"
#include "gpucc/library_call.h"

#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>

namespace gpucc::fortran {
namespace {

thread_local cudaStream_t OfThread, OfReductions;
std::atomic<bool> AnyVariableHasStream;
std::mutex Lock;
/// By the variable's address.
std::map<const void *, cudaStream_t> OfVariables;

} // namespace

cudaStream_t defaultStream() { return OfThread; }

bool variablesHaveStreams() { return AnyVariableHasStream; }

cudaError_t awaitDevice() {
  __gpucc_allow_device_access();
  return AnyVariableHasStream || OfReductions ? cudaDeviceSynchronize()
                                              : cudaStreamSynchronize(OfThread);
}

extern "C" {

void __gpuccf_await(const char *File, int Line) {
  require(awaitDevice(), "the copy", File, Line);
}

cudaError_t __gpuccf_set_default_stream(cudaStream_t Stream) {
  OfThread = Stream;
  return cudaSuccess;
}

cudaStream_t __gpuccf_get_default_stream() { return OfThread; }

cudaError_t __gpuccf_set_stream_of(const Descriptor *Variable,
                                   cudaStream_t Stream) {
  const std::scoped_lock Guard(Lock);
  OfVariables[Variable->base_addr] = Stream;
  AnyVariableHasStream = true;
  return cudaSuccess;
}

cudaStream_t __gpuccf_get_stream_of(const Descriptor *Variable) {
  const std::scoped_lock Guard(Lock);
  auto Found = OfVariables.find(Variable->base_addr);
  return Found == OfVariables.end() ? OfThread : Found->second;
}

cudaError_t __gpuccf_set_reduction_stream(cudaStream_t Stream) {
  OfReductions = Stream;
  return cudaSuccess;
}

cudaStream_t __gpuccf_get_reduction_stream() { return OfReductions; }

/// For -gpu=managed. The host's DEALLOCATE would not wait for a kernel.
void __gpuccf_share_host_memory() {
  setenv("GPUCC_HOST_POINTER_GUARD", "0", /*replace=*/0);
  setenv("CUDA_LAUNCH_BLOCKING", "1", /*replace=*/0);
}
}

} // namespace gpucc::fortran
