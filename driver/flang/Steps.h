// The steps of lowerCuda, and what they share. Each is explained in its file.
#ifndef GPUCC_FLANG_STEPS_H
#define GPUCC_FLANG_STEPS_H

#include "SourceFacts.h"

#include "flang/Optimizer/Builder/FIRBuilder.h"
#include "flang/Optimizer/Dialect/CUF/CUFOps.h"
#include "flang/Optimizer/Dialect/FIROpsSupport.h"
#include "flang/Optimizer/HLFIR/HLFIROps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace gpucc::fortran {

/// Builds operations that have the location of an existing one.
class Emitter : public fir::FirOpBuilder {
public:
  explicit Emitter(mlir::Operation *Before);
  /// At the start of its body.
  static Emitter atEntryOf(mlir::func::FuncOp F);

  template <class Op, class... Arguments> Op make(Arguments &&...Given) {
    return Op::create(*this, Here, std::forward<Arguments>(Given)...);
  }
  /// Declares the function as needed. A null Result stands for none.
  mlir::Value call(llvm::StringRef Name, mlir::ValueRange Arguments,
                   mlir::Type Result = {});
  /// The same, with the file and the line as last arguments.
  mlir::Value callWithPlace(llvm::StringRef Name,
                            llvm::SmallVector<mlir::Value> Arguments,
                            mlir::Type Result = {});

  template <class Number> mlir::Value int32(Number Value) {
    return createIntegerConstant(Here, getI32Type(),
                                 static_cast<int64_t>(Value));
  }
  mlir::Value index(int64_t Value);
  mlir::Value convert(mlir::Value From, mlir::Type To);
  mlir::Type addressType() { return getRefType(getI8Type()); }
  /// Untyped, for the runtime. A null Value gives a null address or descriptor.
  mlir::Value address(mlir::Value Reference);
  mlir::Value descriptor(mlir::Value Box);
  mlir::Value text(llvm::StringRef Characters);

  /// Waits until the host may touch the device's data.
  void awaitDevice() { callWithPlace("__gpuccf_await", {}); }
  void markProcedure(ProcedureKind Kind, mlir::func::FuncOp F);
  /// Says that a launch passes a copy of what the parameter points to.
  void markCopied(mlir::Value Parameter, bool IsOptional);

  mlir::Location Here;
};

/// Whether it is a descriptor, or the address of one.
inline bool holdsDescriptor(mlir::Value V) {
  return llvm::isa<fir::BaseBoxType>(fir::unwrapRefType(V.getType()));
}
/// Empty for a call through a pointer.
inline llvm::StringRef calleeOf(fir::CallOp Call) {
  return Call.getCallee() ? Call.getCallee()->getLeafReference().getValue()
                          : "";
}

/// The memory that holds a variable or a part of one.
Memory residenceOf(mlir::Value Variable, const SourceFacts &Facts);
Memory memoryOf(std::optional<cuf::DataAttribute> Attribute);
/// As the source spells it, or "" if the value is no part of a variable.
std::string nameOf(mlir::Value Variable);
/// Whether the value is computed from a result of one of the operations.
bool dependsOn(mlir::Value V,
               const llvm::SmallPtrSetImpl<mlir::Operation *> &Sources);
/// None for a procedure of the host alone.
std::optional<ProcedureKind> kindOf(mlir::func::FuncOp F);

void awaitDeviceAccesses(mlir::func::FuncOp Host, const SourceFacts &Facts);
void lowerAllocations(mlir::func::FuncOp F);
void lowerSharedVariables(mlir::func::FuncOp Device);
void isolateIteration(cuf::KernelOp Loop);
void outlineLoop(cuf::KernelOp Loop, const SourceFacts &Facts);
/// Leaves only operations that flang's code generator for the host takes.
void lowerIntrinsics(mlir::ModuleOp Module);

/// How a kernel loop accumulates into a scalar from outside, if it does.
/// Reports a scalar that carries other values between iterations.
std::optional<Reduction> findReduction(hlfir::DeclareOp Scalar,
                                       cuf::KernelOp Loop, bool IsPrivate);

} // namespace gpucc::fortran

#endif
