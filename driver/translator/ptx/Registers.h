// The registers and variables that the PTX of one function can name.
#ifndef GPUCC_TRANSLATOR_PTX_REGISTERS_H
#define GPUCC_TRANSLATOR_PTX_REGISTERS_H

#include "Operation.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace gpucc::ptx {

/// A variable in memory, or a function.
struct Storage {
  llvm::Value *Address;
  uint64_t Bytes;
  Space Where;
};

using Symbols = llvm::StringMap<Storage>;

/// Registers are variables in the entry block, which start as zero. Scopes
/// outlive an asm statement, because nvcc pastes the statements together.
class Registers {
public:
  explicit Registers(llvm::Function &F, const Symbols *OfModule = nullptr)
      : F(F), OfModule(OfModule) {}

  void openScope();
  llvm::Error closeScope();
  /// A number for each, unique in the function. The innermost comes last.
  llvm::ArrayRef<unsigned> openScopes() const { return ScopeNumbers; }
  /// A variable in memory gets its own, unless Address is given.
  llvm::Error declare(const Variable &Declaration,
                      llvm::Value *Address = nullptr);

  /// Replaces %0, %1 and so on with fresh variables of the given types.
  llvm::ArrayRef<llvm::AllocaInst *>
  bindOperands(llvm::ArrayRef<llvm::Type *> Types);

  llvm::AllocaInst *createVariable(llvm::Type *Type);

  /// Null if the symbol names no scalar register.
  llvm::AllocaInst *find(const Operand &Symbol);
  /// Null if the symbol names nothing in memory.
  const Storage *findStorage(const Operand &Symbol);
  /// The members of a list, the components of a vector register, or else the
  /// operand alone.
  std::vector<Operand> spread(const Operand &Whole);

private:
  struct Declared {
    const ValueType *Type;
    unsigned Components;
    std::optional<uint64_t> Count;
    std::optional<Storage> InMemory;
    /// By the number after the name, then by component.
    std::map<std::pair<uint64_t, unsigned>, llvm::AllocaInst *> Variables;
  };

  std::pair<Declared *, uint64_t> findDeclaration(llvm::StringRef Name);
  llvm::Value *allocate(const Variable &Declaration);

  llvm::Function &F;
  const Symbols *OfModule;
  std::vector<std::map<std::string, Declared, std::less<>>> Scopes{1};
  llvm::SmallVector<unsigned> ScopeNumbers = {0};
  unsigned ScopeCount = 1;
  llvm::SmallVector<llvm::AllocaInst *> Operands;
};

} // namespace gpucc::ptx

#endif
