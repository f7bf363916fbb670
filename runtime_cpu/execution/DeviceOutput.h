// The way of device printf output to stdout. A grid collects it in block order,
// publishes it when it ends, and the host prints it when it next synchronises.
#ifndef GPUCC_RUNTIME_EXECUTION_DEVICEOUTPUT_H
#define GPUCC_RUNTIME_EXECUTION_DEVICEOUTPUT_H

#include <cstdint>
#include <cstdio>
#include <map>
#include <mutex>
#include <string>

namespace gpucc::runtime {

/// Pieces of text, sorted by a number and then by arrival. When they pass the
/// limit the first ones go, as in CUDA's circular buffer, and what remains does
/// not depend on how the workers interleaved.
class OrderedOutput {
public:
  explicit OrderedOutput(size_t Limit) : Limit(Limit) {}

  void add(uint64_t Order, std::string Text);
  /// Moves all of Later, and its limit, behind what is here.
  void append(OrderedOutput &Later);
  /// Leaves it empty.
  void writeTo(std::FILE *Stream);
  /// Likewise, and returns the number of pieces.
  uint64_t discard();

private:
  void insert(uint64_t Order, std::string Text);
  void clear();

  std::mutex Lock;
  size_t Limit;
  size_t Cost = 0;
  std::multimap<uint64_t, std::string> Pieces;
  uint64_t DroppedPieces = 0;
  uint64_t LastDroppedOrder = 0;
};

void publishDeviceOutput(OrderedOutput &OfGrid);

/// Prints what has been published. Cheap when there is nothing.
void flushDeviceOutput();
/// Whether that would print anything.
bool hasDeviceOutput();

/// At exit: drops the output that nobody waited for, and says so.
void dropDeviceOutput();

} // namespace gpucc::runtime

#endif
