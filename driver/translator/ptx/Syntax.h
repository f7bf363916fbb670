// A piece of PTX or a whole module, before any name or opcode is looked up.
#ifndef GPUCC_TRANSLATOR_PTX_SYNTAX_H
#define GPUCC_TRANSLATOR_PTX_SYNTAX_H

#include "ptx/LaunchBounds.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <vector>

namespace gpucc::ptx {

struct ValueType;

/// A fault at a place in the text.
struct TextError : llvm::ErrorInfo<TextError, llvm::StringError> {
  TextError(const char *At, const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()), At(At) {}

  static char ID;
  const char *At;
};

struct Operand {
  enum KindType { Symbol, Integer, Single, Double, List, Address };

  KindType Kind = Integer;
  /// A register, a label or the sink "_". The operands of the asm statement
  /// are the registers %0, %1 and so on.
  llvm::StringRef Name{};
  /// What follows the name's dot, as in %tid.x or r.b3210.
  llvm::StringRef Selector{};
  /// The bits of a literal, or the offset that is added to a symbol.
  uint64_t Bits = 0;
  /// Written with a leading ! or -.
  bool Negated = false;
  /// The members of a list. An address holds its base, and then the
  /// coordinates if it is a texture's or a surface's.
  std::vector<Operand> Elements{};

  static constexpr llvm::StringLiteral ComponentNames = "xyzw",
                                       ColourNames = "rgba";
  /// The one that the selector names, or else a number past the last.
  size_t component() const {
    return Selector.size() == 1 ? std::min(ComponentNames.find(Selector),
                                           ColourNames.find(Selector))
                                : llvm::StringRef::npos;
  }
};

enum class Space { Register, Parameter, Local, Shared, Constant, Global };
enum class Linkage { Private, Visible, Weak, Imported };

/// A register, a parameter or a variable in memory.
struct Variable {
  /// An address among the initial values.
  struct Address {
    uint64_t Offset;
    llvm::StringRef Symbol;
    uint64_t Addend;

    bool operator==(const Address &) const = default;
  };

  llvm::StringRef Name;
  Space Where = Space::Register;
  Linkage Reach = Linkage::Private;
  const ValueType *Type = nullptr;
  /// The N of .vN.
  unsigned Components = 1;
  /// The N of NAME<N>.
  std::optional<uint64_t> Count;
  bool IsArray = false, IsManaged = false;
  /// An array of unknown size has no bytes.
  uint64_t Bytes = 0, Alignment = 0;
  /// The rest is zero.
  std::string InitialBytes;
  /// In the order of their offsets.
  std::vector<Address> Addresses;

  bool isScalar() const { return !IsArray && Components == 1; }
};

struct Signature {
  std::vector<Variable> Results, Parameters;
};

struct Statement {
  enum KindType {
    OpenScope,
    CloseScope,
    Declaration,
    Label,
    Instruction,
    /// A .loc, whose operands are the file, the line and the column.
    Location,
    /// A .branchtargets or .calltargets, which lists them as its operands.
    Targets,
    /// A .callprototype.
    Prototype
  };

  KindType Kind = Instruction;
  const char *Start = nullptr;
  /// The label or the opcode.
  llvm::StringRef Name;
  /// Without their dots. Types are among them.
  llvm::SmallVector<llvm::StringRef> Modifiers;
  std::optional<Operand> Guard;
  std::vector<Operand> Operands;
  /// The second destination, written after a bar.
  std::optional<Operand> Predicate;
  /// Of a declaration.
  std::vector<Variable> Variables;
  /// Of a prototype.
  Signature Declared;
};

struct FunctionSyntax {
  llvm::StringRef Name;
  Linkage Reach = Linkage::Private;
  bool IsKernel = false;
  Signature Declared;
  LaunchBounds Bounds;
  /// With its braces. Empty for a declaration.
  std::vector<Statement> Body;
};

struct ModuleSyntax {
  /// The compute capability, times ten.
  unsigned Architecture = 0;
  std::vector<Variable> Variables;
  std::vector<FunctionSyntax> Functions;
  /// Each alias, and the function that it stands for.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Aliases;
  /// The source files, by the numbers that .loc uses.
  std::map<uint64_t, std::string> Files;
};

/// The statements refer into Text. Braces need not balance, as a scope may span
/// several asm statements.
llvm::Expected<std::vector<Statement>> parse(llvm::StringRef Text);

/// The result refers into Text. An error is a TextError.
llvm::Expected<ModuleSyntax> parseModule(llvm::StringRef Text);

} // namespace gpucc::ptx

#endif
