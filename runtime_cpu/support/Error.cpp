#include "support/Error.h"

#include "support/Immortal.h"
#include "support/Message.h"

#include <set>
#include <string_view>

namespace gpucc::runtime {

void refuse(const char *Feature) {
  if (immortal<std::set<std::string_view>>().insert(Feature).second)
    explain("warning: a call fails: the CPU runtime does not support %s",
            Feature);
  fail(cudaErrorNotSupported);
}

} // namespace gpucc::runtime
