#include "fortran/Split.h"

#include "DeviceModule.h"
#include "fortran/Steps.h"
#include "gpucc/sections.h"
#include "instrument/Sites.h"
#include "ptx/ForeignModule.h"
#include "split/ModuleRecord.h"
#include "split/Symbols.h"
#include "support/Calls.h"
#include "support/Diagnostics.h"
#include "support/Optimizer.h"

#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gpucc::fortran {
namespace {

/// Flang's letters for scopes are the only capitals in its symbols.
void nameVariables(Module &M) {
  for (GlobalVariable &Variable : M.globals())
    if (const StringRef Symbol = Variable.getName(); Symbol.starts_with("_Q"))
      Variable.addAttribute(
          attr::DisplayName,
          Symbol.substr(Symbol.find_last_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") + 1));
}

/// Flang says that only a procedure itself reaches its arguments. But a launch
/// keeps their addresses, and kernels write them while the host waits.
void allowOtherAccesses(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration()) {
      removeFromSignature(F, Attribute::NoAlias);
      removeFromSignature(F, Attribute::Captures);
    }
}

void refuseIntrinsics(Module &Host) {
  for (Function &F : Host)
    if (F.getName().starts_with("llvm.nvvm.") ||
        F.getName().starts_with("__nv_") ||
        F.getName().starts_with("__gpuccf_device_"))
      for (Instruction *Call : instructionsUsing(F))
        reportError(*Call, "host code calls an intrinsic of the device");
}

void registerSymbols(Unit &Source, const Module &Device, const Outline &Marked,
                     const TranslationOptions &Options) {
  DeviceSymbols Defined = symbolsOf(Device);
  HostSymbols Used;
  for (DeviceSymbols::Kernel &Kernel : Defined.Kernels) {
    // The stub already has that name.
    Kernel.HandleSymbol.clear();
    Source.Kernels[Kernel.Info.Key] = Kernel.Info;
    Used.Stubs[Kernel.Info.Key] = Source.IR->getFunction(Kernel.Info.Key);
  }
  for (const auto &[Variable, Kind] : Marked.Variables)
    if (!Variable->isDeclaration())
      Defined.Variables.push_back(
          {{Residence::Managed, "", sourceNameOf(*Variable)},
           Variable->getName().str(),
           Device.getDataLayout().getTypeAllocSize(Variable->getValueType())});
  registerDeviceCode(Source, Used, Defined, Options);
}

} // namespace

std::unique_ptr<Module> split(Unit &Source, const TranslationOptions &Options) {
  Module &Host = *Source.IR;
  ptx::retargetToHost(Host);
  if (Function *Question = Host.getFunction("on_device");
      Question && Question->isDeclaration())
    Question->setName("__gpucc_on_device");
  nameVariables(Host);
  Outline Marked = takeOutline(Host);
  if (!Marked.Procedures.empty() || any_of(Host, [](const Function &F) {
        return F.getName().starts_with("__gpuccf_") ||
               F.getName().starts_with("cu");
      }))
    allowOtherAccesses(Host);
  noteBlockShapes(Host, Marked, Options.Device);
  std::unique_ptr<Module> Device =
      extractDeviceSide(Host, Marked, Options.Device);
  if (!Device)
    return nullptr;
  reduceToHostSide(Host, Marked);
  registerSymbols(Source, *Device, Marked, Options);
  Optimizer(Host.getContext(), Options.Device).run(Host, "globaldce");
  refuseIntrinsics(Host);
  embedBufferInModule(Host, {"1", ""}, FortranSection);
  return errorsWereReported(Host.getContext()) ? nullptr : std::move(Device);
}

} // namespace gpucc::fortran
