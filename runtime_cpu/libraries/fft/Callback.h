// Device functions that stand in for a transform's loads or stores.
#ifndef GPUCC_LIBRARIES_FFT_CALLBACK_H
#define GPUCC_LIBRARIES_FFT_CALLBACK_H

#include <gpucc/abi.h>

namespace gpucc::libraries {

/// A translated function whose address is taken expects its thread before its
/// own arguments. A callback is shown the only thread of a one-block grid.
struct Callback {
  void *Function = nullptr;
  void *CallerInfo = nullptr;

  template <class T> T load(const void *Data, size_t Offset) const {
    return call<T>(Data, Offset);
  }

  template <class T>
  void store(const void *Data, size_t Offset, T Value) const {
    call<void>(Data, Offset, Value);
  }

private:
  template <class Result, class... Arguments>
  Result call(Arguments... Given) const {
    static constexpr gpucc::abi::Block OnlyBlock = [] {
      gpucc::abi::Block Block{};
      Block.BlockDim = Block.GridDim = {1, 1, 1};
      return Block;
    }();
    gpucc::abi::Thread Thread{};
    Thread.InBlock = &OnlyBlock;
    using Signature =
        Result(const gpucc::abi::Thread *, Arguments..., void *, void *);
    return reinterpret_cast<Signature *>(Function)(&Thread, Given...,
                                                   CallerInfo, nullptr);
  }
};

struct Callbacks {
  Callback Load, Store;
};

} // namespace gpucc::libraries

#endif
