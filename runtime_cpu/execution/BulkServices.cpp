// The entry points of bulk copies and tensor maps. They refuse what a GPU does.
#include "execution/BarrierObject.h"
#include "execution/Services.h"
#include "execution/Warp.h"
#include "gpucc/entry_points.h"

#include <bit>

namespace gpucc::runtime {
namespace {

constexpr uint32_t TileAlignment = 128;

uintptr_t bitsOf(const void *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

void requireLegal(ResidentBlock &Block, bool Holds, const char *Otherwise) {
  if (!Holds)
    Block.fail(Fault::IllegalInstruction, Otherwise);
}

/// The rank of the block whose shared memory has all the bytes.
unsigned ownerOf(ResidentBlock &Block, const void *Begin, uint64_t Bytes) {
  const abi::Block &Record = Block.block();
  const uint64_t Offset = bitsOf(Begin) - bitsOf(Record.Shared) +
                          Block.rankInCluster() * abi::ClusterStride;
  const uint64_t Rank = Offset / abi::ClusterStride;
  if (Rank >= Block.cluster().size() ||
      Offset % abi::ClusterStride + Bytes >
          roundUp(Record.StaticSharedBytes + Record.DynamicSharedBytes,
                  TileAlignment))
    Block.fail(Fault::IllegalAddress,
               "a bulk copy leads past the end of shared memory");
  return Rank;
}

/// Receiver is null if it has ended.
void enqueue(ResidentBlock &Issuer, ResidentBlock *Receiver, BulkCopy &Copy) {
  const bool IsAllowed =
      !Issuer.observer() || Issuer.observer()->issuesBulkCopy(Copy);
  if (Receiver && IsAllowed)
    Receiver->copies().bulk().add(Copy);
  else if (Receiver && Copy.Barrier)
    updateBarrier(Copy.Barrier, 0, 0, -Copy.Bytes);
}

/// Span is how far the copy reaches in shared memory.
void issue(const abi::Thread &Thread, BulkCopy Copy, uint64_t Span,
           uint32_t Blocks) {
  ResidentBlock &Block = enterService(Thread);
  Copy.Thread = Thread.Rank;
  // The checker says more about an overrun.
  if (Block.observer())
    Span = 0;
  if (!Copy.Barrier) {
    ownerOf(Block, Copy.From, Span);
    return enqueue(Block, &Block, Copy);
  }
  const unsigned Named = ownerOf(Block, Copy.To, Span);
  const uint32_t Ranks = Blocks ? Blocks & ~abi::Multicast : 1 << Named;
  requireLegal(Block, Ranks >> Block.cluster().size() == 0,
               "a multicast names a block outside the cluster");
  char *const To = Copy.To, *const Barrier =
                                reinterpret_cast<char *>(Copy.Barrier);
  const unsigned Signalled = ownerOf(Block, Barrier, sizeof *Copy.Barrier);
  forEachBit(Ranks, [&](unsigned Rank) {
    Copy.To = To + (int64_t{Rank} - Named) * abi::ClusterStride;
    Copy.Barrier = reinterpret_cast<uint64_t *>(
        Barrier + (int64_t{Rank} - Signalled) * abi::ClusterStride);
    enqueue(Block, Block.cluster().member(Rank), Copy);
  });
}

} // namespace

extern "C" {

void __gpucc_rt_bulk_copy(const abi::Thread *Thread, char *To, const char *From,
                          uint32_t Bytes, uint64_t *Barrier, uint32_t Blocks,
                          uint32_t Form) {
  if ((bitsOf(To) | bitsOf(From) | Bytes) % GranuleBytes != 0)
    ResidentBlock::of(*Thread).fail(Fault::MisalignedAddress,
                                    "an asynchronous copy is not aligned");
  issue(*Thread, {To, From, Bytes, abi::BulkForm::unpack(Form), Barrier}, Bytes,
        Blocks);
}

void __gpucc_rt_bulk_copy_in(const abi::Thread *Thread, char *To,
                             const char *From, uint32_t Bytes,
                             uint64_t *Barrier) {
  __gpucc_rt_bulk_copy(Thread, To, From, Bytes, Barrier, 0, 0);
}

void __gpucc_rt_bulk_copy_out(const abi::Thread *Thread, char *To,
                              const char *From, uint32_t Bytes) {
  __gpucc_rt_bulk_copy(Thread, To, From, Bytes, nullptr, 0, 0);
}

void __gpucc_rt_bulk_copy_tensor(const abi::Thread *Thread, char *Shared,
                                 const void *Described, uint64_t *Barrier,
                                 uint32_t Blocks, uint32_t Bits, int32_t X,
                                 int32_t Y, int32_t Z, int32_t W, int32_t V,
                                 uint64_t ColumnOffsets) {
  ResidentBlock &Block = ResidentBlock::of(*Thread);
  const TensorMap &Map = *static_cast<const TensorMap *>(Described);
  abi::BulkForm Form = abi::BulkForm::unpack(Bits);
  Form.Element = Map.Element;
  requireLegal(Block, Map.isUsable(), "the tensor map is not valid");
  requireLegal(Block,
               Map.LastAxis + 1 == Form.Rank &&
                   bool(Map.GathersColumns) == Form.GathersColumns,
               "the tensor map has another rank or mode than the copy");
  requireLegal(
      Block, X * Map.unitBytes() % GranuleBytes == 0,
      "the first coordinate of a tensor copy is not a multiple of 16 bytes");
  requireLegal(Block, Barrier || (X | Y | Z | W | V) >= 0,
               "a store to a tensor has a negative coordinate");
  requireLegal(Block, canReduce(Form.Reduction, Form.Element),
               "the tensor's type has no such reduction");
  if (bitsOf(Shared) % TileAlignment != 0)
    Block.fail(
        Fault::MisalignedAddress,
        "a tensor copy needs shared memory that is aligned to 128 bytes");
  const uint64_t Rows = Map.rowCount();
  issue(*Thread,
        {.To = Barrier ? Shared : nullptr,
         .From = Barrier ? nullptr : Shared,
         .Bytes = uint32_t(Rows * Map.rowBytes()),
         .Form = Form,
         .Barrier = Barrier,
         .Map = Map,
         .Position = {{X, Y, Z, W, V},
                      std::bit_cast<std::array<uint16_t, 4>>(ColumnOffsets)}},
        Rows * Map.rowPitch(), Blocks);
}

void __gpucc_rt_bulk_copy_value(const abi::Thread *Thread, char *To,
                                uint64_t Low, uint64_t High, uint32_t Bytes,
                                uint64_t *Barrier, uint32_t Form) {
  ResidentBlock &Block = ResidentBlock::of(*Thread);
  if (bitsOf(To) % Bytes != 0)
    Block.fail(Fault::MisalignedAddress,
               "an asynchronous store is not aligned");
  ResidentBlock *Receiver = Block.cluster().member(ownerOf(Block, To, Bytes));
  const uint64_t Value[] = {Low, High};
  BulkCopy Copy = {To,      reinterpret_cast<const char *>(Value),
                   Bytes,   abi::BulkForm::unpack(Form),
                   Barrier, Thread->Rank};
  if (Block.observer() && Block.observer()->issuesBulkCopy(Copy) && Receiver)
    Receiver->observer()->completesBulkCopy(Copy, /*ByOwnWait=*/false);
  Copy.perform();
  updateBarrier(Barrier, 0, 0, -Bytes);
}

void __gpucc_rt_bulk_commit(const abi::Thread *Thread) {
  enterService(*Thread).copies().bulk().commit(Thread->Rank);
}

void __gpucc_rt_bulk_wait(const abi::Thread *Thread, uint32_t GroupsLeft) {
  enterService(*Thread).copies().bulk().wait(Thread->Rank, GroupsLeft);
}

void __gpucc_rt_replace_in_tensor_map(const abi::Thread *, void *Map,
                                      uint32_t Field, uint32_t Axis,
                                      uint64_t Value) {
  static_cast<TensorMap *>(Map)->replace(abi::TensorField(Field), Axis, Value);
}
}

} // namespace gpucc::runtime
