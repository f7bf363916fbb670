// One run of Clang over a source file, for one side: to parse or to preprocess.
#ifndef GPUCC_TRANSLATOR_FRONTEND_CLANGRUN_H
#define GPUCC_TRANSLATOR_FRONTEND_CLANGRUN_H

#include "frontend/Invocation.h"

#include "clang/Lex/Token.h"

namespace clang {
class FrontendAction;
class Preprocessor;
} // namespace clang

namespace gpucc {

enum class Pass { Host, Device };

/// What a run leaves behind, apart from its product. The default stands for a
/// pass that was not needed.
struct Outcome {
  bool Succeeded = true;
  std::vector<std::string> Messages;
  std::vector<std::string> Dependencies;
  bool LacksCxx17 = false;
};

/// The action finds a DiagnosticLog as its compiler's diagnostic client.
Outcome runClang(const Invocation &Settings, Pass Which,
                 clang::FrontendAction &Action);

/// The tokens up to the end of the file, from where the preprocessor stands or
/// from the start.
std::vector<clang::Token> lexRest(clang::Preprocessor &PP);
std::vector<clang::Token> lexAll(clang::Preprocessor &PP);

/// Prints what the passes said, without saying anything twice, and writes the
/// dependency file if one is asked for. Returns whether all went well.
bool conclude(const Invocation &Settings, const Outcome &Host,
              const Outcome &Device);

/// Until CUDA 12, Thrust and CUB served builds that ask for C++11 or C++14. If
/// the run failed for that reason, returns the options for another.
std::optional<TranslationOptions> raiseStandard(const Invocation &Settings,
                                                const Outcome &Run);

} // namespace gpucc

#endif
