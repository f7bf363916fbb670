#include "streams/Transfer.h"

#include "execution/DeviceState.h"
#include "memory/Allocations.h"
#include "memory/Array.h"
#include "state/Device.h"
#include "state/Variables.h"
#include "streams/Capture.h"
#include "streams/Stream.h"
#include "support/CheckHooks.h"
#include "support/Mapping.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>
#include <utility>

namespace gpucc::runtime {
namespace {

class TransferJob final : public Job {
public:
  TransferJob(const TransferCommand &ToDo, bool IsDivisible) : ToDo(ToDo) {
    constexpr size_t LeastShare = 512 << 10;
    if (IsDivisible)
      Width =
          std::clamp<size_t>(ToDo.bytes() / LeastShare, 1, settings().Workers);
    IsLong = Width > 1;
    // Large parts, so that the C library may bypass the cache, and whole pages.
    PartBytes = Width == 1 ? ToDo.bytes()
                           : roundUp(ToDo.bytes() / (4 * Width), PageBytes);
  }

  void work() override {
    for (size_t Begin; (Begin = Next.fetch_add(PartBytes)) < ToDo.bytes();)
      ToDo.transfer(Begin, std::min(Begin + PartBytes, ToDo.bytes()));
  }

  std::optional<VariableLease> Lease;

private:
  const TransferCommand &ToDo;
  size_t PartBytes;
  std::atomic<size_t> Next = 0;
};

} // namespace

static char *addressIn(const Region &Of, size_t Slice, size_t Row,
                       size_t Column) {
  return Of.Start + Slice * Of.SlicePitch + Row * Of.RowPitch + Column;
}

static bool isEmpty(cudaExtent Box) {
  return !Box.width || !Box.height || !Box.depth;
}

/// From the first byte of a box to its last.
static size_t spanOf(const Region &Of, cudaExtent Box) {
  using Wide = unsigned __int128;
  Wide Bytes = Wide(Box.depth - 1) * Of.SlicePitch +
               Wide(Box.height - 1) * Of.RowPitch + Box.width;
  require(Bytes <= PTRDIFF_MAX);
  return Bytes;
}

/// Finds out what kind of memory a region is in.
static void classify(Region &Of, cudaExtent Box, bool MustBeOnDevice) {
  require(Of.Start != nullptr);
  size_t Span = spanOf(Of, Box);
  if (const Allocation *Found = findAllocation(Of.Start)) {
    require(Found->holds(Of.Start, Span));
    Of.Type = Found->type();
    Of.IsVariable = Found->Kind == AllocationKind::Variable;
    Of.SynchronizesTransfers = Found->SynchronizesTransfers;
    return;
  }
  if (thisThread().IsInKernel && isDeviceHeap(Of.Start)) {
    Of.Type = cudaMemoryTypeDevice;
    return;
  }
  // What lies in an arena but in no allocation has been freed.
  require(!MustBeOnDevice && !isInArena(MemorySpace::Device, Of.Start) &&
          !isInArena(MemorySpace::Host, Of.Start) && !isDeviceHeap(Of.Start));
}

static bool fits(size_t Offset, size_t Count, size_t Size) {
  return Offset <= Size && Count <= Size - Offset;
}

static Region locate(const cudaArray &In, cudaPos At, cudaExtent Box) {
  require(At.x <= In.Extent.width &&
          fits(At.x * In.TexelBytes, Box.width, In.rowBytes()) &&
          fits(At.y, Box.height, In.rows()) &&
          fits(At.z, Box.depth, In.slices()));
  Region Found = {In.data(), In.rowBytes(), In.rowBytes() * In.rows(),
                  cudaMemoryTypeDevice};
  Found.Start = addressIn(Found, At.z, At.y, At.x * In.TexelBytes);
  return Found;
}

static Region locate(const cudaPitchedPtr &In, cudaPos At, size_t Unit,
                     cudaExtent Box, bool MustBeOnDevice) {
  At.x *= Unit;
  require(In.ptr != nullptr);
  bool IsOneRow = Box.height == 1 && Box.depth == 1;
  require(!IsOneRow || In.pitch == 0 || Box.width <= In.pitch);
  require(IsOneRow || fits(At.x, Box.width, In.pitch),
          cudaErrorInvalidPitchValue);
  require(Box.depth == 1 || fits(At.y, Box.height, In.ysize),
          cudaErrorInvalidPitchValue);
  Region Found = {static_cast<char *>(In.ptr), In.pitch, In.pitch * In.ysize};
  Found.Start = addressIn(Found, At.z, At.y, At.x);
  classify(Found, Box, MustBeOnDevice);
  return Found;
}

bool TransferCommand::canStart(int Device) const {
  return !UsesVariables || VariableLease::isAvailable(Device);
}

std::unique_ptr<Job> TransferCommand::start(int Device) const {
  if (isEmpty(Box))
    return nullptr;
  if (check::isChecking() && check::startingOperation())
    showToChecker();
  auto Started = std::make_unique<TransferJob>(*this, IsDivisible);
  if (UsesVariables)
    Started->Lease.emplace(Device);
  return Started;
}

void TransferCommand::showToChecker() const {
  check::TransferChecker Checker(IsAwaited);
  const Region *From = sourceRegion();
  for (size_t Slice = 0; Slice < Box.depth; ++Slice)
    for (size_t Row = 0; Row < Box.height; ++Row)
      Checker.movesRow(addressIn(To, Slice, Row, 0),
                       From ? addressIn(*From, Slice, Row, 0) : nullptr,
                       Box.width);
}

void TransferCommand::transfer(size_t Begin, size_t End) const {
  size_t Row = Begin / Box.width, Column = Begin % Box.width;
  for (; Begin < End; ++Row, Column = 0) {
    size_t Bytes = std::min(Box.width - Column, End - Begin);
    transferRow(Row / Box.height, Row % Box.height, Column, Bytes);
    Begin += Bytes;
  }
}

CopyCommand::CopyCommand(const cudaMemcpy3DParms &Wanted) : Parameters(Wanted) {
  cudaMemcpyKind Kind = Wanted.kind;
  if (isEmpty(Wanted.extent))
    return;
  require(unsigned(Kind) <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  bool FromDevice =
      Kind == cudaMemcpyDeviceToHost || Kind == cudaMemcpyDeviceToDevice;
  bool ToDevice =
      Kind == cudaMemcpyHostToDevice || Kind == cudaMemcpyDeviceToDevice;

  // With an array on either side, the width and both columns count its texels.
  size_t Unit = 0;
  auto FindArray = [&](cudaArray_t Handle, const void *Pointer,
                       bool IsNamedDevice) -> const cudaArray * {
    if (!Handle)
      return nullptr;
    require(!Pointer);
    require(IsNamedDevice || Kind == cudaMemcpyDefault,
            cudaErrorInvalidMemcpyDirection);
    const cudaArray &Found = Arrays::get(Handle);
    require(Unit == 0 || Unit == Found.TexelBytes);
    Unit = Found.TexelBytes;
    return &Found;
  };
  const cudaArray *FromArray =
      FindArray(Wanted.srcArray, Wanted.srcPtr.ptr, FromDevice);
  const cudaArray *ToArray =
      FindArray(Wanted.dstArray, Wanted.dstPtr.ptr, ToDevice);
  Box = Wanted.extent;
  Unit = std::max<size_t>(Unit, 1);
  require(!__builtin_mul_overflow(Box.width, Unit, &Box.width));

  From = FromArray
             ? locate(*FromArray, Wanted.srcPos, Box)
             : locate(Wanted.srcPtr, Wanted.srcPos, Unit, Box, FromDevice);
  To = ToArray ? locate(*ToArray, Wanted.dstPos, Box)
               : locate(Wanted.dstPtr, Wanted.dstPos, Unit, Box, ToDevice);
  UsesVariables = From.IsVariable || To.IsVariable;
  IsDivisible = From.Start + spanOf(From, Box) <= To.Start ||
                To.Start + spanOf(To, Box) <= From.Start;
}

bool CopyCommand::fitsHostObjects() const {
  auto Fits = [&](const Region &Side, bool Writes) {
    return Side.Type != cudaMemoryTypeUnregistered ||
           check::fitsHostObject(Side.Start, spanOf(Side, Box), Writes);
  };
  return isEmpty(Box) || (Fits(From, false) && Fits(To, true));
}

void CopyCommand::stageSource() {
  Staged = std::make_unique_for_overwrite<char[]>(bytes());
  Region Target =
      std::exchange(To, {Staged.get(), Box.width, Box.width * Box.height});
  transfer(0, bytes());
  From = std::exchange(To, Target);
}

void CopyCommand::transferRow(size_t Slice, size_t Row, size_t Column,
                              size_t Bytes) const {
  std::memmove(addressIn(To, Slice, Row, Column),
               addressIn(From, Slice, Row, Column), Bytes);
}

FillCommand::FillCommand(const cudaMemsetParams &Wanted, size_t Slices,
                         size_t SlicePitch)
    : Parameters(Wanted) {
  size_t Unit = Wanted.elementSize;
  require(Unit == 1 || Unit == 2 || Unit == 4);
  Box = {0, Wanted.height, Slices};
  require(!__builtin_mul_overflow(Wanted.width, Unit, &Box.width));
  if (isEmpty(Box))
    return;
  require(Box.height == 1 ||
          (Box.width <= Wanted.pitch && Wanted.pitch % Unit == 0));
  require(reinterpret_cast<uintptr_t>(Wanted.dst) % Unit == 0);
  To = {static_cast<char *>(Wanted.dst), Wanted.pitch, SlicePitch};
  classify(To, Box, /*MustBeOnDevice=*/true);
  UsesVariables = To.IsVariable;
}

void FillCommand::transferRow(size_t Slice, size_t Row, size_t Column,
                              size_t Bytes) const {
  void *Start = addressIn(To, Slice, Row, Column);
  if (Parameters.elementSize == 4)
    std::fill_n(static_cast<uint32_t *>(Start), Bytes / 4, Parameters.value);
  else if (Parameters.elementSize == 2)
    std::fill_n(static_cast<uint16_t *>(Start), Bytes / 2,
                uint16_t(Parameters.value));
  else
    std::memset(Start, Parameters.value, Bytes);
}

cudaMemcpy3DParms linearCopy(void *To, const void *From, size_t Bytes,
                             cudaMemcpyKind Kind) {
  return pitchedCopy(To, Bytes, From, Bytes, Bytes, 1, Kind);
}

cudaMemcpy3DParms pitchedCopy(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t Width, size_t Height,
                              cudaMemcpyKind Kind) {
  cudaMemcpy3DParms Copy = {};
  Copy.srcPtr = {const_cast<void *>(From), FromPitch, Width, Height};
  Copy.dstPtr = {To, ToPitch, Width, Height};
  Copy.extent = {Width, Height, 1};
  Copy.kind = Kind;
  return Copy;
}

static char *symbolBytes(const void *Symbol, size_t Bytes, size_t Offset,
                         cudaMemcpyKind Kind, cudaMemcpyKind UsualKind) {
  if (Bytes == 0)
    return nullptr;
  const abi::Variable &Variable = findVariable(Symbol);
  require(fits(Offset, Bytes, Variable.Size));
  require(Kind == UsualKind || Kind == cudaMemcpyDeviceToDevice ||
              Kind == cudaMemcpyDefault,
          cudaErrorInvalidMemcpyDirection);
  return static_cast<char *>(Variable.Storage) + Offset;
}

cudaMemcpy3DParms copyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset,
                               cudaMemcpyKind Kind) {
  return linearCopy(
      symbolBytes(Symbol, Bytes, Offset, Kind, cudaMemcpyHostToDevice), From,
      Bytes, Kind);
}

cudaMemcpy3DParms copyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind Kind) {
  return linearCopy(
      To, symbolBytes(Symbol, Bytes, Offset, Kind, cudaMemcpyDeviceToHost),
      Bytes, Kind);
}

std::shared_ptr<FillCommand> pitchedFill(cudaPitchedPtr To, int Byte,
                                         cudaExtent Box) {
  require(Box.depth <= 1 || Box.height <= To.ysize);
  const cudaMemsetParams Slice = {To.ptr,        To.pitch,
                                  uint8_t(Byte), /*elementSize=*/1,
                                  Box.width,     Box.height};
  return std::make_shared<FillCommand>(Slice, Box.depth, To.pitch * To.ysize);
}

static void issueTransfer(Stream &To,
                          const std::shared_ptr<TransferCommand> &Transfer,
                          bool Waits) {
  if (Transfer->bytes() == 0)
    return;
  if (!Waits) {
    issue(To, Transfer);
    return;
  }
  forbidIfCapturing(To);
  Transfer->IsAwaited = true;
  append(To, Transfer);
  synchronize({To.end()}, To.Device);
}

/// Whether a synchronous call waits for a transfer of the region.
static bool isAwaited(const Region &Side) {
  return Side.Type != cudaMemoryTypeDevice || Side.SynchronizesTransfers ||
         (activeContext() && activeContext()->Flags & cudaDeviceSyncMemops);
}

/// A copy between two devices in the legacy stream also takes its place in the
/// legacy streams of both. Returns those, but for To.
static std::vector<Stream *> streamsOfPeers(const CopyCommand &Copy,
                                            const Stream &To) {
  if (settings().Devices == 1 || !To.IsLegacy || Copy.bytes() == 0)
    return {};
  std::vector<Stream *> Owners;
  for (const Region &Side : {Copy.source(), Copy.target()})
    if (const Allocation *Found = findAllocation(Side.Start);
        Found && Side.Type == cudaMemoryTypeDevice && !Side.IsVariable)
      Owners.push_back(&legacyStream(Found->Device));
  if (Owners.size() < 2 || Owners[0] == Owners[1])
    return {};
  std::erase(Owners, &To);
  return Owners;
}

void issueCopy(const cudaMemcpy3DParms &Wanted, cudaStream_t Handle,
               Completion Mode) {
  auto Copy = std::make_shared<CopyCommand>(Wanted);
  Stream &To = useStream(Handle);
  if (check::isChecking() && !Copy->fitsHostObjects())
    return;
  const Region &Source = Copy->source(), &Target = Copy->target();
  bool Waits = false;
  if (Mode == Completion::Synchronous) {
    Waits = isAwaited(Source) || isAwaited(Target);
  } else if (!To.Capturing && Copy->bytes() > 0) {
    // The program may touch pageable memory as soon as the call returns.
    constexpr size_t LargestStaged = 256 << 10;
    bool FromPageable = Source.Type == cudaMemoryTypeUnregistered;
    Waits = Target.Type == cudaMemoryTypeUnregistered ||
            (Source.isOnHost() && Target.isOnHost()) ||
            (FromPageable && Copy->bytes() > LargestStaged);
    Waits |=
        Mode == Completion::SourceRead && Source.Type == cudaMemoryTypeDevice;
    if ((FromPageable || Mode == Completion::SourceRead) && !Waits)
      Copy->stageSource();
  }
  const std::vector<Stream *> Peers = streamsOfPeers(*Copy, To);
  for (Stream *Peer : Peers)
    for (const Marker &Point : streamWork(*Peer))
      makeWait(To, Point);
  issueTransfer(To, Copy, Waits);
  for (Stream *Peer : Peers)
    makeWait(*Peer, To.end());
}

void issueFill(const std::shared_ptr<FillCommand> &Fill, cudaStream_t Handle,
               Completion Mode) {
  // Waiting for managed memory too is what programs expect: on a GPU the fill
  // is over before the host looks.
  Stream &To = useStream(Handle);
  issueTransfer(To, Fill,
                Mode == Completion::Synchronous && isAwaited(Fill->target()));
}

} // namespace gpucc::runtime
