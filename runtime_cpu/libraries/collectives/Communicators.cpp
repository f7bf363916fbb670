// NCCL's entry points: making, splitting and ending communicators.
#include "collectives/Groups.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <unistd.h>

using namespace gpucc::libraries;

const StatusCodes gpucc::libraries::Statuses = {
    ncclInvalidArgument, ncclSystemError, ncclInvalidArgument,
    ncclUnhandledCudaError, ncclInvalidUsage};

// NOLINTNEXTLINE(readability-identifier-naming)
struct ncclComm {
  MemberPtr Self;
};

namespace {

constexpr StatusText Texts[] = {
    {ncclSuccess, nullptr, "no error"},
    {ncclUnhandledCudaError, nullptr, "unhandled cuda error"},
    {ncclSystemError, nullptr, "unhandled system error"},
    {ncclInternalError, nullptr, "internal error"},
    {ncclInvalidArgument, nullptr, "invalid argument"},
    {ncclInvalidUsage, nullptr, "invalid usage"},
    {ncclRemoteError, nullptr, "another rank has ended or cannot be reached"},
    {ncclInProgress, nullptr, "the operation is in progress"},
    {-1, nullptr, "unknown result code"}};

ncclUniqueId makeId() {
  if (std::getenv("NCCL_COMM_ID"))
    unsupported("NCCL_COMM_ID");
  try {
    return openRendezvous();
  } catch (const CollectiveError &Problem) {
    fail(explain(Problem));
  }
}

void create(ncclComm_t &Made, int Device, bool Blocks,
            std::function<std::unique_ptr<Mesh>()> Connect) {
  auto Self = std::make_shared<Member>(Device);
  Self->Blocks = Blocks;
  const OnDevice Chosen(Device);
  requireCuda(cudaEventCreateWithFlags(&Self->Latest, cudaEventDisableTiming));
  Member::connect(Self, std::move(Connect));
  Made = new ncclComm{Self};
  addConnection(Self);
}

bool blocks(const ncclConfig_t *Options, bool Otherwise) {
  return Options && Options->blocking != NCCL_CONFIG_UNDEF_INT
             ? Options->blocking != 0
             : Otherwise;
}

/// One device of one process.
using Seat = std::array<uint64_t, 3>;

Seat seatOf(int Device) {
  static const uint64_t Program = std::random_device()();
  return {Program, uint64_t(getpid()), uint64_t(Device)};
}

/// Meets with the rank's seat behind what it brings, and takes the seats off.
Bytes meetAs(const Seat &Own, const ncclUniqueId &Id, int Rank, int Size,
             Bytes Brought) {
  const size_t Length = Brought.size();
  Brought.resize(Length + sizeof Own);
  std::memcpy(&Brought[Length], &Own, sizeof Own);
  const Bytes All = meet(Id, Rank, Size, Brought);
  Bytes Plain;
  std::set<Bytes> Seats;
  for (auto At = All.begin(); At != All.end(); At += Brought.size()) {
    Plain.insert(Plain.end(), At, At + Length);
    if (!Seats.emplace(At + Length, At + Brought.size()).second)
      throw CollectiveError(ncclInvalidUsage,
                            "two ranks have the same device of one process; "
                            "GPUCC_DEVICES presents more");
  }
  return Plain;
}

int currentDevice() {
  int Device;
  requireCuda(cudaGetDevice(&Device));
  return Device;
}

void join(ncclComm_t *Made, int Size, const ncclUniqueId &Id, int Rank,
          int Device, const ncclConfig_t *Options = nullptr) {
  require(Made && Rank >= 0 && Rank < Size);
  create(*Made, Device, blocks(Options, true), [=] {
    return std::make_unique<Mesh>(Rank, Size, [&](const Bytes &Own) {
      return meetAs(seatOf(Device), Id, Rank, Size, Own);
    });
  });
}

void joinAll(ncclComm_t *Made, int Count, const int *Listed) {
  require(Made && Count > 0);
  std::vector<int> Devices(Count);
  std::iota(Devices.begin(), Devices.end(), 0);
  if (Listed)
    Devices.assign(Listed, Listed + Count);
  int Present;
  requireCuda(cudaGetDeviceCount(&Present));
  for (int Device : Devices) {
    require(Device >= 0 && Device < Present);
    require(std::ranges::count(Devices, Device) == 1, ncclInvalidUsage);
  }
  const ncclUniqueId Id = makeId();
  startGroup();
  for (int Rank = 0; Rank < Count; ++Rank)
    join(Made + Rank, Count, Id, Rank, Devices[Rank]);
  endGroup();
}

Bytes gatherAmong(Mesh &Over, uint16_t Channel, const std::vector<int> &Ranks,
                  const Bytes &Own) {
  Bytes All(Ranks.size() * Own.size());
  Transfers Round(Over, Channel);
  for (char *At = All.data(); int Peer : Ranks) {
    if (Peer == Over.Rank) {
      std::ranges::copy(Own, At);
    } else {
      Round.receive(Peer, At, Own.size());
      Round.send(Peer, Own.data(), Own.size());
    }
    At += Own.size();
  }
  Round.finish();
  return All;
}

/// Ranks lists those of the parent that take part. A rank without a colour
/// connects to itself alone, and gets no communicator.
void split(ncclComm_t Parent, const std::vector<int> &Ranks, int Colour,
           int Key, ncclComm_t &Made, const ncclConfig_t *Options) {
  const MemberPtr Self = Parent->Self;
  Mesh &Over = Self->mesh();
  const uint16_t Channel = FirstForSplits + Self->Splits++ % 0x8000;
  ncclComm_t Unwanted = nullptr;
  Made = nullptr;
  create(Colour == NCCL_SPLIT_NOCOLOR ? Unwanted : Made, Self->Device,
         Colour == NCCL_SPLIT_NOCOLOR || blocks(Options, Self->Blocks),
         [Self, &Over, Ranks, Colour, Key, Channel] {
           using Wish = std::array<int, 3>;
           const Wish Own = {Colour, Key, Over.Rank};
           const auto *Start = reinterpret_cast<const char *>(&Own);
           const Bytes All =
               gatherAmong(Over, Channel, Ranks, {Start, Start + sizeof Own});
           std::vector<Wish> Wishes(Ranks.size());
           std::memcpy(Wishes.data(), All.data(), All.size());
           std::ranges::sort(Wishes);
           std::vector<int> Fellows;
           for (const Wish &Each : Wishes)
             if (Each == Own ||
                 (Each[0] == Colour && Colour != NCCL_SPLIT_NOCOLOR))
               Fellows.push_back(Each[2]);
           return std::make_unique<Mesh>(
               std::ranges::find(Fellows, Over.Rank) - Fellows.begin(),
               Fellows.size(), [&](const Bytes &Addresses) {
                 return gatherAmong(Over, Channel, Fellows, Addresses);
               });
         });
  if (Unwanted)
    ncclCommDestroy(Unwanted);
}

std::vector<int> ranksBut(ncclComm_t Of, std::span<const int> Excluded) {
  const Mesh &Over = Of->Self->mesh();
  std::vector<int> Ranks;
  for (int Rank = 0; Rank < Over.Size; ++Rank)
    if (std::ranges::count(Excluded, Rank) == 0)
      Ranks.push_back(Rank);
  require(std::ranges::count(Ranks, Over.Rank) == 1);
  return Ranks;
}

void finalize(ncclComm_t Ended) {
  requireCuda(cudaEventSynchronize(Ended->Self->Latest));
}

void destroy(ncclComm_t Ended, bool Aborts) {
  if (!Ended)
    return;
  if (Aborts)
    Ended->Self->abort();
  else
    cudaEventSynchronize(Ended->Self->Latest);
  cudaEventDestroy(Ended->Self->Latest);
  delete Ended;
}

ncclRedOp_t addOperator(Member &To, const void *Scalar, ncclDataType_t Type,
                        ncclScalarResidence_t Where) {
  require(Scalar && isWithin(Type, 0, ncclNumTypes - 1));
  Premultiplier Factor = {Type, Where == ncclScalarDevice ? Scalar : nullptr,
                          0};
  if (!Factor.OnDevice)
    std::memcpy(&Factor.Bits, Scalar, sizeOf(Type));
  To.Operators.emplace(++To.LastOperator, Factor);
  return ncclRedOp_t(To.LastOperator);
}

} // namespace

#include "collectives/Communicators.inc"
