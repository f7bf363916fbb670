// Collects edits to a preprocessed token sequence and applies them at once.
#ifndef GPUCC_TRANSLATOR_FRONTEND_TOKENEDITOR_H
#define GPUCC_TRANSLATOR_FRONTEND_TOKENEDITOR_H

#include "clang/Lex/Token.h"

#include <map>
#include <optional>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace gpucc {

/// Indices always refer to the sequence as it was given, which ends with the
/// end-of-file token. An index out of range, on either side, reads as that one.
class TokenEditor {
public:
  TokenEditor(clang::Preprocessor &PP, std::vector<clang::Token> Tokens)
      : PP(PP), Tokens(std::move(Tokens)) {}

  size_t size() const { return Tokens.size(); }
  const clang::Token &operator[](size_t Index) const {
    return Tokens[std::min(Index, size() - 1)];
  }
  llvm::ArrayRef<clang::Token> given() const { return Tokens; }
  /// The text of an identifier or keyword; empty for any other token.
  llvm::StringRef word(size_t Index) const;
  /// The text of a literal, as written.
  llvm::StringRef literal(size_t Index) const;

  /// The index after this token, or after the whole group if it opens one.
  size_t skipGroup(size_t Index) const;
  /// The first token of one of these kinds outside nested groups, or else the
  /// end of the group around Index.
  size_t skipTo(size_t Index,
                llvm::ArrayRef<clang::tok::TokenKind> Kinds) const;
  /// Negative if it closes some.
  static int anglesOpenedBy(const clang::Token &Bracket);
  /// The index after the template argument list that starts at Index.
  size_t skipAngles(size_t Index) const;
  /// The end of the file, or a bracket that closes the group around it.
  bool endsGroup(size_t Index) const;
  std::optional<size_t> find(clang::SourceLocation Location) const;
  /// The value of the adjacent string literals in [Begin, End).
  std::optional<std::string> stringValue(size_t Begin, size_t End) const;

  bool isRemoved(size_t Index) const;

  void insertBefore(size_t Index, llvm::StringRef Text);
  void insertAfter(size_t Index, llvm::StringRef Text);
  void remove(size_t Begin, size_t End);
  void replace(size_t Begin, size_t End, llvm::StringRef Text);
  /// Replaces [Begin, End) with one token that keeps the first one's place.
  void merge(size_t Begin, size_t End, clang::tok::TokenKind Kind);
  /// Keeps this token a keyword even if the parser demotes the word.
  void protectKeyword(size_t Index);
  /// Inserts [Begin, End), as it was given, before Index.
  void copy(size_t Begin, size_t End, size_t Index);
  /// Moves [Begin, End), with the edits made to it so far, before Index.
  void move(size_t Begin, size_t End, size_t Index);

  std::vector<clang::Token> finish() const;

private:
  struct Edit {
    std::vector<clang::Token> Before, After;
    bool Removed = false;
  };

  void lex(llvm::StringRef Text, size_t At, std::vector<clang::Token> &Into);
  void appendEdited(size_t Index, const Edit &Change,
                    std::vector<clang::Token> &Into) const;

  clang::Preprocessor &PP;
  std::vector<clang::Token> Tokens;
  std::map<size_t, Edit> Edits;
};

} // namespace gpucc

#endif
