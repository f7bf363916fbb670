#include "frontend/Preprocess.h"

#include "frontend/ClangRun.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/MD5.h"

using namespace clang;

namespace gpucc {
namespace {

/// Digests the tokens of a pass whose text is not printed.
class DigestAction : public PreprocessorFrontendAction {
public:
  llvm::MD5 Digest;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.IgnorePragmas();
    for (const Token &Each : lexAll(PP))
      if (!Each.isAnnotation())
        Digest.update(PP.getSpelling(Each) + " ");
  }
};

/// Tools such as ccache take equal output of -E to mean equal objects, so the
/// device pass is followed by a digest of the host pass.
class PrintAction : public PreprocessorFrontendAction {
public:
  explicit PrintAction(StringRef HostDigest) : HostDigest(HostDigest) {}

private:
  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    std::unique_ptr<raw_ostream> Output = Compiler.createDefaultOutputFile();
    if (!Output)
      return;
    PreprocessorOutputOptions &Style = Compiler.getPreprocessorOutputOpts();
    DoPrintPreprocessedInput(Compiler.getPreprocessor(), Output.get(), Style);
    if (Style.ShowCPP)
      *Output << "#pragma gpucc host_pass " << HostDigest << '\n';
  }

  StringRef HostDigest;
};

} // namespace

bool preprocessSource(const Invocation &Settings) {
  DigestAction HostPass, SilentDevicePass;
  Outcome Host = runClang(Settings, Pass::Host, HostPass);
  if (std::optional<TranslationOptions> Raised =
          raiseStandard(Settings, Host)) {
    std::optional<Invocation> Again = configureClang(*Raised);
    return Again && preprocessSource(*Again);
  }
  if (!Host.Succeeded)
    return conclude(Settings, Host, {});
  SmallString<32> Digest = HostPass.Digest.final().digest();
  PrintAction PrintedDevicePass(Digest);
  bool OnlyDependencies = Settings.Clang->getFrontendOpts().ProgramAction ==
                          frontend::RunPreprocessorOnly;
  Outcome Device = OnlyDependencies
                       ? runClang(Settings, Pass::Device, SilentDevicePass)
                       : runClang(Settings, Pass::Device, PrintedDevicePass);
  return conclude(Settings, Host, Device);
}

} // namespace gpucc
