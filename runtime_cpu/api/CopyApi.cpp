// Copies and fills. Each synchronous call is its asynchronous twin on the null
// stream, with other rules for waiting.
#include "api/Entry.h"
#include "memory/Allocations.h"
#include "memory/Array.h"
#include "state/Device.h"
#include "streams/Capture.h"
#include "streams/Stream.h"
#include "streams/Transfer.h"

#include <algorithm>

namespace gpucc::runtime {
namespace {

/// One side of a copy to or from an array. Widths and columns are in bytes.
struct Side {
  cudaArray_const_t Array = nullptr;
  size_t Column = 0, Row = 0;
  const void *Pointer = nullptr;
  size_t Pitch = 0;
};

/// Where, and how, a call issues its transfers.
struct Issuer {
  cudaStream_t Handle = nullptr;
  Completion Mode = Completion::Synchronous;

  void copy(const cudaMemcpy3DParms &Copy) const {
    issueCopy(Copy, Handle, Mode);
  }
  void copyRectangle(Side To, Side From, size_t Width, size_t Height,
                     cudaMemcpyKind Kind) const;
  void copyWrapped(Side To, Side From, size_t Bytes, cudaMemcpyKind Kind) const;
  void copyToPeer(const cudaMemcpy3DPeerParms &Copy) const;
  void fill(cudaPitchedPtr To, int Value, cudaExtent Box) const {
    issueFill(pitchedFill(To, Value, Box), Handle, Mode);
  }
};

} // namespace

static constexpr Issuer Blocking;
static Issuer async(cudaStream_t Handle) {
  return {Handle, Completion::Asynchronous};
}

static Side inArray(cudaArray_const_t Array, size_t Column, size_t Row) {
  return {&Arrays::get(Array), Column, Row};
}
static Side inMemory(const void *Pointer, size_t Pitch = 0) {
  return {.Pointer = Pointer, .Pitch = Pitch};
}

void Issuer::copyRectangle(Side To, Side From, size_t Width, size_t Height,
                           cudaMemcpyKind Kind) const {
  size_t Texel = Arrays::get(To.Array ? To.Array : From.Array).TexelBytes;
  require(Width % Texel == 0 && To.Column % Texel == 0 &&
          From.Column % Texel == 0);
  cudaMemcpy3DParms Copy =
      pitchedCopy(const_cast<void *>(To.Pointer), To.Pitch, From.Pointer,
                  From.Pitch, Width, Height, Kind);
  Copy.dstArray = const_cast<cudaArray_t>(To.Array);
  Copy.dstPos = {To.Column / Texel, To.Row, 0};
  Copy.srcArray = const_cast<cudaArray_t>(From.Array);
  Copy.srcPos = {From.Column / Texel, From.Row, 0};
  Copy.extent.width /= Texel;
  copy(Copy);
}

/// Bytes that run on from one row of an array into the next.
void Issuer::copyWrapped(Side To, Side From, size_t Bytes,
                         cudaMemcpyKind Kind) const {
  for (const Side &Each : {To, From})
    if (const cudaArray *Array = Each.Array)
      require(Each.Column < Array->rowBytes() && Each.Row < Array->rows() &&
              Bytes <=
                  (Array->rows() - Each.Row) * Array->rowBytes() - Each.Column);
  while (Bytes > 0) {
    size_t Width = Bytes;
    for (const Side &Each : {To, From})
      if (Each.Array)
        Width =
            std::min(Width, Arrays::get(Each.Array).rowBytes() - Each.Column);
    auto IsWholeRows = [&](const Side &Each) {
      return !Each.Array || Width == Each.Array->rowBytes();
    };
    size_t Height = IsWholeRows(To) && IsWholeRows(From) ? Bytes / Width : 1;
    To.Pitch = From.Pitch = Width;
    copyRectangle(To, From, Width, Height, Kind);
    for (Side *Each : {&To, &From}) {
      if (!Each->Array) {
        Each->Pointer =
            static_cast<const char *>(Each->Pointer) + Width * Height;
        continue;
      }
      Each->Column += Width;
      if (Each->Column == Arrays::get(Each->Array).rowBytes()) {
        Each->Column = 0;
        Each->Row += Height;
      }
    }
    Bytes -= Width * Height;
  }
}

void Issuer::copyToPeer(const cudaMemcpy3DPeerParms &Copy) const {
  requireDevice(Copy.srcDevice);
  requireDevice(Copy.dstDevice);
  // A variable has one address on all devices, which a stream takes for its
  // own.
  for (auto [Start, Device] : {std::pair(Copy.srcPtr.ptr, Copy.srcDevice),
                               std::pair(Copy.dstPtr.ptr, Copy.dstDevice)})
    if (const Allocation *Found = findAllocation(Start);
        Found && Found->Kind == AllocationKind::Variable &&
        Device != findStream(Handle).Device)
      refuse("copies of another device's __device__ variables");
  // The synchronous form is ordered with all work on both devices.
  if (Mode == Completion::Synchronous)
    for (int Device : {Copy.srcDevice, Copy.dstDevice})
      waitForDevice(Device);
  copy({Copy.srcArray, Copy.srcPos, Copy.srcPtr, Copy.dstArray, Copy.dstPos,
        Copy.dstPtr, Copy.extent, cudaMemcpyDeviceToDevice});
  if (Mode == Completion::Synchronous)
    synchronize(findStream(Handle));
}

static cudaMemcpy3DPeerParms peerCopy(void *To, int ToDevice, const void *From,
                                      int FromDevice, size_t Bytes) {
  cudaMemcpy3DParms Copy =
      linearCopy(To, From, Bytes, cudaMemcpyDeviceToDevice);
  return {nullptr, {},          Copy.srcPtr, FromDevice, nullptr,
          {},      Copy.dstPtr, ToDevice,    Copy.extent};
}

static void placeOperand(const cudaMemcpy3DOperand &Operand, cudaExtent Box,
                         size_t Texel, cudaArray_t &Array, cudaPos &At,
                         cudaPitchedPtr &Memory) {
  if (Operand.type == cudaMemcpyOperandTypeArray) {
    Array = Operand.op.array.array;
    At = {Operand.op.array.offset.x, Operand.op.array.offset.y,
          Operand.op.array.offset.z};
    return;
  }
  require(Operand.type == cudaMemcpyOperandTypePointer);
  const auto &Layout = Operand.op.ptr;
  Memory = {Layout.ptr,
            (Layout.rowLength ? Layout.rowLength : Box.width) * Texel,
            Box.width, Layout.layerHeight ? Layout.layerHeight : Box.height};
}

static cudaMemcpy3DParms batchedCopy(const cudaMemcpy3DBatchOp &Operation) {
  size_t Texel = 1;
  for (const cudaMemcpy3DOperand &Each : {Operation.src, Operation.dst})
    if (Each.type == cudaMemcpyOperandTypeArray)
      Texel = Arrays::get(Each.op.array.array).TexelBytes;
  cudaMemcpy3DParms Copy = {};
  Copy.extent = Operation.extent;
  Copy.kind = cudaMemcpyDefault;
  placeOperand(Operation.src, Copy.extent, Texel, Copy.srcArray, Copy.srcPos,
               Copy.srcPtr);
  placeOperand(Operation.dst, Copy.extent, Texel, Copy.dstArray, Copy.dstPos,
               Copy.dstPtr);
  return Copy;
}

static Issuer batch(cudaStream_t Handle, cudaMemcpySrcAccessOrder Order) {
  require(Order >= cudaMemcpySrcAccessOrderStream &&
          Order <= cudaMemcpySrcAccessOrderAny);
  Stream &In = findStream(Handle);
  require(!In.IsLegacy);
  forbidIfCapturing(In);
  return {Handle, Order == cudaMemcpySrcAccessOrderDuringApiCall
                      ? Completion::SourceRead
                      : Completion::Asynchronous};
}

/// Defines a call and its asynchronous twin. Action is a member of Issuer.
#define GPUCC_TRANSFER(Name, Parameters, Action)                               \
  cudaError_t Name(GPUCC_SPREAD Parameters) {                                  \
    return apiCall([&] { Blocking.Action; });                                  \
  }                                                                            \
  cudaError_t Name##Async(GPUCC_SPREAD Parameters, cudaStream_t Handle) {      \
    return apiCall([&] { async(Handle).Action; });                             \
  }

extern "C" {

GPUCC_TRANSFER(cudaMemcpy,
               (void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind),
               copy(linearCopy(To, From, Bytes, Kind)))

GPUCC_TRANSFER(cudaMemcpy2D,
               (void *To, size_t ToPitch, const void *From, size_t FromPitch,
                size_t Width, size_t Height, cudaMemcpyKind Kind),
               copy(pitchedCopy(To, ToPitch, From, FromPitch, Width, Height,
                                Kind)))

GPUCC_TRANSFER(cudaMemcpy3D, (const cudaMemcpy3DParms *Copy),
               copy(required(Copy)))

GPUCC_TRANSFER(cudaMemcpyToSymbol,
               (const void *Symbol, const void *From, size_t Bytes,
                size_t Offset, cudaMemcpyKind Kind),
               copy(copyToSymbol(Symbol, From, Bytes, Offset, Kind)))

GPUCC_TRANSFER(cudaMemcpyFromSymbol,
               (void *To, const void *Symbol, size_t Bytes, size_t Offset,
                cudaMemcpyKind Kind),
               copy(copyFromSymbol(To, Symbol, Bytes, Offset, Kind)))

GPUCC_TRANSFER(cudaMemcpyPeer,
               (void *To, int ToDevice, const void *From, int FromDevice,
                size_t Bytes),
               copyToPeer(peerCopy(To, ToDevice, From, FromDevice, Bytes)))

GPUCC_TRANSFER(cudaMemcpy3DPeer, (const cudaMemcpy3DPeerParms *Copy),
               copyToPeer(required(Copy)))

GPUCC_TRANSFER(cudaMemcpy2DToArray,
               (cudaArray_t To, size_t Column, size_t Row, const void *From,
                size_t Pitch, size_t Width, size_t Height, cudaMemcpyKind Kind),
               copyRectangle(inArray(To, Column, Row), inMemory(From, Pitch),
                             Width, Height, Kind))

GPUCC_TRANSFER(cudaMemcpy2DFromArray,
               (void *To, size_t Pitch, cudaArray_const_t From, size_t Column,
                size_t Row, size_t Width, size_t Height, cudaMemcpyKind Kind),
               copyRectangle(inMemory(To, Pitch), inArray(From, Column, Row),
                             Width, Height, Kind))

GPUCC_TRANSFER(cudaMemcpyToArray,
               (cudaArray_t To, size_t Column, size_t Row, const void *From,
                size_t Bytes, cudaMemcpyKind Kind),
               copyWrapped(inArray(To, Column, Row), inMemory(From), Bytes,
                           Kind))

GPUCC_TRANSFER(cudaMemcpyFromArray,
               (void *To, cudaArray_const_t From, size_t Column, size_t Row,
                size_t Bytes, cudaMemcpyKind Kind),
               copyWrapped(inMemory(To), inArray(From, Column, Row), Bytes,
                           Kind))

GPUCC_TRANSFER(cudaMemset, (void *To, int Value, size_t Bytes),
               fill({To, Bytes, Bytes, 1}, Value, {Bytes, 1, 1}))

GPUCC_TRANSFER(cudaMemset2D,
               (void *To, size_t Pitch, int Value, size_t Width, size_t Height),
               fill({To, Pitch, Width, Height}, Value, {Width, Height, 1}))

GPUCC_TRANSFER(cudaMemset3D, (cudaPitchedPtr To, int Value, cudaExtent Box),
               fill(To, Value, Box))

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t To, size_t ToColumn,
                                     size_t ToRow, cudaArray_const_t From,
                                     size_t FromColumn, size_t FromRow,
                                     size_t Width, size_t Height,
                                     cudaMemcpyKind Kind) {
  return apiCall([&] {
    Blocking.copyRectangle(inArray(To, ToColumn, ToRow),
                           inArray(From, FromColumn, FromRow), Width, Height,
                           Kind);
  });
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t To, size_t ToColumn,
                                   size_t ToRow, cudaArray_const_t From,
                                   size_t FromColumn, size_t FromRow,
                                   size_t Bytes, cudaMemcpyKind Kind) {
  return apiCall([&] {
    Blocking.copyWrapped(inArray(To, ToColumn, ToRow),
                         inArray(From, FromColumn, FromRow), Bytes, Kind);
  });
}

cudaError_t cudaMemcpyBatchAsync(void *const *To, const void *const *From,
                                 const size_t *Sizes, size_t Count,
                                 cudaMemcpyAttributes *Attributes,
                                 size_t *FirstUsers, size_t AttributeCount,
                                 cudaStream_t Handle) {
  return apiCall([&] {
    require(To && From && Sizes && Attributes && AttributeCount > 0 &&
            AttributeCount <= Count && required(FirstUsers) == 0);
    for (size_t Index = 0, Used = 0; Index < Count; ++Index) {
      while (Used + 1 < AttributeCount && FirstUsers[Used + 1] <= Index)
        ++Used;
      batch(Handle, Attributes[Used].srcAccessOrder)
          .copy(linearCopy(To[Index], From[Index], Sizes[Index],
                           cudaMemcpyDefault));
    }
  });
}

cudaError_t cudaMemcpy3DBatchAsync(size_t Count,
                                   cudaMemcpy3DBatchOp *Operations,
                                   unsigned long long Flags,
                                   cudaStream_t Handle) {
  return apiCall([&] {
    require(Count > 0 && Operations && Flags == 0);
    for (const cudaMemcpy3DBatchOp &Each : std::span(Operations, Count))
      batch(Handle, Each.srcAccessOrder).copy(batchedCopy(Each));
  });
}
}

} // namespace gpucc::runtime
