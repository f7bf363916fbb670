// How the ranks of a new communicator learn each other's addresses.
#ifndef GPUCC_LIBRARIES_COLLECTIVES_RENDEZVOUS_H
#define GPUCC_LIBRARIES_COLLECTIVES_RENDEZVOUS_H

#include <nccl.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpucc::libraries {

/// A failure that the status alone would not explain.
struct CollectiveError : std::runtime_error {
  CollectiveError(ncclResult_t Status, const std::string &Text)
      : runtime_error(Text), Status(Status) {}

  ncclResult_t Status;
};

using Bytes = std::vector<char>;

/// How long a rank waits for another.
std::chrono::seconds patience();

/// Loopback's, unless NCCL_SOCKET_IFNAME names another interface.
std::string interfaceName();

/// Starts to listen for the ranks that will present the result.
ncclUniqueId openRendezvous();

/// Returns what all ranks have brought, which must be equally long, in their
/// order.
Bytes meet(const ncclUniqueId &Id, int Rank, int Size, const Bytes &Own);

} // namespace gpucc::libraries

#endif
