// The steps of fortran::split, in their order. Each is explained in its file.
#ifndef GPUCC_TRANSLATOR_FORTRAN_STEPS_H
#define GPUCC_TRANSLATOR_FORTRAN_STEPS_H

#include "DeviceOptions.h"
#include "fortran/Markers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace gpucc::fortran {

struct Procedure {
  ProcedureKind Kind;
  unsigned MostThreads;
  std::array<unsigned, 3> Cluster;
  /// As the source names it.
  std::string Name;
  /// With the size of an element, where the stride is to be that.
  llvm::SmallVector<std::pair<CopiedParameter, uint64_t>> Copied = {};
  /// See attr::BlockShapes.
  std::string BlockShapes = "?";

  bool isKernel() const { return Kind >= ProcedureKind::Kernel; }
};

/// What the markers said. The functions and variables are the host module's.
struct Outline {
  llvm::MapVector<llvm::Function *, Procedure> Procedures;
  llvm::MapVector<llvm::GlobalVariable *, VariableKind> Variables;
  bool SharesHostMemory = false;
};

/// Removes the markers, and defines the shared variables.
Outline takeOutline(llvm::Module &M);
void noteBlockShapes(llvm::Module &M, Outline &Marked,
                     const DeviceOptions &Options);
llvm::SmallVector<llvm::CallInst *> callsOf(const llvm::Module &M,
                                            llvm::StringRef Name);
/// The string constant that is a call's first argument.
llvm::StringRef nameIn(const llvm::CallInst &Call);
/// The call of the kernel that follows a configuration.
llvm::CallInst *launchAfter(llvm::CallInst &Configuration);

/// Adds to Marked the static variables of device procedures.
std::unique_ptr<llvm::Module> extractDeviceSide(llvm::Module &Host,
                                                Outline &Marked,
                                                const DeviceOptions &Options);
/// For the call that begins an I/O statement; null if it is not in sight.
llvm::CallInst *endOfStatement(llvm::CallInst &Begin);
bool isStandardOutput(const llvm::Value *Unit);
/// Before the import of NVVM IR, and after it.
void lowerRuntimeCalls(llvm::Module &Device);
void bindHostFunctions(llvm::Module &Device);

void reduceToHostSide(llvm::Module &Host, const Outline &Marked);
/// What __gpuccf_launch and its twin in device code take after the kernel: the
/// addresses of the arguments, and the table of those that are copied.
llvm::SmallVector<llvm::Value *>
packArguments(llvm::IRBuilderBase &B, const llvm::Function &Kernel,
              const Procedure &Described, llvm::ArrayRef<llvm::Value *> Given);

} // namespace gpucc::fortran

#endif
