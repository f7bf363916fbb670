#include "frontend/RewriteDialect.h"

#include "ast/Qualifiers.h"
#include "frontend/Repairs.h"

#include "clang/Basic/IdentifierTable.h"

using namespace clang;

namespace gpucc {
namespace {

/// The `>>` of the `>>>(` that closes a launch. Nested template arguments in
/// the configuration can end in the same way, so the search goes on past one
/// that three open `<` could account for.
std::optional<size_t> findLaunchEnd(const TokenEditor &Tokens, size_t Index) {
  std::optional<size_t> End;
  for (int Open = 0; !Tokens.endsGroup(Index) && Tokens[Index].isNot(tok::semi);
       Index = Tokens.skipGroup(Index)) {
    const Token &Next = Tokens[Index];
    if (Next.is(tok::lessless) && Tokens[Index + 1].is(tok::less))
      break;
    if (Next.is(tok::greatergreater) && Tokens[Index + 1].is(tok::greater) &&
        Tokens[Index + 2].is(tok::l_paren)) {
      End = Index;
      if (Open < 3)
        break;
    }
    Open = std::max(0, Open + TokenEditor::anglesOpenedBy(Next));
  }
  return End;
}

/// Clang's parser knows launches in every language; only its lexer does not.
void rewriteLaunch(TokenEditor &Tokens, size_t Open) {
  if (Tokens[Open + 1].isNot(tok::less) ||
      Tokens[Open - 1].is(tok::kw_operator))
    return;
  Tokens.merge(Open, Open + 2, tok::lesslessless);
  std::optional<size_t> Close = findLaunchEnd(Tokens, Open + 2);
  if (!Close)
    return;
  Tokens.merge(*Close, *Close + 2, tok::greatergreatergreater);
  for (size_t Index = Open + 2; Index < *Close; Index = Tokens.skipGroup(Index))
    if (Tokens[Index].is(tok::l_brace) &&
        (Index == Open + 2 || Tokens[Index - 1].is(tok::comma)))
      Tokens.insertBefore(Index, "::dim3");
}

/// `[=] __device__ (int i)` becomes `[=] (int i) __device__`.
void moveLambdaQualifiers(TokenEditor &Tokens, size_t CapturesEnd) {
  size_t Begin = CapturesEnd + 1;
  if (Tokens[Begin].is(tok::less) &&
      (Tokens[Begin + 1].isOneOf(tok::kw_class, tok::kw_typename, tok::kw_auto,
                                 tok::kw_int, tok::kw_bool, tok::kw_unsigned) ||
       Tokens.word(Begin + 1) == "size_t" || Tokens.word(Begin + 1) == "std"))
    Begin = Tokens.skipAngles(Begin);
  size_t End = Begin;
  bool Qualified = false;
  while (Tokens[End].is(tok::kw___attribute) ||
         Tokens.word(End) == "__noinline__") {
    bool IsKeyword = Tokens[End].is(tok::identifier);
    Qualified |= IsKeyword || Tokens.word(End + 3).starts_with("gpucc_");
    End = IsKeyword ? End + 1 : Tokens.skipGroup(End + 1);
  }
  if (!Qualified)
    return;
  size_t Parameters = Tokens[End].is(tok::less) ? Tokens.skipAngles(End) : End;
  if (Tokens[Parameters].is(tok::l_paren))
    Tokens.move(Begin, End, Tokens.skipGroup(Parameters));
}

/// nvcc takes the pragma anywhere and with any count. It is advice for a GPU,
/// and g++ ignores it too.
void dropUnrollPragma(TokenEditor &Tokens, size_t Index) {
  const auto *Hint =
      static_cast<PragmaLoopHintInfo *>(Tokens[Index].getAnnotationValue());
  if (Hint->PragmaName.getIdentifierInfo()->getName().ends_with("unroll"))
    Tokens.remove(Index, Index + 1);
}

/// nvcc reads the preprocessor's output again, so a macro can yield a
/// directive. These pragmas change no result.
void dropPragmaFromMacro(TokenEditor &Tokens, size_t Hash) {
  const StringRef Name = Tokens.word(Hash + 2);
  if (Tokens.word(Hash + 1) != "pragma" ||
      !(Name.ends_with("unroll") || Name.starts_with("nv_") ||
        Name.starts_with("diag_") || Name == "hd_warning_disable" ||
        Name == "ivdep"))
    return;
  size_t End = Hash + 3;
  while (Tokens[End].isNot(tok::eof) && !Tokens[End].isAnnotation() &&
         !Tokens[End].isAtStartOfLine())
    ++End;
  Tokens.remove(Hash, End);
}

/// `x.operator()<2>()` needs the word `template` if x is dependent, and
/// `x.template f()` must not have it if f is no template.
void correctTemplateKeyword(TokenEditor &Tokens, size_t Access) {
  const size_t Member = Access + 1;
  if (Tokens[Access].isNot(tok::coloncolon) &&
      Tokens[Member].is(tok::kw_operator) &&
      Tokens[Member + 1].isOneOf(tok::l_paren, tok::l_square) &&
      Tokens[Member + 3].is(tok::less))
    Tokens.insertBefore(Member, "template");
  else if (Tokens[Member].is(tok::kw_template) &&
           Tokens[Member + 1].is(tok::identifier) &&
           Tokens[Member + 2].isOneOf(tok::l_paren, tok::semi, tok::identifier))
    Tokens.remove(Member, Member + 1);
}

/// `this->flag` in a condition that must be constant. It is common in constexpr
/// functions, where waiting for Clang's error would cost a second parse.
void replaceThisInConstant(TokenEditor &Tokens, size_t Open) {
  if (Tokens[Open].isNot(tok::l_paren))
    return;
  ArrayRef<Token> Condition =
      Tokens.given().slice(Open, Tokens.skipGroup(Open) - Open);
  // A statement before the condition, or in a lambda, need not be constant.
  if (llvm::any_of(Condition,
                   [](const Token &Each) { return Each.is(tok::semi); }))
    return;
  for (size_t Index = Open; Index < Open + Condition.size(); ++Index)
    if (Tokens[Index].is(tok::kw_this) && Tokens[Index + 1].is(tok::arrow) &&
        !Tokens[Index + 3].isOneOf(tok::less, tok::coloncolon))
      replaceUnknownObject(Tokens, Index);
}

/// `main()` with no result type, and `main(unsigned, char **)`.
void correctMain(TokenEditor &Tokens, size_t Name) {
  if (Tokens[Name + 1].isNot(tok::l_paren))
    return;
  if (Tokens[Name - 1].isOneOf(tok::semi, tok::r_brace, tok::eof))
    Tokens.insertBefore(Name, "int");
  size_t Count = Name + 2;
  if (Tokens[Count].is(tok::kw_const))
    ++Count;
  if (Tokens[Count].is(tok::kw_unsigned))
    Tokens.replace(Count, Count + 1, "signed");
}

/// The legacy templates `texture` and `surface` have reserved names in our
/// headers, since many programs have a class or namespace of their own so
/// named.
void renameLegacyTemplate(TokenEditor &Tokens, ArrayRef<size_t> Occurrences) {
  if (llvm::any_of(Occurrences, [&](size_t Index) {
        return Tokens[Index - 1].isOneOf(tok::kw_class, tok::kw_struct,
                                         tok::kw_using, tok::kw_namespace);
      }))
    return;
  for (size_t Index : Occurrences) {
    size_t After =
        Tokens[Index + 1].is(tok::less) ? Tokens.skipAngles(Index + 1) : Index;
    bool NamesType = Tokens[After - 1].is(tok::greater) && After != Index &&
                     Tokens[After].isOneOf(tok::identifier, tok::amp, tok::star,
                                           tok::comma, tok::r_paren);
    if (NamesType &&
        !Tokens[Index - 1].isOneOf(tok::period, tok::arrow, tok::coloncolon))
      Tokens.replace(Index, Index + 1, "__gpucc_" + Tokens.word(Index).str());
  }
}

} // namespace

void rewriteDialect(TokenEditor &Tokens) {
  std::vector<size_t> Brackets, Textures, Surfaces;
  size_t AttributeEnd = 0;
  int BraceDepth = 0;
  for (size_t Index = 0; Index < Tokens.size(); ++Index) {
    switch (Tokens[Index].getKind()) {
    case tok::l_brace:
      ++BraceDepth;
      break;
    case tok::r_brace:
      --BraceDepth;
      break;
    case tok::lessless:
      rewriteLaunch(Tokens, Index);
      break;
    case tok::r_square:
      Brackets.push_back(Index);
      break;
    case tok::annot_pragma_loop_hint:
      dropUnrollPragma(Tokens, Index);
      break;
    case tok::hash:
      dropPragmaFromMacro(Tokens, Index);
      break;
    case tok::period:
    case tok::arrow:
    case tok::coloncolon:
      correctTemplateKeyword(Tokens, Index);
      break;
    case tok::kw_sizeof:
      if (Tokens[Index + 1].is(tok::l_paren) &&
          Tokens[Index + 2].is(tok::kw_void) &&
          Tokens[Index + 3].is(tok::r_paren))
        Tokens.replace(Index + 2, Index + 3, "char");
      break;
    case tok::kw_constexpr:
    case tok::kw_static_assert:
      replaceThisInConstant(Tokens, Index + 1);
      break;
    // libstdc++ has classes of these names, which ends their life as built-ins,
    // but by now __has_builtin has promised them.
    case tok::kw___make_signed:
    case tok::kw___make_unsigned:
      if (Tokens[Index + 1].is(tok::l_paren))
        Tokens.protectKeyword(Index);
      break;
    case tok::kw_asm:
      rewriteInlinePtx(Tokens, Index);
      break;
    case tok::kw___attribute:
      AttributeEnd = std::max(AttributeEnd, Tokens.skipGroup(Index + 1));
      break;
    case tok::l_square:
      if (Tokens[Index + 1].is(tok::l_square))
        AttributeEnd = std::max(AttributeEnd, Tokens.skipGroup(Index));
      break;
    case tok::identifier:
      if (StringRef Word = Tokens.word(Index);
          Word == "__noinline__" && Index >= AttributeEnd)
        Tokens.replace(Index, Index + 1, "__attribute__((noinline))");
      else if (Word == "main" && BraceDepth == 0)
        correctMain(Tokens, Index);
      else if (Word == "texture")
        Textures.push_back(Index);
      else if (Word == "surface")
        Surfaces.push_back(Index);
      break;
    default:
      break;
    }
  }
  // Last, so that it moves __noinline__ in its rewritten form.
  for (size_t Index : Brackets)
    moveLambdaQualifiers(Tokens, Index);
  renameLegacyTemplate(Tokens, Textures);
  renameLegacyTemplate(Tokens, Surfaces);
}

bool dependsOnWholeFile(const TokenEditor &Tokens) {
  for (size_t Index = 0; Index < Tokens.size(); ++Index)
    if ((Tokens.word(Index) == "texture" || Tokens.word(Index) == "surface") &&
        Tokens[Index + 1].is(tok::less))
      return true;
  return false;
}

bool hasOpenMpInDeviceCode(const TokenEditor &Tokens) {
  size_t BodyEnd = 0;
  bool IsQualified = false;
  for (size_t Index = 0; Index < Tokens.size(); ++Index) {
    const Token &Next = Tokens[Index];
    if (Next.is(tok::annot_pragma_openmp) && Index < BodyEnd)
      return true;
    // A constructor's braced initializers come before its body.
    if (Next.is(tok::semi) ||
        (Index == BodyEnd && !Next.isOneOf(tok::comma, tok::l_brace)))
      IsQualified = false;
    if (Next.is(tok::kw___attribute))
      IsQualified |= Tokens.word(Index + 3) == qualifier::Device ||
                     Tokens.word(Index + 3) == qualifier::Global;
    else if (Next.is(tok::l_brace) && IsQualified && Index >= BodyEnd)
      BodyEnd = Tokens.skipGroup(Index);
  }
  return false;
}

void dropOpenMp(TokenEditor &Tokens) {
  size_t Begin = 0;
  for (size_t Index = 0; Index < Tokens.size(); ++Index)
    if (Tokens[Index].is(tok::annot_pragma_openmp))
      Begin = Index;
    else if (Tokens[Index].is(tok::annot_pragma_openmp_end))
      Tokens.remove(Begin, Index + 1);
}

} // namespace gpucc
