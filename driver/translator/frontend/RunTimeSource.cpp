#include "frontend/RunTimeSource.h"

#include "gpucc/module_image.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace gpucc {
namespace {

/// Those that the toolkit's headers include, but for <stdint.h>.
constexpr StringRef StandardHeaders[] = {
    "<algorithm>", "<assert.h>",   "<cassert>",  "<cfloat>",      "<climits>",
    "<cmath>",     "<cstddef>",    "<cstdint>",  "<cstdio>",      "<cstdlib>",
    "<cstring>",   "<features.h>", "<ctype.h>",  "<functional>",  "<limits.h>",
    "<limits>",    "<math.h>",     "<new>",      "<type_traits>", "<stddef.h>",
    "<stdio.h>",   "<stdlib.h>",   "<string.h>", "<time.h>",      "<utility>"};

/// While a header of the toolkit is read, standard headers mean NVRTC's small
/// library. Elsewhere they are missing, or are the program's own.
class StandardHeaderSwitch : public PPCallbacks {
public:
  StandardHeaderSwitch(Preprocessor &PP, const std::string &Toolkit)
      : PP(PP), Toolkit(Toolkit + "/") {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    const bool IsOurs = isOurs(Now);
    if (std::exchange(IsInToolkit, IsOurs) == IsOurs)
      return;
    HeaderSearch &Search = PP.getHeaderSearchInfo();
    for (StringRef Name : StandardHeaders)
      Search.AddIncludeAlias(Name, IsOurs ? "gpucc/rtc/library.h" : "");
    Search.AddIncludeAlias("<stdint.h>", IsOurs ? "gpucc/rtc/integers.h" : "");
  }

  /// For NVRTC, libcu++ defines this with a null pointer in a constant
  /// expression, which Clang refuses.
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    if (IdentifierInfo *Defined = Name.getIdentifierInfo();
        Defined->isStr("_LIBCUDACXX_OFFSET_IS_ZERO"))
      if (MacroInfo *Own =
              PP.getMacroInfo(PP.getIdentifierInfo("__GPUCC_OFFSET_IS_ZERO")))
        PP.appendDefMacroDirective(Defined, Own);
  }

private:
  /// Programs also carry copies of the toolkit's headers.
  bool isOurs(FileID Id) const {
    const SourceManager &Sources = PP.getSourceManager();
    OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
    if (!File)
      return false;
    StringRef Path = File->getName();
    if (Path.consume_front(Toolkit))
      return !Path.starts_with("include/cccl/");
    auto Own = llvm::MemoryBuffer::getFile(Toolkit + "include/" +
                                           llvm::sys::path::filename(Path));
    return Own && (*Own)->getBuffer() == Sources.getBufferData(Id);
  }

  Preprocessor &PP;
  const std::string Toolkit;
  bool IsInToolkit = false;
};

} // namespace

IntrusiveRefCntPtr<llvm::vfs::FileSystem>
runTimeFileSystem(const TranslationOptions &Options) {
  auto Given = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Both->pushOverlay(Given);
  for (auto [Index, File] : llvm::enumerate(Options.GivenFiles)) {
    const auto &[Name, Text] = File;
    const bool IsPath = Index == 0 || Name.starts_with('/');
    Given->addFile(IsPath ? Name : image::GivenHeadersFolder + Name, 0,
                   llvm::MemoryBuffer::getMemBuffer(Text));
  }
  return Both;
}

void switchStandardHeaders(Preprocessor &PP,
                           const TranslationOptions &Options) {
  PP.addPPCallbacks(
      std::make_unique<StandardHeaderSwitch>(PP, Options.Device.ToolkitRoot));
}

} // namespace gpucc
