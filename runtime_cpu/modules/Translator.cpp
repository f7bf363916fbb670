#include "modules/Translator.h"

#include "gpucc/toolkit_abi.h"
#include "support/ChildProcess.h"

#include <climits>
#include <dlfcn.h>
#include <link.h>
#include <poll.h>
#include <span>
#include <sys/auxv.h>
#include <sys/socket.h>

/// Absent unless gpucc has compiled some of this program.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const gpucc::abi::Toolkit
    RecordedToolkit asm("__gpucc_toolkit");

namespace gpucc::runtime {

/// Where the loader looks for the libraries of the file that holds this code.
static std::vector<std::string> librarySearchPath() {
  Dl_info Unused;
  void *Own = nullptr;
  Dl_serinfo Needs;
  if (!dladdr1(reinterpret_cast<void *>(librarySearchPath), &Unused, &Own,
               RTLD_DL_LINKMAP) ||
      dlinfo(Own, RTLD_DI_SERINFOSIZE, &Needs) != 0)
    return {};
  std::vector<Dl_serinfo> Room(Needs.dls_size / sizeof Needs + 1, Needs);
  dlinfo(Own, RTLD_DI_SERINFO, Room.data());
  std::vector<std::string> Folders;
  for (const Dl_serpath &Each : std::span(Room[0].dls_serpath, Needs.dls_cnt))
    Folders.emplace_back(Each.dls_name);
  return Folders;
}

/// The folder two levels above the file, if that is a toolkit.
static std::string toolkitAround(const std::string &File) {
  char Real[PATH_MAX];
  if (!File.starts_with('/') || !realpath(File.c_str(), Real))
    return "";
  std::string Root = Real;
  Root.resize(Root.rfind('/', Root.rfind('/') - 1) + 1);
  if (Root.empty())
    return "";
  Root.pop_back();
  return access((Root + TranslatorPath).c_str(), X_OK) == 0 ? Root : "";
}

static std::string searchForToolkit() {
  // A program with privileges starts no other.
  if (getauxval(AT_SECURE))
    return "";
  if (&RecordedToolkit &&
      abi::isTrusted(
          (std::string(RecordedToolkit.Root) + TranslatorPath).c_str(),
          RecordedToolkit.Owner))
    return RecordedToolkit.Root;
  std::vector<std::string> Signs = librarySearchPath();
  for (std::string &Folder : Signs)
    Folder += "/libgpucc_runtime.a";
  const char *Path = std::getenv("PATH");
  for (std::string_view Rest = Path ? Path : ""; !Rest.empty();) {
    const std::string Folder(Rest.substr(0, Rest.find(':')));
    Rest.remove_prefix(std::min(Folder.size() + 1, Rest.size()));
    Signs.push_back(Folder + "/gpucc");
  }
  for (const std::string &Sign : Signs)
    if (std::string Root = toolkitAround(Sign); !Root.empty())
      return Root;
  return "";
}

const std::string &findToolkit() {
  // It must outlive the program's static destructors.
  static const auto *Found = new std::string(searchForToolkit());
  return *Found;
}

constexpr Nanoseconds TimeLimit = 1800 * Second;
constexpr size_t MostOutput = 2 * image::MaxBytes;

static ChildResult runJob(const char *Job,
                          const std::vector<std::string> &Flags,
                          const std::vector<image::File> &Files,
                          int Shared = -1) {
  std::vector<std::string> Command = {findToolkit() + TranslatorPath, Job, "-",
                                      "--toolkit", findToolkit()};
  Command.insert(Command.end(), Flags.begin(), Flags.end());
  return runChild(Command, image::pack(Files), TimeLimit, MostOutput, Shared);
}

static TranslatorResult resultOf(ChildResult Ran) {
  // Warnings come first, and may quote the first line of an image.
  if (const size_t Start = Ran.Output.rfind(image::Magic);
      Start != std::string::npos) {
    image::Reader Text(Ran.Output.data() + Start, Ran.Output.size() - Start);
    if (std::string Problem; Text.skipMagic() && Text.read(Problem))
      return {Ran.Output.substr(Start), Ran.Output.substr(0, Start)};
  }
  if (Ran.Output.find("error") == std::string::npos)
    Ran.Output += "gpucc: error: " + findToolkit() + TranslatorPath + " " +
                  Ran.Ending + "\n";
  return {"", Ran.Output};
}

TranslatorResult translate(const std::vector<std::string> &Flags,
                           const std::vector<image::File> &Files) {
  if (findToolkit().empty())
    return {"",
            "gpucc: error: gpucc is not on the PATH to compile this code\n"};
  return resultOf(runJob("module", Flags, Files));
}

ResidentTranslator::ResidentTranslator(const std::vector<std::string> &Flags,
                                       const std::vector<image::File> &Files) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Ends) != 0)
    return;
  Socket = Ends[0];
  runJob("resident", Flags, Files, Ends[1]);
  close(Ends[1]);
}

ResidentTranslator::~ResidentTranslator() {
  if (Socket >= 0)
    close(Socket);
}

bool ResidentTranslator::isRunning() const {
  // Only the end of the connection is reported.
  pollfd Wanted = {Socket, 0, 0};
  return Socket >= 0 && poll(&Wanted, 1, 0) == 0;
}

TranslatorResult ResidentTranslator::translate(const image::File &Rest) const {
  return resultOf(
      askServer(Socket, image::pack({Rest}), TimeLimit, MostOutput));
}

} // namespace gpucc::runtime
