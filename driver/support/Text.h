// Strings and lists of words.
#ifndef GPUCC_DRIVER_SUPPORT_TEXT_H
#define GPUCC_DRIVER_SUPPORT_TEXT_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpucc::driver {

using Words = std::vector<std::string>;

template <typename... Parts> std::string concat(const Parts &...Part) {
  std::string Result;
  ((Result += Part), ...);
  return Result;
}

inline void append(Words &To, const Words &More) {
  To.insert(To.end(), More.begin(), More.end());
}

inline bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != std::string_view::npos;
}

bool hasWord(const Words &List, std::string_view Word);

/// Whether Word matches one of the |-separated Patterns. A pattern that ends
/// in * matches by prefix.
bool matchesAny(std::string_view Word, std::string_view Patterns);

/// Leaves out empty pieces.
Words split(std::string_view Text, char Separator);
std::string join(const Words &List, std::string_view Separator);
std::optional<unsigned> parseNumber(std::string_view Text);

/// Writes to standard error in one piece, so parallel builds keep lines whole.
void printDiagnostic(std::string_view Line);

} // namespace gpucc::driver

#endif
