// Feeds arbitrary tokens to the rewrites of nvcc's dialect, and applies every
// kind of repair to a range that the input's first bytes choose.
#include "frontend/Repairs.h"
#include "frontend/RewriteDialect.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/TargetOptions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace gpucc;

namespace {

constexpr size_t ChoiceBytes = 3;

/// Without preprocessing, so that no input can name a file.
std::vector<Token> lexRaw(Preprocessor &PP, StringRef Text) {
  SourceManager &Sources = PP.getSourceManager();
  FileID File =
      Sources.createFileID(llvm::MemoryBuffer::getMemBufferCopy(Text));
  Lexer Scanner(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
  std::vector<Token> Tokens;
  do {
    Scanner.LexFromRawLexer(Tokens.emplace_back());
    if (Tokens.back().is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Tokens.back());
  } while (Tokens.back().isNot(tok::eof));
  return Tokens;
}

void rewrite(Preprocessor &PP, const uint8_t *Choices, StringRef Text) {
  TokenEditor Editor(PP, lexRaw(PP, Text));
  rewriteDialect(Editor);
  size_t First = Choices[0] % Editor.size();
  applyRepairs(Editor, Repair{static_cast<Repair::Construct>(
                                  Choices[2] % (Repair::HostOperator + 1)),
                              {Editor[First].getLocation(),
                               Editor[First + Choices[1] % 16].getLocation()}});

  // The parser relies on one end of file, which comes last.
  std::vector<Token> Result = Editor.finish();
  if (llvm::find_if(Result, [](const Token &Each) {
        return Each.is(tok::eof);
      }) != Result.end() - 1)
    abort();
}

/// A preprocessor and what it refers to.
struct Environment {
  DiagnosticOptions Style;
  DiagnosticsEngine Diagnostics{DiagnosticIDs::create(), Style,
                                new IgnoringDiagConsumer};
  TargetOptions Machine;
  IntrusiveRefCntPtr<TargetInfo> Target;
  LangOptions Language;
  FileManager Files{{}};
  SourceManager Sources{Diagnostics, Files};
  HeaderSearchOptions Paths;
  std::optional<HeaderSearch> Headers;
  TrivialModuleLoader Modules;
  PreprocessorOptions Macros;
  std::optional<Preprocessor> PP;

  Environment() {
    Machine.Triple = llvm::sys::getDefaultTargetTriple();
    Target = TargetInfo::CreateTargetInfo(Diagnostics, Machine);
    std::vector<std::string> Includes;
    LangOptions::setLangDefaults(Language, clang::Language::CXX,
                                 Target->getTriple(), Includes);
    Language.GNUKeywords = Language.CXXOperatorNames = true;
    PP.emplace(
        Macros, Diagnostics, Language, Sources,
        Headers.emplace(Paths, Sources, Diagnostics, Language, Target.get()),
        Modules);
    PP->Initialize(*Target);
  }
};

/// A preprocessor costs far more to make than an input takes, but it keeps
/// every input's text.
Preprocessor &sharedPreprocessor() {
  constexpr unsigned InputsForEach = 5000;
  static std::unique_ptr<Environment> Current;
  static unsigned Inputs = 0;
  if (Inputs++ % InputsForEach == 0)
    Current = std::make_unique<Environment>();
  return *Current->PP;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (Size >= ChoiceBytes)
    rewrite(sharedPreprocessor(), Data,
            StringRef(reinterpret_cast<const char *>(Data), Size)
                .drop_front(ChoiceBytes));
  return 0;
}
