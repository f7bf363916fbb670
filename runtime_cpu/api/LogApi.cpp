// Reading the log of failed calls.
#include "api/Entry.h"
#include "api/Log.h"
#include "support/Immortal.h"

#include <cstdio>
#include <cstring>

namespace gpucc::runtime {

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
