#include "pipeline/KernelPipeline.h"

#include "gpucc/version_abi.h"
#include "kernel/KernelModule.h"
#include "lowering/KernelCode.h"
#include "pipeline/Passes.h"
#include "support/CodeGenerator.h"
#include "support/Diagnostics.h"
#include "support/Processor.h"
#include "vectorize/Vectorize.h"
#include "vectorize/analysis/KernelProperties.h"

#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace gpucc {

/// What is left of the scalar lowering applies to vector code too.
static constexpr StringLiteral Finishing =
    "globaldce,lower-to-fibers,lower-float-atomics,lower-canonicalizations,"
    "order-watched-accesses,bind-imports";

Expected<cache::Entry> compileKernel(StringRef KernelModule,
                                     const KernelRequest &Request) {
  LLVMContext Context;
  printDiagnosticsOf(Context);
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR({KernelModule, ""}, Problem, Context);
  if (!M)
    return createStringError("cannot read the kernel: " + Problem.getMessage());
  Context.setDiscardValueNames(!Request.Listing);

  DeviceOptions Options{.Cpu = Request.Cpu, .VerifyIr = Request.VerifyIr};
  Expected<Function *> Opened = openKernelModule(*M, Options);
  if (!Opened)
    return Opened.takeError();
  Function &Kernel = **Opened;
  if (!Request.Cpu.empty())
    Processor(Options).target(Kernel);

  Optimizer Passes(Context, Options);
  definePasses(Passes);
  Expected<VectorCode> Code =
      vectorizeKernel(Kernel, Request.Shape, Request.Rival, Passes);
  if (!Code && errorsWereReported(Context))
    return Code.takeError();
  if (!Code)
    return cache::Entry{.Object = "", .Text = toString(Code.takeError())};
  const bool NeedsSmallGrid = assumesSmallGrid(Kernel);
  Kernel.eraseFromParent();
  Code->RunBlocks->setName(abi::RunBlocksSymbol);
  Code->RunBlocks->setLinkage(GlobalValue::ExternalLinkage);
  Passes.run(*M, Finishing);
  if (Request.Listing)
    *Request.Listing << *M;
  if (verifyModule(*M, &errs()))
    return createStringError("the vector code is malformed");

  const uint64_t StackBytes = stackBytes(to_vector(make_pointer_range(*M)));
  std::string Object = emitObject(*M, Passes.machine());
  if (errorsWereReported(Context))
    return createStringError("the code generator failed");
  return cache::Entry{std::move(Object), Code->Description, Code->StateBytes,
                      StackBytes, NeedsSmallGrid};
}

} // namespace gpucc
