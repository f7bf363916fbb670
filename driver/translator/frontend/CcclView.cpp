#include "frontend/CcclView.h"

#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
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
    for (auto &[Name, Value] : Hidden) {
      MacroInfo *Shown = PP.getMacroInfo(Name);
      if (Value)
        PP.appendDefMacroDirective(Name, Value, At);
      else if (Shown)
        PP.appendMacroDirective(Name, new (PP.getPreprocessorAllocator())
                                          UndefMacroDirective(At));
      Value = Shown;
    }
  }

private:
  void readView() {
    for (const auto &[Name, State] : PP.macros())
      if (StringRef Plain = Name->getName(); Plain.consume_front(Prefix))
        Hidden.emplace_back(PP.getIdentifierInfo(Plain), PP.getMacroInfo(Name));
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
  /// The definitions of the side that is not being read; null where it has
  /// none.
  SmallVector<std::pair<IdentifierInfo *, MacroInfo *>> Hidden;
};

struct Installer : DependencyCollector {
  void attachToPreprocessor(Preprocessor &PP) override {
    PP.addPPCallbacks(std::make_unique<ViewSwitch>(PP));
  }
};

} // namespace

std::shared_ptr<DependencyCollector> showCcclItsView() {
  return std::make_shared<Installer>();
}

} // namespace gpucc
