// Gives an object's symbols the host compiler's names. Objects of earlier
// releases use Clang's, so a definition keeps that as a second name, and a
// reference records it for the link.
#ifndef GPUCC_TRANSLATOR_HOST_SYMBOLNAMES_H
#define GPUCC_TRANSLATOR_HOST_SYMBOLNAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gpucc {

/// On a function whose definition the host compiler gives a further name.
inline constexpr llvm::StringLiteral SecondNameAttribute = "gpucc-second-name";

/// Names maps Clang's names to the host compiler's. Call last: the device code
/// and the device link know symbols by Clang's.
void renameForHostCompiler(llvm::Module &M,
                           const llvm::StringMap<std::string> &Names);

/// Adds a jump to Bridge for each function that one of the objects, archives
/// and libraries wants, and that they define only under Clang's name.
void bridgeFormerNames(llvm::ArrayRef<std::string> Paths, llvm::Module &Bridge);

} // namespace gpucc

#endif
