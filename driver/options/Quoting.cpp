#include "options/Quoting.h"

#include "support/Error.h"
#include "support/Files.h"

#include <cctype>

namespace gpucc::driver {
namespace {

/// The characters that a backslash protects between a shell's double quotes.
constexpr std::string_view ActiveInDoubleQuotes = "\"\\$`";

bool isAmong(char Character, std::string_view Set) {
  return Set.find(Character) != std::string_view::npos;
}

std::string escape(std::string_view Text, std::string_view Special) {
  std::string Result;
  for (char Character : Text) {
    if (isAmong(Character, Special))
      Result += '\\';
    Result += Character;
  }
  return Result;
}

Words splitAtCommas(std::string_view Value, ValueKind Kind) {
  const bool IsName = Kind == ValueKind::Names;
  Words Items(1);
  bool Quoted = false;
  // nvcc breaks -DA=f(1,2) apart; no working build can rely on that.
  int Brackets = 0;
  for (size_t At = 0; At < Value.size(); ++At) {
    char Character = Value[At];
    if (Character == '\\' && At + 1 < Value.size()) {
      Items.back() += Value[++At];
    } else if (Character == ',' && !Quoted && Brackets <= 0) {
      Items.emplace_back();
    } else {
      Quoted ^= Character == '"';
      if (Kind == ValueKind::Macros && !Quoted)
        Brackets += isAmong(Character, "({") - isAmong(Character, ")}");
      if (Character != '"' || !IsName)
        Items.back() += Character;
    }
  }
  std::erase(Items, "");
  return Items;
}

std::string quoteWord(const std::string &Word) {
  bool Plain = !Word.empty();
  for (unsigned char Character : Word)
    Plain &= std::isalnum(Character) || isAmong(Character, "+,-./:=@_%");
  return Plain ? Word : concat('"', escape(Word, ActiveInDoubleQuotes), '"');
}

} // namespace

Words splitWords(std::string_view Text, QuotingStyle Style) {
  const bool Shell = Style == QuotingStyle::Shell;
  Words Result;
  bool InWord = false;
  char Quote = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char Character = Text[At];
    if (!Quote && isAmong(Character, " \t\r\n\f\v")) {
      InWord = false;
      continue;
    }
    if (!InWord)
      Result.emplace_back();
    InWord = true;
    if (Character == '\\' && Quote != '\'' && At + 1 < Text.size()) {
      char Next = Text[At + 1];
      if (Shell && Quote && !isAmong(Next, ActiveInDoubleQuotes))
        Result.back() += Character;
      else if (Shell || Next != '"' || Result.back().ends_with('\\'))
        Result.back() += Text[++At];
    } else if (Quote && Character == Quote) {
      Quote = 0;
    } else if (!Quote && (Character == '"' || (Shell && Character == '\''))) {
      Quote = Character;
    } else {
      Result.back() += Character;
    }
  }
  if (Quote)
    fail("a quote is not closed in '", Result.back().substr(0, 80), "'");
  return Result;
}

Words splitValue(const std::string &Value, ValueKind Kind) {
  switch (Kind) {
  case ValueKind::Names:
    // A path may hold commas and quotes of its own.
    return exists(Value) ? Words{Value} : splitAtCommas(Value, Kind);
  case ValueKind::Macros:
    return splitAtCommas(Value, Kind);
  case ValueKind::ShellWords:
    return splitWords(join(splitAtCommas(Value, Kind), " "),
                      QuotingStyle::Shell);
  default:
    return {Value};
  }
}

std::string quoteValue(const std::string &Item, ValueKind Kind) {
  return escape(Kind == ValueKind::ShellWords ? quoteWord(Item) : Item,
                ",\"\\");
}

std::string quoteForShell(const Words &Command) {
  Words Quoted;
  for (const std::string &Word : Command)
    Quoted.push_back(quoteWord(Word));
  return join(Quoted, " ");
}

} // namespace gpucc::driver
