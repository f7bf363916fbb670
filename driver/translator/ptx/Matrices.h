// What the matrix instructions of a warp and of a warpgroup share.
// gpucc/matrix.h describes which lane holds which elements.
#ifndef GPUCC_TRANSLATOR_PTX_MATRICES_H
#define GPUCC_TRANSLATOR_PTX_MATRICES_H

#include "Operation.h"

#include "gpucc/matrix.h"

namespace gpucc::ptx {

struct MatrixSize {
  unsigned M = 0, N = 0, K = 0;

  explicit MatrixSize(const Operation &Op);

  /// How many words of 32 bits a lane has of a dense matrix.
  unsigned words(unsigned Role, const ValueType &Type) const;
};

/// The type's __gpucc::__element.
unsigned elementCode(const ValueType &Type);

/// Fails the operation unless the operand lists that many registers.
bool hasLength(Operation &Op, unsigned Operand, unsigned Length);

/// Fails the operation, and gives the first choice, for any other value.
int constantAmong(Operation &Op, llvm::Value *Operand, llvm::StringRef What,
                  llvm::ArrayRef<int> Choices);

/// Calls the device library with the arguments, the constants, and then Last.
llvm::Value *callWithConstants(Operation &Op, llvm::StringRef Name,
                               llvm::Type *Result,
                               llvm::SmallVector<llvm::Value *> Arguments,
                               llvm::ArrayRef<unsigned> Constants,
                               llvm::Value *Last = nullptr);

/// Moves the lane's words to and from successive rows of the scratch area.
void putWords(Operation &Op, unsigned FirstRow,
              llvm::ArrayRef<llvm::Value *> Words);
Results getSums(Operation &Op, unsigned Count);

/// Puts the metadata of a sparse factor, and returns the product's flags.
unsigned putMetadata(Operation &Op, llvm::Value *Metadata,
                     llvm::Value *Selector);

} // namespace gpucc::ptx

#endif
