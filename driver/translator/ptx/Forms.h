// The table of PTX instructions, and how a statement finds its row.
#ifndef GPUCC_TRANSLATOR_PTX_FORMS_H
#define GPUCC_TRANSLATOR_PTX_FORMS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Value;
} // namespace llvm

namespace gpucc::ptx {

class Operation;
struct Statement;

struct ValueType {
  enum KindType { Untyped, Unsigned, Signed, Float, Predicate };

  llvm::StringLiteral Name;
  KindType Kind;
  unsigned Bits;
  /// How many numbers it packs: 2 for f16x2.
  unsigned Elements = 1;

  bool isSigned() const { return Kind == Signed; }
  bool isFloat() const { return Kind == Float; }
};

/// Null for a modifier that names no type.
const ValueType *findType(llvm::StringRef Name);

/// The values for an instruction's destinations, in order.
struct Results : llvm::SmallVector<llvm::Value *, 4> {
  using SmallVector::SmallVector;
  Results(llvm::Value *Only) { push_back(Only); }
};

struct Form {
  /// The opcode, then a word for each modifier: `a|b` is a choice, `[a]` is
  /// optional, `*` is any number, and a word in capitals is one of
  /// modifierClasses(). As in ptxas, only the order of types matters.
  llvm::StringLiteral Syntax;
  /// A word for each operand. Its letter gives the type:
  ///   T U V  the instruction's first, second and third type
  ///   W      T at twice the width
  ///   P      T, or a list of equal parts of it
  ///   r l p  32 bits, 64 bits, a predicate
  ///   a      an address in the instruction's state space
  ///   s g    a shared address, a global address
  ///   t      a texture, surface or tensor map, with 32-bit coordinates
  ///   L      a label
  ///   C      a part of a call
  /// Marks around the letter:
  ///   =      a destination, which |p lets a predicate follow
  ///   #      a list whose length .v2, .x4 and the like give
  ///   *      a list of any length
  ///   +      a destination that is read too
  ///   ?      may be left out
  llvm::StringLiteral Operands;
  /// Null for the instructions that transfer control.
  Results (*Emit)(Operation &);
  /// The least compute capability, times ten.
  unsigned Architecture = 0;
};

struct Family {
  llvm::StringLiteral Title;
  llvm::ArrayRef<Form> Forms;
};

extern const Family IntegerFamily, BitFamily, FloatFamily, ComparisonFamily,
    ConversionFamily, MemoryFamily, AsyncFamily, ThreadFamily, MatrixFamily,
    TextureFamily, VideoFamily, ClusterFamily, BulkFamily, WarpgroupFamily,
    FunctionFamily;

llvm::ArrayRef<const Family *> families();

struct ModifierClass {
  llvm::StringLiteral Name, Choices;
};

llvm::ArrayRef<ModifierClass> modifierClasses();

/// The opcode with its modifiers: "add.sat.s32".
std::string spell(const Statement &Instruction);

llvm::Expected<const Form &> findForm(const Statement &Instruction,
                                      unsigned Architecture);

} // namespace gpucc::ptx

#endif
