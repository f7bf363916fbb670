#include "info/Report.h"

#include "support/Text.h"

#include <cstdio>

namespace gpucc::driver {
namespace {

struct Notation {
  const char *None, *True, *False, *ListOpen, *ListClose;
  std::string (*Quote)(const std::string &);
};

std::string quoteJson(const std::string &Text) {
  std::string Result = "\"";
  for (unsigned char Character : Text) {
    char Escape[8];
    std::snprintf(Escape, sizeof Escape,
                  Character < ' '                         ? "\\u%04x"
                  : Character == '"' || Character == '\\' ? "\\%c"
                                                          : "%c",
                  Character);
    Result += Escape;
  }
  return Result + '"';
}

constexpr Notation Json = {"null", "true", "false", "[", "]", quoteJson};
constexpr Notation Prose = {
    "none", "yes", "no", "", "", [](const std::string &Text) { return Text; }};

std::string valueOf(const Fact &Each, const Notation &Style) {
  if (const auto *Truth = std::get_if<bool>(&Each.Value))
    return *Truth ? Style.True : Style.False;
  if (const auto *Number = std::get_if<long>(&Each.Value))
    return std::to_string(*Number);
  if (const auto *Text = std::get_if<std::string>(&Each.Value))
    return Style.Quote(*Text);
  const auto *List = std::get_if<std::vector<long>>(&Each.Value);
  if (!List)
    return Style.None;
  Words Items;
  for (long Number : *List)
    Items.push_back(std::to_string(Number));
  return concat(Style.ListOpen, join(Items, ", "), Style.ListClose);
}

} // namespace

std::string asText(const Report &Sections) {
  constexpr size_t ValueColumn = 35;
  Words Paragraphs;
  for (const Section &Part : Sections) {
    std::string Text = Part.Title + "\n";
    for (const Fact &Each : Part.Facts) {
      std::string Label = concat("  ", Each.Label, ":");
      Label.resize(ValueColumn, ' ');
      Text += concat(Label, valueOf(Each, Prose), Each.Unit.empty() ? "" : " ",
                     Each.Unit, "\n");
    }
    Paragraphs.push_back(Text);
  }
  return join(Paragraphs, "\n");
}

std::string asJson(const Report &Sections) {
  Words Objects;
  for (const Section &Part : Sections) {
    Words Members;
    for (const Fact &Each : Part.Facts)
      Members.push_back(
          concat("    ", quoteJson(Each.Key), ": ", valueOf(Each, Json)));
    Objects.push_back(concat("  ", quoteJson(Part.Key), ": {\n",
                             join(Members, ",\n"), "\n  }"));
  }
  return concat("{\n", join(Objects, ",\n"), "\n}\n");
}

} // namespace gpucc::driver
