// What the parts of the library for CUDA Fortran share. Compiled code calls the
// functions whose names start with __gpuccf_; see gpucc/fortran_abi.h.
#ifndef GPUCC_RUNTIME_FORTRAN_SUPPORT_H
#define GPUCC_RUNTIME_FORTRAN_SUPPORT_H

#include "cuda_runtime_api.h"
#include "gpucc/fortran_abi.h"

#include <flang/Common/ISO_Fortran_binding_wrapper.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace gpucc::fortran {

using Descriptor = Fortran::ISO::CFI_cdesc_t;

/// As flang's runtime takes it. The class is not in flang's public headers.
template <class FlangDescriptor>
FlangDescriptor &as(const Descriptor *Described) {
  return *reinterpret_cast<FlangDescriptor *>(
      const_cast<Descriptor *>(Described));
}

inline size_t bytesOf(const Descriptor &Array) {
  size_t Bytes = Array.elem_len;
  for (int Axis = 0; Axis < Array.rank; ++Axis)
    Bytes *= Array.dim[Axis].extent;
  return Bytes;
}

/// Ends the program by exit, at which flang's runtime writes out its files.
/// File may be null.
[[noreturn]] inline void fail(const char *File, int Line,
                              const std::string &Message) {
  const std::string Place =
      File ? File + (":" + std::to_string(Line)) : "gpucc";
  std::fprintf(stderr, "%s: error: %s\n", Place.c_str(), Message.c_str());
  std::exit(EXIT_FAILURE);
}

/// For a statement that has no status to return.
inline void require(cudaError_t Status, const char *What,
                    const char *File = nullptr, int Line = 0) {
  if (Status != cudaSuccess)
    fail(File, Line,
         What + std::string(" failed: ") + cudaGetErrorString(Status));
}

/// That of cudaforSetDefaultStream, or else stream 0.
cudaStream_t defaultStream();
/// Whether any variable has a default stream of its own. A statement that names
/// no stream then waits for them all.
bool variablesHaveStreams();
/// Waits as a copy by assignment does, and lets this thread touch device data.
cudaError_t awaitDevice();

} // namespace gpucc::fortran

#endif
