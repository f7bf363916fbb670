#include "common/Log.h"
#include "common/Entry.h"

#include <string>

namespace gpucc::libraries {

constexpr int FailureLevel = 1, CallLevel = 5;

Log &Log::get() {
  // Programs call the libraries from static destructors.
  static auto *Only = new Log;
  return *Only;
}

void Log::setLevel(int Level) {
  require(isWithin(Level, 0, CallLevel + 1));
  setMask((1 << Level) - 1);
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

void Log::openFile(const char *Path) {
  setFile(&deref(std::fopen(&deref(Path), "w")));
  std::scoped_lock Guard(Mutex);
  OwnsFile = true;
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
