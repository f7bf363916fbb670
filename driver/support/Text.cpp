#include "support/Text.h"

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace gpucc::driver {

bool hasWord(const Words &List, std::string_view Word) {
  return std::find(List.begin(), List.end(), Word) != List.end();
}

bool matchesAny(std::string_view Word, std::string_view Patterns) {
  while (!Patterns.empty()) {
    std::string_view Pattern = Patterns.substr(0, Patterns.find('|'));
    if (Pattern.ends_with('*')
            ? Word.starts_with(Pattern.substr(0, Pattern.size() - 1))
            : Word == Pattern)
      return true;
    Patterns.remove_prefix(std::min(Pattern.size() + 1, Patterns.size()));
  }
  return false;
}

Words split(std::string_view Text, char Separator) {
  Words Pieces;
  for (size_t Begin = 0; Begin < Text.size();) {
    size_t End = std::min(Text.find(Separator, Begin), Text.size());
    if (End > Begin)
      Pieces.emplace_back(Text.substr(Begin, End - Begin));
    Begin = End + 1;
  }
  return Pieces;
}

std::string join(const Words &List, std::string_view Separator) {
  std::string Result;
  for (const std::string &Word : List) {
    if (&Word != List.data())
      Result += Separator;
    Result += Word;
  }
  return Result;
}

std::optional<unsigned> parseNumber(std::string_view Text) {
  unsigned Number = 0;
  const char *End = Text.data() + Text.size();
  auto [Stop, Failure] = std::from_chars(End - Text.size(), End, Number);
  if (Failure != std::errc() || Stop != End)
    return std::nullopt;
  return Number;
}

void printDiagnostic(std::string_view Line) {
  std::fputs(concat(Line, "\n").c_str(), stderr);
}

} // namespace gpucc::driver
