#include "kernel/LikelyShapes.h"

#include "DeviceModule.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned MostExactShapes = 3;
/// A larger kernel gets one version; odd block shapes then run on fibers.
constexpr unsigned LargestVersioned = 1500;

} // namespace

SmallVector<BlockShape> likelyShapes(Function &Kernel, unsigned WarpSize) {
  SmallVector<StringRef> Hints;
  Kernel.getFnAttribute(attr::BlockShapes)
      .getValueAsString()
      .split(Hints, ';', -1, /*KeepEmpty=*/false);
  SmallVector<BlockShape> Shapes;
  for (StringRef Hint : Hints) {
    auto [X, Rest] = Hint.split(',');
    auto [Y, Z] = Rest.split(',');
    abi::Index3 Exact{};
    if (to_integer(X, Exact.X) && to_integer(Y, Exact.Y) &&
        to_integer(Z, Exact.Z) &&
        std::max({Exact.X, Exact.Y, Exact.Z}) <= abi::MaxThreadsPerBlock &&
        Exact.X * Exact.Y * Exact.Z - 1 < abi::MaxThreadsPerBlock)
      Shapes.push_back({Exact});
  }
  bool Small = Kernel.getInstructionCount() <= LargestVersioned;
  if (Shapes.size() == Hints.size() && !Shapes.empty() &&
      Shapes.size() <= (Small ? MostExactShapes : 1))
    return Shapes;

  bool Warps = needsWarps(Kernel);
  unsigned Multiple = Warps ? WarpSize : readsThreadIdxY(Kernel) ? 16 : 32;
  // Whoever sets launch bounds also picks a round block.
  if (!Small ||
      Kernel.getFnAttributeAsParsedInteger(attr::MaxThreads) >= WarpSize)
    return {{std::nullopt, Small || Warps ? Multiple : 8}};
  return {{std::nullopt, Multiple}, {std::nullopt, 1}};
}

} // namespace gpucc
