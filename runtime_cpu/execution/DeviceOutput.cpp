#include "execution/DeviceOutput.h"

#include "support/Message.h"
#include "support/Time.h"

#include <algorithm>
#include <atomic>
#include <cinttypes>

namespace gpucc::runtime {

/// Short pieces count for more, so that the limit bounds the memory too.
static size_t costOf(const std::string &Text) {
  return std::max<size_t>(Text.size(), 32);
}

void OrderedOutput::insert(uint64_t Order, std::string Text) {
  if (Order < LastDroppedOrder) {
    ++DroppedPieces;
    return;
  }
  Cost += costOf(Text);
  Pieces.emplace_hint(Pieces.end(), Order, std::move(Text));
  while (Cost > Limit) {
    Cost -= costOf(Pieces.begin()->second);
    LastDroppedOrder = Pieces.begin()->first;
    Pieces.erase(Pieces.begin());
    ++DroppedPieces;
  }
}

void OrderedOutput::add(uint64_t Order, std::string Text) {
  std::scoped_lock Guard(Lock);
  insert(Order, std::move(Text));
}

void OrderedOutput::append(OrderedOutput &Later) {
  std::scoped_lock Guard(Lock, Later.Lock);
  Limit = Later.Limit;
  DroppedPieces += Later.DroppedPieces;
  for (auto &[Order, Text] : Later.Pieces)
    insert(0, std::move(Text));
  Later.clear();
}

void OrderedOutput::clear() {
  Pieces.clear();
  Cost = DroppedPieces = LastDroppedOrder = 0;
}

void OrderedOutput::writeTo(std::FILE *Stream) {
  std::scoped_lock Guard(Lock);
  if (DroppedPieces != 0)
    explain("warning: the output of the first %" PRIu64
            " device printf calls was lost, because it passed "
            "cudaLimitPrintfFifoSize (%zu bytes)",
            DroppedPieces, Limit);
  for (const auto &[Order, Text] : Pieces)
    std::fwrite(Text.data(), 1, Text.size(), Stream);
  if (!Pieces.empty())
    std::fflush(Stream);
  clear();
}

uint64_t OrderedOutput::discard() {
  std::scoped_lock Guard(Lock);
  uint64_t Count = Pieces.size() + DroppedPieces;
  clear();
  return Count;
}

static OrderedOutput &published() {
  static auto *const Only = new OrderedOutput(0);
  return *Only;
}

/// When the last output was published, or zero if all has been printed.
static std::atomic<Nanoseconds> PublishedAt;

void publishDeviceOutput(OrderedOutput &OfGrid) {
  published().append(OfGrid);
  PublishedAt = monotonicTime();
}

bool hasDeviceOutput() { return PublishedAt != 0; }

void flushDeviceOutput() {
  Nanoseconds Seen = PublishedAt.load(std::memory_order_acquire);
  if (Seen == 0)
    return;
  published().writeTo(stdout);
  // Cleared last, so that no other thread returns before the output is out.
  PublishedAt.compare_exchange_strong(Seen, 0);
}

void dropDeviceOutput() {
  Nanoseconds Seen = PublishedAt;
  if (Seen == 0)
    return;
  // A GPU's driver prints finished output by itself after a tenth of a second.
  // The margin keeps a busy machine from passing for a program that sleeps.
  constexpr Nanoseconds SurelyPrinted = 500 * Millisecond;
  if (monotonicTime() - Seen > SurelyPrinted)
    return flushDeviceOutput();
  if (uint64_t Calls = published().discard())
    explain("warning: the output of %" PRIu64
            " device printf calls was dropped, as on a GPU, because the "
            "program ended without waiting for it; call "
            "cudaDeviceSynchronize() first",
            Calls);
}

} // namespace gpucc::runtime
