#include "ptx/LowerInlinePtx.h"

#include "CarryFlag.h"
#include "CompilerBuiltins.h"
#include "ForeignCalls.h"
#include "HalfWaves.h"
#include "StatementEmitter.h"
#include "support/Diagnostics.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace gpucc {

void lowerInlinePtx(Module &Device, const DeviceOptions &Options) {
  ptx::adaptForeignCalls(Device);
  ptx::expandCompilerBuiltins(Device);
  for (Function &F : Device) {
    SmallVector<CallBase *> Statements;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
        Statements.push_back(Call);
    ptx::HalfWaves Confined(F, Options.WarpSize);
    ptx::Registers Scope(F);
    ptx::DistantBranches Branches;
    for (CallBase *Call : Statements)
      if (Error Failure =
              ptx::lowerAsm(*Call, Scope, Branches, Options.Architecture))
        reportError(*Call, "inline PTX: " + toString(std::move(Failure)));
    Branches.connect(F);
    if (Options.NoFusion)
      for (Instruction &I : instructions(F))
        if (isa<FPMathOperator>(I))
          I.setHasAllowContract(false);
  }
  ptx::localizeCarryFlag(Device);
}

} // namespace gpucc
