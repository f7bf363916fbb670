#include "frontend/TokenEditor.h"

#include "clang/Lex/LiteralSupport.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gpucc {

StringRef TokenEditor::word(size_t Index) const {
  const Token &Word = (*this)[Index];
  const IdentifierInfo *Name = Word.isAnnotation() || Word.is(tok::eof)
                                   ? nullptr
                                   : Word.getIdentifierInfo();
  return Name ? Name->getName() : "";
}

StringRef TokenEditor::literal(size_t Index) const {
  const Token &Literal = (*this)[Index];
  return Literal.isLiteral() && Literal.getLiteralData()
             ? StringRef(Literal.getLiteralData(), Literal.getLength())
             : "";
}

bool TokenEditor::endsGroup(size_t Index) const {
  return (*this)[Index].isOneOf(tok::r_paren, tok::r_square, tok::r_brace,
                                tok::eof);
}

size_t TokenEditor::skipGroup(size_t Index) const {
  int Depth = 0;
  do {
    if ((*this)[Index].is(tok::eof))
      return size() - 1;
    Depth += Tokens[Index].isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    Depth -= endsGroup(Index++);
  } while (Depth > 0);
  return Index;
}

size_t TokenEditor::skipTo(size_t Index, ArrayRef<tok::TokenKind> Kinds) const {
  while (!endsGroup(Index) &&
         !llvm::is_contained(Kinds, Tokens[Index].getKind()))
    Index = skipGroup(Index);
  return Index;
}

int TokenEditor::anglesOpenedBy(const Token &Bracket) {
  return Bracket.is(tok::less) - Bracket.is(tok::greater) -
         2 * Bracket.is(tok::greatergreater);
}

size_t TokenEditor::skipAngles(size_t Index) const {
  int Depth = 0;
  do {
    Depth += anglesOpenedBy((*this)[Index]);
    Index = skipGroup(Index);
  } while (Depth > 0 && !endsGroup(Index) && Tokens[Index].isNot(tok::semi));
  return Index;
}

std::optional<size_t> TokenEditor::find(SourceLocation Location) const {
  // What needs finding is the user's code, which comes last.
  for (size_t Index = size(); Index-- > 0;)
    if (Tokens[Index].getLocation() == Location)
      return Index;
  return std::nullopt;
}

std::optional<std::string> TokenEditor::stringValue(size_t Begin,
                                                    size_t End) const {
  if (Begin == End)
    return std::nullopt;
  StringLiteralParser Parser(ArrayRef(Tokens).slice(Begin, End - Begin),
                             PP.getSourceManager(), PP.getLangOpts(),
                             PP.getTargetInfo());
  if (Parser.hadError)
    return std::nullopt;
  return Parser.GetString().str();
}

/// The new tokens appear in diagnostics at the place of token At.
void TokenEditor::lex(StringRef Text, size_t At, std::vector<Token> &Into) {
  std::string Buffer = Text.str();
  const char *Begin = Buffer.c_str();
  Lexer Scanner(SourceLocation(), PP.getLangOpts(), Begin, Begin,
                Begin + Buffer.size());
  SourceLocation Place = (*this)[At].getLocation();
  Token New;
  for (Scanner.LexFromRawLexer(New); New.isNot(tok::eof);
       Scanner.LexFromRawLexer(New)) {
    PP.CreateString(StringRef(Scanner.getBufferLocation() - New.getLength(),
                              New.getLength()),
                    New, Place, Place);
    if (New.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(New);
    New.clearFlag(Token::StartOfLine);
    Into.push_back(New);
  }
}

bool TokenEditor::isRemoved(size_t Index) const {
  auto Found = Edits.find(Index);
  return Found != Edits.end() && Found->second.Removed;
}

void TokenEditor::insertBefore(size_t Index, StringRef Text) {
  lex(Text, Index, Edits[std::min(Index, size() - 1)].Before);
}

void TokenEditor::insertAfter(size_t Index, StringRef Text) {
  if (Index < size() - 1)
    lex(Text, Index, Edits[Index].After);
}

void TokenEditor::remove(size_t Begin, size_t End) {
  for (size_t Index = Begin; Index < std::min(End, size() - 1); ++Index)
    Edits[Index].Removed = true;
}

void TokenEditor::replace(size_t Begin, size_t End, StringRef Text) {
  insertBefore(Begin, Text);
  remove(Begin, End);
}

void TokenEditor::merge(size_t Begin, size_t End, tok::TokenKind Kind) {
  Token Merged = (*this)[Begin];
  Merged.setKind(Kind);
  Edits[Begin].Before.push_back(Merged);
  remove(Begin, End);
}

void TokenEditor::protectKeyword(size_t Index) {
  Token Alias = (*this)[Index];
  Alias.setIdentifierInfo(&PP.getIdentifierTable().get(
      ("__gpucc" + word(Index)).str(), Alias.getKind()));
  Edits[Index].Before.push_back(Alias);
  remove(Index, Index + 1);
}

void TokenEditor::appendEdited(size_t Index, const Edit &Change,
                               std::vector<Token> &Into) const {
  llvm::append_range(Into, Change.Before);
  if (!Change.Removed)
    Into.push_back(Tokens[Index]);
  llvm::append_range(Into, Change.After);
}

void TokenEditor::copy(size_t Begin, size_t End, size_t Index) {
  for (size_t From = Begin; From < std::min(End, size() - 1); ++From)
    Edits[std::min(Index, size() - 1)].Before.push_back(Tokens[From]);
}

void TokenEditor::move(size_t Begin, size_t End, size_t Index) {
  std::vector<Token> Moved;
  for (size_t From = Begin; From < std::min(End, size() - 1); ++From)
    appendEdited(From, std::exchange(Edits[From], {{}, {}, true}), Moved);
  llvm::append_range(Edits[std::min(Index, size() - 1)].Before, Moved);
}

std::vector<Token> TokenEditor::finish() const {
  std::vector<Token> Result;
  Result.reserve(size() + 8 * Edits.size());
  size_t Copied = 0;
  for (const auto &[Index, Change] : Edits) {
    llvm::append_range(Result, ArrayRef(Tokens).slice(Copied, Index - Copied));
    appendEdited(Index, Change, Result);
    Copied = Index + 1;
  }
  llvm::append_range(Result, ArrayRef(Tokens).drop_front(Copied));
  return Result;
}

} // namespace gpucc
