// What the runtime tells the user.
#ifndef GPUCC_RUNTIME_SUPPORT_MESSAGE_H
#define GPUCC_RUNTIME_SUPPORT_MESSAGE_H

#include <cstdint>
#include <string>

namespace gpucc::runtime {

/// Writes a line to standard error, after "gpucc: ".
[[gnu::format(printf, 1, 2)]] void explain(const char *Format, ...);

/// Reports an error that leaves the program no way to go on, and ends it.
[[noreturn, gnu::format(printf, 1, 2)]] void giveUp(const char *Format, ...);

/// "0x40", with at least so many digits.
std::string hexadecimal(uint64_t Number, int Digits = 1);

} // namespace gpucc::runtime

#endif
