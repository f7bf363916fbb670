#include "support/FreeRanges.h"

namespace gpucc::runtime {

void FreeRanges::add(char *Start, size_t Bytes) {
  if (auto After = ByAddress.find(Start + Bytes); After != ByAddress.end()) {
    Bytes += After->second;
    remove(After->first, After->second);
  }
  if (auto Next = ByAddress.lower_bound(Start); Next != ByAddress.begin())
    if (auto [Before, Size] = *std::prev(Next); Before + Size == Start) {
      remove(Before, Size);
      Start = Before;
      Bytes += Size;
    }
  ByAddress.emplace(Start, Bytes);
  BySize.emplace(Bytes, Start);
}

char *FreeRanges::take(size_t Bytes) {
  auto Best = BySize.lower_bound({Bytes, nullptr});
  if (Best == BySize.end())
    return nullptr;
  auto [Available, Start] = *Best;
  remove(Start, Available);
  if (Available > Bytes)
    add(Start + Bytes, Available - Bytes);
  return Start;
}

void FreeRanges::remove(char *Start, size_t Bytes) {
  ByAddress.erase(Start);
  BySize.erase({Bytes, Start});
}

} // namespace gpucc::runtime
