// The driver API: copies and fills.
#include "api/Contexts.h"
#include "api/Driver.h"
#include "memory/Array.h"
#include "streams/Transfer.h"

namespace gpucc::runtime {
namespace {

/// The members that CUDA_MEMCPY3D has for each of its two sides.
struct CopySide {
  size_t Column, Row, Slice, Level;
  CUmemorytype Type;
  const void *Host;
  CUdeviceptr Device;
  CUarray Array;
  void *Reserved;
  size_t Pitch, Rows;
};

struct TwoSidedCopy {
  CopySide From, To;
  cudaExtent Box;
};

} // namespace

static void placeSide(const CopySide &Side, cudaExtent Box, size_t Unit,
                      cudaArray_t &Array, cudaPos &At, cudaPitchedPtr &Memory) {
  require(Side.Type >= CU_MEMORYTYPE_HOST &&
          Side.Type <= CU_MEMORYTYPE_UNIFIED && Side.Level == 0);
  At = {Side.Column / Unit, Side.Row, Side.Slice};
  if (Side.Type == CU_MEMORYTYPE_ARRAY) {
    require(Side.Column % Unit == 0);
    Array = twinOf<cudaArray_t>(Side.Array);
    return;
  }
  const CUdeviceptr Start =
      Side.Type == CU_MEMORYTYPE_HOST ? toAddress(Side.Host) : Side.Device;
  Memory = {toPointer(Start + Side.Column % Unit),
            Side.Pitch ? Side.Pitch : Box.width, Box.width,
            Side.Rows ? Side.Rows : Box.height};
}

static cudaMemcpyKind kindOf(CUmemorytype From, CUmemorytype To) {
  if (From == CU_MEMORYTYPE_UNIFIED || To == CU_MEMORYTYPE_UNIFIED)
    return cudaMemcpyDefault;
  return cudaMemcpyKind((From != CU_MEMORYTYPE_HOST) << 1 |
                        (To != CU_MEMORYTYPE_HOST));
}

cudaMemcpy3DParms runtimeCopyOf(const CUDA_MEMCPY3D &Copy) {
  const auto [From, To, Box] = std::bit_cast<TwoSidedCopy>(Copy);
  // With an array on either side, the runtime API counts in its texels.
  size_t Unit = 1;
  for (const CopySide &Each : {From, To})
    if (Each.Type == CU_MEMORYTYPE_ARRAY)
      Unit = Arrays::get(twinOf<cudaArray_t>(Each.Array)).TexelBytes;
  require(Box.width % Unit == 0);
  cudaMemcpy3DParms Result = {};
  placeSide(From, Box, Unit, Result.srcArray, Result.srcPos, Result.srcPtr);
  placeSide(To, Box, Unit, Result.dstArray, Result.dstPos, Result.dstPtr);
  Result.extent = {Box.width / Unit, Box.height, Box.depth};
  Result.kind = kindOf(From.Type, To.Type);
  return Result;
}

CUDA_MEMCPY3D driverCopyOf(const cudaMemcpy3DParms &Copy) {
  const cudaArray_t Either = Copy.srcArray ? Copy.srcArray : Copy.dstArray;
  const size_t Unit = Either ? Arrays::get(Either).TexelBytes : 1;
  auto SideOf = [&](cudaArray_t Array, cudaPos At, cudaPitchedPtr Memory,
                    unsigned DeviceBit) {
    const CUmemorytype Type = Array ? CU_MEMORYTYPE_ARRAY
                              : Copy.kind == cudaMemcpyDefault
                                  ? CU_MEMORYTYPE_UNIFIED
                              : Copy.kind & DeviceBit ? CU_MEMORYTYPE_DEVICE
                                                      : CU_MEMORYTYPE_HOST;
    const bool IsHost = Type == CU_MEMORYTYPE_HOST;
    return CopySide{At.x * Unit,
                    At.y,
                    At.z,
                    0,
                    Type,
                    IsHost ? Memory.ptr : nullptr,
                    IsHost ? 0 : toAddress(Memory.ptr),
                    twinOf<CUarray>(Array),
                    nullptr,
                    Memory.pitch,
                    Memory.ysize};
  };
  return std::bit_cast<CUDA_MEMCPY3D>(TwoSidedCopy{
      SideOf(Copy.srcArray, Copy.srcPos, Copy.srcPtr, cudaMemcpyDeviceToHost),
      SideOf(Copy.dstArray, Copy.dstPos, Copy.dstPtr, cudaMemcpyHostToDevice),
      {Copy.extent.width * Unit, Copy.extent.height, Copy.extent.depth}});
}

static cudaMemcpy3DParms rectangleCopy(const CUDA_MEMCPY2D &Copy) {
  return runtimeCopyOf(std::bit_cast<CUDA_MEMCPY3D>(TwoSidedCopy{
      {Copy.srcXInBytes, Copy.srcY, 0, 0, Copy.srcMemoryType, Copy.srcHost,
       Copy.srcDevice, Copy.srcArray, nullptr, Copy.srcPitch, 0},
      {Copy.dstXInBytes, Copy.dstY, 0, 0, Copy.dstMemoryType, Copy.dstHost,
       Copy.dstDevice, Copy.dstArray, nullptr, Copy.dstPitch, 0},
      {Copy.WidthInBytes, Copy.Height, 1}}));
}

static cudaMemcpy3DParms addressCopy(CUdeviceptr To, CUdeviceptr From,
                                     size_t Bytes, cudaMemcpyKind Kind) {
  return linearCopy(toPointer(To), toPointer(From), Bytes, Kind);
}

static cudaMemcpy3DParms peerCopy(CUdeviceptr To, CUcontext ToContext,
                                  CUdeviceptr From, CUcontext FromContext,
                                  size_t Bytes) {
  findContext(ToContext);
  findContext(FromContext);
  return addressCopy(To, From, Bytes, cudaMemcpyDeviceToDevice);
}

template <class T>
static std::shared_ptr<FillCommand>
fillWith(CUdeviceptr To, size_t Pitch, T Value, size_t Width, size_t Height) {
  return std::make_shared<FillCommand>(cudaMemsetParams{
      toPointer(To), Pitch, Value, sizeof Value, Width, Height});
}

static cudaArray_t arrayOf(CUarray Handle) {
  return twinOf<cudaArray_t>(Handle);
}

/// Defines a call and its asynchronous twin.
#define GPUCC_DRIVER_TRANSFER(Name, Parameters, Issue, What)                   \
  CUresult Name(GPUCC_SPREAD Parameters) {                                     \
    return lockedContextCall(                                                  \
        [&] { Issue(What, nullptr, Completion::Synchronous); });               \
  }                                                                            \
  CUresult Name##Async(GPUCC_SPREAD Parameters, CUstream Handle) {             \
    return lockedStreamCall(                                                   \
        Handle, [&] { Issue(What, Handle, Completion::Asynchronous); });       \
  }

extern "C" {

GPUCC_DRIVER_TRANSFER(cuMemcpy,
                      (CUdeviceptr To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(To, From, Bytes, cudaMemcpyDefault))
GPUCC_DRIVER_TRANSFER(
    cuMemcpyHtoD, (CUdeviceptr To, const void *From, size_t Bytes), issueCopy,
    addressCopy(To, toAddress(From), Bytes, cudaMemcpyHostToDevice))
GPUCC_DRIVER_TRANSFER(cuMemcpyDtoH, (void *To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(toAddress(To), From, Bytes,
                                  cudaMemcpyDeviceToHost))
GPUCC_DRIVER_TRANSFER(cuMemcpyDtoD,
                      (CUdeviceptr To, CUdeviceptr From, size_t Bytes),
                      issueCopy,
                      addressCopy(To, From, Bytes, cudaMemcpyDeviceToDevice))
GPUCC_DRIVER_TRANSFER(cuMemcpyPeer,
                      (CUdeviceptr To, CUcontext ToContext, CUdeviceptr From,
                       CUcontext FromContext, size_t Bytes),
                      issueCopy,
                      peerCopy(To, ToContext, From, FromContext, Bytes))
GPUCC_DRIVER_TRANSFER(cuMemcpy2D, (const CUDA_MEMCPY2D *Copy), issueCopy,
                      rectangleCopy(required(Copy)))
GPUCC_DRIVER_TRANSFER(cuMemcpy3D, (const CUDA_MEMCPY3D *Copy), issueCopy,
                      runtimeCopyOf(required(Copy)))
GPUCC_DRIVER_TRANSFER(cuMemcpy3DPeer, (const CUDA_MEMCPY3D_PEER *Copy),
                      issueCopy,
                      runtimeCopyOf(twinOf<CUDA_MEMCPY3D>(required(Copy))))

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *Copy) {
  return cuMemcpy2D(Copy);
}

GPUCC_FORWARD(cuMemcpyHtoA(CUarray To, size_t At, const void *From,
                           size_t Bytes),
              cudaMemcpyToArray(arrayOf(To), At, 0, From, Bytes,
                                cudaMemcpyHostToDevice))
GPUCC_FORWARD(cuMemcpyHtoAAsync(CUarray To, size_t At, const void *From,
                                size_t Bytes, CUstream Handle),
              cudaMemcpyToArrayAsync(arrayOf(To), At, 0, From, Bytes,
                                     cudaMemcpyHostToDevice, Handle))
GPUCC_FORWARD(cuMemcpyDtoA(CUarray To, size_t At, CUdeviceptr From,
                           size_t Bytes),
              cudaMemcpyToArray(arrayOf(To), At, 0, toPointer(From), Bytes,
                                cudaMemcpyDeviceToDevice))
GPUCC_FORWARD(cuMemcpyAtoH(void *To, CUarray From, size_t At, size_t Bytes),
              cudaMemcpyFromArray(To, arrayOf(From), At, 0, Bytes,
                                  cudaMemcpyDeviceToHost))
GPUCC_FORWARD(cuMemcpyAtoHAsync(void *To, CUarray From, size_t At, size_t Bytes,
                                CUstream Handle),
              cudaMemcpyFromArrayAsync(To, arrayOf(From), At, 0, Bytes,
                                       cudaMemcpyDeviceToHost, Handle))
GPUCC_FORWARD(cuMemcpyAtoD(CUdeviceptr To, CUarray From, size_t At,
                           size_t Bytes),
              cudaMemcpyFromArray(toPointer(To), arrayOf(From), At, 0, Bytes,
                                  cudaMemcpyDeviceToDevice))
GPUCC_FORWARD(cuMemcpyAtoA(CUarray To, size_t ToAt, CUarray From, size_t FromAt,
                           size_t Bytes),
              cudaMemcpyArrayToArray(arrayOf(To), ToAt, 0, arrayOf(From),
                                     FromAt, 0, Bytes,
                                     cudaMemcpyDeviceToDevice))

#define GPUCC_DRIVER_FILLS(Bits)                                               \
  GPUCC_DRIVER_TRANSFER(cuMemsetD##Bits,                                       \
                        (CUdeviceptr To, uint##Bits##_t Value, size_t Count),  \
                        issueFill, fillWith(To, 0, Value, Count, 1))           \
  GPUCC_DRIVER_TRANSFER(cuMemsetD2D##Bits,                                     \
                        (CUdeviceptr To, size_t Pitch, uint##Bits##_t Value,   \
                         size_t Width, size_t Height),                         \
                        issueFill, fillWith(To, Pitch, Value, Width, Height))
GPUCC_DRIVER_FILLS(8)
GPUCC_DRIVER_FILLS(16)
GPUCC_DRIVER_FILLS(32)
}

} // namespace gpucc::runtime
