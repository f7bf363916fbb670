// Clang checks an asm statement against the host's constraints, and takes every
// % for an operand. The types of the operands, which reach the IR, say all that
// PTX's constraints do:
//
//   before: asm("mov.f32 %0, %f1;" : "=f"(x))
//   after:  asm("mov.f32 %0, %%f1;" : "=r"(x))
#include "frontend/RewriteDialect.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace clang;

namespace gpucc {
namespace {

/// PTX's mnemonics have dotted suffixes; no x86 instruction does.
bool looksLikePtx(StringRef Text) {
  for (size_t Index = 1; Index + 1 < Text.size(); ++Index)
    if (Text[Index] == '.' && llvm::isAlnum(Text[Index - 1]) &&
        llvm::isLower(Text[Index + 1]))
      return true;
  return false;
}

std::string escapePercents(StringRef Text) {
  std::string Result;
  for (size_t Index = 0; Index < Text.size(); ++Index) {
    Result += Text[Index];
    if (Text[Index] != '%')
      continue;
    char Next = Index + 1 < Text.size() ? Text[Index + 1] : ' ';
    if (!llvm::isDigit(Next) && Next != '[')
      Result += '%';
    Index += Next == '%';
  }
  return Result;
}

std::string hostConstraint(std::string Constraint) {
  llvm::replace_copy_if(
      Constraint, Constraint.begin(),
      [](char Letter) { return StringRef("hlqfd").contains(Letter); }, 'r');
  // A constant string, which the PTX lowering pastes into the text.
  llvm::replace(Constraint, 'C', 'X');
  return Constraint;
}

size_t skipStrings(const TokenEditor &Tokens, size_t Index) {
  while (Tokens[Index].is(tok::string_literal))
    ++Index;
  return Index;
}

void replaceString(TokenEditor &Tokens, size_t Begin, size_t End,
                   StringRef Value) {
  std::string Literal = "\"";
  llvm::raw_string_ostream(Literal).write_escaped(Value) << '"';
  Tokens.replace(Begin, End, Literal);
}

} // namespace

void rewriteInlinePtx(TokenEditor &Tokens, size_t Keyword) {
  size_t Open = Keyword + 1;
  while (Tokens[Open].isOneOf(tok::kw_volatile, tok::kw_inline))
    ++Open;
  if (Tokens[Open].isNot(tok::l_paren))
    return;
  size_t TextEnd = skipStrings(Tokens, Open + 1);
  // Without operands, % has no special meaning.
  if (!Tokens[TextEnd].isOneOf(tok::colon, tok::coloncolon))
    return;
  std::optional<std::string> Text = Tokens.stringValue(Open + 1, TextEnd);
  if (!Text || !(Text->empty() || looksLikePtx(*Text)))
    return;
  replaceString(Tokens, Open + 1, TextEnd, escapePercents(*Text));

  for (size_t Index = TextEnd; !Tokens.endsGroup(Index);) {
    size_t End = skipStrings(Tokens, Index);
    if (Tokens[End].is(tok::l_paren))
      if (std::optional<std::string> Constraint =
              Tokens.stringValue(Index, End))
        replaceString(Tokens, Index, End, hostConstraint(*Constraint));
    Index = End == Index ? Tokens.skipGroup(Index) : End;
  }
}

} // namespace gpucc
