// A library's log of its calls and their failures, which a program can turn on.
#ifndef GPUCC_LIBRARIES_COMMON_LOG_H
#define GPUCC_LIBRARIES_COMMON_LOG_H

#include <atomic>
#include <cstdio>
#include <functional>
#include <mutex>

namespace gpucc::libraries {

class Log {
public:
  using Callback =
      std::function<void(int Level, const char *Function, const char *Message)>;

  static Log &get();

  /// Level 1 has failures, and level 5 every call. A mask has a bit for each.
  /// Returns whether there is such a level.
  bool setLevel(int Level);
  void setMask(int Levels);
  void disableForGood();
  /// Lines go to the callback if there is one, and otherwise to the file.
  void setCallback(Callback Wanted);
  void setFile(std::FILE *Wanted);
  /// Returns whether that worked.
  bool openFile(const char *Path);

  void record(const char *Function, int Status);

private:
  void write(int Level, const char *Function, const char *Message);

  std::atomic<int> Mask = 0;
  std::atomic<bool> IsDisabled = false;
  std::mutex Mutex;
  Callback Receiver;
  std::FILE *File = stdout;
  bool OwnsFile = false;
};

} // namespace gpucc::libraries

#endif
