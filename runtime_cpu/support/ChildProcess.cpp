#include "support/ChildProcess.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gpucc::runtime {

/// Returns an error number.
static int spawnOn(int Socket, int Shared,
                   const std::vector<std::string> &Command, pid_t &Child) {
  std::vector<char *> Words, Variables;
  Words.reserve(Command.size() + 1);
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  for (char **Each = environ; Each && *Each; ++Each)
    if (std::string_view(*Each).starts_with("GPUCC_"))
      Variables.push_back(*Each);
  Variables.push_back(nullptr);

  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  for (int Standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&Files, Socket, Standard);
  if (Shared >= 0)
    posix_spawn_file_actions_adddup2(&Files, Shared, STDERR_FILENO + 1);
  // Workers block signals, and the child would inherit that.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETSIGMASK);
  int Failure = posix_spawn(&Child, Words[0], &Files, &Attributes, Words.data(),
                            Variables.data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Files);
  return Failure;
}

/// Returns whether the child closed its end within the limits.
static bool converse(int Socket, std::string_view Input, Nanoseconds Deadline,
                     size_t MostOutput, std::string &Output) {
  auto IsTransient = [] { return errno == EINTR || errno == EAGAIN; };
  for (Nanoseconds Left; (Left = Deadline - monotonicTime()) > 0 &&
                         Output.size() <= MostOutput;) {
    pollfd Wanted = {Socket, short(Input.empty() ? POLLIN : POLLIN | POLLOUT),
                     0};
    poll(&Wanted, 1, int(Left / Millisecond) + 1);
    if (!Input.empty()) {
      ssize_t Sent =
          send(Socket, Input.data(), Input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (Sent >= 0 || !IsTransient())
        Input.remove_prefix(Sent >= 0 ? Sent : Input.size());
      if (Input.empty())
        shutdown(Socket, SHUT_WR);
    }
    char Buffer[4096];
    ssize_t Got = recv(Socket, Buffer, sizeof Buffer, MSG_DONTWAIT);
    if (Got > 0)
      Output.append(Buffer, Got);
    else if (Got == 0 || !IsTransient())
      return true;
  }
  return false;
}

static std::string reap(pid_t Child) {
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0)
    // The program has taken the status, or ignores SIGCHLD.
    if (errno != EINTR)
      return "ended";
  return WIFSIGNALED(Status)
             ? "was ended by signal " + std::to_string(WTERMSIG(Status))
             : "ended with status " + std::to_string(WEXITSTATUS(Status));
}

ChildResult runChild(const std::vector<std::string> &Command,
                     std::string_view Input, Nanoseconds TimeLimit,
                     size_t MostOutput, int Shared) {
  auto NotStarted = [](int Failure) {
    return ChildResult{"", std::string("could not start: ") +
                               std::strerror(Failure)};
  };
  // Unlike a pipe, a socket can be written to without SIGPIPE.
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return NotStarted(errno);
  pid_t Child = 0;
  int Failure = spawnOn(Ends[1], Shared, Command, Child);
  close(Ends[1]);
  ChildResult Result;
  Result.TimedOut =
      !Failure && !converse(Ends[0], Input, monotonicTime() + TimeLimit,
                            MostOutput, Result.Output);
  close(Ends[0]);
  if (Failure)
    return NotStarted(Failure);
  if (Result.TimedOut)
    kill(Child, SIGKILL);
  Result.Ending = reap(Child);
  if (Result.TimedOut)
    Result.Ending = "went past its limits";
  return Result;
}

static bool sendSocket(int Through, int Socket) {
  char Byte = 0;
  iovec Data = {&Byte, 1};
  alignas(cmsghdr) char Control[CMSG_SPACE(sizeof Socket)] = {};
  const msghdr Message = {nullptr, 0, &Data, 1, Control, sizeof Control, 0};
  auto *Header = reinterpret_cast<cmsghdr *>(Control);
  *Header = {CMSG_LEN(sizeof Socket), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(CMSG_DATA(Header), &Socket, sizeof Socket);
  return sendmsg(Through, &Message, MSG_NOSIGNAL) == 1;
}

ChildResult askServer(int Server, std::string_view Input, Nanoseconds TimeLimit,
                      size_t MostOutput) {
  ChildResult Result;
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return Result;
  const bool WasSent = sendSocket(Server, Ends[1]);
  close(Ends[1]);
  Result.TimedOut =
      WasSent && !converse(Ends[0], Input, monotonicTime() + TimeLimit,
                           MostOutput, Result.Output);
  close(Ends[0]);
  return Result;
}

} // namespace gpucc::runtime
