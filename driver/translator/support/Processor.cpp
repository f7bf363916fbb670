#include "support/Processor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace gpucc {

bool isProcessorName(const std::string &Name) {
  return Name == "native" ||
         X86::parseArchX86(Name, /*Only64Bit=*/true) != X86::CK_None;
}

Processor::Processor(const DeviceOptions &Options)
    : Name(Options.Cpu.empty() ? "x86-64-v3" : Options.Cpu),
      FlushSubnormals(Options.FlushSubnormals) {
  // The vectoriser uses a gather only where the alternative is a branch a lane.
  StringMap<bool> Has{{"fast-gather", true}};
  if (Name == "native") {
    Name = sys::getHostCPUName();
    for (const auto &[Feature, Present] : sys::getHostCPUFeatures())
      Has[Feature] = Present;
  }
  SmallVector<std::string> Changes;
  for (const auto &[Feature, Present] : Has)
    Changes.push_back((Present ? "+" : "-") + Feature.str());
  sort(Changes);
  Features = join(Changes, ",");

  SmallVector<StringRef> Implied;
  if (X86::parseArchX86(Name) != X86::CK_None)
    X86::getFeaturesForCPU(Name, Implied);
  for (StringRef Feature : Implied)
    Has.try_emplace(Feature, true);
  using enum abi::CpuLevel;
  for (auto [Feature, Needs] :
       {std::pair("sse4.2", V2), {"avx2", V3}, {"avx512vl", V4}})
    if (Has.lookup(Feature))
      Level = Needs;
}

void Processor::target(Function &F) const {
  F.addFnAttr("target-cpu", Name);
  F.addFnAttr("target-features", Features);
  F.removeFnAttr("tune-cpu");
  F.addFnAttr("prefer-vector-width", "512");
  F.addFnAttr("min-legal-vector-width", "512");
  // A large frame must not step over the guard below a fiber's stack.
  F.addFnAttr("probe-stack", "inline-asm");
  if (FlushSubnormals)
    F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
}

void targetProcessor(Module &M, const DeviceOptions &Options) {
  Processor Cpu(Options);
  for (Function &F : M)
    if (!F.isDeclaration())
      Cpu.target(F);
}

void compileLike(Function &F, const Function &Model) {
  for (Attribute Each : Model.getAttributes().getFnAttrs())
    if (Each.isStringAttribute() &&
        !Each.getKindAsString().starts_with("gpucc-"))
      F.addFnAttr(Each);
  F.setDoesNotThrow();
  F.setUWTableKind(UWTableKind::Default);
}

} // namespace gpucc
