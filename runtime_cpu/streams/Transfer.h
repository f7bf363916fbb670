// Copies and fills. Every form of either is a box: rows of bytes, in slices.
#ifndef GPUCC_RUNTIME_STREAMS_TRANSFER_H
#define GPUCC_RUNTIME_STREAMS_TRANSFER_H

#include "streams/Command.h"

namespace gpucc::runtime {

/// Where a box lies.
struct Region {
  char *Start = nullptr;
  size_t RowPitch = 0, SlicePitch = 0;
  /// Unregistered for pageable memory.
  cudaMemoryType Type = cudaMemoryTypeUnregistered;
  bool IsVariable = false;
  bool SynchronizesTransfers = false;

  bool isOnHost() const {
    return Type == cudaMemoryTypeUnregistered || Type == cudaMemoryTypeHost;
  }
};

class TransferCommand : public Command {
public:
  const Region &target() const { return To; }
  size_t bytes() const { return Box.width * Box.height * Box.depth; }

  bool canStart(int Device) const override;
  std::unique_ptr<Job> start(int Device) const override;

  /// Does the bytes from Begin to End, counted through the box.
  void transfer(size_t Begin, size_t End) const;

  /// Whether the call that issues it waits for it.
  bool IsAwaited = false;

protected:
  /// Null for a fill.
  virtual const Region *sourceRegion() const { return nullptr; }
  virtual void transferRow(size_t Slice, size_t Row, size_t Column,
                           size_t Bytes) const = 0;

  Region To;
  /// Its width is in bytes.
  cudaExtent Box = {};
  bool UsesVariables = false;
  bool IsDivisible = true;

private:
  void showToChecker() const;
};

class CopyCommand final : public TransferCommand {
public:
  /// Fails if a side is not of the kind named, or the box overruns it.
  explicit CopyCommand(const cudaMemcpy3DParms &Wanted);

  const cudaMemcpy3DParms &parameters() const { return Parameters; }
  const Region &source() const { return From; }
  /// Asks the checker whether it stays inside the pageable memory it names.
  bool fitsHostObjects() const;
  /// Reads the source now, so that the program may change it.
  void stageSource();

  cudaGraphNodeType type() const override { return cudaGraphNodeTypeMemcpy; }

private:
  const Region *sourceRegion() const override { return &From; }
  void transferRow(size_t Slice, size_t Row, size_t Column,
                   size_t Bytes) const override;

  cudaMemcpy3DParms Parameters;
  Region From;
  std::unique_ptr<char[]> Staged;
};

class FillCommand final : public TransferCommand {
public:
  /// Fails unless the box lies in memory that the device knows.
  explicit FillCommand(const cudaMemsetParams &Wanted, size_t Slices = 1,
                       size_t SlicePitch = 0);

  const cudaMemsetParams &parameters() const { return Parameters; }
  cudaGraphNodeType type() const override { return cudaGraphNodeTypeMemset; }

private:
  void transferRow(size_t Slice, size_t Row, size_t Column,
                   size_t Bytes) const override;

  cudaMemsetParams Parameters;
};

// The simpler forms of a copy, as the general one.
cudaMemcpy3DParms linearCopy(void *To, const void *From, size_t Bytes,
                             cudaMemcpyKind Kind);
cudaMemcpy3DParms pitchedCopy(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t Width, size_t Height,
                              cudaMemcpyKind Kind);
cudaMemcpy3DParms copyToSymbol(const void *Symbol, const void *From,
                               size_t Bytes, size_t Offset,
                               cudaMemcpyKind Kind);
cudaMemcpy3DParms copyFromSymbol(void *To, const void *Symbol, size_t Bytes,
                                 size_t Offset, cudaMemcpyKind Kind);

std::shared_ptr<FillCommand> pitchedFill(cudaPitchedPtr To, int Byte,
                                         cudaExtent Box);

enum class Completion {
  Synchronous,
  Asynchronous,
  /// Asynchronous, but the program may change the source once the call returns.
  SourceRead
};

/// These queue the transfer, and wait for it where CUDA would.
void issueCopy(const cudaMemcpy3DParms &Wanted, cudaStream_t Handle,
               Completion Mode);
void issueFill(const std::shared_ptr<FillCommand> &Fill, cudaStream_t Handle,
               Completion Mode);

} // namespace gpucc::runtime

#endif
