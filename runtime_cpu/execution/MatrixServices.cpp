// The entry points of the matrix instructions.
//
// Each warp of a warpgroup computes its own 16 rows of a wgmma at once. What is
// left of its asynchrony is that a wait is for all four warps, since programs
// let one thread say that the warpgroup has finished with a buffer.
#include "execution/MatrixProduct.h"
#include "execution/ResidentBlock.h"
#include "gpucc/entry_points.h"

#include <cstring>
#include <utility>

namespace gpucc::runtime {
namespace {

using namespace matrix;

constexpr unsigned RowBytes = 16, TileRows = 8, GroupWarps = 4;

unsigned laneOf(const abi::Thread *Thread) { return Thread->Rank % Lanes; }

/// Waits for the other lanes. The first then runs until it waits again, before
/// any other goes on.
bool leadsWarp(const abi::Thread *Thread, uint32_t Site, uint64_t Mask) {
  return unsigned(std::countr_zero(
             abi::__gpucc_rt_ballot(Thread, Site, Mask, 1))) == laneOf(Thread);
}

/// The operands of load_rows and store_rows.
struct Rows {
  const abi::Thread *Thread;
  uint32_t Site;
  uint64_t Mask;
  const char *Own;
  size_t Pitch;
  unsigned FirstLane;

  char *operator[](unsigned Row) const {
    auto Address = reinterpret_cast<uintptr_t>(Own);
    return reinterpret_cast<char *>(
        Pitch ? Address + Row * Pitch
              : ResidentBlock::of(*Thread).threads().joinWarp(
                    {WarpOperation::Shuffle, Site, Mask, Address,
                     FirstLane + Row}));
  }

  /// Calls Move with each place that holds a part of the lane's value, and the
  /// part's offset and size.
  template <class Function> void forEachPart(unsigned Layout, Function Move) {
    const unsigned Quad = laneOf(Thread) / 4, InQuad = laneOf(Thread) % 4;
    if (Layout == __rows_transposed) {
      Move((*this)[2 * InQuad] + 2 * Quad, 0, 2);
      Move((*this)[2 * InQuad + 1] + 2 * Quad, 2, 2);
    } else if (Layout == __rows_of_pairs) {
      Move((*this)[Quad] + 8 * InQuad, 0, 8);
    } else {
      Move((*this)[Quad] + 4 * InQuad, 0, 4);
    }
  }
};

/// A factor of wgmma in shared memory, in tiles of 8 rows of 16 bytes.
class DescribedMatrix {
public:
  DescribedMatrix(uint64_t Descriptor, bool IsTransposed)
      : Start(field(Descriptor, 0)), Leading(field(Descriptor, 16)),
        Stride(field(Descriptor, 32)), BaseRow(Descriptor >> 49 & 7),
        Chunks(Descriptor >> 62 ? 16 >> (Descriptor >> 62) : 1),
        IsTransposed(IsTransposed) {}

  /// Copies Count tiles from Outer along m or n, all Step tiles along k. They
  /// go to rows of the scratch area that lie Pitch apart.
  void gather(ResidentBlock &Block, unsigned Outer, unsigned Count,
              unsigned Step, uint32_t *To, unsigned Pitch) const {
    const uint32_t Span = Chunks * RowBytes;
    const abi::Block &Record = Block.block();
    uint32_t Places[TileRows], Phase = SwizzlePeriod;
    for (unsigned Tile = 0; Tile < Count; ++Tile, To += Pitch * Lanes) {
      const uint32_t First = startOf(Outer + Tile, Step);
      if (First + (TileRows - 1) * Span >=
          Record.StaticSharedBytes + Record.DynamicSharedBytes)
        Block.fail(Fault::IllegalAddress,
                   "a descriptor of wgmma leads past the end of shared memory");
      if (std::exchange(Phase, First % SwizzlePeriod) != First % SwizzlePeriod)
        for (unsigned Row = 0; Row < TileRows; ++Row)
          Places[Row] = swizzle(Phase + Row * Span);
      const char *Period = Record.Shared + (First - Phase);
      for (unsigned Row = 0; Row < TileRows; ++Row)
        std::memcpy(To + 4 * Row, Period + Places[Row], RowBytes);
      if (BlockObserver *Observer = Block.observer())
        for (uint32_t Place : Places)
          Observer->readsFactor(Block.threads().running()->Rank,
                                Period + Place);
      if (IsTransposed)
        transpose(To);
    }
  }

private:
  static constexpr uint32_t SwizzlePeriod = 1024;

  uint32_t swizzle(uint32_t At) const {
    return At ^ ((At - (BaseRow << 7)) >> 3 & (Chunks - 1) * RowBytes);
  }

  static uint32_t field(uint64_t Descriptor, unsigned At) {
    return (Descriptor >> At & 0x3fff) * RowBytes;
  }

  uint32_t startOf(unsigned Outer, unsigned Step) const {
    if (Chunks == 1)
      return Start + Outer * Stride + Step * Leading;
    auto Along = [&](unsigned Tile) {
      return (Tile >> std::countr_zero(Chunks)) * Leading +
             (Tile & (Chunks - 1)) * RowBytes;
    };
    return Start + (IsTransposed ? Along(Outer) + Step * Stride
                                 : Outer * Stride + Along(Step));
  }

  /// Three perfect shuffles of the rows transpose 8 x 8 numbers.
  static void transpose(uint32_t *Tile) {
    using Row [[gnu::vector_size(RowBytes)]] = uint16_t;
    Row Before[TileRows], After[TileRows];
    std::memcpy(After, Tile, sizeof After);
    for (unsigned Round = 0; Round < 3; ++Round) {
      std::memcpy(Before, After, sizeof After);
      for (unsigned I = 0; I < 4; ++I) {
        const Row X = Before[I], Y = Before[I + 4];
        After[2 * I] = __builtin_shufflevector(X, Y, 0, 8, 1, 9, 2, 10, 3, 11);
        After[2 * I + 1] =
            __builtin_shufflevector(X, Y, 4, 12, 5, 13, 6, 14, 7, 15);
      }
    }
    std::memcpy(Tile, After, sizeof After);
  }

  uint32_t Start, Leading, Stride, BaseRow;
  /// How many rows of tiles lie side by side, and are swizzled together.
  uint32_t Chunks;
  bool IsTransposed;
};

} // namespace

extern "C" {

void __gpucc_rt_multiply_matrices(const abi::Thread *Thread, uint32_t Site,
                                  unsigned long long Mask, void *Scratch,
                                  unsigned long long Form) {
  if (leadsWarp(Thread, Site, Mask))
    multiply(static_cast<uint32_t *>(Scratch), ProductForm::unpack(Form));
}

unsigned __gpucc_rt_load_rows(const abi::Thread *Thread, uint32_t Site,
                              unsigned long long Mask, const char *Row,
                              size_t Pitch, unsigned FirstLane,
                              unsigned Layout) {
  uint64_t Value = 0;
  Rows{Thread, Site, Mask, Row, Pitch, FirstLane}.forEachPart(
      Layout, [&](const char *Place, unsigned Offset, unsigned Bytes) {
        std::memcpy(reinterpret_cast<char *>(&Value) + Offset, Place, Bytes);
      });
  return Value;
}

void __gpucc_rt_store_rows(const abi::Thread *Thread, uint32_t Site,
                           unsigned long long Mask, char *Row, size_t Pitch,
                           unsigned FirstLane, unsigned Layout,
                           unsigned long long Value) {
  Rows{Thread, Site, Mask, Row, Pitch, FirstLane}.forEachPart(
      Layout, [&](char *Place, unsigned Offset, unsigned Bytes) {
        std::memcpy(Place, reinterpret_cast<char *>(&Value) + Offset, Bytes);
      });
}

void __gpucc_rt_warpgroup_multiply_gang(const abi::Thread *First, void *Scratch,
                                        uint64_t Form, uint64_t Left,
                                        uint64_t Right, uint32_t FirstColumn,
                                        uint32_t Adds) {
  ResidentBlock &Block = ResidentBlock::of(*First);
  const Product P = {ProductForm::unpack(Form),
                     static_cast<uint32_t *>(Scratch)};
  // The first part of an instruction leaves A for the others.
  if (FirstColumn == 0 && !(P.Flags & __product_a_in_registers)) {
    const DescribedMatrix A(Left, P.Flags & __product_a_by_column);
    const unsigned Top = First->Rank / Lanes % GroupWarps * 2;
    for (unsigned Step = 0; Step < 2; ++Step)
      A.gather(Block, Top, 2, Step, P.row(__role_a + 2 * Step), 1);
  }
  const DescribedMatrix B(Right, P.Flags & __product_b_by_row);
  const unsigned Steps = P.Flags & __product_sparse ? 4 : 2;
  for (unsigned Step = 0; Step < Steps; ++Step)
    B.gather(Block, FirstColumn / 8, P.N / 8, Step, P.row(__role_b + Step),
             Steps);
  if (!Adds)
    std::memset(P.row(__role_sum), 0, P.M * P.N * bitsOf(P.CElement) / 8);
  multiply(P.Scratch, P);
}

void __gpucc_rt_warpgroup_multiply(const abi::Thread *Thread, uint32_t Site,
                                   unsigned long long Mask, void *Scratch,
                                   unsigned long long Form,
                                   unsigned long long Left,
                                   unsigned long long Right,
                                   unsigned FirstColumn, unsigned Adds) {
  if (leadsWarp(Thread, Site, Mask))
    __gpucc_rt_warpgroup_multiply_gang(Thread, Scratch, Form, Left, Right,
                                       FirstColumn, Adds);
}

void __gpucc_rt_warpgroup_commit_gang(const abi::Thread *First) {
  ResidentBlock &Block = ResidentBlock::of(*First);
  ++Block.productGroups()[First->Rank / Lanes];
  Block.noteProgress();
}

void __gpucc_rt_warpgroup_commit(const abi::Thread *Thread, uint32_t Site,
                                 unsigned long long Mask) {
  if (leadsWarp(Thread, Site, Mask))
    __gpucc_rt_warpgroup_commit_gang(Thread);
}

uint32_t __gpucc_rt_warpgroup_test_gang(const abi::Thread *First,
                                        uint32_t GroupsLeft) {
  const std::span<uint64_t> Groups = ResidentBlock::of(*First).productGroups();
  const size_t Own = First->Rank / Lanes, Start = Own - Own % GroupWarps;
  for (size_t Warp = Start; Warp < std::min(Start + GroupWarps, Groups.size());
       ++Warp)
    if (Groups[Warp] + GroupsLeft < Groups[Own])
      return 0;
  if (BlockObserver *Observer = ResidentBlock::of(*First).observer())
    Observer->productsHaveEnded(
        First->Rank, Groups[Own] - std::min<uint64_t>(GroupsLeft, Groups[Own]));
  return 1;
}

unsigned __gpucc_rt_warpgroup_test(const abi::Thread *Thread, uint32_t Site,
                                   unsigned long long Mask,
                                   unsigned GroupsLeft) {
  abi::__gpucc_rt_sync_warp(Thread, Site, Mask);
  return __gpucc_rt_warpgroup_test_gang(Thread, GroupsLeft);
}
}

} // namespace gpucc::runtime
