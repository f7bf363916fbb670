// The copies and fills of the cudafor module, which count in elements. An
// optional argument is a descriptor, or null.
#include "Support.h"

#include <algorithm>
#include <cstring>

namespace gpucc::fortran {
namespace {

char *addressOf(const Descriptor *Data) {
  return static_cast<char *>(Data->base_addr);
}

/// If one side is a C_PTR or C_DEVPTR, it has come as a byte. Programs that
/// fetch complex numbers from a real array count the complex ones.
size_t elementBytes(const Descriptor *To, const Descriptor *From) {
  if (To->elem_len == 1 || From->elem_len == 1)
    return 1;
  if (To->elem_len < From->elem_len)
    fail(nullptr, 0,
         "a cudaMemcpy from elements of " + std::to_string(From->elem_len) +
             " bytes to elements of " + std::to_string(To->elem_len) +
             " is not supported, since its count may mean either; copy bytes "
             "between C_DEVLOC and C_LOC of the arrays");
  return To->elem_len;
}

int64_t numberIn(const Descriptor &Integer) {
  return Integer.elem_len == 8 ? *static_cast<int64_t *>(Integer.base_addr)
                               : *static_cast<int32_t *>(Integer.base_addr);
}

cudaMemcpyKind directionOf(const Descriptor *Given) {
  return Given ? static_cast<cudaMemcpyKind>(numberIn(*Given))
               : cudaMemcpyDefault;
}

/// The stream may stand in the place of the direction, and has another kind.
struct Route {
  cudaMemcpyKind Direction;
  cudaStream_t Stream;

  Route(const Descriptor *Given, const Descriptor *OnStream) {
    if (Given && !OnStream &&
        (Given->elem_len == 8 || numberIn(*Given) == cudaMemcpyHostToHost))
      std::swap(Given, OnStream);
    Direction = directionOf(Given);
    Stream = OnStream ? reinterpret_cast<cudaStream_t>(numberIn(*OnStream))
                      : defaultStream();
  }
};

cudaError_t andWait(cudaError_t Queued) {
  return Queued ? Queued : cudaStreamSynchronize(defaultStream());
}

cudaMemLocation locationOf(int Device) {
  return Device == cudaCpuDeviceId
             ? cudaMemLocation{cudaMemLocationTypeHost, 0}
             : cudaMemLocation{cudaMemLocationTypeDevice, Device};
}

} // namespace

extern "C" {

cudaError_t __gpuccf_cuda_memcpy_async(const Descriptor *To,
                                       const Descriptor *From, size_t Count,
                                       const Descriptor *Direction,
                                       const Descriptor *Stream) {
  const Route By(Direction, Stream);
  return cudaMemcpyAsync(addressOf(To), addressOf(From),
                         Count * elementBytes(To, From), By.Direction,
                         By.Stream);
}

cudaError_t __gpuccf_cuda_memcpy(const Descriptor *To, const Descriptor *From,
                                 size_t Count, const Descriptor *Direction) {
  return andWait(cudaMemcpyAsync(addressOf(To), addressOf(From),
                                 Count * elementBytes(To, From),
                                 directionOf(Direction), defaultStream()));
}

cudaError_t __gpuccf_cuda_memcpy_2d_async(const Descriptor *To, size_t ToPitch,
                                          const Descriptor *From,
                                          size_t FromPitch, size_t Width,
                                          size_t Height,
                                          const Descriptor *Direction,
                                          const Descriptor *Stream) {
  const size_t Element = elementBytes(To, From);
  const Route By(Direction, Stream);
  return cudaMemcpy2DAsync(addressOf(To), ToPitch * Element, addressOf(From),
                           FromPitch * Element, Width * Element, Height,
                           By.Direction, By.Stream);
}

cudaError_t __gpuccf_cuda_memcpy_2d(const Descriptor *To, size_t ToPitch,
                                    const Descriptor *From, size_t FromPitch,
                                    size_t Width, size_t Height,
                                    const Descriptor * /*Direction*/) {
  return andWait(__gpuccf_cuda_memcpy_2d_async(
      To, ToPitch, From, FromPitch, Width, Height, nullptr, nullptr));
}

cudaError_t __gpuccf_cuda_memcpy_peer_async(const Descriptor *To, int ToDevice,
                                            const Descriptor *From,
                                            int FromDevice, size_t Count,
                                            cudaStream_t Stream) {
  return cudaMemcpyPeerAsync(addressOf(To), ToDevice, addressOf(From),
                             FromDevice, Count * elementBytes(To, From),
                             Stream);
}

cudaError_t __gpuccf_cuda_memcpy_peer(const Descriptor *To, int ToDevice,
                                      const Descriptor *From, int FromDevice,
                                      size_t Count) {
  return andWait(cudaMemcpyPeer(addressOf(To), ToDevice, addressOf(From),
                                FromDevice, Count * elementBytes(To, From)));
}

cudaError_t __gpuccf_cuda_memcpy_to_symbol(const Descriptor *Symbol,
                                           const Descriptor *From, size_t Count,
                                           const Descriptor *Offset,
                                           const Descriptor * /*Direction*/) {
  const size_t Element = Symbol->elem_len;
  return cudaMemcpy(addressOf(Symbol) +
                        (Offset ? numberIn(*Offset) : 0) * Element,
                    addressOf(From), Count * Element, cudaMemcpyDefault);
}

cudaError_t __gpuccf_cuda_memcpy_from_symbol(const Descriptor *To,
                                             const Descriptor *Symbol,
                                             size_t Count,
                                             const Descriptor *Offset,
                                             const Descriptor * /*Direction*/) {
  const size_t Element = Symbol->elem_len;
  return cudaMemcpy(addressOf(To),
                    addressOf(Symbol) +
                        (Offset ? numberIn(*Offset) : 0) * Element,
                    Count * Element, cudaMemcpyDefault);
}

cudaError_t __gpuccf_cuda_memset_async(const Descriptor *To,
                                       const Descriptor *Value, size_t Count,
                                       cudaStream_t Stream) {
  const char *Bytes = addressOf(Value);
  const size_t Element = To->elem_len;
  if (Element == 1 || std::all_of(Bytes, Bytes + Value->elem_len,
                                  [&](char Each) { return Each == Bytes[0]; }))
    return cudaMemsetAsync(addressOf(To), Bytes[0], Count * Element, Stream);
  if (Value->elem_len != Element)
    return cudaErrorInvalidValue;
  // Sets the first element, and then doubles what is set.
  cudaError_t Status = cudaSuccess;
  for (size_t At = 0; Count != 0 && At < Element && !Status; ++At)
    Status = cudaMemsetAsync(addressOf(To) + At, Bytes[At], 1, Stream);
  for (size_t Done = 1; Done < Count && !Status; Done *= 2)
    Status = cudaMemcpyAsync(addressOf(To) + Done * Element, addressOf(To),
                             std::min(Done, Count - Done) * Element,
                             cudaMemcpyDefault, Stream);
  return Status;
}

cudaError_t __gpuccf_cuda_memset(const Descriptor *To, const Descriptor *Value,
                                 size_t Count) {
  return __gpuccf_cuda_memset_async(To, Value, Count, defaultStream());
}

cudaError_t __gpuccf_cuda_mem_prefetch_async(const Descriptor *Data,
                                             size_t Count, int Device,
                                             cudaStream_t Stream) {
  return cudaMemPrefetchAsync(addressOf(Data), Count * Data->elem_len,
                              locationOf(Device), 0, Stream);
}

cudaError_t __gpuccf_cuda_mem_advise(const Descriptor *Data, size_t Count,
                                     cudaMemoryAdvise Advice, int Device) {
  return cudaMemAdvise(addressOf(Data), Count * Data->elem_len, Advice,
                       locationOf(Device));
}
}

} // namespace gpucc::fortran
