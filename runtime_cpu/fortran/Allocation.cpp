// The memory of device, managed and pinned variables. A descriptor names one of
// flang's allocators, so its runtime also frees and reallocates them rightly.
#include "Support.h"
#include "gpucc/library_call.h"

#include <flang/Runtime/allocatable.h>
#include <flang/Runtime/pointer.h>

#include <algorithm>

// Not in flang's public headers.
// NOLINTBEGIN(readability-identifier-naming)
namespace Fortran::runtime {
struct Allocator_t {
  void *(*Allocate)(size_t, int64_t *);
  void (*Free)(void *);
};
struct AllocatorRegistry {
  void Register(int, Allocator_t);
};
extern AllocatorRegistry allocatorRegistry;
} // namespace Fortran::runtime
// NOLINTEND(readability-identifier-naming)

namespace gpucc::fortran {
namespace {

using FlangDescriptor = Fortran::runtime::Descriptor;

cudaError_t allocate(void **Address, size_t Bytes, Memory Where) {
  // Flang's runtime initialises components.
  __gpucc_allow_device_access();
  // An empty array is allocated too.
  Bytes = std::max<size_t>(Bytes, 1);
  return Where == Memory::Pinned    ? cudaMallocHost(Address, Bytes)
         : Where == Memory::Managed ? cudaMallocManaged(Address, Bytes)
                                    : cudaMalloc(Address, Bytes);
}

template <Memory Where> void *allocateOrNull(size_t Bytes, int64_t *) {
  void *Address = nullptr;
  // STAT= reports a failure.
  if (allocate(&Address, Bytes, Where) != cudaSuccess)
    cudaGetLastError();
  return Address;
}

/// A pointer's attribute need not be that of its target, and cudaDeviceReset
/// may have freed the memory.
void release(void *Address) {
  cudaPointerAttributes Facts;
  if (cudaPointerGetAttributes(&Facts, Address) != cudaSuccess)
    return;
  if (Facts.type == cudaMemoryTypeHost)
    cudaFreeHost(Address);
  else if (Facts.type != cudaMemoryTypeUnregistered)
    cudaFree(Address);
}

template <Memory Where> void registerAllocator() {
  Fortran::runtime::allocatorRegistry.Register(
      static_cast<int>(Where), {allocateOrNull<Where>, release});
}

[[gnu::constructor(101)]] void registerAllocators() {
  registerAllocator<Memory::Pinned>();
  registerAllocator<Memory::Device>();
  registerAllocator<Memory::Managed>();
}

void setAllocator(Descriptor &Variable, Memory Where) {
  constexpr unsigned Shift = 1, Mask = 7 << Shift;
  if (Where != Memory::Host)
    Variable.extra = (Variable.extra & ~Mask) | static_cast<unsigned>(Where)
                                                    << Shift;
}

bool isPointer(const Descriptor &Variable) {
  return Variable.attribute == CFI_attribute_pointer;
}

/// For cudaMalloc and its kin, on an allocatable array.
cudaError_t allocateElements(Descriptor &Array, size_t Count, Memory Where) {
  if (Array.rank != 1)
    return cudaErrorInvalidValue;
  setAllocator(Array, Where);
  Array.dim[0] = {1, static_cast<ptrdiff_t>(Count),
                  static_cast<ptrdiff_t>(Array.elem_len)};
  return allocate(&Array.base_addr, bytesOf(Array), Where);
}

} // namespace

extern "C" {

void __gpuccf_choose_allocator(Descriptor *Variable, Memory Where) {
  if (!Variable->base_addr)
    setAllocator(*Variable, Where);
}

int __gpuccf_allocate(const char * /*Name*/, Descriptor *Variable, Memory Where,
                      const Descriptor *Source, int HasStat,
                      const FlangDescriptor *Message, const char *File,
                      int Line) {
  using namespace Fortran::runtime;
  if (isPointer(*Variable) || !Variable->base_addr)
    setAllocator(*Variable, Where);
  auto &Target = as<FlangDescriptor>(Variable);
  if (!Source)
    return isPointer(*Variable)
               ? RTNAME(PointerAllocate)(Target, HasStat, Message, File, Line)
               : RTNAME(AllocatableAllocate)(Target, nullptr, HasStat, Message,
                                             File, Line);
  require(awaitDevice(), "the copy", File, Line);
  return (isPointer(*Variable) ? RTNAME(PointerAllocateSource)
                               : RTNAME(AllocatableAllocateSource))(
      Target, as<FlangDescriptor>(Source), HasStat, Message, File, Line);
}

int __gpuccf_deallocate(Descriptor *Variable, Memory Where, int HasStat,
                        const FlangDescriptor *Message, const char *File,
                        int Line) {
  using namespace Fortran::runtime;
  __gpucc_allow_device_access();
  setAllocator(*Variable, Where);
  return (isPointer(*Variable) ? RTNAME(PointerDeallocate)
                               : RTNAME(AllocatableDeallocate))(
      as<FlangDescriptor>(Variable), HasStat, Message, File, Line);
}

void *__gpuccf_allocate_local(const char *Name, const Descriptor *Variable,
                              Memory Where, const char *File, int Line) {
  void *Address = nullptr;
  if (const cudaError_t Status = allocate(&Address, bytesOf(*Variable), Where))
    fail(File, Line,
         "cannot allocate " + std::to_string(bytesOf(*Variable)) +
             " bytes for '" + Name + "': " + cudaGetErrorString(Status));
  return Address;
}

void __gpuccf_free_local(void *Address) { release(Address); }

void __gpuccf_require_contiguous(const char *Name, const Descriptor *Array,
                                 const char *File, int Line) {
  if (Array && Array->base_addr && !Fortran::ISO::CFI_is_contiguous(Array))
    fail(File, Line,
         "this part of the device array '" + std::string(Name) +
             "' is not contiguous, and the procedure takes only one that is");
}

cudaError_t __gpuccf_cuda_malloc(Descriptor *Array, size_t Count) {
  return allocateElements(*Array, Count, Memory::Device);
}

cudaError_t __gpuccf_cuda_malloc_managed(Descriptor *Array, size_t Count,
                                         unsigned /*Flags*/) {
  return allocateElements(*Array, Count, Memory::Managed);
}

cudaError_t __gpuccf_cuda_malloc_pitch(Descriptor *Array, size_t *Pitch,
                                       size_t Width, size_t Height) {
  const ptrdiff_t Element = Array->elem_len;
  size_t Bytes = 0;
  if (Array->rank != 2)
    return cudaErrorInvalidValue;
  const cudaError_t Status =
      cudaMallocPitch(&Array->base_addr, &Bytes, Width * Element, Height);
  setAllocator(*Array, Memory::Device);
  *Pitch = Bytes / Element;
  Array->dim[0] = {1, static_cast<ptrdiff_t>(*Pitch), Element};
  Array->dim[1] = {1, static_cast<ptrdiff_t>(Height),
                   static_cast<ptrdiff_t>(Bytes)};
  return Status;
}

cudaError_t __gpuccf_cuda_free(Descriptor *Array) {
  const cudaError_t Status = cudaFree(Array->base_addr);
  Array->base_addr = nullptr;
  return Status;
}
}

} // namespace gpucc::fortran
