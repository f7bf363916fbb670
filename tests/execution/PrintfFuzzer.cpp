// libFuzzer target for device printf's formats. The input is a format, a zero
// byte, and the bytes from which the arguments are drawn.
#include "execution/PrintfFormat.h"

#include <cstdlib>
#include <cstring>
#include <fuzzer/FuzzedDataProvider.h>

using namespace gpucc::runtime;

namespace {

class FuzzedArguments final : public PrintfArguments {
public:
  FuzzedArguments(const uint8_t *Data, size_t Size) : Source(Data, Size) {}

  uint32_t next32() override { return next64(); }
  uint64_t next64() override {
    ++Taken;
    return Source.ConsumeIntegral<uint64_t>();
  }
  const char *nextString() override { return next64() % 2 ? "text" : nullptr; }

  unsigned Taken = 0;

private:
  FuzzedDataProvider Source;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Format(reinterpret_cast<const char *>(Data), Size);
  Format.resize(std::strlen(Format.c_str()));
  FuzzedArguments Arguments(Data + Format.size(), Size - Format.size());
  std::string Text;
  unsigned Taken = formatPrintf(Format.c_str(), Arguments, Text);

  // A double has up to 309 digits before its point.
  constexpr size_t LongestField = WidestPrintfField + 320;
  bool IsLiteral = Format.find('%') == std::string::npos;
  if (Taken != Arguments.Taken || Taken > MostPrintfArguments ||
      Text.size() > Format.size() + Taken * LongestField ||
      (IsLiteral && Text != Format))
    std::abort();
  return 0;
}
