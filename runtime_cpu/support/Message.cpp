#include "support/Message.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace gpucc::runtime {

static void printLine(const char *Prefix, const char *Format,
                      va_list Arguments) {
  // In one piece, since other threads and processes share the stream.
  char *Text = nullptr;
  if (vasprintf(&Text, Format, Arguments) < 0)
    return;
  std::fprintf(stderr, "gpucc: %s%s\n", Prefix, Text);
  std::free(Text);
}

void explain(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  printLine("", Format, Arguments);
  va_end(Arguments);
}

void giveUp(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  printLine("error: ", Format, Arguments);
  va_end(Arguments);
  std::_Exit(EXIT_FAILURE);
}

std::string hexadecimal(uint64_t Number, int Digits) {
  char Text[24];
  std::snprintf(Text, sizeof Text, "0x%0*" PRIx64, Digits, Number);
  return Text;
}

} // namespace gpucc::runtime
