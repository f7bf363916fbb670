// gpucc-opt: runs named passes on IR and prints the result, for tests.
#include "DevicePipeline.h"
#include "Diagnostics.h"
#include "Optimizer.h"
#include "instrument/Instrument.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/CanonicalNans.h"
#include "lowering/Lowering.h"
#include "ptx/LowerInlinePtx.h"
#include "vectorize/Vectorize.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace gpucc;

namespace {

// LLVM's parser, unlike CLI11, also reaches the options of LLVM's own passes.
cl::opt<std::string> Input(cl::Positional, cl::desc("<IR file>"),
                           cl::init("-"));
cl::list<std::string> PassNames("passes", cl::CommaSeparated,
                                cl::desc("Passes of Passes.def or of LLVM"));
cl::opt<std::string> Toolkit("toolkit", cl::desc("The toolkit folder"));
cl::opt<std::string> Cpu("cpu", cl::init(DeviceOptions().Cpu),
                         cl::desc("The processor"));
cl::opt<unsigned> Architecture("architecture",
                               cl::init(DeviceOptions().Architecture),
                               cl::desc("The compute capability, times ten"));
cl::opt<unsigned> WarpSize("warp-size", cl::init(DeviceOptions().WarpSize),
                           cl::desc("Lanes in a warp"));
cl::opt<bool> FastMath("fast-math", cl::desc("As --use_fast_math"));
cl::opt<bool> Remarks("remarks", cl::desc("Say what each kernel got"));

void runPass(StringRef Name, Module &M, const DeviceOptions &Options) {
#define PASS(NAME, FUNCTION)                                                   \
  if (Name == NAME)                                                            \
    return static_cast<void>(FUNCTION(M, Options));
#include "Passes.def"
#undef PASS
  runPasses(M, Name);
}

} // namespace

int main(int Count, char **Arguments) {
  cl::ParseCommandLineOptions(Count, Arguments, "Runs gpucc's passes on IR\n");
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (!M) {
    Problem.print("gpucc-opt", errs());
    return 1;
  }
  DeviceOptions Options;
  Options.ToolkitRoot = Toolkit;
  Options.Cpu = Cpu;
  Options.Architecture = Architecture;
  Options.WarpSize = WarpSize;
  Options.FastMath = Options.FlushSubnormals = FastMath;
  Options.Remarks = Remarks;
  for (const std::string &Name : PassNames)
    runPass(Name, *M, Options);
  if (errorsWereReported())
    return 1;
  outs() << *M;
  return verifyModule(*M, &errs());
}
