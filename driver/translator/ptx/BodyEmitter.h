// Emits a list of statements: those of an asm statement or of a function.
#ifndef GPUCC_TRANSLATOR_PTX_BODYEMITTER_H
#define GPUCC_TRANSLATOR_PTX_BODYEMITTER_H

#include "Registers.h"

namespace gpucc::ptx {

class BodyEmitter {
public:
  /// Start has no terminator. New blocks go before After.
  BodyEmitter(llvm::BasicBlock *Start, llvm::BasicBlock *After,
              Registers &Scope, unsigned Architecture)
      : Scope(Scope), Current(Start), After(After), Architecture(Architecture) {
  }
  virtual ~BodyEmitter() = default;

protected:
  /// Returns the statement that failed, if one did. Either way only the current
  /// block is left without a terminator.
  const Statement *emitAll(llvm::ArrayRef<Statement> Statements);

  /// Where a branch to a label that is not among the statements goes.
  virtual llvm::BasicBlock *findDistantLabel(Operation &Op,
                                             llvm::StringRef Name) = 0;
  virtual void emitCall(Operation &Op) = 0;
  virtual void emitReturn(Operation &Op) = 0;
  /// Before each statement.
  virtual void locate(const Statement &) {}
  /// After each label.
  virtual void noteLabel(llvm::StringRef) {}

  /// The builder lasts until the next call.
  Operation &build(const Statement &Source);
  Operation &build() { return build(Nothing); }
  llvm::BasicBlock *createBlock();
  void continueIn(llvm::BasicBlock *Next);
  void jumpTo(llvm::BasicBlock *Target);
  void note(llvm::Error Failure);
  /// The label, list of targets or prototype of that name and kind, or null.
  const Statement *findLabelled(llvm::StringRef Name,
                                Statement::KindType Kind) const;

  Registers &Scope;
  llvm::BasicBlock *Current, *After;
  llvm::DebugLoc Place;
  bool Volatile = false, ExitReturns = false;
  std::string Problem;

private:
  void track(const Statement &Next);
  const Statement *findLabels(llvm::ArrayRef<Statement> Statements);
  llvm::BasicBlock *findTarget(Operation &Op, const Operand &Label);
  void emitTableBranch(Operation &Op);
  void emitUnguarded(const Statement &Instruction, const Form &Row);
  void emitInstruction(const Statement &Instruction);
  void emit(const Statement &Next);

  unsigned Architecture;
  const Statement Nothing{};
  std::optional<Operation> Builder;
  /// A scope is known by its opening brace.
  llvm::SmallVector<const Statement *> OpenScopes{nullptr};
  std::map<std::pair<const Statement *, llvm::StringRef>, const Statement *>
      Labelled;
  llvm::DenseMap<const Statement *, llvm::BasicBlock *> Blocks;
  /// Searching the table is slow, and code repeats few instructions.
  llvm::StringMap<const Form *> KnownForms;
};

} // namespace gpucc::ptx

#endif
