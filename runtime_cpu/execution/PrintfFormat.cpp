#include "execution/PrintfFormat.h"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace gpucc::runtime {
namespace {

struct Conversion {
  std::string Flags;
  int Width = 0;
  /// Negative if there is none.
  int Precision = -1;
  bool WidthIsArgument = false;
  bool PrecisionIsArgument = false;
  unsigned IntegerBits = 32;
  char Type = '\0';

  unsigned argumentCount() const {
    return 1 + WidthIsArgument + PrecisionIsArgument;
  }
};

struct SizeModifier {
  std::string_view Text;
  unsigned IntegerBits;
};

} // namespace

/// Longer spellings come first.
static constexpr SizeModifier SizeModifiers[] = {
    {"hh", 8}, {"h", 16}, {"ll", 64}, {"l", 64},
    {"z", 64}, {"j", 64}, {"t", 64},  {"L", 64}};

static bool startsWithOneOf(std::string_view Text, std::string_view Set) {
  return !Text.empty() && Set.find(Text.front()) != std::string_view::npos;
}

static bool consume(std::string_view &Text, std::string_view Prefix) {
  if (!Text.starts_with(Prefix))
    return false;
  Text.remove_prefix(Prefix.size());
  return true;
}

static int consumeNumber(std::string_view &Text) {
  int Number = 0;
  for (; startsWithOneOf(Text, "0123456789"); Text.remove_prefix(1))
    Number = std::min(Number * 10 + (Text.front() - '0'), WidestPrintfField);
  return Number;
}

/// Text starts after the percent sign, and moves on only on success.
static std::optional<Conversion> consumeConversion(std::string_view &Text) {
  std::string_view Rest = Text;
  Conversion Found;
  for (; startsWithOneOf(Rest, "#0- +"); Rest.remove_prefix(1))
    if (Found.Flags.find(Rest.front()) == std::string::npos)
      Found.Flags += Rest.front();
  Found.WidthIsArgument = consume(Rest, "*");
  if (!Found.WidthIsArgument)
    Found.Width = consumeNumber(Rest);
  if (consume(Rest, ".")) {
    Found.PrecisionIsArgument = consume(Rest, "*");
    if (!Found.PrecisionIsArgument)
      Found.Precision = consumeNumber(Rest);
  }
  for (const SizeModifier &Modifier : SizeModifiers)
    if (consume(Rest, Modifier.Text)) {
      Found.IntegerBits = Modifier.IntegerBits;
      break;
    }
  if (!startsWithOneOf(Rest, "diouxXcpseEfFgGaA"))
    return std::nullopt;
  Found.Type = Rest.front();
  Text = Rest.substr(1);
  return Found;
}

/// CUDA too leaves the digits to the host's C library.
template <typename T>
static void appendValue(std::string &Text, const Conversion &How,
                        const char *Size, T Value) {
  std::string Format = "%" + How.Flags + "*.*" + Size + How.Type;
  auto Print = [&](char *Buffer, size_t Bytes) {
    return std::max(std::snprintf(Buffer, Bytes, Format.c_str(), How.Width,
                                  How.Precision, Value),
                    0);
  };
  char Usual[128];
  size_t Length = Print(Usual, sizeof Usual);
  if (Length < sizeof Usual) {
    Text.append(Usual, Length);
    return;
  }
  Text.resize(Text.size() + Length);
  Print(Text.data() + Text.size() - Length, Length + 1);
}

static void appendInteger(std::string &Text, const Conversion &How,
                          PrintfArguments &Arguments) {
  unsigned Unused = 64 - How.IntegerBits;
  uint64_t High = (Unused == 0 ? Arguments.next64() : Arguments.next32())
                  << Unused;
  if (How.Type == 'd' || How.Type == 'i')
    appendValue(Text, How, "ll", static_cast<long long>(High) >> Unused);
  else
    appendValue(Text, How, "ll",
                static_cast<unsigned long long>(High) >> Unused);
}

static void appendConversion(std::string &Text, Conversion How,
                             PrintfArguments &Arguments) {
  auto NextField = [&] {
    return std::clamp(static_cast<int>(Arguments.next32()), -WidestPrintfField,
                      WidestPrintfField);
  };
  if (How.WidthIsArgument)
    How.Width = NextField();
  if (How.PrecisionIsArgument)
    How.Precision = NextField();
  switch (How.Type) {
  case 'c':
    return appendValue(Text, How, "", static_cast<int>(Arguments.next32()));
  case 'p':
    return appendValue(Text, How, "",
                       reinterpret_cast<void *>(Arguments.next64()));
  case 's': {
    const char *String = Arguments.nextString();
    return appendValue(Text, How, "", String ? String : "(null)");
  }
  case 'd':
  case 'i':
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    return appendInteger(Text, How, Arguments);
  default:
    return appendValue(Text, How, "",
                       std::bit_cast<double>(Arguments.next64()));
  }
}

unsigned formatPrintf(const char *Format, PrintfArguments &Arguments,
                      std::string &Text) {
  unsigned Taken = 0;
  std::string_view Rest = Format;
  for (size_t Sign; (Sign = Rest.find('%')) != std::string_view::npos;) {
    Text += Rest.substr(0, Sign);
    Rest.remove_prefix(Sign + 1);
    std::string_view After = Rest;
    std::optional<Conversion> Found = consumeConversion(After);
    if (!Found || Taken + Found->argumentCount() > MostPrintfArguments) {
      Text += '%';
      consume(Rest, "%");
      continue;
    }
    appendConversion(Text, *Found, Arguments);
    Taken += Found->argumentCount();
    Rest = After;
  }
  Text += Rest;
  return Taken;
}

} // namespace gpucc::runtime
