#include "collectives/Rendezvous.h"

#include "common/Entry.h"

#include <arpa/inet.h>
#include <cstring>
#include <ifaddrs.h>
#include <map>
#include <memory>
#include <net/if.h>
#include <random>
#include <sstream>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace gpucc::libraries {
namespace {

/// The content of an ncclUniqueId.
struct Invitation {
  static constexpr uint64_t CurrentVersion = 1;

  uint64_t Version, Key;
  /// Tells the machines and namespaces apart whose loopback is not the same.
  uint64_t Network;
  sockaddr_in Address;
};

struct Greeting {
  uint64_t Key;
  int32_t Rank, Size;
  uint64_t Length;
};

void requireSystem(bool Worked, const char *Action) {
  if (!Worked)
    throw CollectiveError(ncclSystemError, std::string("cannot ") + Action +
                                               ": " + std::strerror(errno));
}

class Socket {
public:
  explicit Socket(int Descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC,
                                          0))
      : Descriptor(Descriptor) {
    requireSystem(Descriptor >= 0, "open a socket");
  }
  Socket(Socket &&Other) noexcept
      : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  ~Socket() { close(Descriptor); }

  int descriptor() const { return Descriptor; }

  void limitWaits(std::chrono::seconds Limit) const {
    const timeval Time = {Limit.count(), 0};
    for (int Option : {SO_RCVTIMEO, SO_SNDTIMEO})
      setsockopt(Descriptor, SOL_SOCKET, Option, &Time, sizeof Time);
  }
  // The callers block signals, so these are whole or they have failed.
  bool write(const void *Data, size_t Length) const {
    return send(Descriptor, Data, Length, MSG_NOSIGNAL) == ssize_t(Length);
  }
  bool read(void *Data, size_t Length) const {
    errno = ECONNRESET;
    return recv(Descriptor, Data, Length, MSG_WAITALL) == ssize_t(Length);
  }

private:
  int Descriptor;
};

uint64_t thisNetwork() {
  char Host[HOST_NAME_MAX + 1] = {};
  struct stat Namespace = {};
  gethostname(Host, HOST_NAME_MAX);
  stat("/proc/self/ns/net", &Namespace);
  return std::hash<std::string>()(Host) ^ Namespace.st_ino;
}

/// NCCL's syntax: prefixes, or after = whole names, and after ^ those to avoid.
bool isNamed(const std::string &Interface, std::string List) {
  const bool Avoids = List.starts_with('^');
  const bool IsExact = List.erase(0, Avoids).starts_with('=');
  std::istringstream Names(List.substr(IsExact));
  for (std::string Name; std::getline(Names, Name, ',');)
    if (IsExact ? Interface == Name : Interface.starts_with(Name))
      return !Avoids;
  return Avoids;
}

std::pair<std::string, sockaddr_in> findInterface() {
  const char *Given = std::getenv("NCCL_SOCKET_IFNAME");
  if (!Given)
    Given = std::getenv("MCCL_SOCKET_IFNAME");
  const std::string List = Given && *Given ? Given : "=lo";
  ifaddrs *First;
  requireSystem(getifaddrs(&First) == 0, "list the network interfaces");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs *)> Frees(First, freeifaddrs);
  const ifaddrs *Best = nullptr;
  for (const ifaddrs *Each = First; Each; Each = Each->ifa_next)
    if (Each->ifa_addr && Each->ifa_addr->sa_family == AF_INET &&
        Each->ifa_flags & IFF_UP && isNamed(Each->ifa_name, List) &&
        (!Best || Best->ifa_flags & IFF_LOOPBACK))
      Best = Each;
  if (!Best)
    throw CollectiveError(ncclSystemError,
                          "no IPv4 interface that is up matches '" + List +
                              "'; see NCCL_SOCKET_IFNAME");
  return {Best->ifa_name, *reinterpret_cast<sockaddr_in *>(Best->ifa_addr)};
}

/// If the ranks disagree, it hangs up on all of them.
void host(const Socket &Listener, uint64_t Key) {
  constexpr uint64_t LongestGift = 16 << 20;
  std::map<int, std::pair<Socket, Bytes>> Guests;
  for (Greeting First = {};
       Guests.empty() || int(Guests.size()) < First.Size;) {
    Socket Guest(
        accept4(Listener.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
    Guest.limitWaits(std::chrono::seconds(5));
    Greeting Heard;
    if (!Guest.read(&Heard, sizeof Heard) || Heard.Key != Key ||
        Heard.Length > LongestGift)
      continue;
    if (Guests.empty())
      First = Heard;
    Bytes Gift(Heard.Length);
    if (!Guest.read(Gift.data(), Gift.size()) || Heard.Size != First.Size ||
        Heard.Length != First.Length ||
        !Guests.try_emplace(Heard.Rank, std::move(Guest), std::move(Gift))
             .second)
      return;
  }
  for (const auto &[Rank, To] : Guests)
    for (const auto &[Other, From] : Guests)
      To.first.write(From.second.data(), From.second.size());
}

} // namespace

std::chrono::seconds patience() {
  const char *Given = std::getenv("GPUCC_NCCL_TIMEOUT");
  char *End = nullptr;
  const long Seconds = Given ? std::strtol(Given, &End, 10) : 600;
  if (Seconds <= 0 || Seconds > INT_MAX || (End && *End))
    throw CollectiveError(ncclInvalidArgument,
                          "GPUCC_NCCL_TIMEOUT must be a number of seconds");
  return std::chrono::seconds(Seconds);
}

std::string interfaceName() { return findInterface().first; }

ncclUniqueId openRendezvous() {
  std::random_device Random;
  Invitation Made = {Invitation::CurrentVersion,
                     uint64_t(Random()) << 32 | Random(), thisNetwork(),
                     findInterface().second};
  auto Listener = std::make_shared<Socket>();
  auto *Address = reinterpret_cast<sockaddr *>(&Made.Address);
  socklen_t Length = sizeof Made.Address;
  requireSystem(bind(Listener->descriptor(), Address, Length) == 0 &&
                    listen(Listener->descriptor(), SOMAXCONN) == 0 &&
                    getsockname(Listener->descriptor(), Address, &Length) == 0,
                "listen for the other ranks");
  startQuietThread([Listener, Key = Made.Key] {
    try {
      host(*Listener, Key);
    } catch (const std::exception &Problem) {
      std::fprintf(stderr, "gpucc: error: NCCL: %s\n", Problem.what());
    }
    // A forked child may hold the socket too.
    shutdown(Listener->descriptor(), SHUT_RDWR);
  });
  ncclUniqueId Id = {};
  std::memcpy(&Id, &Made, sizeof Made);
  return Id;
}

Bytes meet(const ncclUniqueId &Id, int Rank, int Size, const Bytes &Own) {
  Invitation Given;
  std::memcpy(&Given, &Id, sizeof Given);
  if (Given.Version != Invitation::CurrentVersion)
    throw CollectiveError(ncclInvalidArgument,
                          "the id is not from gpucc's ncclGetUniqueId");
  if (ntohl(Given.Address.sin_addr.s_addr) >> IN_CLASSA_NSHIFT ==
          IN_LOOPBACKNET &&
      Given.Network != thisNetwork())
    throw CollectiveError(ncclSystemError,
                          "the id was made on another machine's loopback; name "
                          "an interface in NCCL_SOCKET_IFNAME for all ranks");
  const Socket Host;
  Host.limitWaits(patience());
  requireSystem(connect(Host.descriptor(),
                        reinterpret_cast<sockaddr *>(&Given.Address),
                        sizeof Given.Address) == 0,
                "reach the process that made the id, which serves only once");
  const Greeting Hello = {Given.Key, Rank, Size, Own.size()};
  Bytes All(Own.size() * Size);
  if (!Host.write(&Hello, sizeof Hello) ||
      !Host.write(Own.data(), Own.size()) || !Host.read(All.data(), All.size()))
    throw CollectiveError(
        ncclRemoteError,
        errno == EAGAIN ? "not all ranks came within GPUCC_NCCL_TIMEOUT"
                        : "the ranks disagree on their numbers, or the process "
                          "that made the id has ended");
  return All;
}

} // namespace gpucc::libraries
