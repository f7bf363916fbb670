#include "collectives/Mesh.h"

#include <gloo/transport/context.h>
#include <gloo/transport/tcp/device.h>

namespace gpucc::libraries {

static void withPeer(int Peer, const auto &Action) {
  try {
    Action();
  } catch (const CollectiveError &) {
    throw;
  } catch (const std::exception &Problem) {
    throw CollectiveError(ncclRemoteError, "lost rank " + std::to_string(Peer) +
                                               ": " + Problem.what());
  }
}

static void requireIntact(bool IsIntact) {
  if (!IsIntact)
    throw CollectiveError(ncclRemoteError, "the communicator has failed");
}

Mesh::Mesh(int Rank, int Size,
           const std::function<Bytes(const Bytes &)> &AllGather)
    : Rank(Rank), Size(Size) {
  gloo::transport::tcp::attr Interface;
  Interface.iface = interfaceName();
  Interface.ai_family = AF_INET;
  Pairs = CreateDevice(Interface)->createContext(Rank, Size);
  // By then all ranks have met, so none should take long.
  Pairs->setTimeout(std::min(patience(), std::chrono::seconds(60)));
  Bytes Own;
  for (int Peer = 0; Peer < Size; ++Peer)
    if (Peer != Rank) {
      const Bytes Address = Pairs->createPair(Peer)->address().bytes();
      Own.insert(Own.end(), Address.begin(), Address.end());
    }
  const Bytes All = AllGather(Own);
  for (int Peer = 0; Peer < Size; ++Peer)
    if (Peer != Rank) {
      const size_t Length = Own.size() / (Size - 1);
      const char *Address =
          &All[Peer * Own.size() + (Rank - (Rank > Peer)) * Length];
      withPeer(Peer, [&] {
        Pairs->getPair(Peer)->connect({Address, Address + Length});
      });
    }
  Pairs->setTimeout(patience());
  // A rank that went on and ended at once would fail those still connecting.
  Bytes Greetings(Size);
  Transfers Barrier(*this, 0);
  for (int Peer = 0; Peer < Size; ++Peer)
    if (Peer != Rank) {
      Barrier.receive(Peer, &Greetings[Peer], 1);
      Barrier.send(Peer, &Greetings[Rank], 1);
    }
  Barrier.finish();
}

void Mesh::breakOff() {
  std::scoped_lock Guard(Mutex);
  IsBroken = true;
  for (auto *Each : Awaited) {
    Each->abortWaitRecv();
    Each->abortWaitSend();
  }
  for (int Peer = 0; Peer < Size; ++Peer)
    if (Peer != Rank)
      Pairs->getPair(Peer)->close();
}

Transfers::Transfers(Mesh &Over, uint16_t Channel)
    : Over(Over), Channel(Channel) {}

Transfers::~Transfers() {
  std::scoped_lock Guard(Over.Mutex);
  for (const Started &Each : Pending)
    Over.Awaited.erase(Each.Buffer.get());
}

void Transfers::start(bool Sends, int Peer, void *Data, size_t Length) {
  if (Length == 0)
    return;
  // Gloo ends the process if a message is longer than its buffer.
  const uint64_t Slot = Length << 16 | Channel;
  std::scoped_lock Guard(Over.Mutex);
  requireIntact(!Over.IsBroken);
  Pending.push_back(
      {Over.Pairs->createUnboundBuffer(Data, Length), Sends, Peer});
  auto &Buffer = *Pending.back().Buffer;
  Over.Awaited.insert(&Buffer);
  withPeer(Peer,
           [&] { Sends ? Buffer.send(Peer, Slot) : Buffer.recv(Peer, Slot); });
}

void Transfers::finish() {
  for (const Started &Each : Pending)
    withPeer(Each.Peer, [&] {
      requireIntact(Each.Sends ? Each.Buffer->waitSend()
                               : Each.Buffer->waitRecv());
    });
}

} // namespace gpucc::libraries
