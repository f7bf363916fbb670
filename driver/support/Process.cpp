#include "support/Process.h"

#include "support/Error.h"
#include "support/Files.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gpucc::driver {
namespace {

std::vector<char *> nullTerminated(const Words &List) {
  std::vector<char *> Pointers;
  Pointers.reserve(List.size() + 1);
  for (const std::string &Word : List)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  Pointers.push_back(nullptr);
  return Pointers;
}

std::string_view nameOfSetting(std::string_view Setting) {
  return Setting.substr(0, Setting.find('='));
}

Words environmentWith(const Words &Settings) {
  Words Environment = Settings;
  for (char **Inherited = environ; *Inherited; ++Inherited) {
    bool Replaced = false;
    for (const std::string &Setting : Settings)
      Replaced |= nameOfSetting(Setting) == nameOfSetting(*Inherited);
    if (!Replaced)
      Environment.emplace_back(*Inherited);
  }
  return Environment;
}

[[noreturn]] void failToRun(const Words &Command, int Cause) {
  fail("cannot run '", Command.front(), "': ", std::strerror(Cause));
}

pid_t spawn(const Words &Command, const Words &Settings, int Output) {
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  if (Output != STDOUT_FILENO)
    posix_spawn_file_actions_adddup2(&Actions, Output, STDOUT_FILENO);

  pid_t Child = 0;
  int Failure = posix_spawnp(&Child, Command.front().c_str(), &Actions,
                             &Attributes, nullTerminated(Command).data(),
                             nullTerminated(environmentWith(Settings)).data());
  posix_spawn_file_actions_destroy(&Actions);
  posix_spawnattr_destroy(&Attributes);
  if (Failure)
    failToRun(Command, Failure);
  return Child;
}

} // namespace

std::string environmentValue(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

const std::string &ownPath() {
  static const std::string Path = realPath("/proc/self/exe");
  if (Path.empty())
    fail("cannot find gpucc's own folder: /proc is not mounted");
  return Path;
}

Words programsOnPath(const std::string &Name) {
  Words Found;
  for (const std::string &Folder : split(environmentValue("PATH"), ':'))
    if (std::string Path = pathIn(Folder, Name); isProgram(Path))
      Found.push_back(Path);
  return Found;
}

pid_t startProgram(const Words &Command, const Words &Settings) {
  return spawn(Command, Settings, STDOUT_FILENO);
}

void becomeProgram(const Words &Command, const Words &Settings) {
  std::fflush(nullptr);
  execvpe(Command.front().c_str(), nullTerminated(Command).data(),
          nullTerminated(environmentWith(Settings)).data());
  failToRun(Command, errno);
}

std::string outputOf(const Words &Command, const Words &Settings) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    failToRun(Command, errno);
  pid_t Child = spawn(Command, Settings, Pipe[1]);
  close(Pipe[1]);
  std::string Output;
  char Chunk[4096];
  for (ssize_t Count = 0; (Count = read(Pipe[0], Chunk, sizeof Chunk)) > 0;)
    Output.append(Chunk, Count);
  close(Pipe[0]);
  int Status = 0;
  waitpid(Child, &Status, 0);
  return Status == 0 ? Output : "";
}

} // namespace gpucc::driver
