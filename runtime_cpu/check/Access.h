// The words of memory that an access touches.
#ifndef GPUCC_RUNTIME_CHECK_ACCESS_H
#define GPUCC_RUNTIME_CHECK_ACCESS_H

#include "check/Sites.h"
#include "gpucc/check_shadow.h"

namespace gpucc::runtime::check {

using abi::Access;
using abi::RunNumber;
using abi::WholeWord;
using abi::WordBytes;

/// Calls Visit with each word that a range, which is not empty, touches, and a
/// bit for each byte that it touches there.
template <typename Visitor>
[[gnu::always_inline]] inline void forEachWord(size_t Offset, size_t Bytes,
                                               Visitor Visit) {
  size_t Word = Offset / WordBytes;
  unsigned Touched = WholeWord << Offset % WordBytes & WholeWord;
  size_t Left = Offset % WordBytes + Bytes;
  for (; Left > WordBytes; Left -= WordBytes, Touched = WholeWord)
    Visit(Word++, Touched);
  Visit(Word, Touched & ((1U << Left) - 1));
}

} // namespace gpucc::runtime::check

#endif
