#include "nvrtc/Preambles.h"

#include "nvrtc/Options.h"
#include "support/Immortal.h"

#include <climits>
#include <list>
#include <memory>
#include <mutex>
#include <unistd.h>
#include <utility>

namespace gpucc::nvrtc {
namespace {

using runtime::ResidentTranslator;

/// Of the file that a plain #include line names, if that means the same in
/// angle brackets.
std::string_view includedName(std::string_view Line,
                              const std::vector<image::File> &Files) {
  constexpr std::string_view Directive = "#include";
  if (!Line.starts_with(Directive))
    return "";
  Line = trim(Line.substr(Directive.size()), " \t");
  if (Line.size() < 2)
    return "";
  const std::string_view Name = Line.substr(1, Line.size() - 2);
  if (Name.find_first_of("<>\"\\") != std::string::npos)
    return "";
  if (Line.front() == '<' && Line.back() == '>')
    return Name;
  const std::string &Source = Files.front().Name;
  const std::string Beside =
      Source.substr(0, Source.rfind('/') + 1) + std::string(Name);
  return Line.front() == '"' && Line.back() == '"' &&
                 access(Beside.c_str(), F_OK) != 0 &&
                 std::ranges::count(Files, Beside, &image::File::Name) == 0
             ? Name
             : "";
}

/// Leaves blanks in its place in the source, so that the rest keeps its lines.
std::string takePreamble(std::vector<image::File> &Files) {
  std::string Preamble, &Source = Files.front().Bytes;
  for (size_t Begin = 0, End;
       (End = Source.find_first_of("\r\n", Begin)) != std::string::npos;
       Begin = End + 1) {
    const std::string_view Line =
        trim(std::string_view(Source).substr(Begin, End - Begin), " \t");
    if (Line.empty() || (Line.starts_with("//") && !Line.ends_with('\\')))
      continue;
    const std::string Name(includedName(Line, Files));
    if (Name.empty())
      break;
    Preamble += "#include <" + Name + ">\n";
    Source.replace(Begin, End - Begin, End - Begin, ' ');
  }
  return Preamble;
}

/// The latest preambles, each with all else that decides what it means.
class RecentPreambles {
public:
  /// Null if this source is not to use one.
  std::shared_ptr<ResidentTranslator>
  translatorFor(const std::string &Key, const std::vector<std::string> &Flags,
                const std::vector<image::File> &Files) {
    // After a fork, it may be held by a thread that is gone.
    const std::unique_lock Guard(Lock, std::try_to_lock);
    if (!Guard)
      return nullptr;
    Entry &Found = entryFor(Key);
    if (Found.Pause > 0) {
      --Found.Pause;
      return nullptr;
    }
    if (Found.Resident && Found.Resident->isRunning())
      return Found.Resident;
    // It parses while this source is compiled in the ordinary way.
    Found.Resident = std::make_shared<ResidentTranslator>(Flags, Files);
    Found.backOff();
    return nullptr;
  }

  void noteOutcome(const std::string &Key, bool Served) {
    const std::unique_lock Guard(Lock, std::try_to_lock);
    if (Guard && Served)
      entryFor(Key).NextPause = 0;
    else if (Guard)
      entryFor(Key).backOff();
  }

private:
  struct Entry {
    /// So that little is lost where a resident never helps.
    void backOff() { Pause = std::exchange(NextPause, 2 * NextPause + 1); }

    std::string Key;
    std::shared_ptr<ResidentTranslator> Resident = nullptr;
    /// How many sources to leave alone before the next try.
    uint64_t Pause = 2, NextPause = 0;
  };

  Entry &entryFor(const std::string &Key) {
    constexpr size_t MostEntries = 8;
    if (auto Found = std::ranges::find(Entries, Key, &Entry::Key);
        Found != Entries.end())
      Entries.splice(Entries.begin(), Entries, Found);
    else
      Entries.push_front({Key});
    if (Entries.size() > MostEntries)
      Entries.pop_back();
    return Entries.front();
  }

  std::mutex Lock;
  std::list<Entry> Entries;
};

} // namespace

std::optional<runtime::TranslatorResult>
translateAfterPreamble(const std::vector<std::string> &Flags,
                       const std::vector<image::File> &Given) {
  auto &Recent = runtime::immortal<RecentPreambles>();
  char Folder[PATH_MAX];
  if (runtime::findToolkit().empty() || !getcwd(Folder, sizeof Folder))
    return std::nullopt;
  std::vector<image::File> Files = Given;
  image::File Preamble = {"/nvrtc-preamble", takePreamble(Files)};
  const image::File Source = std::exchange(Files.front(), std::move(Preamble));
  std::string Key = image::pack(Files) + Folder;
  for (const std::string &Flag : Flags)
    Key += '\0' + Flag;

  const std::shared_ptr<ResidentTranslator> Resident =
      Recent.translatorFor(Key, Flags, Files);
  if (!Resident)
    return std::nullopt;
  runtime::TranslatorResult Made = Resident->translate(Source);
  // A warning in a header has to name the line that includes it.
  const bool Served =
      !Made.Image.empty() && Made.Log.find("<built-in>") == std::string::npos;
  Recent.noteOutcome(Key, Served);
  return Served ? std::optional(std::move(Made)) : std::nullopt;
}

} // namespace gpucc::nvrtc
