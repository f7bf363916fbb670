// What one parse of a source file yields: the IR of its host and device code
// together, and what the source said about each symbol.
#ifndef GPUCC_TRANSLATOR_SPLIT_UNIT_H
#define GPUCC_TRANSLATOR_SPLIT_UNIT_H

#include "Spaces.h"
#include "gpucc/abi.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

#include <vector>

namespace gpucc {

struct FunctionInfo {
  Side RunsOn = Side::Inferred;
  bool InSystemHeader = false;
  bool Constexpr = false;
  /// Declared by gpucc's headers or the C library, so no user file defines it.
  bool Provided = false;
};

/// How one IR parameter of a kernel relates to the argument buffer. The host
/// ABI may split a source parameter into several, or drop it.
struct ArgumentPiece {
  enum Passing {
    Value,
    /// A pointer to a copy that the callee may change.
    Copy,
    /// A pointer into the buffer itself (__grid_constant__).
    InPlace
  };
  Passing Kind;
  uint32_t Offset;
  /// The size of the whole source parameter.
  uint32_t Size;
};

/// `ptr(i32 Offset)`, in a kernel: an address in its argument buffer.
inline constexpr llvm::StringLiteral ArgumentAddressMarker =
    "gpucc.argument_address";

/// What else tells whether two parses mean the same kernel; see SymbolKeys.h.
struct KernelIdentity {
  /// The start of the key, which all copies of one piece of source share.
  std::string Origin;
  /// A key that names __device__ lambdas by their order, as nvcc does.
  std::string KeyByOrder;
  /// The names that each of those lambdas captures, in their order.
  std::vector<std::string> Captures;
  /// The key has a counter, which need not agree between the parses.
  bool IsAmbiguous = false;
};

struct KernelInfo {
  /// Names the kernel alike in the host parse and the device parse.
  std::string Key;
  KernelIdentity Identity;
  std::string DisplayName;
  std::vector<abi::Parameter> Parameters;
  std::vector<ArgumentPiece> Pieces;
  uint32_t ArgumentBytes = 0;
  uint32_t ArgumentAlignment = 1;
  uint32_t MaxThreads = 0;
  std::optional<abi::Index3> ClusterDims;
};

struct VariableInfo {
  Residence Where = Residence::EachSide;
  std::string Key;
  std::string DisplayName;
};

/// Which of the warnings that nvcc also gives are errors.
struct FatalWarnings {
  /// Device code calls a host function from a __host__ __device__ one.
  bool HostCalls = false;
  /// Host code accesses a device variable.
  bool HostAccesses = false;
};

struct Unit {
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> IR;
  // By symbol name, so they also describe copies of the module. What the
  // compiler made up, such as thunks and vtables, has no entry.
  llvm::StringMap<FunctionInfo> Functions;
  llvm::StringMap<KernelInfo> Kernels;
  llvm::StringMap<VariableInfo> Variables;
  /// What the host compiler calls a symbol, where that differs.
  llvm::StringMap<std::string> HostNames;
  FatalWarnings Fatal;

  FunctionInfo infoOf(const llvm::Function &F) const {
    return Functions.lookup(F.getName());
  }
  Side sideOf(const llvm::Function &F) const { return infoOf(F).RunsOn; }
  VariableInfo infoOf(const llvm::GlobalVariable &Variable) const {
    return Variables.lookup(Variable.getName());
  }
  const KernelInfo *kernelOf(const llvm::Value *Symbol) const {
    auto Found = llvm::isa<llvm::Function>(Symbol)
                     ? Kernels.find(Symbol->getName())
                     : Kernels.end();
    return Found == Kernels.end() ? nullptr : &Found->second;
  }
};

} // namespace gpucc

#endif
