#include "execution/EjectedThreads.h"

#include "execution/ThreadScheduler.h"

#include <cstring>

namespace gpucc::runtime {

void EjectedThreads::add(uint32_t BlockIdxX, abi::Continuation Resume,
                         const void *State, uint64_t Bytes, uint32_t Lanes) {
  if (!Scheduler.hasThreads()) {
    Scheduler.startEmpty(Enter, BlockIdxX);
    this->Resume = Resume;
    States.clear();
    Origins.resize(abi::MaxThreadsPerBlock);
  }
  const auto *Original = static_cast<const char *>(State);
  const char *Saved = States.emplace_back(Original, Original + Bytes).data();
  for (uint32_t Lane = 0; Lane < Lanes; ++Lane) {
    uint32_t Rank = 0;
    std::memcpy(&Rank, Saved + Lane * sizeof Rank, sizeof Rank);
    if (Rank == abi::NoThread)
      continue;
    Origins[Rank] = {Saved, Lane};
    Scheduler.addThread(Rank);
  }
}

void EjectedThreads::run(const abi::Thread *Thread) const {
  auto [State, Lane] = Origins[Thread->Rank];
  Resume(Thread, Thread->InBlock->Arguments, State, Lane);
}

} // namespace gpucc::runtime
