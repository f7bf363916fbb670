#include "frontend/Outline.h"

#include "clang/Basic/IdentifierTable.h"

using namespace clang;

namespace gpucc {
namespace {

bool isBuiltinType(const Token &Word) {
  return Word.isOneOf(tok::kw_void, tok::kw_bool, tok::kw_char, tok::kw_short,
                      tok::kw_int, tok::kw_long, tok::kw_float, tok::kw_double,
                      tok::kw_signed, tok::kw_unsigned, tok::kw_wchar_t,
                      tok::kw_char8_t, tok::kw_char16_t, tok::kw_char32_t,
                      tok::kw___int128, tok::kw___float128, tok::kw__Complex,
                      tok::kw_auto);
}

/// The end of what opens or closes a scope and has no semicolon, or 0.
size_t skipScopeMarker(const TokenEditor &Tokens, size_t Index) {
  if (Tokens.endsGroup(Index) || Tokens[Index].is(tok::annot_pragma_vis))
    return Index + 1;
  if (Tokens[Index].isOneOf(tok::kw_public, tok::kw_protected, tok::kw_private))
    return Index + 2;
  if (Tokens[Index].is(tok::kw_extern))
    return Tokens[Index + 2].is(tok::l_brace) &&
                   Tokens[Index + 1].is(tok::string_literal)
               ? Index + 3
               : 0;
  if (Tokens[Index + Tokens[Index].is(tok::kw_inline)].isNot(tok::kw_namespace))
    return 0;
  return Tokens.skipTo(Index, {tok::l_brace, tok::semi}) + 1;
}

bool mayBeginDeclaration(const Token &First) {
  if (First.isAnnotation() || !tok::getPunctuatorSpelling(First.getKind()))
    return First.isNot(tok::kw_catch);
  return First.isOneOf(tok::l_square, tok::tilde, tok::coloncolon);
}

/// This cuts `struct {} x;` in two, but neither part gets a name.
size_t findEnd(const TokenEditor &Tokens, size_t Index) {
  bool InRequiresExpression = false;
  while (!Tokens.endsGroup(Index)) {
    const Token &First = Tokens[Index];
    Index = Tokens.skipGroup(Index);
    if (First.is(tok::semi) ||
        (First.is(tok::l_brace) && !InRequiresExpression &&
         mayBeginDeclaration(Tokens[Index])))
      break;
    InRequiresExpression = First.is(tok::kw_requires) ||
                           (InRequiresExpression && First.is(tok::l_paren));
  }
  return Index;
}

/// Reads a declaration up to the end of the name that it declares.
class HeadReader {
public:
  HeadReader(const TokenEditor &Tokens, Outline &Result)
      : Tokens(Tokens), Result(Result), Index(Result.Begin) {}

  void describe(bool InClass) {
    while (Index < Result.End && readSpecifier()) {
    }
    Result.IsTemplate = HasTemplateHead && !IsSpecialization;
    if (Index >= Result.End || !Name)
      return;
    if (IsClass)
      describeClass();
    else if (IsAlias)
      describeAlias(InClass);
    else if (at(tok::l_paren))
      describeFunction(InClass);
    else if (Result.IsTemplate &&
             Tokens[Index].isOneOf(tok::equal, tok::l_brace, tok::semi))
      accept();
  }

private:
  bool at(tok::TokenKind Kind) const { return Tokens[Index].is(Kind); }

  void accept() {
    Result.Name = IsOperator ? nullptr : Name;
    Result.Owner = Result.IsTemplate ? Owner : nullptr;
  }

  /// A comparison among the arguments takes this to the declaration's end.
  void skipAngles() { Index = Tokens.skipAngles(Index); }

  /// A name with its qualifiers and template arguments.
  void readName() {
    Owner = nullptr;
    IsQualified = false;
    ++Names;
    for (;;) {
      if (at(tok::coloncolon)) {
        IsQualified = true;
        ++Index;
      }
      Index += at(tok::kw_template) || at(tok::tilde);
      if (at(tok::kw_operator))
        return readOperator();
      if (!at(tok::identifier)) {
        Name = Owner = nullptr;
        return;
      }
      Name = Tokens[Index++].getIdentifierInfo();
      const bool HasArguments = at(tok::less);
      if (HasArguments)
        skipAngles();
      if (!at(tok::coloncolon))
        return;
      // `Type<T> ::f()` is no member of Type, but nor is it valid.
      if (HasArguments && !Owner)
        Owner = Name;
    }
  }

  void readOperator() {
    IsOperator = true;
    while (Index < Result.End && !at(tok::l_paren))
      ++Index;
  }

  bool readSpecifier() {
    switch (Tokens[Index].getKind()) {
    case tok::kw_template:
      if (Tokens[++Index].isNot(tok::less))
        return giveUp();
      HasTemplateHead = true;
      IsSpecialization |= Tokens[Index + 1].is(tok::greater);
      skipAngles();
      return true;
    case tok::identifier:
      if (IsClass && Names && Tokens.word(Index) == "final")
        break;
      [[fallthrough]];
    case tok::coloncolon:
      readName();
      return Name && !IsOperator;
    case tok::kw_decltype:
    case tok::kw_typeof:
      HasBuiltinType = true;
      Name = nullptr;
      [[fallthrough]];
    case tok::kw___attribute:
    case tok::kw_alignas:
      Index = Tokens.skipGroup(Index + 1);
      return true;
    case tok::l_square:
      if (Tokens[Index + 1].isNot(tok::l_square))
        return false;
      Index = Tokens.skipGroup(Index);
      return true;
    case tok::kw_class:
    case tok::kw_struct:
    case tok::kw_union:
      IsClass = !IsAlias;
      break;
    case tok::kw_using:
    case tok::kw_typedef:
      IsAlias = true;
      break;
    case tok::kw_inline:
    case tok::kw_constexpr:
    case tok::kw_consteval:
    case tok::kw_static:
      IsDiscardable = true;
      break;
    case tok::kw_extern:
      Index += Tokens[Index + 1].is(tok::string_literal);
      IsExtern = true;
      break;
    case tok::star:
    case tok::amp:
    case tok::ampamp:
    case tok::kw_const:
    case tok::kw_volatile:
      Name = nullptr;
      break;
    case tok::kw_typename:
    case tok::kw_explicit:
    case tok::kw_concept:
    case tok::kw___extension__:
      break;
    case tok::l_paren:
    case tok::l_brace:
    case tok::colon:
    case tok::equal:
    case tok::semi:
      return false;
    default:
      if (!isBuiltinType(Tokens[Index]))
        return giveUp();
      HasBuiltinType = true;
      Name = nullptr;
    }
    ++Index;
    return true;
  }

  bool giveUp() {
    Name = nullptr;
    return false;
  }

  bool contains(tok::TokenKind Kind) const {
    for (size_t Each = Index; Each < Result.End; ++Each)
      if (Tokens[Each].is(Kind))
        return true;
    return false;
  }

  void describeClass() {
    if (Names != 1 || IsQualified)
      return;
    if (at(tok::semi))
      return accept();
    while (Index < Result.End && !at(tok::l_brace))
      Index = Tokens.skipGroup(Index);
    if (Tokens.skipGroup(Index) != Result.End - 1 ||
        Tokens[Result.End - 1].isNot(tok::semi))
      return;
    Result.ClassBody = Index;
    // The initializer of an inline static member runs.
    if (Result.IsTemplate || (!contains(tok::kw_inline) && !definesFriend()))
      accept();
  }

  /// That function can be called without naming the class.
  bool definesFriend() const {
    for (size_t Each = Index; Each < Result.End; ++Each)
      if (Tokens[Each].is(tok::kw_friend) &&
          Tokens[findEnd(Tokens, Each) - 1].is(tok::r_brace))
        return true;
    return false;
  }

  void describeAlias(bool InClass) {
    // In a class, `using Base::Base` brings constructors, which have no name.
    if (!IsOperator && (at(tok::equal) || (at(tok::semi) && !InClass)))
      Result.Name = Name;
  }

  /// As opposed to the initializer of a variable, in `Type name(value);`.
  bool hasParameterList() const {
    const Token &First = Tokens[Index + 1];
    if (First.isOneOf(tok::r_paren, tok::kw_const, tok::kw_struct,
                      tok::kw_enum) ||
        Tokens[Tokens.skipGroup(Index)].isOneOf(tok::kw_noexcept, tok::kw_throw,
                                                tok::kw_const))
      return true;
    size_t Next = Index + 2;
    if (isBuiltinType(First))
      return !Tokens[Next].isOneOf(tok::l_paren, tok::l_brace);
    // Only an extern variable that is also initialized could have a product.
    while (IsExtern && Tokens[Next].is(tok::star))
      ++Next;
    return First.is(tok::identifier) &&
           Tokens[Next].isOneOf(tok::identifier, tok::kw_const);
  }

  bool declaresOneFunction() {
    if (!hasParameterList())
      return false;
    for (; Index < Result.End; Index = Tokens.skipGroup(Index))
      if (Tokens[Index].isOneOf(tok::comma, tok::l_brace))
        return false;
    return true;
  }

  void describeFunction(bool InClass) {
    if (Result.IsTemplate) {
      // In `Type (*f)()` and `Type (C::*f)()` the name is not the declared one.
      if (!Tokens[Tokens.skipGroup(Index)].isOneOf(tok::l_paren,
                                                   tok::l_square) ||
          IsOperator)
        accept();
      return;
    }
    if (Names + HasBuiltinType < 2)
      return;
    const bool IsDefinition = Tokens[Result.End - 1].is(tok::r_brace);
    if (IsDefinition ? IsDiscardable || InClass : declaresOneFunction())
      accept();
  }

  const TokenEditor &Tokens;
  Outline &Result;
  size_t Index;
  /// Of the latest name, which is the declared one in the end.
  const IdentifierInfo *Name = nullptr, *Owner = nullptr;
  unsigned Names = 0;
  bool IsQualified = false, IsOperator = false, HasBuiltinType = false;
  bool HasTemplateHead = false, IsSpecialization = false, IsClass = false;
  bool IsAlias = false, IsDiscardable = false, IsExtern = false;
};

} // namespace

Outline outlineDeclaration(const TokenEditor &Tokens, size_t Begin,
                           bool InClass) {
  if (size_t End = skipScopeMarker(Tokens, Begin))
    return {Begin, End};
  Outline Result{Begin, findEnd(Tokens, Begin)};
  HeadReader(Tokens, Result).describe(InClass);
  return Result;
}

} // namespace gpucc
