// The statements of a piece of PTX, before any name or opcode is looked up.
#ifndef GPUCC_TRANSLATOR_PTX_SYNTAX_H
#define GPUCC_TRANSLATOR_PTX_SYNTAX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace gpucc::ptx {

struct Operand {
  enum KindType { Symbol, Integer, Single, Double, List, Address };

  KindType Kind = Integer;
  /// A register, a label or the sink "_". The operands of the asm statement
  /// are the registers %0, %1 and so on.
  llvm::StringRef Name;
  /// What follows the name's dot, as in %tid.x or r.b3210.
  llvm::StringRef Selector;
  /// The bits of a literal, or the offset that is added to a symbol.
  uint64_t Bits = 0;
  /// Written with a leading ! or -.
  bool Negated = false;
  /// The members of a list. An address holds its base, and then the
  /// coordinates if it is a texture's or a surface's.
  std::vector<Operand> Elements;
};

struct Statement {
  enum KindType { OpenScope, CloseScope, Declaration, Label, Instruction };

  KindType Kind = Instruction;
  /// The declared register, the label or the opcode.
  llvm::StringRef Name;
  /// Without their dots. Types are among them.
  llvm::SmallVector<llvm::StringRef> Modifiers;
  /// The N of a declaration NAME<N>.
  std::optional<uint64_t> Count;
  std::optional<Operand> Guard;
  std::vector<Operand> Operands;
  /// The second destination, written after a bar.
  std::optional<Operand> Predicate;
};

/// The statements refer into Text. Braces need not balance, as a scope may span
/// several asm statements.
llvm::Expected<std::vector<Statement>> parse(llvm::StringRef Text);

} // namespace gpucc::ptx

#endif
