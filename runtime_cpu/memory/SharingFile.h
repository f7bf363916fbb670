// What a process shares with others lies in one file without a name, which they
// open through /proc. It starts with a slot for each shared allocation and
// event. Shared pages lie at the offset that is their address.
#ifndef GPUCC_RUNTIME_MEMORY_SHARINGFILE_H
#define GPUCC_RUNTIME_MEMORY_SHARINGFILE_H

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace gpucc::runtime {

/// The content of an IPC handle. Processes may hold different runtimes.
struct SharingHandle {
  static constexpr uint32_t CurrentVersion = 1;

  uint32_t Version;
  int32_t Process, Descriptor;
  uint32_t Slot;
  /// Random, and in the slot for as long as the handle is valid.
  uint64_t Key;
  /// Zero for an event.
  uint64_t Address, Bytes;
};

struct SharingSlot {
  std::atomic<uint64_t> Key;
  /// Of an event: how often it has been recorded, the last of those records
  /// that was reached, and which process made the latest.
  std::atomic<uint32_t> Recorded, Reached;
  std::atomic<int32_t> Recorder;
};

/// A slot of this process or of another. It is created and destroyed under the
/// runtime's lock, and its creation fails as a runtime call does.
class Share {
public:
  /// Takes a slot, and moves the pages that hold the bytes into the file.
  /// Nothing may write to those pages meanwhile.
  static std::shared_ptr<Share> offer(char *Start = nullptr, size_t Bytes = 0);
  static std::shared_ptr<Share> open(const SharingHandle &Handle);

  virtual ~Share() = default;
  bool isWithdrawn() const { return Slot->Key != Handle.Key; }

  SharingHandle Handle = {};
  SharingSlot *Slot = nullptr;
  /// Where this process sees the bytes.
  char *Data = nullptr;
};

} // namespace gpucc::runtime

#endif
