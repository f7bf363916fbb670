#include "versions/KernelCompiler.h"

#include "gpucc/toolkit_abi.h"
#include "support/ChildProcess.h"
#include "support/Immortal.h"

#include <algorithm>
#include <climits>
#include <map>
#include <memory>
#include <mutex>
#include <sys/auxv.h>

namespace gpucc::runtime {
namespace {

struct FoundCompilers {
  std::mutex Lock;
  std::map<std::string, std::unique_ptr<KernelCompiler>> ByToolkit;
};

std::unique_ptr<KernelCompiler> compilerIn(const std::string &Toolkit) {
  char Program[PATH_MAX];
  const std::string Digest = cache::compilerDigest(Toolkit);
  return Digest.empty() ||
                 !realpath((Toolkit + cache::CompilerPath).c_str(), Program)
             ? nullptr
             : std::make_unique<KernelCompiler>(Program, Digest);
}

std::unique_ptr<KernelCompiler>
compilerOfBuild(const abi::KernelVersions &Source) {
  std::unique_ptr<KernelCompiler> Found = compilerIn(Source.Toolkit);
  const bool IsTrusted =
      Found && abi::isTrusted(Found->program().c_str(), Source.ToolkitOwner);
  return IsTrusted ? std::move(Found) : nullptr;
}

std::unique_ptr<KernelCompiler> compilerOnPath() {
  const char *Path = std::getenv("PATH");
  for (std::string_view Rest = Path ? Path : ""; !Rest.empty();) {
    const std::string Folder(Rest.substr(0, Rest.find(':')));
    Rest.remove_prefix(std::min(Folder.size() + 1, Rest.size()));
    char Driver[PATH_MAX];
    if (!Folder.starts_with('/') ||
        !realpath((Folder + "/gpucc").c_str(), Driver))
      continue;
    const std::string Real = Driver;
    if (auto Found = compilerIn(Real.substr(0, Real.rfind('/')) + "/.."))
      return Found;
  }
  return nullptr;
}

std::string spellBlock(abi::Index3 BlockDim) {
  return std::to_string(BlockDim.X) + "x" + std::to_string(BlockDim.Y) + "x" +
         std::to_string(BlockDim.Z);
}

/// What a failed compiler said first, fit to be shown.
std::string firstWords(const std::string &Output) {
  constexpr size_t MostShown = 200;
  std::string Line = Output.substr(0, std::min(Output.find('\n'), MostShown));
  std::ranges::replace_if(
      Line, [](char Each) { return Each < ' ' || Each > '~'; }, '?');
  return Line.empty() ? "" : " after printing \"" + Line + '"';
}

} // namespace

KernelCompiler *KernelCompiler::find(const abi::KernelVersions &Source) {
  // A program with privileges starts no other.
  if (getauxval(AT_SECURE))
    return nullptr;
  auto &Known = immortal<FoundCompilers>();
  std::scoped_lock Guard(Known.Lock);
  auto [Entry, IsNew] = Known.ByToolkit.try_emplace(Source.Toolkit);
  std::unique_ptr<KernelCompiler> &Found = Entry->second;
  if (IsNew)
    Found = compilerOfBuild(Source);
  if (IsNew && !Found)
    Found = compilerOnPath();
  return Found.get();
}

std::string KernelCompiler::entryName(const VersionRequest &Request) const {
  return cache::nameOf(Request.Source.Digest, spellBlock(Request.BlockDim),
                       Request.Cpu, Digest, Request.Rival);
}

std::optional<cache::Entry>
KernelCompiler::lookUp(const VersionRequest &Request) const {
  return cache::load(Cache, entryName(Request));
}

std::optional<cache::Entry>
KernelCompiler::compile(const VersionRequest &Request, std::string &Failure) {
  if (FailuresLeft <= 0) {
    Failure = "the compiler has failed before";
    return std::nullopt;
  }
  const abi::KernelVersions &Source = Request.Source;
  const std::string Name = entryName(Request);
  // Generous, since the machine may be busy.
  const Nanoseconds TimeLimit = std::min<Nanoseconds>(
      20 * Second + 50 * Source.CompileMilliseconds * Millisecond,
      120 * Second);
  std::vector<std::string> Command = {
      Program, "--block=" + spellBlock(Request.BlockDim),
      "--cpu=" + Request.Cpu, "--name=" + Name, "--cache=" + Cache};
  if (Request.Rival != 0)
    Command.push_back("--rival=" + std::to_string(Request.Rival));
  const ChildResult Ran =
      runChild(Command, {Source.Bitcode, Source.BitcodeBytes}, TimeLimit,
               cache::MaxEntryBytes);
  // A warning may come first.
  if (size_t Start = Ran.Output.find(cache::Header::Current);
      Start != std::string::npos)
    if (auto Made =
            cache::decode(std::string_view(Ran.Output).substr(Start), Name))
      return Made;
  if (Ran.TimedOut)
    FailuresLeft = 0;
  else if (Request.Rival == 0) // An earlier compiler knows of no rivals.
    --FailuresLeft;
  Failure = Program + " " + Ran.Ending + firstWords(Ran.Output);
  return std::nullopt;
}

} // namespace gpucc::runtime
