#include "frontend/CcclView.h"

#include "host/HiddenMacros.h"

#include "llvm/Support/Path.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr StringRef Prefix = "__gpucc_cccl";

/// CCCL's folders, each with a file that tells it from a program's own.
constexpr std::pair<StringRef, StringRef> Folders[] = {{"cub", "version.cuh"},
                                                       {"mccub", "version.cuh"},
                                                       {"thrust", "version.h"},
                                                       {"cuda", "std/version"},
                                                       {"nv", "target"}};

class ViewSwitch : public PPCallbacks {
public:
  explicit ViewSwitch(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation At) override {
    OptionalFileEntryRef File = PP.getSourceManager().getFileEntryRefForID(Now);
    if (!File || isOfCccl(File->getName()) == IsInside)
      return;
    IsInside = !IsInside;
    if (Hidden.empty())
      readView();
    Hidden.exchange(PP, At);
  }

private:
  void readView() {
    for (const auto &[Name, State] : PP.macros())
      if (StringRef Plain = Name->getName(); Plain.consume_front(Prefix))
        Hidden.add(PP.getIdentifierInfo(Plain), PP.getMacroInfo(Name));
    // Only the device pass defines it. Naming it here asks for that pass.
    PP.getIdentifierInfo("__MACA_ARCH__");
  }

  bool isOfCccl(StringRef Path) const {
    namespace path = llvm::sys::path;
    while (!(Path = path::parent_path(Path)).empty())
      for (auto [Name, Witness] : Folders)
        if (path::filename(Path) == Name &&
            PP.getFileManager().getOptionalFileRef(
                (Path + "/" + Witness).str()))
          return true;
    return false;
  }

  Preprocessor &PP;
  bool IsInside = false;
  HiddenMacros Hidden;
};

} // namespace

void showCcclItsView(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<ViewSwitch>(PP));
}

} // namespace gpucc
