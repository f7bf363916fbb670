// A module image: what -ptx, -cubin, -fatbin and NVRTC write, and what the
// driver API loads.
//
// Loaders get no length, and programs copy PTX as a C string or save it as a
// text file. So an image is text that states its own length, and ignores white
// space:
//
//   // gpucc module image 1
//   // COMMENTS
//   .image CHECKSUM ARCHITECTURE CODE-BYTES OBJECT-BYTES NAMES-BYTES
//   BASE64 OF THE THREE PARTS
//
// Users keep images, so a change needs a new version and a reader for the old.
#ifndef GPUCC_MODULE_IMAGE_H
#define GPUCC_MODULE_IMAGE_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpucc::image {

inline constexpr std::string_view Magic = "// gpucc module image ";
inline constexpr uint64_t Version = 1;
/// Of an image, of a PTX text and of a source.
inline constexpr uint64_t MaxBytes = 512 << 20;
/// The object's function that prepares it and returns its abi::Module.
inline constexpr char EntrySymbol[] = "gpucc.module";

struct Image {
  unsigned Architecture = 0;
  /// The device module with its options, for linking and for other options.
  std::string Code;
  /// That module as a relocatable ELF object. Empty if it awaits a link.
  std::string Object;
  /// A line for each of NVRTC's name expressions. Then one for each kernel
  /// whose place is known: a tab, its symbol, a tab and "FILE:LINE".
  std::string Names;
};

/// FNV-1a.
inline uint64_t checksumOf(std::string_view Bytes) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (unsigned char Byte : Bytes)
    Hash = (Hash ^ Byte) * 0x100000001b3;
  return Hash;
}

inline constexpr std::string_view Base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Comments are whole lines that start with two slashes.
inline std::string encode(const Image &Made, std::string_view Comments = "") {
  constexpr size_t BytesInLine = 96;
  std::string Bytes = Made.Code + Made.Object + Made.Names;
  std::string Text = std::string(Magic) + std::to_string(Version) + "\n" +
                     std::string(Comments) + ".image";
  for (uint64_t Field : std::initializer_list<uint64_t>{
           checksumOf(Bytes) + Made.Architecture, Made.Architecture,
           Made.Code.size(), Made.Object.size(), Made.Names.size()})
    Text += " " + std::to_string(Field);
  Bytes.resize((Bytes.size() + 2) / 3 * 3);
  for (size_t At = 0; At < Bytes.size(); At += 3) {
    if (At % BytesInLine == 0)
      Text += '\n';
    const uint32_t Bits = uint8_t(Bytes[At]) << 16 |
                          uint8_t(Bytes[At + 1]) << 8 | uint8_t(Bytes[At + 2]);
    for (int Shift = 18; Shift >= 0; Shift -= 6)
      Text += Base64[Bits >> Shift & 63];
  }
  return Text + "\n\n";
}

/// Reads no further than a NUL, the limit or the image's end.
class Reader {
public:
  Reader(const char *Start, size_t Limit) : Next(Start), Left(Limit) {
    if (Left >= 3 && peek() == '\xef')
      skip("\xef\xbb\xbf");
  }

  /// Whether the text is meant to be an image. Call it first.
  bool skipMagic() { return skip(Magic); }

  /// Otherwise Problem completes the sentence "the image ...".
  std::optional<Image> read(std::string &Problem) {
    if (number() > Version) {
      Problem = "comes from a newer gpucc";
      return std::nullopt;
    }
    do
      while (peek() != '\0' && take() != '\n')
        ;
    while (peek() == '/');
    const bool HasFields = skip(".image");
    const uint64_t Checksum = number(), Architecture = number(),
                   CodeBytes = number(), ObjectBytes = number(),
                   NamesBytes = number();
    if (std::max({CodeBytes, ObjectBytes, NamesBytes}) > MaxBytes) {
      Problem = "is larger than 512 MiB";
      return std::nullopt;
    }
    const size_t Total = CodeBytes + ObjectBytes + NamesBytes;
    const std::string Bytes = decode(Total);
    if (HasFields && Bytes.size() == Total &&
        checksumOf(Bytes) + Architecture == Checksum)
      return Image{unsigned(Architecture), Bytes.substr(0, CodeBytes),
                   Bytes.substr(CodeBytes, ObjectBytes),
                   Bytes.substr(CodeBytes + ObjectBytes)};
    Problem = peek() == '\0' ? "is cut short" : "is damaged";
    return std::nullopt;
  }

private:
  char peek() const { return Left ? *Next : '\0'; }
  char take() {
    --Left;
    return *Next++;
  }
  bool skip(std::string_view Word) {
    return std::ranges::all_of(
        Word, [&](char Each) { return peek() == Each && take(); });
  }
  void skipSpace() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\r')
      take();
  }
  uint64_t number() {
    uint64_t Value = 0;
    for (skipSpace(); peek() >= '0' && peek() <= '9';)
      Value = Value * 10 + (take() - '0');
    return Value;
  }

  std::string decode(size_t Wanted) {
    static constexpr auto Digits = [] {
      std::array<int8_t, 256> Values = {};
      Values.fill(-1);
      for (size_t Index = 0; Index < Base64.size(); ++Index)
        Values[Base64[Index]] = int8_t(Index);
      return Values;
    }();
    std::string Bytes;
    for (uint32_t Bits = 0, Count = 0; Bytes.size() < Wanted;) {
      skipSpace();
      if (Digits[uint8_t(peek())] < 0)
        break;
      Bits = Bits << 6 | Digits[uint8_t(take())];
      Count += 6;
      if (Count >= 8)
        Bytes += char(Bits >> (Count -= 8));
    }
    return Bytes;
  }

  const char *Next;
  size_t Left;
};

/// An input that the translator gets from a running program, not from a disk.
struct File {
  std::string Name, Bytes;
};

/// Where the headers that a program gave to NVRTC appear to lie.
inline constexpr char GivenHeadersFolder[] = "/nvrtc-headers/";
/// NVRTC appends a variable of this name and a number for each name expression.
inline constexpr char NameExpressionPrefix[] = "__gpucc_name_expression_";

/// For the translator's standard input.
inline std::string pack(const std::vector<File> &Files) {
  std::string Packed;
  for (const auto &[Name, Bytes] : Files)
    for (const std::string &Part :
         {Name + '\0', std::to_string(Bytes.size()) + '\0', Bytes})
      Packed += Part;
  return Packed;
}

inline std::vector<File> unpack(std::string_view Packed) {
  auto Take = [&](size_t Bytes, size_t Skipped) {
    std::string Taken(Packed.substr(0, Bytes));
    Packed.remove_prefix(std::min(Taken.size() + Skipped, Packed.size()));
    return Taken;
  };
  std::vector<File> Files;
  while (!Packed.empty()) {
    std::string Name = Take(Packed.find('\0'), 1);
    const size_t Bytes =
        std::strtoull(Take(Packed.find('\0'), 1).c_str(), nullptr, 10);
    Files.push_back({std::move(Name), Take(Bytes, 0)});
  }
  return Files;
}

} // namespace gpucc::image

#endif
