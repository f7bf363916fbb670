// Creating and describing arrays.
#include "api/Entry.h"
#include "memory/Array.h"
#include "state/Device.h"
#include "streams/Capture.h"

#include <algorithm>
#include <bit>

namespace gpucc::runtime {

static std::shared_ptr<cudaArray> makeArray(const cudaChannelFormatDesc *Format,
                                            cudaExtent Extent, unsigned Flags) {
  forbidUnsafeCallInCapture();
  return std::make_shared<cudaArray>(currentDevice(), required(Format), Extent,
                                     Flags);
}

static void waitBeforeFreeing() {
  forbidUnsafeCallInCapture();
  waitForAllDevices();
}

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Result,
                              const cudaChannelFormatDesc *Format,
                              cudaExtent Extent, unsigned Flags) {
  return apiCall([&] {
    required(Result) = nullptr;
    *Result = Arrays::add(makeArray(Format, Extent, Flags));
  });
}

cudaError_t cudaMallocArray(cudaArray_t *Result,
                            const cudaChannelFormatDesc *Format, size_t Width,
                            size_t Height, unsigned Flags) {
  return cudaMalloc3DArray(Result, Format, {Width, Height, 0}, Flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *Result,
                                     const cudaChannelFormatDesc *Format,
                                     cudaExtent Extent, unsigned LevelCount,
                                     unsigned Flags) {
  return apiCall([&] {
    required(Result) = nullptr;
    bool DepthShrinks = !(Flags & (cudaArrayLayered | cudaArrayCubemap));
    size_t Longest = std::max(
        {Extent.width, Extent.height, DepthShrinks ? Extent.depth : 0});
    auto Halve = [](size_t Size) { return Size > 1 ? Size / 2 : Size; };
    std::vector<std::shared_ptr<cudaArray>> Levels;
    do {
      Levels.push_back(makeArray(Format, Extent, Flags));
      Levels.back()->IsMipmapLevel = true;
      Extent = {Halve(Extent.width), Halve(Extent.height),
                DepthShrinks ? Halve(Extent.depth) : Extent.depth};
    } while (Levels.size() <
             std::min<size_t>(LevelCount, std::bit_width(Longest)));

    *Result = MipmappedArrays::add(std::make_shared<cudaMipmappedArray>(
        cudaMipmappedArray{currentDevice(), {}}));
    for (auto &Level : Levels)
      (*Result)->Levels.push_back(Arrays::add(std::move(Level)));
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *Result,
                                       cudaMipmappedArray_const_t Handle,
                                       unsigned Level) {
  return apiCall([&] {
    const auto &Levels = MipmappedArrays::get(Handle).Levels;
    require(Level < Levels.size());
    required(Result) = Levels[Level];
  });
}

cudaError_t cudaFreeArray(cudaArray_t Handle) {
  return apiCall([&] {
    if (!Handle)
      return;
    waitBeforeFreeing();
    // A level goes with its mipmapped array.
    if (!Arrays::get(Handle).IsMipmapLevel)
      Arrays::remove(Handle);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t Handle) {
  return apiCall([&] {
    if (!Handle)
      return;
    waitBeforeFreeing();
    for (const cudaArray *Level : MipmappedArrays::get(Handle).Levels)
      Arrays::remove(Level);
    MipmappedArrays::remove(Handle);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *Format, cudaExtent *Extent,
                             unsigned *Flags, cudaArray_t Handle) {
  return apiCall([&] {
    const cudaArray &Array = Arrays::get(Handle);
    storeIfWanted(Format, Array.Format);
    storeIfWanted(Extent, Array.Extent);
    storeIfWanted(Flags, Array.Flags);
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *Format,
                               cudaArray_const_t Handle) {
  return apiCall([&] { required(Format) = Arrays::get(Handle).Format; });
}
}

} // namespace gpucc::runtime
