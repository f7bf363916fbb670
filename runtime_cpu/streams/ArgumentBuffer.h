#ifndef GPUCC_RUNTIME_STREAMS_ARGUMENTBUFFER_H
#define GPUCC_RUNTIME_STREAMS_ARGUMENTBUFFER_H

#include <memory>

namespace gpucc::runtime {

/// A kernel's arguments, aligned as kernels expect.
class ArgumentBuffer {
public:
  explicit ArgumentBuffer(size_t Bytes) {
    size_t Space = Bytes + Alignment;
    if (Space > sizeof Small)
      Large = std::make_unique<char[]>(Space);
    void *Start = Large ? Large.get() : Small;
    Data = static_cast<char *>(std::align(Alignment, Bytes, Start, Space));
  }
  ArgumentBuffer(const ArgumentBuffer &) = delete;

  char *data() const { return Data; }

private:
  static constexpr size_t Alignment = 64;
  char Small[192];
  std::unique_ptr<char[]> Large;
  char *Data;
};

} // namespace gpucc::runtime

#endif
