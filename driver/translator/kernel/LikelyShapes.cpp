#include "kernel/LikelyShapes.h"

#include "DeviceModule.h"
#include "vectorize/analysis/KernelProperties.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostExactShapes = 3;

struct LaunchedShapes {
  SmallVector<BlockShape> Exact;
  /// Whether the file launches no others.
  bool AreAll = true;
};

LaunchedShapes launchedShapes(const Function &Kernel) {
  LaunchedShapes Found;
  for (StringRef Hint : split(
           Kernel.getFnAttribute(attr::BlockShapes).getValueAsString(), ';')) {
    std::string Spelled = Hint.str();
    replace(Spelled, ',', 'x');
    if (std::optional<BlockShape> Shape = parseShape(Spelled))
      Found.Exact.push_back(*Shape);
    else
      Found.AreAll = false;
  }
  return Found;
}

void appendRanges(SmallVectorImpl<BlockShape> &Shapes, Function &Kernel,
                  unsigned WarpSize) {
  Shapes.push_back({std::nullopt, needsWarps(Kernel)        ? WarpSize
                                  : readsThreadIdxY(Kernel) ? 16
                                                            : 32});
  Shapes.push_back({std::nullopt, 1});
}

} // namespace

SmallVector<BlockShape> likelyShapes(Function &Kernel, unsigned WarpSize) {
  auto [Shapes, AreAll] = launchedShapes(Kernel);
  if (!AreAll || Shapes.size() > MostExactShapes) {
    Shapes.clear();
    appendRanges(Shapes, Kernel, WarpSize);
  }
  return Shapes;
}

SmallVector<BlockShape> allShapes(Function &Kernel, unsigned WarpSize) {
  SmallVector<BlockShape> Shapes = launchedShapes(Kernel).Exact;
  appendRanges(Shapes, Kernel, WarpSize);
  return Shapes;
}

uint64_t estimateCompileMilliseconds(const Function &Kernel) {
  return 10 + Kernel.getInstructionCount() * 2 / 3;
}

} // namespace gpucc
