#include "check/Sarif.h"

#include <cctype>
#include <cstdio>
#include <cstring>

namespace gpucc::runtime::check {

/// Writes each byte that is not Plain in the given printf format.
template <typename Predicate>
static std::string escape(std::string_view Text, const char *Format,
                          Predicate Plain) {
  std::string Escaped;
  for (unsigned char Byte : Text) {
    char Code[8] = {static_cast<char>(Byte)};
    if (!Plain(Byte))
      std::snprintf(Code, sizeof Code, Format, Byte);
    Escaped += Code;
  }
  return Escaped;
}

static std::string sarifMessage(const Remark &Said) {
  return R"("message": {"text": ")" +
         escape(Said.Text, "\\u%04x",
                [](unsigned char Byte) {
                  return Byte >= ' ' && Byte != '"' && Byte != '\\';
                }) +
         "\"}";
}

static std::string sarifLocation(const Remark &Said) {
  const SourcePlace &Place = placeOf(Said.Site);
  if (Place.Line == 0)
    return "{" + sarifMessage(Said) + "}";
  std::string Uri = Place.File.starts_with('/') ? "file://" : "";
  Uri += escape(Place.File, "%%%02X", [](unsigned char Byte) {
    return Byte < 0x80 && (std::isalnum(Byte) || std::strchr("/._-", Byte));
  });
  return R"({"physicalLocation": {"artifactLocation": {"uri": ")" + Uri +
         R"("}, "region": {"startLine": )" + std::to_string(Place.Line) +
         "}}, " + sarifMessage(Said) + "}";
}

static std::string sarifResult(const Finding &Found) {
  std::string Related;
  for (const Remark &Note : Found.Notes)
    Related += (Related.empty() ? "" : ", ") + sarifLocation(Note);
  return std::string(R"({"ruleId": ")") + nameOf(Found.Kind) +
         R"(", "level": "error", )" + sarifMessage(Found.Error) +
         R"(, "locations": [)" + sarifLocation(Found.Error) +
         R"(], "relatedLocations": [)" + Related + "]}";
}

bool writeSarif(const std::string &Path, std::span<const Finding> Findings) {
  std::string Results;
  for (const Finding &Found : Findings)
    Results += (Results.empty() ? "\n" : ",\n") + sarifResult(Found);
  std::FILE *File = std::fopen(Path.c_str(), "w");
  if (!File)
    return false;
  std::fprintf(File,
               R"({"version": "2.1.0", "runs": [{"tool": {"driver": )"
               R"({"name": "gpucc"}}, "results": [%s]}]})"
               "\n",
               Results.c_str());
  return std::fclose(File) == 0;
}

} // namespace gpucc::runtime::check
