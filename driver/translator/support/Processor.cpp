#include "support/Processor.h"

#include "support/CodeGenerator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace gpucc {
namespace {

/// Whether each feature is on, where that differs from what the name implies.
using FeatureChanges = StringMap<bool>;

/// All that compiling kernels needs to know of an instruction set.
struct Family {
  StringLiteral Name, DefaultProcessor;
  bool (*Includes)(StringRef Processor);
  /// Completes the name and the features for LLVM, and returns their level.
  abi::CpuLevel (*Describe)(std::string &Processor, FeatureChanges &Changes);
};

bool isX86(StringRef Processor) {
  return X86::parseArchX86(Processor, /*Only64Bit=*/true) != X86::CK_None;
}

abi::CpuLevel describeX86(std::string &Processor, FeatureChanges &Changes) {
  // The vectoriser uses a gather only where the alternative is a branch a lane.
  Changes["fast-gather"] = true;
  SmallVector<StringRef> Implied;
  if (X86::parseArchX86(Processor) != X86::CK_None)
    X86::getFeaturesForCPU(Processor, Implied);
  using enum abi::CpuLevel;
  for (auto [Feature, Level] :
       {std::pair("avx512vl", V4), {"avx2", V3}, {"sse4.2", V2}})
    if (Changes.contains(Feature) ? Changes[Feature]
                                  : is_contained(Implied, Feature))
      return Level;
  return Baseline;
}

bool isAArch64(StringRef Processor) {
  return AArch64::parseCpu(Processor) || AArch64::parseArch(Processor);
}

abi::CpuLevel describeAArch64(std::string &Processor, FeatureChanges &Changes) {
  AArch64::ExtensionSet Implied;
  if (std::optional<AArch64::CpuInfo> Core = AArch64::parseCpu(Processor)) {
    Implied.addCPUDefaults(*Core);
  } else if (const AArch64::ArchInfo *Version = AArch64::parseArch(Processor)) {
    Implied.addArchDefaults(*Version);
    Changes[Version->getSubArch()] = true;
    Processor = "generic";
  }
  // Gangs have a fixed width, and the runtime knows no level with these.
  Changes["sve"] = Changes["sme"] = false;
  return Changes.lookup("lse") || Implied.Enabled[AArch64::AEK_LSE]
             ? abi::CpuLevel::V2
             : abi::CpuLevel::Baseline;
}

Family hostFamily() {
  if (hostTriple().isAArch64())
    return {"AArch64", "armv8-a", isAArch64, describeAArch64};
  return {"x86-64", "x86-64-v3", isX86, describeX86};
}

} // namespace

std::string objectionToProcessor(const std::string &Name) {
  const Family Host = hostFamily();
  const bool CompilesForItself =
      Triple(sys::getProcessTriple()).getArch() == hostTriple().getArch();
  if (Name == "native" ? CompilesForItself : Host.Includes(Name))
    return "";
  return ("'" + Name + "' is not an " + Host.Name + " processor; try " +
          Host.DefaultProcessor + (CompilesForItself ? " or native" : ""))
      .str();
}

Processor::Processor(const DeviceOptions &Options)
    : Name(Options.Cpu.empty() ? hostFamily().DefaultProcessor.str()
                               : Options.Cpu),
      FlushSubnormals(Options.FlushSubnormals) {
  FeatureChanges Changes;
  if (Name == "native") {
    Name = sys::getHostCPUName();
    Changes = sys::getHostCPUFeatures();
  }
  Level = hostFamily().Describe(Name, Changes);
  SmallVector<std::string> Words;
  for (const auto &[Feature, Present] : Changes)
    Words.push_back((Present ? "+" : "-") + Feature.str());
  sort(Words);
  Features = join(Words, ",");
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
