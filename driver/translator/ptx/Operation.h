// One decoded instruction, and the builder with which its meaning is emitted.
#ifndef GPUCC_TRANSLATOR_PTX_OPERATION_H
#define GPUCC_TRANSLATOR_PTX_OPERATION_H

#include "Forms.h"
#include "Syntax.h"

#include "llvm/IR/IRBuilder.h"

namespace gpucc::ptx {

class Operation : public llvm::IRBuilder<> {
public:
  /// Emits at the end of Block. The first failure is kept in Problem.
  Operation(const Statement &Source, llvm::BasicBlock *Block,
            std::string &Problem);

  const Statement &Source;
  llvm::SmallVector<const ValueType *, 4> Types;
  /// The source operands, with lists spread out. f32 and f64 values are floats
  /// and addresses are pointers; all others are integers.
  llvm::SmallVector<llvm::Value *> In;
  /// How many values each operand holds, destinations included.
  llvm::SmallVector<unsigned> Lengths;
  /// The asm statement is volatile.
  bool Volatile = false;

  bool is(llvm::StringRef Opcode) const { return Source.Name == Opcode; }
  bool has(llvm::StringRef Modifier) const {
    return llvm::is_contained(Source.Modifiers, Modifier);
  }
  bool usesSharedSpace() const {
    return has("shared") || has("shared::cta") || has("shared::cluster");
  }
  /// The value beside the first of the modifiers that the instruction has.
  template <class T>
  T choose(std::initializer_list<std::pair<llvm::StringRef, T>> Choices,
           T Otherwise = T()) const {
    for (const auto &[Modifier, Choice] : Choices)
      if (has(Modifier))
        return Choice;
    return Otherwise;
  }
  unsigned vectorLength() const;
  const ValueType &type(unsigned Index = 0) const { return *Types[Index]; }
  llvm::Type *typeOf(const ValueType &Type);

  void fail(const llvm::Twine &Message);
  /// The same, for a form's function to return.
  Results refuse(const llvm::Twine &Message) {
    fail(Message);
    return {};
  }
  /// Fails unless one access can move the instruction's vector.
  bool checkVectorSize();

  /// Calls __gpucc_NAME of primitives.h.
  llvm::CallInst *primitive(llvm::StringRef Name, llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Arguments = {});
  /// Calls __gpucc_service_NAME, which the runtime carries out.
  Results service(llvm::StringRef Name,
                  llvm::ArrayRef<llvm::Value *> Arguments = {});
  /// Calls a function of the device library.
  llvm::Value *library(const llvm::Twine &Name, llvm::Type *Result,
                       llvm::ArrayRef<llvm::Value *> Arguments);

  /// A number of the same type as Like.
  llvm::Constant *number(llvm::Value *Like, int64_t Value);
  /// Truncates or extends any scalar's bits to an integer.
  llvm::Value *resize(llvm::Value *Value, unsigned Bits, bool Signed = false);
  /// Resizes, then takes the bits as another type.
  llvm::Value *reinterpret(llvm::Value *Value, llvm::Type *To,
                           bool Signed = false);
  /// Joins values into one integer, the first lowest.
  llvm::Value *pack(llvm::ArrayRef<llvm::Value *> Parts);
  Results unpack(llvm::Value *Whole, unsigned Count);
  llvm::Value *minimum(llvm::Value *A, llvm::Value *B, bool Signed);
  llvm::Value *maximum(llvm::Value *A, llvm::Value *B, bool Signed);
  /// Clamps an integer to the range of a type that is not wider.
  llvm::Value *saturate(llvm::Value *Value, bool FromSigned, unsigned Bits,
                        bool ToSigned);
  llvm::Value *sharedPointer(llvm::Value *Offset);
  llvm::Value *sharedOffset(llvm::Value *Pointer);

private:
  llvm::Module &Device;
  std::string &Problem;
};

/// The meaning of an instruction that has no effect here.
inline Results nothing(Operation &) { return {}; }

/// The comparison that .eq, .lt and the like ask for, on integers.
llvm::CmpInst::Predicate integerOrder(const Operation &Op, bool Signed);

} // namespace gpucc::ptx

#endif
