// Flang writes barriers, votes and the like as operations of MLIR's NVVM
// dialect, which its code generator for the host then refuses. So each goes
// into a function of its own, which MLIR translates apart, and which comes back
// as plain calls of NVVM IR's intrinsics:
//
//   nvvm.barrier0      llvm.call @gpucc_intrinsic0()
#include "Steps.h"

#include "mlir/Conversion/NVVMToLLVM/NVVMToLLVM.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/IR/Module.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

void moveIntoFunction(Operation *Op, StringRef Name, ModuleOp Apart) {
  const Location Nowhere = UnknownLoc::get(Op->getContext());
  auto Signature = LLVM::LLVMFunctionType::get(
      Op->getNumResults() ? Op->getResult(0).getType()
                          : LLVM::LLVMVoidType::get(Op->getContext()),
      llvm::to_vector(Op->getOperandTypes()));
  auto B = OpBuilder::atBlockEnd(Apart.getBody());
  auto Wrapper = LLVM::LLVMFuncOp::create(B, Nowhere, Name, Signature);
  B.setInsertionPointToStart(Wrapper.addEntryBlock(B));
  Operation *Copy = B.clone(*Op);
  Copy->setLoc(Nowhere);
  Copy->setOperands(Wrapper.getArguments());
  LLVM::ReturnOp::create(B, Nowhere, Copy->getResults());

  B.setInsertionPoint(Op);
  Op->replaceAllUsesWith(LLVM::CallOp::create(B, Op->getLoc(), Signature, Name,
                                              Op->getOperands()));
  Op->erase();
}

/// Flang's atomicCAS gives whether it swapped, and CUDA's the old value.
void returnOldValue(LLVM::AtomicCmpXchgOp Swap) {
  for (Operation *Part : llvm::to_vector(Swap->getUsers())) {
    if (!Part->getResult(0).getType().isInteger(1))
      continue;
    for (Operation *Widened : Part->getUsers()) {
      Emitter B(Widened);
      Widened->getResult(0).replaceAllUsesWith(B.make<LLVM::BitcastOp>(
          Widened->getResult(0).getType(),
          B.make<LLVM::ExtractValueOp>(Swap, ArrayRef<int64_t>{0})));
    }
  }
}

OwningOpRef<ModuleOp> withoutDialect(ModuleOp Apart) {
  MLIRContext &Context = *Apart.getContext();
  registerBuiltinDialectTranslation(Context);
  registerLLVMDialectTranslation(Context);
  registerNVVMDialectTranslation(Context);
  PassManager InlinePtx(&Context);
  InlinePtx.addPass(createConvertNVVMToLLVMPass());
  llvm::LLVMContext OfIr;
  std::unique_ptr<llvm::Module> Translated =
      succeeded(InlinePtx.run(Apart)) ? translateModuleToLLVMIR(Apart, OfIr)
                                      : nullptr;
  return Translated
             ? translateLLVMIRToModule(std::move(Translated), &Context,
                                       /*emitExpensiveWarnings=*/false,
                                       /*dropDICompositeTypeElements=*/false,
                                       /*loadAllDialects=*/false,
                                       /*preferUnregisteredIntrinsics=*/true)
             : nullptr;
}

} // namespace

void lowerIntrinsics(ModuleOp Module) {
  Module.walk(returnOldValue);
  OwningOpRef<ModuleOp> Apart = ModuleOp::create(Module.getLoc());
  unsigned Count = 0;
  Module.walk([&](Operation *Op) {
    if (Op->getName().getDialectNamespace() == "nvvm") {
      moveIntoFunction(Op, "gpucc_intrinsic" + std::to_string(Count++), *Apart);
    } else if (isa<UnrealizedConversionCastOp>(Op)) {
      // How flang takes the address for a compare-and-swap.
      Op->getResult(0).replaceAllUsesWith(Emitter(Op).make<fir::ConvertOp>(
          Op->getResult(0).getType(), Op->getOperand(0)));
      Op->erase();
    }
  });
  if (Count == 0)
    return;
  OwningOpRef<ModuleOp> Plain = withoutDialect(*Apart);
  if (!Plain)
    return;
  for (auto F : llvm::to_vector(Plain->getOps<LLVM::LLVMFuncOp>())) {
    if (!F.isExternal())
      F.setLinkage(LLVM::Linkage::Internal);
    if (!Module.lookupSymbol(F.getName()))
      F->moveBefore(Module.getBody(), Module.getBody()->end());
  }
}

} // namespace gpucc::fortran
