#include "frontend/DiagnosticLog.h"

#include "TranslationOptions.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace gpucc {
namespace {

constexpr StringRef CcclFolders[] = {"thrust/", "cub/", "cuda/", "nv/"};
constexpr StringRef CcclAdvice =
    "note: Thrust, CUB and libcu++ come with CCCL. Install 3.0 (for example "
    "'conda install -c conda-forge cccl=3.0.1') and name the folder that "
    "holds thrust/ with --cccl or GPUCC_CCCL\n";

bool isMissingCcclHeader(const Diagnostic &Info) {
  if (Info.getID() != diag::err_pp_file_not_found)
    return false;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  return llvm::any_of(CcclFolders, [&](StringRef Folder) {
    return Message.substr(1).starts_with(Folder);
  });
}

bool isCcclRefusingStandard(const Diagnostic &Info) {
  if (Info.getID() != diag::err_pp_hash_error)
    return false;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  return Message.str().contains("CCCL_IGNORE_DEPRECATED_CPP_DIALECT");
}

} // namespace

bool canBeReadLater(const FunctionDecl &F) {
  return !F.isConstexpr() &&
         !F.getDeclaredReturnType()->getContainedDeducedType();
}

DiagnosticLog::DiagnosticLog(CompilerInstance &Compiler,
                             const TranslationOptions &Options)
    : Compiler(Compiler), Options(Options),
      Printer(Stream, Compiler.getDiagnosticOpts()) {}

void DiagnosticLog::BeginSourceFile(const LangOptions &Language,
                                    const Preprocessor *PP) {
  Printer.BeginSourceFile(Language, PP);
  // Clang offers this part of C++20 earlier; nvcc and g++ do not.
  if (Options.Language == Dialect::Cuda)
    Compiler.getDiagnostics().setSeverity(
        diag::compat_pre_cxx20_implicit_typename, diag::Severity::Error, {});
}

FunctionDecl *DiagnosticLog::functionToHold(const Diagnostic &Error,
                                            const Verdict &Found) const {
  const Sema &S = Compiler.getSema();
  FunctionDecl *F = nullptr;
  for (DeclContext *Scope = S.CurContext; Scope; Scope = Scope->getParent())
    if (auto *Around = dyn_cast<FunctionDecl>(Scope))
      F = Around;
  if (!F || !F->willHaveBody() || NeverHeld.contains(F))
    return nullptr;
  // What follows an error is often its consequence.
  return Held.contains(F) || Found.Kind == Verdict::Repairable ||
                 (F->isTemplated() && awaitsInstantiation(Error) &&
                  !S.inTemplateInstantiation())
             ? F
             : nullptr;
}

/// Clang generates no code once it has counted an error, and gives up after
/// some more.
void DiagnosticLog::forgetError() {
  DiagnosticsEngine &Engine = Compiler.getDiagnostics();
  if (getNumErrors() == 0) {
    Engine.Reset(/*soft=*/true);
    // Or its notes would not arrive.
    Engine.setLastDiagnosticIgnored(false);
  } else if (unsigned Limit = Compiler.getDiagnosticOpts().ErrorLimit) {
    Engine.setErrorLimit(Limit + ++UncountedErrors);
  }
}

/// Takes a diagnostic that is no note.
void DiagnosticLog::begin(const Diagnostic &Info, bool IsError,
                          const Verdict &Found) {
  LatestKind = Found.Kind;
  LatestPlace = Info.getLocation();
  LatestHeldFor = IsError && Found.Kind != Verdict::Tolerated
                      ? functionToHold(Info, Found)
                      : nullptr;
  if (LatestHeldFor) {
    HeldErrors &Errors = Held[LatestHeldFor];
    if (!std::exchange(Errors.Function, LatestHeldFor))
      Errors.Arithmetic = Compiler.getSema().getCurFPFeatures();
    Errors.Messages.push_back(Messages.size());
    // This makes its instances wait for the end of the file.
    if (LatestHeldFor->isTemplated() && canBeReadLater(*LatestHeldFor))
      LatestHeldFor->setLateTemplateParsed(true);
  }
  Messages.emplace_back();
}

void DiagnosticLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  const bool IsNote = Level == DiagnosticsEngine::Note && !Messages.empty();
  const bool IsError = Level == DiagnosticsEngine::Error &&
                       Compiler.hasSema() && Compiler.getSema().CurContext;
  Verdict Found;
  if (IsError || (IsNote && LatestKind == Verdict::Repairable))
    Found = judge(Info, LatestPlace, Compiler.getSema(), Options);
  if (!IsNote)
    begin(Info, IsError, Found);
  llvm::append_range(Repairs, Found.Repairs);
  if (LatestHeldFor)
    llvm::append_range(Held[LatestHeldFor].Repairs, Found.Repairs);
  else if (LatestKind != Verdict::Tolerated)
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (IsError && (LatestHeldFor || LatestKind != Verdict::Refused))
    forgetError();
  if (LatestKind == Verdict::Tolerated)
    return;

  Printer.HandleDiagnostic(Level, Info);
  if (isMissingCcclHeader(Info))
    Stream << CcclAdvice;
  LacksCxx17 |= isCcclRefusingStandard(Info);
  Messages.back() += std::exchange(Rendered, "");
}

std::vector<HeldErrors> DiagnosticLog::takeHeldErrors() {
  LatestHeldFor = nullptr;
  std::vector<HeldErrors> Taken;
  for (auto &[Function, Errors] : Held.takeVector())
    Taken.push_back(std::move(Errors));
  return Taken;
}

void DiagnosticLog::withdraw(const HeldErrors &Errors) {
  for (size_t Index : Errors.Messages)
    Messages[Index].clear();
}

std::vector<std::string> DiagnosticLog::takeMessages() {
  // A body that is read again repeats its warnings.
  llvm::StringSet<> Seen = {""};
  llvm::erase_if(Messages, [&](const std::string &Message) {
    return !Seen.insert(Message).second;
  });
  return std::move(Messages);
}

} // namespace gpucc
