#include "frontend/DiagnosticLog.h"

#include "frontend/Qualifiers.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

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

/// nvcc parses a template and looks up its names, but leaves the checking of
/// types to instantiation.
bool awaitsInstantiation(unsigned ID) {
  if (ID < diag::DIAG_START_SEMA || ID >= diag::DIAG_START_ANALYSIS)
    return false;
  switch (ID) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_var_use_suggest:
  case diag::err_undeclared_use:
  case diag::err_unknown_typename:
  case diag::err_unknown_typename_suggest:
  case diag::err_typename_missing:
  case diag::err_found_in_dependent_base:
  case diag::err_template_kw_missing:
    return false;
  default:
    return true;
  }
}

/// A parenthesis that an earlier repair inserted stands for the token beside
/// it.
SourceRange inOriginalTokens(SourceRange Range, const SourceManager &Sources) {
  auto Original = [&](SourceLocation At) {
    bool IsInserted =
        At.isMacroID() &&
        Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(At)) &&
        StringRef("()").contains(*Sources.getCharacterData(At));
    return IsInserted ? Sources.getImmediateExpansionRange(At).getBegin() : At;
  };
  return {Original(Range.getBegin()), Original(Range.getEnd())};
}

} // namespace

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

/// g++ never sees such code, and nvcc's own front end is more lenient.
bool DiagnosticLog::isInDeviceCode() const {
  const FunctionDecl *F = Compiler.getSema().getCurFunctionDecl(true);
  return F && sideOf(*F, Options) != Side::Host;
}

/// Errors after which Clang's syntax tree is sound and means what nvcc's does.
bool DiagnosticLog::isTolerated(const Diagnostic &Info) const {
  switch (Info.getID()) {
  case diag::err_param_default_argument_template_redecl:
    return true;
  case diag::err_switch_into_protected_scope:
    return isInDeviceCode();
  case diag::err_type_pack_element_out_of_bounds:
    // nvcc drops an overload whose fixed parameters do not match before it
    // looks at its constraints, and libcu++'s tuples rely on that.
    return llvm::any_of(
        Compiler.getSema().CodeSynthesisContexts, [](const auto &Context) {
          return Context.Kind == Context.DeducedTemplateArgumentSubstitution;
        });
  default:
    return false;
  }
}

void DiagnosticLog::proposeRepairs(const Diagnostic &Info) {
  auto RepairRanges = [&](Repair::Construct Kind) {
    for (const CharSourceRange &Range : Info.getRanges())
      Repairs.push_back({Kind, inOriginalTokens(Range.getAsRange(),
                                                Info.getSourceManager())});
  };
  switch (Info.getID()) {
  case diag::err_variable_object_no_init:
    if (!isInDeviceCode())
      Repairs.push_back({Repair::InitializedVariableArray, Info.getLocation()});
    return;
  case diag::err_function_template_partial_spec:
    return RepairRanges(Repair::RepeatedTemplateArguments);
  case diag::err_missing_dependent_template_keyword:
  case diag::err_template_kw_missing:
  case diag::err_ovl_unresolvable:
  case diag::err_bound_member_function:
    if (isInDeviceCode())
      Repairs.push_back({Repair::UnmarkedMemberTemplate, Info.getLocation()});
    return;
  case diag::err_typecheck_pointer_arith_void_type:
    return RepairRanges(Repair::VoidPointerOperand);
  case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    if (isInDeviceCode())
      RepairRanges(Repair::OrderedOperand);
    return;
  case diag::err_bad_reinterpret_cast_small_int:
    if (isInDeviceCode())
      Repairs.push_back({Repair::NarrowingPointerCast,
                         inOriginalTokens(Info.getRange(0).getAsRange(),
                                          Info.getSourceManager())});
    return;
  default:
    break;
  }
  const FunctionDecl *F = Compiler.getSema().getCurFunctionDecl();
  if (F && F->isDependentContext() && awaitsInstantiation(Info.getID()) &&
      !Compiler.getSema().inTemplateInstantiation())
    Repairs.push_back({Repair::FaultyTemplate, F->getLocation()});
}

void DiagnosticLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote)
    DropsNotes = isTolerated(Info);
  if (DropsNotes) {
    // Clang generates no code once it has counted an error.
    if (!IsNote && getNumErrors() == 0)
      Compiler.getDiagnostics().Reset(/*soft=*/true);
    return;
  }
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  const size_t Proposed = Repairs.size();
  if (Level == DiagnosticsEngine::Error && Compiler.hasSema())
    proposeRepairs(Info);
  // Clang gives up after some errors. Those with a repair do not count.
  if (unsigned Limit = Compiler.getDiagnosticOpts().ErrorLimit;
      Limit && Repairs.size() > Proposed)
    Compiler.getDiagnostics().setErrorLimit(Limit + ++RepairableErrors);

  Printer.HandleDiagnostic(Level, Info);
  if (isMissingCcclHeader(Info))
    Stream << CcclAdvice;
  if (!IsNote || Messages.empty())
    Messages.emplace_back();
  Messages.back() += std::exchange(Rendered, "");
}

} // namespace gpucc
