#include "options/Parser.h"

#include "options/OptionsFile.h"
#include "support/Files.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace gpucc::driver {
namespace {

constexpr unsigned AnyCompiler = Nvcc | Mxcc | Gcc | Pgi;

using OptionsByName = std::map<std::string, const Option *, std::less<>>;

const OptionsByName &optionsByName() {
  static const OptionsByName Index = [] {
    OptionsByName Rows;
    for (const OptionGroup &Group : optionGroups())
      for (const Option &Row : Group.Options)
        for (const std::string &Name : split(Row.Names, '|'))
          Rows.emplace(Name, &Row);
    return Rows;
  }();
  return Index;
}

const Option *findOption(std::string_view Name) {
  auto Found = optionsByName().find(Name);
  return Found == optionsByName().end() ? nullptr : Found->second;
}

/// What the value should have been; empty if it is fine.
std::string expectation(const ValueSyntax &Syntax, const std::string &Value) {
  if (Syntax.Kind == ValueKind::Number && !parseNumber(Value))
    return "a number";
  if (Syntax.Kind == ValueKind::Word && Value.empty())
    return "a value";
  if (Syntax.Closed)
    for (const std::string &Item : splitValue(Value, Syntax.Kind))
      if (!matchesAny(Item, Syntax.Text))
        return concat("one of ", join(split(Syntax.Text, '|'), ", "));
  return "";
}

/// GCC has no long names, no "=" before most values and no comma lists.
bool gccReadsAlike(const Argument &Parsed, std::string_view Name) {
  const Option &Row = *Parsed.Row;
  const bool UsesEquals =
      Parsed.Spelling.front().starts_with(concat(Name, "="));
  if (Parsed.is(OptionId::Standard) || Name.starts_with("-f"))
    return UsesEquals;
  if (Parsed.is(OptionId::Language))
    return !matchesAny(Parsed.Value, "cu|maca");
  if (Name != Row.shortName() || UsesEquals)
    return Parsed.is(OptionId::Shared);
  switch (Row.Value.Kind) {
  case ValueKind::Number:
    return Parsed.Spelling.size() == 1;
  case ValueKind::Names:
  case ValueKind::ShellWords:
    return exists(Parsed.Value) ||
           Parsed.Value.find_first_of(", \"") == std::string::npos;
  default:
    return true;
  }
}

void setDialects(Argument &Parsed, std::string_view Name) {
  Parsed.KnownTo = Parsed.Row->KnownTo;
  if (!gccReadsAlike(Parsed, Name))
    Parsed.KnownTo &= ~Gcc;
  if (!Parsed.is(OptionId::Language))
    return;
  if (Parsed.Value == "maca")
    Parsed.KnownTo = Mxcc;
  else if (Parsed.Value == "cu")
    Parsed.KnownTo = Nvcc;
  else if (!Parsed.Problem.empty() || Parsed.Spelling.front() == "-xc" ||
           Parsed.Spelling.front() == "-xc++")
    Parsed.KnownTo = Gcc;
}

/// -name, -name=value or -name value.
std::optional<Argument> parseNamed(const std::string &Word,
                                   const std::string *Next) {
  const size_t Equals = Word.find('=');
  const std::string Name = Word.substr(0, Equals);
  Argument Parsed;
  Parsed.Row = findOption(Name);
  if (!Parsed.Row)
    return std::nullopt;
  Parsed.Kind = ArgumentKind::Known;
  Parsed.Spelling = {Word};
  const ValueSyntax &Syntax = Parsed.Row->Value;
  const bool NeedsValue =
      Syntax.Kind != ValueKind::None && Syntax.Kind != ValueKind::Optional;
  if (Equals != std::string::npos) {
    Parsed.Value = Word.substr(Equals + 1);
    if (Syntax.Kind == ValueKind::None)
      Parsed.Problem = concat("'", Name, "' takes no value");
  } else if (NeedsValue && Next) {
    Parsed.Value = *Next;
    Parsed.Spelling.push_back(*Next);
  } else if (NeedsValue) {
    Parsed.Problem = concat("'", Name, "' needs a value");
  }
  if (std::string Expected = expectation(Syntax, Parsed.Value);
      Parsed.Problem.empty() && !Expected.empty())
    Parsed.Problem =
        concat("'", Name, "' needs ", Expected, ", not '", Parsed.Value, "'");
  // GCC has these too, with another sort of value or none.
  if (!Parsed.Problem.empty() && matchesAny(Name, "-O|-Werror|-save-temps"))
    return std::nullopt;
  setDialects(Parsed, Name);
  return Parsed;
}

/// -Dvalue.
std::optional<Argument> parseJoined(const std::string &Word) {
  Argument Parsed;
  Parsed.Value = Word.substr(2);
  Parsed.Row = findOption(Word.substr(0, 2));
  if (!Parsed.Row || !Parsed.Row->Value.Joins ||
      !expectation(Parsed.Row->Value, Parsed.Value).empty())
    return std::nullopt;
  Parsed.Kind = ArgumentKind::Known;
  Parsed.Spelling = {Word};
  setDialects(Parsed, Parsed.Row->shortName());
  return Parsed;
}

Argument parseOne(const std::string &Word, const std::string *Next) {
  Argument Parsed;
  Parsed.Spelling = {Word};
  if (Word.size() < 2 || Word.front() != '-') {
    Parsed.Kind = ArgumentKind::Input;
    // nvcc's shell would take the quotes off, and Meson relies on that.
    const bool Quoted = Word.size() > 2 && Word.starts_with('"') &&
                        Word.ends_with('"') && !exists(Word);
    Parsed.Value = Quoted ? Word.substr(1, Word.size() - 2) : Word;
    Parsed.KnownTo = Word == "-" ? Gcc : AnyCompiler;
    if (Word.starts_with('@') && exists(Word.substr(1))) {
      Parsed.Kind = ArgumentKind::Known;
      Parsed.Row = findOption("--options-file");
      Parsed.Value = Word.substr(1);
      Parsed.KnownTo = Gcc;
    }
    return Parsed;
  }
  if (auto Named = parseNamed(Word, Next))
    return *Named;
  if (auto Joined = parseJoined(Word))
    return *Joined;
  // mxcc takes the name of any of Clang's warnings so.
  if (Word.starts_with("--Wno-") || Word.starts_with("-Wno-maca-")) {
    Parsed.Kind = ArgumentKind::Known;
    Parsed.Row = findOption("--Wno-maca-compat");
    Parsed.KnownTo = Mxcc;
    return Parsed;
  }
  if (Next && matchesAny(Word, GccOptionsWithValue))
    Parsed.Spelling.push_back(*Next);
  if (Parsed.Spelling.size() == 2 || matchesAny(Word, GccOptions))
    Parsed.Kind = ArgumentKind::GccOption;
  Parsed.KnownTo = Gcc;
  return Parsed;
}

void parseLine(const Words &Line, ArgumentOrigin Origin,
               OptionsFileReader &Files, std::vector<Argument> &Arguments) {
  for (size_t At = 0; At < Line.size();) {
    Argument Parsed =
        parseOne(Line[At], At + 1 < Line.size() ? &Line[At + 1] : nullptr);
    Parsed.Origin = Origin;
    At += Parsed.Spelling.size();
    Arguments.push_back(Parsed);
    if (!Parsed.is(OptionId::OptionsFile))
      continue;
    for (const std::string &Path : splitValue(Parsed.Value, ValueKind::Names)) {
      parseLine(Files.enter(Path, Parsed.KnownTo & Nvcc
                                      ? QuotingStyle::NvccOptionsFile
                                      : QuotingStyle::Shell),
                Origin == ArgumentOrigin::Environment
                    ? Origin
                    : ArgumentOrigin::OptionsFile,
                Files, Arguments);
      Files.leave();
    }
  }
}

size_t editDistance(std::string_view From, std::string_view To) {
  std::vector<size_t> Row(To.size() + 1);
  std::iota(Row.begin(), Row.end(), 0);
  for (char Character : From) {
    size_t Diagonal = Row[0]++;
    for (size_t At = 1; At < Row.size(); ++At) {
      size_t Replaced = Diagonal + (Character != To[At - 1]);
      Diagonal = Row[At];
      Row[At] = std::min({Replaced, Row[At] + 1, Row[At - 1] + 1});
    }
  }
  return Row.back();
}

} // namespace

void parseArguments(const Words &Line, ArgumentOrigin Origin,
                    std::vector<Argument> &Arguments) {
  OptionsFileReader Files;
  parseLine(Line, Origin, Files, Arguments);
}

std::string nearestOption(const std::string &Word) {
  constexpr size_t LongestName = 64;
  const std::string Name =
      Word.substr(0, std::min(Word.find('='), LongestName));
  std::string Nearest;
  size_t Best = std::min<size_t>(3, Name.size() / 3 + 1);
  for (const auto &[Candidate, Row] : optionsByName())
    if (size_t Distance = editDistance(Name, Candidate); Distance < Best) {
      Best = Distance;
      Nearest = Candidate;
    }
  return Nearest;
}

} // namespace gpucc::driver
