// Launches by chevrons, and of kernel loops.
#include "Support.h"

#include <flang/Runtime/entry-names.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

// Its header needs those of flang's runtime, which are not public.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void
    RTNAME(ShallowCopyDirect)(const gpucc::fortran::Descriptor *To,
                              const gpucc::fortran::Descriptor *From,
                              const char *File, int Line);
extern "C" {
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t, cudaStream_t);
cudaError_t __cudaPopCallConfiguration(dim3 *, dim3 *, size_t *, void *);
}

namespace gpucc::fortran {
namespace {

/// What flang passes for the `*` of a cooperative launch.
constexpr unsigned FillsDevice = -1;

cudaStream_t streamAt(const cudaStream_t *Given) {
  if (!Given && variablesHaveStreams())
    cudaDeviceSynchronize();
  return Given ? *Given : defaultStream();
}

int64_t divideUp(int64_t Amount, int64_t Unit) {
  return (Amount + Unit - 1) / Unit;
}

bool hasUnitStride(const Descriptor &Array) {
  return !Array.base_addr || bytesOf(Array) == 0 || Array.dim[0].extent == 1 ||
         Array.dim[0].sm == static_cast<ptrdiff_t>(Array.elem_len);
}

/// Gives a kernel a contiguous copy of a section, while this exists.
class PackedArray {
public:
  PackedArray(const Descriptor &Section, Descriptor &Passed)
      : Section(Section), Passed(Passed) {
    require(awaitDevice(), "packing an array");
    cudaDeviceSynchronize();
    require(cudaMalloc(&Passed.base_addr, bytesOf(Passed)), "packing an array");
    ptrdiff_t Stride = Passed.elem_len;
    for (int Axis = 0; Axis < Passed.rank; ++Axis) {
      Passed.dim[Axis].sm = Stride;
      Stride *= Passed.dim[Axis].extent;
    }
    RTNAME(ShallowCopyDirect)(&Passed, &Section, nullptr, 0);
    Before.assign(data(), data() + bytesOf(Passed));
  }
  PackedArray(const PackedArray &) = delete;

  ~PackedArray() {
    cudaDeviceSynchronize();
    // Another argument may overlap one that is only read.
    if (!std::equal(Before.begin(), Before.end(), data()))
      RTNAME(ShallowCopyDirect)(&Section, &Passed, nullptr, 0);
    cudaFree(Passed.base_addr);
  }

private:
  const char *data() const { return static_cast<char *>(Passed.base_addr); }

  const Descriptor &Section;
  Descriptor &Passed;
  std::vector<char> Before;
};

unsigned residentBlocks(const void *Kernel, dim3 Block, size_t SharedBytes) {
  int Device = 0, Multiprocessors = 0, OnEach = 0;
  cudaGetDevice(&Device);
  cudaDeviceGetAttribute(&Multiprocessors, cudaDevAttrMultiProcessorCount,
                         Device);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &OnEach, Kernel, Block.x * Block.y * Block.z, SharedBytes);
  return Multiprocessors * OnEach;
}

} // namespace

extern "C" {

void __gpuccf_configure(unsigned GridX, unsigned GridY, unsigned GridZ,
                        unsigned BlockX, unsigned BlockY, unsigned BlockZ,
                        int SharedBytes, const cudaStream_t *Stream) {
  __cudaPushCallConfiguration({GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ},
                              SharedBytes, streamAt(Stream));
}

/// The plan depends on the loops alone, so a sum is the same on every machine.
void __gpuccf_configure_loop(LoopPlan *Plan, int64_t Rows, int64_t Columns,
                             int IsInOrder, const cudaStream_t *Given) {
  constexpr int64_t EnoughBlocks = 256;
  const int64_t MostBlocks = IsInOrder ? 1 : EnoughBlocks,
                Width = IsInOrder ? 1 : LoopBlockThreads;
  const int64_t Cuts = divideUp(MostBlocks, std::max<int64_t>(Rows, 1));
  Plan->PieceLength =
      std::max<int64_t>(divideUp(divideUp(Columns, Cuts), Width), 1) * Width;
  Plan->PiecesPerRow = divideUp(Columns, Plan->PieceLength);
  Plan->Pieces = Rows * Plan->PiecesPerRow;
  Plan->PiecesPerBlock =
      std::max<int64_t>(divideUp(Plan->Pieces, MostBlocks), 1);
  const int64_t Blocks =
      std::max<int64_t>(divideUp(Plan->Pieces, Plan->PiecesPerBlock), 1);
  Plan->Threads = Blocks * Width;
  cudaStream_t Stream = streamAt(Given);
  Plan->Stream = reinterpret_cast<intptr_t>(Stream);
  __cudaPushCallConfiguration(Blocks, Width, 0, Stream);
}

void __gpuccf_launch(const void *Kernel, void **Arguments,
                     const CopiedParameter *Copied, uint32_t CopiedCount,
                     int IsCooperative) {
  dim3 Grid, Block;
  size_t SharedBytes = 0;
  cudaStream_t Stream = nullptr;
  if (__cudaPopCallConfiguration(&Grid, &Block, &SharedBytes, &Stream))
    return;
  // The runtime copies what it is given, so most need no copy here.
  std::vector<std::vector<uint64_t>> Copies;
  std::vector<std::unique_ptr<PackedArray>> Packed;
  for (const CopiedParameter &Each : std::span(Copied, CopiedCount)) {
    void *&Argument = Arguments[Each.Index];
    const auto *Array = static_cast<const Descriptor *>(Argument);
    const bool IsPacked = Array &&
                          Each.Flags & CopiedParameter::NeedsUnitStride &&
                          !hasUnitStride(*Array);
    if (!IsPacked && !(Each.Flags & CopiedParameter::IsOptional))
      continue;
    std::vector<uint64_t> &Copy =
        Copies.emplace_back(Each.presenceOffset() / sizeof(uint64_t) + 1);
    if (Argument)
      std::memcpy(Copy.data(), Argument, Each.Bytes);
    Copy.back() = Argument != nullptr;
    Argument = Copy.data();
    if (IsPacked)
      Packed.push_back(std::make_unique<PackedArray>(
          *Array, *static_cast<Descriptor *>(Argument)));
  }
  if (Grid.x == FillsDevice && IsCooperative)
    Grid.x = residentBlocks(Kernel, Block, SharedBytes) / (Grid.y * Grid.z);
  if (IsCooperative)
    cudaLaunchCooperativeKernel(Kernel, Grid, Block, Arguments, SharedBytes,
                                Stream);
  else
    cudaLaunchKernel(Kernel, Grid, Block, Arguments, SharedBytes, Stream);
  if (variablesHaveStreams() && Stream == defaultStream())
    cudaStreamSynchronize(Stream);
}

void __gpuccf_refuse_call(const char *Name) {
  fail(nullptr, 0,
       "host code called the device procedure '" + std::string(Name) + "'");
}
}

} // namespace gpucc::fortran
