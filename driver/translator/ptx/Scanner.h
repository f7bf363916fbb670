// Reads the words and expressions of PTX. It works on characters, as PTX has
// few tokens. The first error empties the input, which ends every loop.
#ifndef GPUCC_TRANSLATOR_PTX_SCANNER_H
#define GPUCC_TRANSLATOR_PTX_SCANNER_H

#include "Syntax.h"

namespace gpucc::ptx {

/// For quoting in a message.
std::string printable(llvm::StringRef Text);

class Scanner {
public:
  explicit Scanner(llvm::StringRef Text) : Rest(Text) {}

  void fail(const llvm::Twine &Message);
  void failExpecting(const llvm::Twine &What);
  bool hasFailed() const { return !Problem.empty(); }
  /// The first failure, as a TextError.
  llvm::Error takeError() const;

  /// The input from the next token on.
  llvm::StringRef lookahead();
  bool accept(llvm::StringRef Token);
  /// Accepts a name or a directive, unless it only starts a longer one.
  bool acceptWord(llvm::StringRef Word);
  void expect(llvm::StringRef Token);
  void skipLine() { Rest = Rest.split('\n').second; }
  void skipPast(char Last);

  bool atName();
  llvm::StringRef parseName();
  /// Without their dots.
  llvm::SmallVector<llvm::StringRef> parseModifiers();
  /// With its escapes as they are written.
  llvm::StringRef parseString();
  /// One that no operator follows, as in a directive.
  uint64_t parseInteger() { return integerOf(parseUnary(0)); }
  Operand parseUnary(unsigned Depth);
  Operand parseExpression(unsigned Depth, unsigned LeastPrecedence = 0);
  int64_t integerOf(const Operand &Value);

private:
  llvm::StringRef take(size_t Length);
  Operand parseNumber();

  llvm::StringRef Rest;
  std::string Problem;
  const char *ProblemAt = nullptr;
};

} // namespace gpucc::ptx

#endif
