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

/// Of the host's instructions, only AArch64's branches have dotted suffixes:
/// b.ne. Its registers do too, and may start a list in braces: v0.4s, %0.4s.
bool isPtxMnemonic(StringRef Word) {
  const StringRef Stem = Word.split('.').first;
  return Stem != Word && Stem != "bc" &&
         llvm::count_if(Stem, llvm::isAlpha) > 1;
}

/// Labels, operands and directives may have dots in any language.
bool startsWithPtxMnemonic(StringRef Statement) {
  for (;;) {
    Statement = Statement.ltrim();
    StringRef Word = Statement.take_while([](char Letter) {
      return llvm::isAlnum(Letter) || StringRef("_.$%@!=").contains(Letter);
    });
    Statement = Statement.drop_front(Word.size()).ltrim();
    bool IsLabel = !Statement.starts_with("::") && Statement.consume_front(":");
    if (!IsLabel && !Word.starts_with("@"))
      return Word == ".reg" || Word.starts_with(".reg.") || isPtxMnemonic(Word);
  }
}

/// A text with no instruction at all counts, since only its constraints matter.
bool isPtx(StringRef Text) {
  bool HasInstructions = false;
  while (!Text.empty()) {
    if (Text.consume_front("//") || Text.consume_front("#")) {
      Text = Text.split('\n').second;
      continue;
    }
    if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
      continue;
    }
    size_t End = Text.find_first_of(";{}\n#/");
    StringRef Statement = Text.take_front(End);
    if (startsWithPtxMnemonic(Statement))
      return true;
    HasInstructions |= !Statement.trim().empty();
    Text = Text.drop_front(std::max<size_t>(Statement.size(), 1));
  }
  return !HasInstructions;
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
  if (!Text || !isPtx(*Text))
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
