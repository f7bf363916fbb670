#include "Lowering.h"

#include "Steps.h"

#include "flang/Optimizer/Transforms/Passes.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace gpucc::fortran {
namespace {

void refuseOpenAcc(ModuleOp Module) {
  Module.walk<WalkOrder::PreOrder>([](Operation *Op) {
    if (Op->getName().getDialectNamespace() != "acc")
      return WalkResult::advance();
    // Recipes come first, and are not the user's.
    if (Op->getName().getStringRef().ends_with("recipe"))
      return WalkResult::skip();
    emitError(Op->getLoc(),
              "OpenACC is not supported on the CPU; without -acc, "
              "its directives are comments");
    return WalkResult::interrupt();
  });
}

void refuseDispatch(Operation *DeviceCode) {
  DeviceCode->walk([](fir::DispatchOp Call) {
    emitError(Call.getLoc(), "a call through a polymorphic object is not "
                             "supported in device code");
  });
}

/// Descriptors are the host's, and so is a structure that is passed by value.
void markParameters(func::FuncOp Kernel, Emitter &B) {
  for (BlockArgument Parameter : Kernel.getArguments()) {
    const Type Held = fir::unwrapRefType(Parameter.getType());
    const auto Box = dyn_cast<fir::BaseBoxType>(Held);
    const bool IsValue = any_of(Parameter.getUsers(), [](Operation *User) {
      auto Declare = dyn_cast<hlfir::DeclareOp>(User);
      return Declare && Declare.getFortranAttrs() &&
             fir::bitEnumContainsAny(*Declare.getFortranAttrs(),
                                     fir::FortranVariableFlagsEnum::value);
    });
    if ((Box && Box.isAssumedRank()) ||
        (IsValue && isa<fir::BoxCharType>(Held)))
      emitError(Kernel.getLoc(), Box ? "an assumed-rank" : "a character value")
          << " argument of a kernel is not supported";
    else if (Box || (IsValue && fir::isa_ref_type(Parameter.getType())))
      B.markCopied(Parameter,
                   Kernel.getArgAttr(Parameter.getArgNumber(),
                                     fir::getOptionalAttrName()) != nullptr);
  }
}

/// As in C++, a configuration and then a call of the kernel's stub.
void lowerLaunch(cuf::KernelLaunchOp Launch) {
  Emitter B(Launch);
  B.call(Configure, {Launch.getGridX(), Launch.getGridY(), Launch.getGridZ(),
                     Launch.getBlockX(), Launch.getBlockY(), Launch.getBlockZ(),
                     Launch.getBytes() ? Value(Launch.getBytes()) : B.int32(0),
                     B.address(Launch.getStream())});
  B.make<fir::CallOp>(Launch.getCallee(), ArrayRef<Type>(), Launch.getArgs());
  Launch.erase();
}

/// Where our modules take an array of any type, a C_PTR or C_DEVPTR stands for
/// the bytes that it points to.
void followAddresses(fir::CallOp Call) {
  const StringRef Name = calleeOf(Call);
  if (!Name.starts_with("cu") && !Name.starts_with("__gpuccf_cuda"))
    return;
  auto IsAddress = [](Type Ty) {
    return fir::isa_builtin_cptr_type(Ty) || fir::isa_builtin_cdevptr_type(Ty);
  };
  for (OpOperand &Argument : Call.getArgsMutable()) {
    const Type Taken = Argument.get().getType();
    Value Given = Argument.get();
    while (isa_and_present<fir::ConvertOp, fir::EmboxOp>(Given.getDefiningOp()))
      Given = Given.getDefiningOp()->getOperand(0);
    if (!fir::isa_ref_type(Given.getType()) ||
        !IsAddress(fir::unwrapRefType(Given.getType())) ||
        isa<fir::RecordType>(fir::getFortranElementType(Taken)) ||
        (!isa<fir::BaseBoxType>(Taken) &&
         !isa<fir::SequenceType>(fir::unwrapRefType(Taken))))
      continue;
    Emitter B(Call);
    Value Target = B.address(
        B.make<fir::LoadOp>(B.convert(Given, B.getRefType(B.getI64Type()))));
    if (isa<fir::BaseBoxType>(Taken))
      Target = B.make<fir::EmboxOp>(fir::BoxType::get(B.getI8Type()), Target);
    Argument.set(B.convert(Target, Taken));
  }
}

void markVariables(ModuleOp Module) {
  SmallVector<fir::GlobalOp> Marked;
  for (auto Variable : Module.getOps<fir::GlobalOp>())
    if (memoryOf(Variable.getDataAttr()) >= Memory::Device)
      Marked.push_back(Variable);
  if (Marked.empty())
    return;
  Emitter Outside(Marked.front());
  func::FuncOp List = Outside.createFunction(Outside.Here, marker::VariableList,
                                             Outside.getFunctionType({}, {}));
  List.setPublic();
  List.addEntryBlock();
  Emitter B = Emitter::atEntryOf(List);
  for (fir::GlobalOp Variable : Marked) {
    // Only the host allocates, so kernels never change such a descriptor.
    const bool IsConstant =
        Variable.getDataAttr() == cuf::DataAttribute::Constant ||
        fir::isAllocatableType(Variable.getType());
    B.call(marker::Variable, {B.address(B.make<fir::AddrOfOp>(
                                  Variable.resultType(), Variable.getSymbol())),
                              B.int32(IsConstant ? VariableKind::Constant
                                                 : VariableKind::Writable)});
    // flang would move it into an address space.
    Variable.removeDataAttrAttr();
  }
  B.make<func::ReturnOp>();
}

void lowerProcedure(func::FuncOp F, const SourceFacts &Facts) {
  if (const std::optional<ProcedureKind> Kind = kindOf(F)) {
    Emitter B = Emitter::atEntryOf(F);
    B.markProcedure(*Kind, F);
    if (*Kind >= ProcedureKind::Kernel)
      markParameters(F, B);
    if (*Kind != ProcedureKind::HostAndDevice)
      refuseDispatch(F);
    lowerSharedVariables(F);
  } else {
    awaitDeviceAccesses(F, Facts);
  }
  F.walk([](fir::CallOp Call) {
    followAddresses(Call);
    // The runtime starts by itself.
    if (calleeOf(Call) == "_FortranACUFInit")
      Call.erase();
  });
  lowerAllocations(F);
  F.walk(lowerLaunch);
  SmallVector<cuf::KernelOp> Loops;
  F.walk([&](cuf::KernelOp Loop) { Loops.push_back(Loop); });
  for (cuf::KernelOp Loop : Loops) {
    refuseDispatch(Loop);
    if (kindOf(F) || Loop->getParentOfType<cuf::KernelOp>())
      emitError(Loop.getLoc(), "a kernel loop may not stand in device code");
    else
      outlineLoop(Loop, Facts);
  }
}

} // namespace

void printDiagnosticsOf(MLIRContext &Context) {
  Context.getDiagEngine().registerHandler([](Diagnostic &Said) {
    if (Said.getSeverity() != DiagnosticSeverity::Error)
      return;
    if (auto Place = Said.getLocation()->findInstanceOf<FileLineColLoc>())
      llvm::errs() << Place.getFilename().getValue() << ':' << Place.getLine()
                   << ':' << Place.getColumn() << ": ";
    llvm::errs() << "error: " << Said << '\n';
  });
}

bool lowerCuda(ModuleOp Module, const SourceFacts &Facts) {
  bool HasFailed = false;
  // Failure passes the message on.
  const ScopedDiagnosticHandler Watcher(
      Module.getContext(), [&](Diagnostic &Said) {
        HasFailed |= Said.getSeverity() == DiagnosticSeverity::Error;
        return failure();
      });
  refuseOpenAcc(Module);
  for (func::FuncOp F : llvm::to_vector(Module.getOps<func::FuncOp>()))
    if (!F.isDeclaration())
      lowerProcedure(F, Facts);
  markVariables(Module);
  lowerIntrinsics(Module);
  return !HasFailed && succeeded(verify(Module));
}

bool placeArrays(ModuleOp Module) {
  constexpr size_t MostElementsOnStack = 16 << 10;
  auto OnHost = PassManager::on<func::FuncOp>(Module.getContext()),
       OnDevice = PassManager::on<func::FuncOp>(Module.getContext());
  OnHost.addPass(fir::createMemoryAllocationOpt(
      {/*dynamicArrayOnHeap=*/true, MostElementsOnStack}));
  OnDevice.addPass(fir::createStackArrays());
  return all_of(Module.getOps<func::FuncOp>(), [&](func::FuncOp F) {
    return F.isDeclaration() ||
           succeeded((kindOf(F) ? OnDevice : OnHost).run(F));
  });
}

} // namespace gpucc::fortran
