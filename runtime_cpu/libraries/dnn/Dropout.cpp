// Dropout, whose choice is a hash of the seed and of an element's number.
#include "dnn/Tensor.h"

#include <algorithm>

using namespace gpucc::libraries;

// NOLINTNEXTLINE(readability-identifier-naming)
struct cudnnDropoutStruct {
  float Rate = 0;
  void *States = nullptr;
  unsigned long long Seed = 0;
};

namespace {

/// Programs save and restore this as opaque bytes.
struct DropoutState {
  uint64_t Version = 1, Seed = 0, Drawn = 0;
};

/// SplitMix64's output function.
uint64_t scramble(uint64_t Bits) {
  Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
  Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
  return Bits ^ Bits >> 31;
}

void setDropout(cudnnDropoutStruct &Changed, cudnnHandle_t Handle,
                const cudnnDropoutStruct &Wanted, size_t StateBytes,
                bool Restarts) {
  require(!Wanted.States || StateBytes >= sizeof(DropoutState));
  // Without states, only the rate changes.
  Changed = Wanted.States
                ? Wanted
                : cudnnDropoutStruct{Wanted.Rate, Changed.States, Changed.Seed};
  if (!Wanted.States || !Restarts)
    return;
  expectOnDevice(Wanted.States, "states");
  enqueue(Handle->Stream, [=] {
    *static_cast<DropoutState *>(Wanted.States) = {.Seed = Wanted.Seed};
  });
}

/// A bit for each element, in whole words.
size_t maskBytes(const Tensor &X) { return (X.count() + 31) / 32 * 4; }

void dropOut(cudnnHandle_t Handle, const cudnnDropoutStruct &How, bool Draws,
             const Tensor &X, const Tensor &Y, void *Reserve, size_t Bytes) {
  require(X.count() == Y.count() && X.Type == Y.Type && Reserve &&
          Bytes >= maskBytes(X) && (How.States || !Draws || How.Rate == 0));
  requireFloating(X);
  refuseBfloat16(X);
  expectOnDevice(Reserve, "reserveSpace");
  enqueueFor(Handle, X, [=]<class T>(T) {
    const Packed<T> In(X), Out{Target(Y)};
    const Index Count = X.count();
    DropoutState State;
    if (auto *Stored = static_cast<DropoutState *>(How.States);
        Draws && Stored) {
      State = *Stored;
      Stored->Drawn += Count;
    }
    const uint64_t Start = scramble(State.Seed);
    const T Scale = 1 / (1 - T(How.Rate));
    parallelForEach((Count + 7) / 8, 64, [&](Index Byte) {
      uint8_t &Kept = static_cast<uint8_t *>(Reserve)[Byte];
      for (Index I = 8 * Byte; I < std::min(8 * Byte + 8, Count); ++I) {
        if (Draws) {
          const uint64_t Bits =
              scramble(Start + (State.Drawn + I) * 0x9e3779b97f4a7c15);
          Kept = (I % 8 ? Kept : 0) | ((Bits >> 40) * 0x1p-24F >= How.Rate)
                                          << I % 8;
        }
        Out[I] = Kept >> I % 8 & 1 ? In[I] * Scale : 0;
      }
    });
    Out.commit();
  });
}

} // namespace

#include "dnn/Dropout.inc"
