#include "support/Settings.h"

#include "support/Mapping.h"
#include "support/Message.h"
#include "support/Threads.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <numeric>
#include <string>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

namespace gpucc::runtime {

static long setting(const char *Name, long Default, long Least, long Most) {
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return Default;
  char *End = nullptr;
  long Value = std::strtol(Text, &End, 10);
  if (!*End && Value >= Least && Value <= Most)
    return Value;
  explain("warning: ignoring %s=%s: expected a number from %ld to %ld", Name,
          Text, Least, Most);
  return Default;
}

static Specialization specializationSetting() {
  const char *Text = std::getenv("GPUCC_SPECIALIZE");
  const std::string_view Word = Text ? Text : "";
  if (Word == "always")
    return Specialization::Always;
  if (Word == "never")
    return Specialization::Never;
  if (!Word.empty() && Word != "auto")
    explain("warning: ignoring GPUCC_SPECIALIZE=%s: expected auto, always or "
            "never",
            Text);
  return Specialization::WhenRepaid;
}

static std::string readSmallFile(const std::string &Path) {
  std::FILE *File = std::fopen(Path.c_str(), "re");
  if (!File)
    return {};
  char Text[4096];
  size_t Size = std::fread(Text, 1, sizeof Text, File);
  std::fclose(File);
  return {Text, Size};
}

/// The positive number that a text starts with, else 0. Control groups write
/// "max" or -1 for no limit.
static uint64_t leadingNumber(const std::string &Text) {
  return std::max(0LL, std::strtoll(Text.c_str(), nullptr, 10));
}

static uint64_t memoryLimitOf(const std::string &Group) {
  return leadingNumber(readSmallFile(Group + "/memory.max") +
                       readSmallFile(Group + "/memory.limit_in_bytes"));
}

static uint64_t processorLimitOf(const std::string &Group) {
  std::string Both = readSmallFile(Group + "/cpu.max");
  if (Both.empty())
    Both = readSmallFile(Group + "/cpu.cfs_quota_us") + ' ' +
           readSmallFile(Group + "/cpu.cfs_period_us");
  uint64_t Quota = leadingNumber(Both);
  uint64_t Period = leadingNumber(Both.substr(Both.find(' ') + 1));
  return Period ? (Quota + Period - 1) / Period : 0;
}

/// Lowers Limit to what the process's control group and its ancestors allow.
static uint64_t withinControlGroups(uint64_t Limit,
                                    const std::string &Controller,
                                    uint64_t (*LimitOf)(const std::string &)) {
  // Lines read "0::/path" in version 2 and "4:cpu,cpuacct:/path" in version 1.
  const std::string Groups = readSmallFile("/proc/self/cgroup");
  std::string Root = "/sys/fs/cgroup/" + Controller;
  size_t Line =
      std::min(Groups.find(Controller + ":"), Groups.find(Controller + ","));
  if (Line == std::string::npos) {
    Root = "/sys/fs/cgroup";
    Line = Groups.find("::");
  }
  size_t Start = Groups.find('/', Line);
  std::string Path =
      Start == std::string::npos
          ? ""
          : Groups.substr(Start, Groups.find('\n', Start) - Start);
  while (true) {
    if (uint64_t Allowed = LimitOf(Root + Path))
      Limit = std::min(Limit, Allowed);
    if (Path.empty())
      return Limit;
    Path.resize(Path.rfind('/'));
  }
}

static unsigned usableProcessors() {
  long Count = CPU_COUNT(&processorsOfProcess());
  if (Count == 0)
    Count = sysconf(_SC_NPROCESSORS_ONLN);
  return withinControlGroups(std::min<long>(Count, MaxWorkers), "cpu",
                             processorLimitOf);
}

/// MPI reads and writes device memory as host code does.
static bool hasMpi() {
  bool Found = dlsym(RTLD_DEFAULT, "MPI_Init");
  // Leaves the program no error of ours to find.
  dlerror();
  return Found;
}

static bool limitsAddressSpace() {
  rlimit Limit;
  return getrlimit(RLIMIT_AS, &Limit) == 0 && Limit.rlim_cur != RLIM_INFINITY;
}

size_t unusedAddressSpace() {
  rlimit Limit;
  getrlimit(RLIMIT_AS, &Limit);
  size_t Used =
      leadingNumber(readSmallFile("/proc/self/statm")) * systemPageBytes();
  return Limit.rlim_cur - std::min<size_t>(Used, Limit.rlim_cur);
}

static size_t usableMemory() {
  size_t Available = sysconf(_SC_PHYS_PAGES) * systemPageBytes();
  if (limitsAddressSpace())
    Available = std::min(Available, unusedAddressSpace());
  // The rest is for the host's side of the program, and for the system.
  return withinControlGroups(Available, "memory", memoryLimitOf) / 4 * 3;
}

/// As CUDA does, reads the list up to its first entry that names no device.
static std::vector<int> listedDevices(int Installed) {
  std::vector<int> Listed;
  for (const char *Next = std::getenv("CUDA_VISIBLE_DEVICES"); Next;) {
    char *End = nullptr;
    long Number = std::strtol(Next, &End, 10);
    if (End == Next || Number < 0 || Number >= Installed ||
        std::ranges::count(Listed, Number) > 0)
      break;
    Listed.push_back(Number);
    Next = *End == ',' ? End + 1 : nullptr;
  }
  return Listed;
}

Settings readSettings() {
  int Installed = setting("GPUCC_DEVICES", 1, 0, MaxDevices);
  std::vector<int> Visible = listedDevices(Installed);
  // A list that hides every GPU is how users ask for the CPU.
  if (Visible.empty()) {
    Visible.resize(Installed);
    std::iota(Visible.begin(), Visible.end(), 0);
  }
  Settings Found = {
      .Workers =
          unsigned(setting("GPUCC_THREADS", usableProcessors(), 1, MaxWorkers)),
      .Devices = int(Visible.size()),
      .MemoryBytes = usableMemory(),
      .LimitsAddressSpace = limitsAddressSpace(),
      .GuardsHostAccess =
          setting("GPUCC_HOST_ACCESS_GUARD", !hasMpi(), 0, 1) != 0,
      .GuardsHostPointers = setting("GPUCC_HOST_POINTER_GUARD", 1, 0, 1) != 0,
      .LaunchesBlock = setting("CUDA_LAUNCH_BLOCKING", 0, 0, 1) != 0,
      .ForcesFibers = setting("GPUCC_FIBERS", 0, 0, 1) != 0,
      .ChecksAllModules = setting("GPUCC_CHECK_ALL", 0, 0, 1) != 0,
      .Specializes = specializationSetting(),
      .StallSeconds = unsigned(setting("GPUCC_STALL_SECONDS", 10, 0, 86400))};
  Found.MemoryBytesOfDevice = Found.MemoryBytes / std::max(Installed, 1);
  std::ranges::copy(Visible, Found.InstalledNumber);
  return Found;
}

} // namespace gpucc::runtime
