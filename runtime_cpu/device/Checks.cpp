// The quick checks of --check, which AddQuickChecks.cpp puts before the calls
// of the runtime's checker.
//
// One that returns true has done all that the call would do. One that returns
// false leaves the decision to the call, which may record some words a second
// time. So none reports anything, and recordAccess in the runtime is the
// reference for those that record.
#include "gpucc/check_shadow.h"

namespace gpucc::abi {
namespace {

#pragma clang attribute push([[gnu::always_inline]], apply_to = function)

using Cell = Access::Cell;

// Other workers write these meanwhile. Unlike atomic loads, plain ones become
// part of the comparisons that need them, and a mix of two values can only hide
// a race or cause a call.
template <typename T> T peek(const void *From) {
  T Value;
  __builtin_memcpy(&Value, From, sizeof Value);
  return Value;
}
template <typename T> T peek(const std::atomic<T> &Value) {
  return peek<T>(&Value);
}

uint32_t rankOf(uint64_t Actor) { return Access(Actor, 0).rank(); }

template <unsigned Bytes> bool areSet(const uint8_t *Marks) {
  constexpr char AllSet[] = "\1\1\1\1\1\1\1\1\1\1\1\1\1\1\1\1";
  return __builtin_memcmp(Marks, AllSet, Bytes) == 0;
}

/// For an aligned access, and a limit that is in whole words.
bool fits(size_t Offset, unsigned Bytes, size_t Limit) {
  return Offset < Limit && (Bytes <= WordBytes || Offset + Bytes <= Limit);
}

const Unwritten &onlyReadBy(const BlockChecks &Block, const CheckSite &Site) {
  return Block.OnlyRead[Site.Id % BlockChecks::CachedSites];
}

/// Where an access lies, if the site has been there before.
class InRegion {
public:
  InRegion(const BlockChecks &Block, const CheckSite &Site, bool Writes,
           uintptr_t Address)
      : Block(Block),
        Memory(*Block.Accessed[Writes][Site.Id % BlockChecks::CachedSites]),
        Offset(Address - Memory.Begin) {
    // Or LLVM takes the difference apart again for each array.
    asm("" : "+r"(Offset));
  }

  static constexpr bool IsOneBlock = false;
  const ShadowArrays &arrays() const { return Memory; }
  size_t offset() const { return Offset; }

  bool holds(unsigned Bytes) const {
    return fits(Offset, Bytes, peek(Memory.QuickBytes));
  }
  /// All set, without atomics, and written only by runs that come before.
  bool isSettled() const {
    return peek<uint64_t>(&Memory.LastWriteRun) < Block.OrderedBelow;
  }
  bool mayBeUnset() const { return peek(Memory.MayBeUnset); }
  bool mayBeRead() const { return isRecent(Memory.LastReadRun); }
  bool mayBeReadOnly() const { return isRecent(Memory.LastReadOnlyRun); }
  bool isSpecial() const { return peek(Memory.HasAtomics); }
  bool needsRuntime() const { return false; }

private:
  bool isRecent(const std::atomic<RunNumber> &Run) const {
    return peek(Run) >= static_cast<RunNumber>(Block.OrderedBelow);
  }

  const BlockChecks &Block;
  const Shadow &Memory;
  size_t Offset;
};

/// The same for one that is known to lie inside a shared variable.
class InShared {
public:
  InShared(const BlockChecks &Block, const CheckSite &, bool, size_t Offset)
      : Block(Block), Offset(Offset) {}

  static constexpr bool IsOneBlock = true;
  const ShadowArrays &arrays() const { return Block.Shared; }
  size_t offset() const { return Offset; }

  bool holds(unsigned) const { return true; }
  bool isSettled() const { return false; }
  bool mayBeUnset() const { return true; }
  bool mayBeRead() const { return true; }
  bool mayBeReadOnly() const { return false; }
  bool isSpecial() const { return Block.SharedFlags != 0; }
  bool needsRuntime() const {
    return Block.SharedFlags & BlockChecks::NeedsRuntime;
  }

private:
  const BlockChecks &Block;
  size_t Offset;
};

/// The hints keep tests apart, and so the later ones off the usual path.
template <typename Place, unsigned Bytes> class QuickAccess {
public:
  QuickAccess(const BlockChecks &Block, uint64_t Actor, const CheckSite &Site,
              bool Writes, uintptr_t Where)
      : Block(Block), Site(Site), Actor(Actor), At(Block, Site, Writes, Where),
        Arrays(At.arrays()) {}

  bool read() const {
    if (!At.holds(Bytes)) [[unlikely]]
      return false;
    if (__builtin_expect(!At.isSettled(), Place::IsOneBlock)) {
      if (At.isSpecial()) [[unlikely]]
        if (At.needsRuntime() || conflictsWith(Arrays.Atomics) ||
            any(Arrays.Reads, [](Access Old) { return !Old.isPlain(); }))
          return false;
      if (!isSet() || conflictsWith(Arrays.Writes)) [[unlikely]]
        return false;
    }
    Cell *Cells = cellsIn(Arrays.Reads);
#pragma unroll
    for (unsigned Word = 0; Word < Words; ++Word)
      if (isOrdered<false>(Cells[Word])) {
        record(Cells[Word], now(AccessOrder::Plain));
        fetchAhead(Cells, Word);
      }
    return true;
  }

  bool write(uint64_t TaintAndFingerprint) const {
    constexpr uint64_t FingerprintMask = uint64_t{0xffff} << FingerprintShift;
    if ((TaintAndFingerprint & ~FingerprintMask) || !At.holds(Bytes))
        [[unlikely]]
      return false;
    if (At.isSpecial()) [[unlikely]]
      if (At.needsRuntime() ||
          any(Arrays.Atomics, [](Access Old) { return Old.actor() != 0; }))
        return false;
    if (!mayWrite()) [[unlikely]]
      return false;
    Cell Now = now(AccessOrder::Plain, TaintAndFingerprint >> FingerprintShift);
    Cell *Cells = cellsIn(Arrays.Writes);
    markSet();
    for (unsigned Word = 0; Word < Words; ++Word) {
      record(Cells[Word], Now);
      fetchAhead(Cells, Word);
    }
    return true;
  }

  /// An atomic read-modify-write operation that is no flag.
  bool update() const {
    if (Block.Times.UsesFlags || !At.holds(Bytes) || !At.isSpecial() ||
        At.needsRuntime() || !isSet() || !mayWrite()) [[unlikely]]
      return false;
    markSet();
    Cell *Cells = cellsIn(Arrays.Atomics);
    for (unsigned Word = 0; Word < Words; ++Word)
      if (isOrdered(Cells[Word]))
        record(Cells[Word], now(AccessOrder::Atomic));
      else if (Access Old(Cells[Word]);
               !Place::IsOneBlock && (Old.run() != Access(Actor, 0).run() ||
                                      Old.order() != AccessOrder::Atomic))
          [[unlikely]]
        return false;
    return true;
  }

private:
  static constexpr unsigned Words = (Bytes + WordBytes - 1) / WordBytes;

  Cell *cellsIn(Cell *All) const {
    size_t Start = At.offset();
    if (Bytes < WordBytes)
      Start -= Start % WordBytes;
    return reinterpret_cast<Cell *>(reinterpret_cast<char *>(All) +
                                    Start * (sizeof(Cell) / WordBytes));
  }
  bool any(Cell *All, auto Holds) const {
    for (unsigned Word = 0; Word < Words; ++Word)
      if (Holds(Access(cellsIn(All)[Word])))
        return true;
    return false;
  }
  unsigned bytesOfWord() const {
    return Bytes < WordBytes ? ((1U << Bytes) - 1) << At.offset() % WordBytes
                             : WholeWord;
  }

  Cell now(AccessOrder Order, uint32_t Fingerprint = 0) const {
    Access Timeless = Access(Actor, 0, Site.Id, Order, Fingerprint);
    return Block.Times.Now ^ Access(Actor, 0).cell() ^
           Access(0, Timeless.details())
               .withBytes(WholeWord ^ bytesOfWord())
               .cell();
  }
  static void record(volatile Cell &In, Cell Now) { In = Now; }

  /// The next threads and blocks tend to go on along the rows.
  static void fetchAhead(const Cell *Cells, unsigned Word) {
    constexpr unsigned WordsAhead = 32;
    if (!Place::IsOneBlock && Word == 0)
      __builtin_prefetch(Cells + WordsAhead);
  }

  bool isSet() const {
    return !At.mayBeUnset() || areSet<Bytes>(Arrays.IsSet + At.offset());
  }
  void markSet() const {
    __builtin_memset(Arrays.IsSet + At.offset(), 1, Bytes);
  }

  template <bool Expected = true> bool isOrdered(const Cell &Old) const {
    if (Place::IsOneBlock) {
      if (__builtin_expect(Access(Old).details() <= Block.Times.LastBarrier,
                           Expected))
        return true;
      return __builtin_expect(Access(Old).actor() == Actor, Expected);
    }
    if (__builtin_expect(Access(Old).actor() < Block.ActorsOrderedBelow,
                         Expected))
      return true;
    if (Access(Old).actor() == Actor) [[unlikely]]
      return true;
    if (Access(Old).details() > Block.Times.LastBarrier) [[likely]]
      return false;
    return Access(Old).isInBlockOf({Actor, 0});
  }
  bool conflictsWith(Cell *All) const {
    const Cell *Cells = cellsIn(All);
#pragma unroll
    for (unsigned Word = 0; Word < Words; ++Word)
      if (!isOrdered(Cells[Word]) &&
          (Bytes >= WordBytes || (Access(Cells[Word]).bytes() & bytesOfWord())))
          [[unlikely]]
        return true;
    return false;
  }
  bool mayWrite() const {
    return !At.mayBeReadOnly() && !conflictsWith(Arrays.Writes) &&
           !(At.mayBeRead() && conflictsWith(Arrays.Reads));
  }

  const BlockChecks &Block;
  const CheckSite &Site;
  const uint64_t Actor;
  const Place At;
  const ShadowArrays &Arrays;
};

template <typename Place, unsigned Bytes>
bool read(const BlockChecks &Block, uint64_t Actor, const CheckSite &Site,
          uintptr_t Where) {
  if constexpr (!Place::IsOneBlock) {
    const Unwritten &Known = onlyReadBy(Block, Site);
    if (size_t Offset = Where - Known.Begin; fits(Offset, Bytes, Known.Bytes))
        [[likely]] {
      if (!Known.IsSet) [[likely]]
        return true;
      return __builtin_expect(areSet<Bytes>(Known.IsSet + Offset), true);
    }
  }
  return QuickAccess<Place, Bytes>(Block, Actor, Site, false, Where).read();
}

#pragma clang attribute pop

} // namespace

// Where is the address, or the offset in shared memory. It is aligned as the
// site demands, and to its size or to a word.
#define PARAMETERS                                                             \
  BlockChecks &Block, uint64_t Actor, const CheckSite &Site, uintptr_t Where
#define PLAIN(Name, ...)                                                       \
  extern "C" bool __gpucc_lib_check_read_##Name(PARAMETERS) {                  \
    return read<__VA_ARGS__>(Block, Actor, Site, Where);                       \
  }                                                                            \
  extern "C" bool __gpucc_lib_check_write_##Name(PARAMETERS,                   \
                                                 uint64_t Stored) {            \
    return QuickAccess<__VA_ARGS__>(Block, Actor, Site, true, Where)           \
        .write(Stored);                                                        \
  }
#define ATOMIC(Name, ...)                                                      \
  extern "C" bool __gpucc_lib_check_update_##Name(PARAMETERS) {                \
    return QuickAccess<__VA_ARGS__>(Block, Actor, Site, true, Where).update(); \
  }
#define FOR_SIZE(Define, Bytes)                                                \
  Define(Bytes, InRegion, Bytes) Define(shared_##Bytes, InShared, Bytes)

FOR_SIZE(PLAIN, 1)
FOR_SIZE(PLAIN, 2)
FOR_SIZE(PLAIN, 4)
FOR_SIZE(PLAIN, 8)
FOR_SIZE(PLAIN, 12)
FOR_SIZE(PLAIN, 16)
FOR_SIZE(ATOMIC, 4)
FOR_SIZE(ATOMIC, 8)

extern "C" bool __gpucc_lib_check_read_only(BlockChecks &Block, uint64_t,
                                            const CheckSite &Site,
                                            const void *Address, uint64_t) {
  const Unwritten &Known = onlyReadBy(Block, Site);
  return reinterpret_cast<uintptr_t>(Address) - Known.Begin < Known.Bytes;
}

extern "C" bool __gpucc_lib_check_loop(BlockChecks &Block, uint64_t Actor,
                                       const CheckSite &Loop, uint32_t Leaves) {
  LoopVisit *Visit = Block.Loops[Loop.Id % BlockChecks::CachedLoops];
  if (!Visit || Visit->Loop != Loop.Id) [[unlikely]]
    return false;
  Visit->OfThreads[rankOf(Actor)] |=
      Leaves ? LoopVisit::Left : LoopVisit::AtBarrier;
  return true;
}

extern "C" uint64_t __gpucc_lib_check_actor(BlockChecks &Block, uint32_t Rank) {
  return Block.FirstActor | Rank;
}

// These replace their calls.

extern "C" void __gpucc_lib_check_call(BlockChecks &Block, uint64_t Actor,
                                       const CheckSite *Site) {
  Block.LastCalls[rankOf(Actor)] = Site ? Site->Id : 0;
}

extern "C" void __gpucc_lib_check_send(BlockChecks &Block, uint64_t Actor,
                                       Taint Value) {
  Block.Shuffled[rankOf(Actor)] = Value;
}

extern "C" Taint __gpucc_lib_check_receive(BlockChecks &Block, uint64_t Actor) {
  Taint Value = Block.Shuffled[rankOf(Actor)];
  Block.Shuffled[rankOf(Actor)] = 0;
  return Value;
}

} // namespace gpucc::abi
