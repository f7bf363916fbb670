// A rank's connections to all others, on Gloo's TCP transport.
#ifndef GPUCC_LIBRARIES_COLLECTIVES_MESH_H
#define GPUCC_LIBRARIES_COLLECTIVES_MESH_H

#include "collectives/Rendezvous.h"

#include <functional>
#include <memory>
#include <mutex>
#include <set>

namespace gloo::transport {
class Context;
class UnboundBuffer;
} // namespace gloo::transport

namespace gpucc::libraries {

class Mesh {
public:
  /// AllGather does what meet does. Gloo's thread inherits the caller's access
  /// to device memory.
  Mesh(int Rank, int Size,
       const std::function<Bytes(const Bytes &)> &AllGather);

  /// Ends all transfers, here and for the peers, with an error.
  void breakOff();

  const int Rank, Size;

private:
  friend class Transfers;

  std::shared_ptr<gloo::transport::Context> Pairs;
  std::mutex Mutex;
  bool IsBroken = false;
  std::set<gloo::transport::UnboundBuffer *> Awaited;
};

/// Sends and receives that proceed together. Those of one channel and length
/// meet in the order in which they were started.
class Transfers {
public:
  Transfers(Mesh &Over, uint16_t Channel);
  ~Transfers();

  void send(int Peer, const void *Data, size_t Length) {
    start(true, Peer, const_cast<void *>(Data), Length);
  }
  void receive(int Peer, void *Data, size_t Length) {
    start(false, Peer, Data, Length);
  }
  /// Throws a CollectiveError if a peer is lost.
  void finish();

private:
  struct Started {
    std::unique_ptr<gloo::transport::UnboundBuffer> Buffer;
    bool Sends;
    int Peer;
  };

  void start(bool Sends, int Peer, void *Data, size_t Length);

  Mesh &Over;
  uint16_t Channel;
  std::vector<Started> Pending;
};

} // namespace gpucc::libraries

#endif
