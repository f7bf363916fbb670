// Memory that a graph allocates. Its address is fixed when the node is made;
// each launch makes it live, until a free node or cudaFree ends that.
#ifndef GPUCC_RUNTIME_GRAPHS_GRAPHMEMORY_H
#define GPUCC_RUNTIME_GRAPHS_GRAPHMEMORY_H

#include "streams/Pool.h"

namespace gpucc::runtime {

class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  /// Fails unless the address is the start of such memory.
  static std::shared_ptr<GraphMemory> at(const void *Address);

  /// Stops counting the memory of a device that is not live as in use.
  static void trim(int Device);

  explicit GraphMemory(const cudaMemAllocNodeParams &Wanted);
  ~GraphMemory();

  const cudaMemAllocNodeParams &parameters() const { return Parameters; }
  bool isLive() const;
  void setLive(bool IsLive);

private:
  void setCounted(bool Counts);

  /// From its first launch until a trim.
  bool IsCounted = false;
  Storage Memory;
  std::vector<cudaMemAccessDesc> Access;
  cudaMemAllocNodeParams Parameters;
};

class GraphMemoryCommand final : public Command {
public:
  /// The type is that of an allocation node or a free node.
  GraphMemoryCommand(cudaGraphNodeType Type,
                     std::shared_ptr<GraphMemory> Memory)
      : Type(Type), Memory(std::move(Memory)) {}

  GraphMemory &memory() const { return *Memory; }
  cudaGraphNodeType type() const override { return Type; }
  void enqueue(Stream &To, CommandPtr Self) const override;

private:
  cudaGraphNodeType Type;
  std::shared_ptr<GraphMemory> Memory;
};

Usage &graphMemoryUsage(int Device);

} // namespace gpucc::runtime

#endif
