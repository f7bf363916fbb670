#include "common/Log.h"

#include <string>
#include <utility>

namespace gpucc::libraries {

constexpr int FailureLevel = 1, CallLevel = 5;

Log &Log::get() {
  // Programs call the libraries from static destructors.
  static auto *Only = new Log;
  return *Only;
}

bool Log::setLevel(int Level) {
  if (Level < 0 || Level > CallLevel)
    return false;
  setMask((1 << Level) - 1);
  return true;
}

void Log::setMask(int Levels) { Mask = Levels; }

void Log::disableForGood() { IsDisabled = true; }

void Log::setCallback(Callback Wanted) {
  std::scoped_lock Guard(Mutex);
  Receiver = std::move(Wanted);
}

void Log::setFile(std::FILE *Wanted) {
  std::scoped_lock Guard(Mutex);
  if (std::exchange(OwnsFile, false))
    std::fclose(File);
  File = Wanted;
}

bool Log::openFile(const char *Path) {
  std::FILE *Opened = Path ? std::fopen(Path, "w") : nullptr;
  if (!Opened)
    return false;
  setFile(Opened);
  std::scoped_lock Guard(Mutex);
  OwnsFile = true;
  return true;
}

void Log::record(const char *Function, int Status) {
  if (Mask == 0 || IsDisabled)
    return;
  write(CallLevel, Function, "called");
  if (Status != 0)
    write(FailureLevel, Function,
          ("failed with status " + std::to_string(Status)).c_str());
}

void Log::write(int Level, const char *Function, const char *Message) {
  if (!(Mask >> (Level - 1) & 1))
    return;
  std::unique_lock Guard(Mutex);
  if (Callback Copy = Receiver) {
    Guard.unlock(); // It may call the library.
    Copy(Level, Function, Message);
  } else if (File) {
    std::fprintf(File, "%s: %s\n", Function, Message);
    std::fflush(File);
  }
}

} // namespace gpucc::libraries
