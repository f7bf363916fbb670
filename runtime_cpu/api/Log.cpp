#include "api/Log.h"

#include "support/Error.h"
#include "support/Immortal.h"
#include "support/Lock.h"

#include <algorithm>

namespace gpucc::runtime {

std::string FailureLog::read(cudaLogIterator *Since, size_t MostBytes) const {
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

} // namespace gpucc::runtime
