#include "kernel/LikelyShapes.h"

#include "DeviceModule.h"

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
    auto [X, Rest] = Hint.split(',');
    auto [Y, Z] = Rest.split(',');
    abi::Index3 Exact{};
    if (to_integer(X, Exact.X) && to_integer(Y, Exact.Y) &&
        to_integer(Z, Exact.Z) &&
        std::max({Exact.X, Exact.Y, Exact.Z}) <= abi::MaxThreadsPerBlock &&
        Exact.X * Exact.Y * Exact.Z - 1 < abi::MaxThreadsPerBlock)
      Found.Exact.push_back({Exact});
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
