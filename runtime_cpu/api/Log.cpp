#include "api/Log.h"

#include "api/Entry.h"
#include "support/Immortal.h"
#include "support/Lock.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <list>
#include <string>
#include <vector>

struct CUlogsCallbackEntry_st {
  cudaLogsCallback_t Function;
  void *UserData;
};

namespace gpucc::runtime {
namespace {

struct FailureLog {
  static constexpr unsigned Kept = 100;

  /// The entries from an iterator on, or all, of which the newest must fit.
  std::string read(cudaLogIterator *Since, size_t MostBytes) const {
    unsigned Wanted = std::min({Count, Kept, Since ? Count - *Since : Count});
    std::string Text;
    for (unsigned Back = 1; Back <= Wanted; ++Back) {
      const std::string &Entry = Entries[(Count - Back) % Kept];
      if (Text.size() + Entry.size() + 1 > MostBytes)
        break;
      Text.insert(0, Entry + '\n');
    }
    storeIfWanted(Since, Count);
    return Text;
  }

  std::string Entries[Kept];
  unsigned Count = 0;
  std::list<CUlogsCallbackEntry_st> Callbacks;
};

} // namespace

void logFailure(const char *Call, cudaError_t Error) {
  std::string Text = std::string(Call) + " returned " +
                     cudaGetErrorName(Error) + ": " + cudaGetErrorString(Error);
  std::list<CUlogsCallbackEntry_st> Callbacks;
  {
    Locked WhileAdding;
    auto &Log = immortal<FailureLog>();
    Log.Entries[Log.Count++ % FailureLog::Kept] = Text;
    Callbacks = Log.Callbacks;
  }
  for (const auto &Each : Callbacks)
    Each.Function(Each.UserData, cudaLogLevelError, Text.data(), Text.size());
}

extern "C" {

cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t Function,
                                     void *UserData,
                                     cudaLogsCallbackHandle *Handle) {
  return apiQuery([&] {
    require(Function != nullptr);
    auto &Callbacks = immortal<FailureLog>().Callbacks;
    Callbacks.push_back({Function, UserData});
    storeIfWanted(Handle, &Callbacks.back());
  });
}

cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle Handle) {
  return apiQuery([&] {
    require(immortal<FailureLog>().Callbacks.remove_if(
        [&](const auto &Each) { return &Each == Handle; }));
  });
}

cudaError_t cudaLogsCurrent(cudaLogIterator *Iterator, unsigned Flags) {
  return apiQuery([&] {
    requireFlags(Flags, 0);
    required(Iterator) = immortal<FailureLog>().Count;
  });
}

cudaError_t cudaLogsDumpToFile(cudaLogIterator *Since, const char *Path,
                               unsigned Flags) {
  return apiQuery([&] {
    requireFlags(Flags, 0);
    std::FILE *File = std::fopen(&required(Path), "we");
    require(File != nullptr, cudaErrorOperatingSystem);
    std::fputs(immortal<FailureLog>().read(Since, SIZE_MAX).c_str(), File);
    require(std::fclose(File) == 0, cudaErrorOperatingSystem);
  });
}

cudaError_t cudaLogsDumpToMemory(cudaLogIterator *Since, char *Buffer,
                                 size_t *Size, unsigned Flags) {
  return apiQuery([&] {
    require(Flags == 0 && Buffer && required(Size) > 0);
    std::string Text = immortal<FailureLog>().read(Since, *Size - 1);
    std::memcpy(Buffer, Text.c_str(), Text.size() + 1);
    *Size = Text.size();
  });
}
}

} // namespace gpucc::runtime
