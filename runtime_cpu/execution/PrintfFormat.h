// Device printf's formats: %[flags][width][.precision][size]type.
#ifndef GPUCC_RUNTIME_EXECUTION_PRINTFFORMAT_H
#define GPUCC_RUNTIME_EXECUTION_PRINTFFORMAT_H

#include <cstdint>
#include <string>

namespace gpucc::runtime {

/// Where the values come from.
class PrintfArguments {
public:
  virtual ~PrintfArguments() = default;
  virtual uint32_t next32() = 0;
  virtual uint64_t next64() = 0;
  virtual const char *nextString() = 0;
};

/// As in CUDA, conversions past this many arguments are printed as they stand.
inline constexpr unsigned MostPrintfArguments = 32;
/// Larger widths and precisions count as this.
inline constexpr int WidestPrintfField = 4096;

/// Appends the text and returns the number of arguments that it took. What is
/// no conversion, %n included, is copied.
unsigned formatPrintf(const char *Format, PrintfArguments &Arguments,
                      std::string &Text);

} // namespace gpucc::runtime

#endif
