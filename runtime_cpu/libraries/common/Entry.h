// What the entry points of every library share: checks that end a call with a
// status, and access to the runtime's streams and workers.
#ifndef GPUCC_LIBRARIES_COMMON_ENTRY_H
#define GPUCC_LIBRARIES_COMMON_ENTRY_H

#include <driver_types.h>
#include <library_types.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>

namespace gpucc::libraries {

using Index = std::ptrdiff_t;

/// The numbers that a library gives to the failures that all have in common.
struct StatusCodes {
  int NotInitialized;
  int AllocationFailed;
  int InvalidValue;
  int ExecutionFailed;
  int NotSupported;
  /// For a call that waits for work which makes an illegal access.
  int Faulted = ExecutionFailed;
};

/// Each library defines its own.
extern const StatusCodes Statuses;

/// Ends the current entry point with this status.
[[noreturn]] void fail(int Status);

/// Refuses something that a GPU would do, and names it on standard error.
[[noreturn]] void unsupported(const char *Feature);

/// Points out where NVIDIA's library has a defect, the first time that this
/// text is given.
void warnOnce(const char *Text);

inline void require(bool Condition, int Status = Statuses.InvalidValue) {
  if (!Condition)
    fail(Status);
}

/// For what a GPU does not support either.
inline void requireSupport(bool Condition) {
  require(Condition, Statuses.NotSupported);
}

inline void requireHandle(const void *Handle) {
  require(Handle != nullptr, Statuses.NotInitialized);
}

/// For a call that makes a handle. Fails unless the current device is usable.
void requireDevice(int Status = Statuses.NotInitialized);

/// If a GPU could not reach this operand, the work that the current call goes
/// on to queue makes an illegal access instead.
void expectOnDevice(const void *Operand, const char *Name,
                    bool MayBeNull = false);

/// The same if IsRead says so when the work runs.
void expectOnDeviceIf(std::function<bool()> IsRead, const void *Operand,
                      const char *Name);

/// The same for a table of pointers, and for its first and last.
void expectTableOnDevice(const void *Table, Index Count, const char *Name);

/// The object behind a pointer argument that must not be null.
template <class T> T &deref(T *Pointer) {
  require(Pointer != nullptr);
  return *Pointer;
}

/// Stores each value where the caller has a pointer for it.
template <class T, class... Rest>
void give(T *To, const std::type_identity_t<T> &Value, const Rest &...Others) {
  if (To)
    *To = Value;
  if constexpr (sizeof...(Others) > 0)
    give(Others...);
}

/// The CPU libraries underneath take 32-bit sizes.
template <class Integer> int toInt(Integer Value) {
  if (!std::in_range<int>(Value))
    unsupported("a size or stride beyond 32 bits");
  return static_cast<int>(Value);
}

template <class Integer> int nonNegative(Integer Value) {
  require(std::cmp_greater_equal(Value, 0));
  return toInt(Value);
}

/// Whether Leading can be the leading dimension of a matrix with so many rows.
inline bool holds(int64_t Leading, int64_t Rows) {
  return Leading >= 1 && Leading >= Rows;
}

/// The same for a matrix that has that shape once Transposed is applied.
inline bool holds(int64_t Leading, bool Transposed, int64_t Rows,
                  int64_t Columns) {
  return holds(Leading, Transposed ? Columns : Rows);
}

/// Whether an enumerator lies in a range. Callers may pass any integer.
template <class Enum> bool isWithin(Enum Value, int First, int Last) {
  return static_cast<int>(Value) >= First && static_cast<int>(Value) <= Last;
}

int versionPart(libraryPropertyType Part, int Major, int Minor, int Patch);

struct StatusText {
  int Status;
  const char *Name;
  const char *Description;
};

/// The row for Status, or else the last row.
const StatusText &findStatus(std::span<const StatusText> Table, int Status);

struct FailedCall {
  const char *Function = nullptr;
  int Status = 0;
};

/// Of the calling thread.
FailedCall &lastFailure();

int runEntry(const char *Name, void (*Body)(const void *), const void *Context);

/// Runs the body of the entry point Name and returns its status.
template <class Body> int runEntry(const char *Name, const Body &Run) {
  return runEntry(
      Name, [](const void *Self) { (*static_cast<const Body *>(Self))(); },
      &Run);
}

using Work = std::function<void()>;
using RangeWork = std::function<void(Index Begin, Index End)>;

/// Runs Task in stream order, with access to device memory. A graph may run it
/// many times and long after, so it must own all that is not device memory.
void enqueue(cudaStream_t Stream, Work Task,
             int IfRefused = Statuses.ExecutionFailed);

using EnqueueCall = cudaError_t (*)(cudaStream_t, cudaError_t (*)(void *),
                                    void *, void (*)(void *));

/// The same through another call of library_call.h. Only the library that needs
/// one may name it, since older programs' runtimes lack it.
void enqueueWith(EnqueueCall Enqueue, cudaStream_t Stream, Work Task,
                 int IfRefused = Statuses.ExecutionFailed);

/// Runs Task in stream order and waits for it, passing on its failure. As on a
/// GPU, this cannot be captured.
void runAndWait(cudaStream_t Stream, const Work &Task);

/// Starts a thread that leaves all signals to the program's.
void startQuietThread(Work Body);

/// Makes fork wait until no work of this library is running.
void delayForksDuringWork();

/// For results that go where a pointer mode says: the host must wait for them.
void deliver(cudaStream_t Stream, bool ToDevice, Work Task);

/// Splits [0, Count) among the runtime's workers, if that pays at roughly
/// CostOfEach operations an item.
void parallelFor(Index Count, Index CostOfEach, const RangeWork &Body);

/// The same with a Body for one item.
void parallelForEach(Index Count, Index CostOfEach, const auto &Body) {
  parallelFor(Count, CostOfEach, [&](Index Begin, Index End) {
    for (Index Item = Begin; Item < End; ++Item)
      Body(Item);
  });
}

} // namespace gpucc::libraries

#endif
