#include "pipeline/Passes.h"

#include "instrument/Instrument.h"
#include "kernel/KernelModule.h"
#include "lowering/BindDeviceLibrary.h"
#include "lowering/CanonicalNans.h"
#include "lowering/Lowering.h"
#include "lowering/OrderWatchedAccesses.h"
#include "ptx/LowerInlinePtx.h"
#include "support/Processor.h"
#include "vectorize/Stages.h"

using namespace llvm;

namespace gpucc {
namespace {

template <class Unit>
void define(Optimizer &Passes, StringLiteral Name,
            void (*Body)(Unit &, Optimizer &)) {
  Passes.define(Name, [&Passes, Body](Unit &IR) { Body(IR, Passes); });
}

template <class Unit>
void define(Optimizer &Passes, StringLiteral Name,
            void (*Body)(Unit &, const DeviceOptions &)) {
  Passes.define(Name,
                [&Passes, Body](Unit &IR) { Body(IR, Passes.options()); });
}

} // namespace

void definePasses(Optimizer &Passes) {
#define MODULE_PASS(Name, Body) define<Module>(Passes, Name, Body);
#define FUNCTION_PASS(Name, Body) define<Function>(Passes, Name, Body);
#include "pipeline/Passes.def"
}

} // namespace gpucc
