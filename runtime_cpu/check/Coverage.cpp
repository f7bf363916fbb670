// Writes the counts of --coverage. Runs add up, also concurrent ones, until the
// object is rebuilt from other source.
#include "gpucc/entry_points.h"

#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <string>
#include <sys/file.h>
#include <unistd.h>

namespace gpucc::runtime::check {

static bool addCounts(int File, const abi::CoverageUnit &Unit) {
  if (flock(File, LOCK_EX) != 0)
    return false;
  // The magic number, the version and the stamp.
  constexpr size_t IdentityBytes = 12;
  std::string Image(Unit.ImageBytes, '\0');
  auto Bytes = static_cast<ssize_t>(Image.size());
  if (read(File, Image.data(), Bytes) != Bytes ||
      std::memcmp(Image.data(), Unit.Image, IdentityBytes) != 0)
    Image.assign(Unit.Image, Bytes);
  for (uint64_t I = 0; I < Unit.CounterCount; ++I) {
    uint64_t Count;
    std::memcpy(&Count, &Image[Unit.Offsets[I]], sizeof Count);
    Count += Unit.Counters[I];
    std::memcpy(&Image[Unit.Offsets[I]], &Count, sizeof Count);
  }
  return pwrite(File, Image.data(), Bytes, 0) == Bytes &&
         ftruncate(File, Bytes) == 0;
}

extern "C" void __gpucc_coverage_write(const abi::CoverageUnit *Unit) {
  int File = open(Unit->Path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (File < 0 || !addCounts(File, *Unit))
    std::perror(
        (std::string("gpucc: warning: cannot write ") + Unit->Path).c_str());
  if (File >= 0)
    close(File);
}

} // namespace gpucc::runtime::check
