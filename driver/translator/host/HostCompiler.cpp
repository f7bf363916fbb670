#include "host/HostCompiler.h"

#include "support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <unistd.h>

using namespace llvm;

namespace gpucc {
namespace {

constexpr StringLiteral IdentityMacros[] = {"_OPENMP",
                                            "__GNUC_MINOR__",
                                            "__GNUC_PATCHLEVEL__",
                                            "__GNUC__",
                                            "__GNUG__",
                                            "__GXX_ABI_VERSION",
                                            "__VERSION__",
                                            "__clang__",
                                            "__clang_major__",
                                            "__clang_minor__",
                                            "__clang_patchlevel__",
                                            "__clang_version__",
                                            "__llvm__"};

/// The options that change those macros or the search path.
constexpr StringLiteral TellingOptions[] = {
    "--gcc-",   "--sysroot", "-B",        "-fabi-version=",
    "-fopenmp", "-isysroot", "-nostdinc", "-stdlib="};
constexpr StringLiteral SeparateValueOptions[] = {"--sysroot", "-B",
                                                  "-isysroot"};

/// By the first value of __cplusplus that has it.
constexpr std::pair<unsigned, const char *> Standards[] = {
    {201402, "-std=gnu++14"},
    {201703, "-std=gnu++17"},
    {202002, "-std=gnu++20"}};

/// With English messages, and without the folders that Clang adds itself.
std::vector<StringRef> probeEnvironment() {
  std::vector<StringRef> Settings = {"LC_ALL=C"};
  for (char **Each = environ; *Each; ++Each)
    if (!is_contained({"LC_ALL", "CPATH", "CPLUS_INCLUDE_PATH"},
                      StringRef(*Each).split('=').first))
      Settings.emplace_back(*Each);
  return Settings;
}

/// Returns the search path and the predefined macros, as printed.
std::unique_ptr<MemoryBuffer> probe(const std::string &Program,
                                    ArrayRef<std::string> Options) {
  SmallVector<StringRef> Command = {Program, "-E",  "-dM",      "-v",
                                    "-x",    "c++", "/dev/null"};
  for (auto [Index, Option] : enumerate(Options))
    if (any_of(TellingOptions,
               [&](StringRef Start) { return Option.starts_with(Start); }) ||
        (Index > 0 && is_contained(SeparateValueOptions, Options[Index - 1])))
      Command.push_back(Option);
  SmallString<128> Path;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("gpucc", "txt", Path)) {
    printError("cannot make a temporary file: " + Failure.message());
    return nullptr;
  }
  FileRemover Remover(Path);
  int Status = sys::ExecuteAndWait(Program, Command, probeEnvironment(),
                                   {StringRef(), Path.str(), Path.str()});
  auto Printed = MemoryBuffer::getFile(Path);
  if (Status == 0 && Printed)
    return std::move(*Printed);
  printError("the host compiler '" + Program + "' cannot preprocess C++:\n" +
             (Printed ? (*Printed)->getBuffer().rtrim() : ""));
  return nullptr;
}

void addFolder(HostCompiler &Host, const std::string &Folder) {
  if (sys::fs::exists(Folder + "/stdarg.h") &&
      !sys::fs::exists(Folder + "/stdio.h"))
    Host.OwnFolders.push_back(Folder);
  else if (Host.OwnFolders.empty())
    Host.LibraryFolders.push_back(Folder);
  else
    Host.SystemFolders.push_back(Folder);
}

} // namespace

std::optional<HostCompiler>
examineHostCompiler(const std::string &Program,
                    const std::vector<std::string> &Options) {
  std::unique_ptr<MemoryBuffer> Printed = probe(Program, Options);
  if (!Printed)
    return std::nullopt;
  HostCompiler Host;
  StringMap<StringRef> Macros;
  bool InSearchList = false;
  for (StringRef Line : split(Printed->getBuffer(), '\n')) {
    if (Line.consume_front("#define "))
      Macros.insert(Line.split(' '));
    else if (InSearchList && Line.consume_front(" "))
      addFolder(Host, Line.str());
    else
      InSearchList = Line.starts_with("#include <...> search starts");
  }
  auto Number = [&](StringRef Name) {
    unsigned Value = 0;
    Macros.lookup(Name).consumeInteger(10, Value);
    return Value;
  };
  const bool IsClang = Macros.contains("__clang__");
  Host.Family = IsClang ? HostCompiler::Clang : HostCompiler::Gcc;
  Host.Major = Number(IsClang ? "__clang_major__" : "__GNUC__");
  Host.AbiVersion = Number("__GXX_ABI_VERSION") % 1000;
  for (auto [First, Standard] : Standards)
    if (Number("__cplusplus") >= First)
      Host.Standard = Standard;
  for (StringRef Name : IdentityMacros)
    Host.Identity[Name.str()] = Macros.contains(Name)
                                    ? std::optional(Macros[Name].str())
                                    : std::nullopt;
  return Host;
}

} // namespace gpucc
