#include "frontend/Leniencies.h"

#include "ast/Qualifiers.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace gpucc {
namespace {

struct Situation {
  const Diagnostic &Info;
  SourceLocation ErrorPlace;
  Sema &S;
  const TranslationOptions &Options;
};

bool anywhere(const Situation &) { return true; }

/// g++ never sees such code, and nvcc's own front end is more lenient.
bool inDeviceCode(const Situation &Now) {
  const FunctionDecl *F = Now.S.getCurFunctionDecl(/*AllowLambda=*/true);
  return F && sideOf(*F, Now.Options) != Side::Host;
}

bool inHostCode(const Situation &Now) { return !inDeviceCode(Now); }

bool inNamespace(const Situation &Now) {
  return Now.S.CurContext->getRedeclContext()->isFileContext();
}

bool overloadsInNamespace(const Situation &Now) {
  const auto *Scope = reinterpret_cast<DeclContext *>(Now.Info.getRawArg(1));
  return Now.Info.getArgKind(0) == DiagnosticsEngine::ak_declarationname &&
         Now.S.getCurLexicalContext()->isTranslationUnit() &&
         Scope->isNamespace() &&
         Scope
             ->lookup(
                 DeclarationName::getFromOpaqueInteger(Now.Info.getRawArg(0)))
             .find_first<FunctionTemplateDecl>();
}

bool inInstance(const Situation &Now) {
  return Now.S.inTemplateInstantiation();
}

bool inDeduction(const Situation &Now) {
  return llvm::any_of(Now.S.CodeSynthesisContexts, [](const auto &Context) {
    return Context.Kind == Context.DeducedTemplateArgumentSubstitution;
  });
}

/// Dropping the attribute can only lose a warning.
bool isAboutAdvice(const Situation &Now) {
  SmallString<64> Message;
  Now.Info.FormatDiagnostic(Message);
  return llvm::is_contained({"nodiscard", "maybe_unused", "deprecated"},
                            Message.substr(1).split('\'').first);
}

bool hasTemplateArguments(const Situation &Call) {
  return Call.Info.getNumRanges() != 0 &&
         *Call.S.SourceMgr.getCharacterData(Call.Info.getRange(0).getEnd()) ==
             '>';
}

/// Such as `1.f / 0.f` or an expression with a `const float`. Not `1 << 32`, to
/// which Clang gives a value of its own.
bool hasFoldableValue(const Situation &Now) {
  const auto *Variable =
      dyn_cast<VarDecl>(reinterpret_cast<NamedDecl *>(Now.Info.getRawArg(0)));
  Expr::EvalResult Value;
  return inDeviceCode(Now) && Variable && Variable->hasInit() &&
         Variable->getType()->isScalarType() &&
         !Variable->getInit()->isValueDependent() &&
         Variable->getInit()->EvaluateAsRValue(Value, Now.S.Context) &&
         !Value.HasSideEffects &&
         (!Value.HasUndefinedBehavior || Value.Val.isFloat());
}

using Condition = bool (*)(const Situation &);

constexpr struct {
  unsigned Error;
  Condition Holds;
} Tolerated[] = {
    // template <class T> Cell<T>::content Cell<T>::get() {}
    {diag::compat_pre_cxx20_implicit_typename, inNamespace},
    // typename T::box<int>
    {diag::err_missing_dependent_template_keyword, anywhere},
    // memberOfDependentBase(dependentArgument)
    {diag::err_found_in_dependent_base, anywhere},
    {diag::err_param_default_argument_template_redecl, anywhere},
    {diag::err_param_default_argument_member_template_redecl, anywhere},
    {diag::err_switch_into_protected_scope, inDeviceCode},
    {diag::err_alignas_underaligned, anywhere},
    // __forceinline__ [[nodiscard]] int f()
    {diag::err_attribute_not_type_attr, isAboutAdvice},
    {diag::err_constexpr_var_requires_const_init, hasFoldableValue},
    // asm("" : "=r"((unsigned)x))
    {diag::warn_invalid_asm_cast_lvalue, inDeviceCode},
    // nvcc drops an overload whose fixed parameters do not match before it
    // looks at its constraints, and libcu++'s tuples rely on that.
    {diag::err_type_pack_element_out_of_bounds, inDeduction}};

/// Which part of a diagnostic tells where to repair.
enum Place {
  AtCaret,
  AtFirstRange,
  AtEachRange,
  /// A note of this error does.
  AtNote,
  /// The caret of the error that this note belongs to.
  AtError,
  /// Each `const int n = row.size()` that the function has so far.
  AtLocalConstants
};

constexpr struct {
  unsigned ErrorOrNote;
  Condition Holds;
  Repair::Construct Kind;
  Place Where;
} Repaired[] = {
    // clang-format off
    {diag::err_variable_object_no_init, inHostCode, Repair::InitializedVariableArray, AtCaret},
    {diag::err_function_template_partial_spec, anywhere, Repair::RepeatedTemplateArguments, AtEachRange},
    {diag::err_member_decl_does_not_match, overloadsInNamespace, Repair::NewNamespaceMember, AtCaret},
    {diag::err_template_kw_missing, anywhere, Repair::UnmarkedMemberTemplate, AtCaret},
    {diag::err_ovl_unresolvable, inDeviceCode, Repair::UnmarkedMemberTemplate, AtCaret},
    {diag::err_bound_member_function, inDeviceCode, Repair::UnmarkedMemberTemplate, AtCaret},
    {diag::err_typename_missing, inInstance, Repair::UnmarkedType, AtFirstRange},
    {diag::err_typecheck_pointer_arith_void_type, anywhere, Repair::VoidPointerOperand, AtEachRange},
    {diag::err_typecheck_ordered_comparison_of_pointer_and_zero, inDeviceCode, Repair::OrderedOperand, AtEachRange},
    {diag::err_bad_reinterpret_cast_small_int, inDeviceCode, Repair::NarrowingPointerCast, AtFirstRange},
    {diag::err_constexpr_var_requires_const_init, anywhere, Repair::UnknownObject, AtNote},
    {diag::err_constexpr_if_condition_expression_is_not_constant, anywhere, Repair::UnknownObject, AtNote},
    {diag::err_expr_not_cce, anywhere, Repair::UnknownObject, AtNote},
    {diag::err_expr_not_ice, anywhere, Repair::UnknownObject, AtNote},
    {diag::err_static_assert_expression_is_not_constant, anywhere, Repair::UnknownObject, AtNote},
    {diag::note_constexpr_this, anywhere, Repair::UnknownObject, AtCaret},
    {diag::note_constexpr_function_param_value_unknown, anywhere, Repair::UnknownObject, AtCaret},
    {diag::note_constexpr_ltor_non_constexpr, anywhere, Repair::UnknownObject, AtCaret},
    {diag::note_constexpr_var_init_non_constant, anywhere, Repair::UnknownObject, AtCaret},
    {diag::note_constexpr_var_init_non_constant, anywhere, Repair::UnknownObjectsAfterName, AtLocalConstants},
    {diag::err_vla_decl_has_static_storage, anywhere, Repair::UnknownObjectsAfterName, AtLocalConstants},
    {diag::note_ovl_candidate_explicit_arg_mismatch_named, anywhere, Repair::UnknownObjectsAfterName, AtLocalConstants},
    {diag::err_vla_decl_has_static_storage, anywhere, Repair::UnknownObjectsAfterName, AtCaret},
    {diag::err_ovl_no_viable_function_in_call, hasTemplateArguments, Repair::UnknownObjectsAfterName, AtNote},
    {diag::err_ovl_no_viable_member_function_in_call, hasTemplateArguments, Repair::UnknownObjectsAfterName, AtNote},
    {diag::note_ovl_candidate_explicit_arg_mismatch_named, anywhere, Repair::UnknownObjectsAfterName, AtError},
    {diag::note_ovl_candidate_explicit_arg_mismatch_unnamed, anywhere, Repair::UnknownObjectsAfterName, AtError},
    // clang-format on
};

/// A parenthesis that an earlier repair inserted stands for the token beside
/// it.
SourceRange inOriginalTokens(CharSourceRange Range,
                             const SourceManager &Sources) {
  auto Original = [&](SourceLocation At) {
    bool IsInserted =
        At.isMacroID() &&
        Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(At)) &&
        StringRef("()").contains(*Sources.getCharacterData(At));
    return IsInserted ? Sources.getImmediateExpansionRange(At).getBegin() : At;
  };
  return {Original(Range.getBegin()), Original(Range.getEnd())};
}

/// To Clang, an unknown object that only leads to a static member is a side
/// effect.
bool isConstantButForObjects(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  Expr::EvalResult Value;
  return Variable && Variable->getType().isConstQualified() &&
         Variable->hasInit() && !Variable->getInit()->isValueDependent() &&
         Variable->getInit()->EvaluateAsInt(Value, D->getASTContext(),
                                            Expr::SE_AllowSideEffects) &&
         Value.HasSideEffects;
}

SmallVector<SourceRange> locate(Place Where, const Situation &Now) {
  SmallVector<SourceRange> Places;
  switch (Where) {
  case AtNote:
    break;
  case AtError:
    return {Now.ErrorPlace};
  case AtCaret:
    return {Now.Info.getLocation()};
  case AtFirstRange:
  case AtEachRange:
    for (const CharSourceRange &Range : Now.Info.getRanges())
      if (Where == AtEachRange || Places.empty())
        Places.push_back(inOriginalTokens(Range, Now.S.SourceMgr));
    break;
  case AtLocalConstants:
    if (Now.S.CurContext->isFunctionOrMethod())
      for (const Decl *Local : Now.S.CurContext->decls())
        if (isConstantButForObjects(Local))
          Places.push_back(Local->getLocation());
    break;
  }
  return Places;
}

/// As the callee of any call with dependent arguments, a kernel need not be
/// declared yet.
bool namesLaunchedKernel(const Diagnostic &Error) {
  if (Error.getID() != diag::err_undeclared_var_use &&
      Error.getID() != diag::err_undeclared_var_use_suggest)
    return false;
  StringRef Rest =
      StringRef(Error.getSourceManager().getCharacterData(Error.getLocation()))
          .drop_while([](char Each) { return isAsciiIdentifierContinue(Each); })
          .ltrim();
  return Rest.consume_front("<<") && Rest.ltrim().starts_with("<");
}

} // namespace

Verdict judge(const Diagnostic &Info, SourceLocation ErrorPlace, Sema &S,
              const TranslationOptions &Options) {
  const Situation Now{Info, ErrorPlace, S, Options};
  for (auto [Error, Holds] : Tolerated)
    if (Error == Info.getID() && Holds(Now))
      return {Verdict::Tolerated, {}};
  Verdict Result;
  for (auto [ErrorOrNote, Holds, Kind, Where] : Repaired) {
    if (ErrorOrNote != Info.getID() || !Holds(Now))
      continue;
    Result.Kind = Verdict::Repairable;
    for (SourceRange Range : locate(Where, Now))
      Result.Repairs.push_back({Kind, Range});
  }
  return Result;
}

bool awaitsInstantiation(const Diagnostic &Error) {
  const unsigned ID = Error.getID();
  if (namesLaunchedKernel(Error))
    return true;
  return ID >= diag::DIAG_START_SEMA && ID < diag::DIAG_START_ANALYSIS &&
         !llvm::is_contained<unsigned>(
             {diag::err_undeclared_var_use,
              diag::err_undeclared_var_use_suggest, diag::err_undeclared_use,
              diag::err_unknown_typename, diag::err_unknown_typename_suggest,
              diag::err_typename_missing},
             ID);
}

void widenEnumeration(TagDecl &Type) {
  auto *Enumeration = dyn_cast<EnumDecl>(&Type);
  const ASTContext &Context = Type.getASTContext();
  if (!Enumeration || Enumeration->isFixed() || Type.isDependentType() ||
      Type.isInvalidDecl() ||
      Context.getLangOpts().Sanitize.has(SanitizerKind::Enum))
    return;
  const QualType Underlying = Enumeration->getIntegerType();
  const unsigned Bits = Context.getIntWidth(Underlying);
  const bool IsSigned = Underlying->isSignedIntegerType();
  Enumeration->setCompleteDefinition(false);
  Enumeration->completeDefinition(Underlying, Enumeration->getPromotionType(),
                                  Bits - IsSigned, IsSigned ? Bits : 0);
}

} // namespace gpucc
