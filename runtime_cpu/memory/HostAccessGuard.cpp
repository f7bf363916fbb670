#include "memory/HostAccessGuard.h"

#include "support/Settings.h"
#include "support/SignalChain.h"

#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

namespace gpucc::runtime {

static SignalChain GuardChain;

static void explainHostAccess(int Number, siginfo_t *Info, void *Context) {
  if (Info->si_code == SEGV_PKUERR &&
      int(Info->si_pkey) == deviceProtectionKey()) {
    static constexpr char Text[] =
        "gpucc: error: host code accessed device memory, which crashes on a "
        "GPU too. Copy the data with cudaMemcpy, or allocate it with "
        "cudaMallocManaged. (GPUCC_HOST_ACCESS_GUARD=0 turns this check "
        "off.)\n";
    [[maybe_unused]] ssize_t Written =
        write(STDERR_FILENO, Text, sizeof Text - 1);
  }
  GuardChain.passOn(Number, Info, Context);
}

static int createKey() {
  int Key =
      settings().GuardsHostAccess ? pkey_alloc(0, PKEY_DISABLE_ACCESS) : -1;
  if (Key >= 0)
    GuardChain.install(SIGSEGV, explainHostAccess);
  return Key;
}

int deviceProtectionKey() {
  static const int Key = createKey();
  return Key;
}

bool setDeviceAccess(bool Allowed) {
  int Key = deviceProtectionKey();
  if (Key < 0)
    return true;
  bool Before = pkey_get(Key) == 0;
  if (Before != Allowed)
    pkey_set(Key, Allowed ? 0 : PKEY_DISABLE_ACCESS);
  return Before;
}

} // namespace gpucc::runtime
