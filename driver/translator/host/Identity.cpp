#include "host/Identity.h"

#include "host/HiddenMacros.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"

using namespace clang;

namespace gpucc {
namespace {

/// Starts the names under which the host compiler's values arrive.
constexpr StringRef Prefix = "__gpucc_host";

class IdentitySwitch : public PPCallbacks {
public:
  IdentitySwitch(Preprocessor &PP, const TranslationOptions &Options)
      : PP(PP), Host(Options.Host), Toolkit(Options.Device.ToolkitRoot + "/"),
        Cccl(Toolkit + "include/cccl/") {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation At) override {
    if (Hidden.empty() && !readHostValues())
      return;
    OptionalFileEntryRef File = PP.getSourceManager().getFileEntryRefForID(Now);
    if (!File || isForClang(File->getName()) == ShowsClang)
      return;
    ShowsClang = !ShowsClang;
    Hidden.exchange(PP, At);
  }

private:
  /// False until the predefined macros have been read.
  bool readHostValues() {
    auto HostValue = [&](StringRef Name) {
      return PP.getMacroInfo(PP.getIdentifierInfo((Prefix + Name).str()));
    };
    if (!HostValue("__GNUC__"))
      return false;
    for (const auto &[Name, Value] : Host.Identity)
      Hidden.add(PP.getIdentifierInfo(Name), HostValue(Name));
    return true;
  }

  bool isForClang(StringRef Path) const {
    auto Holds = [&](StringRef Folder) { return Path.starts_with(Folder); };
    return (Holds(Toolkit) && !Holds(Cccl)) ||
           Holds(PP.getHeaderSearchInfo().getHeaderSearchOpts().ResourceDir) ||
           llvm::any_of(Host.LibraryFolders, Holds) ||
           llvm::any_of(Host.SystemFolders, Holds);
  }

  Preprocessor &PP;
  const HostCompiler &Host;
  const std::string Toolkit, Cccl;
  bool ShowsClang = true;
  HiddenMacros Hidden;
};

} // namespace

std::vector<std::string> identityOptions(const HostCompiler &Host) {
  std::vector<std::string> Options;
  for (const auto &[Name, Value] : Host.Identity)
    if (Value)
      Options.push_back(("-D" + Prefix + Name + "=" + *Value).str());
  return Options;
}

void showHostIdentity(Preprocessor &PP, const TranslationOptions &Options) {
  if (Options.Host.Family != HostCompiler::Unknown)
    PP.addPPCallbacks(std::make_unique<IdentitySwitch>(PP, Options));
}

} // namespace gpucc
