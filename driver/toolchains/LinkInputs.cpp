#include "toolchains/LinkInputs.h"

#include "gpucc/sections.h"
#include "options/Libraries.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ObjectFile.h"
#include "support/Process.h"

#include <map>
#include <set>

namespace gpucc::driver {
namespace {

constexpr std::string_view NvccRelocatableSection = "__nv_relfatbin";

std::optional<Backend> makerOf(const ObjectNames &Object) {
  if (Object.hasSection(DualNoteSection))
    return Backend::Dual;
  if (Object.hasSymbolStarting("__gpucc_register_module"))
    return Backend::Cpu;
  if (Object.hasSection(".nv_fatbin") ||
      Object.hasSection(NvccRelocatableSection))
    return Backend::Nvcc;
  if (Object.hasSection(".mc_fatbin"))
    return Backend::Mxcc;
  return std::nullopt;
}

/// What the objects in one file hold between them.
struct Contents {
  std::set<Backend> Makers;
  bool HasRelocatableCode = false, HasDeviceLink = false;
  bool HasRenamedCalls = false, HasFortran = false, UsesCuBridge = false;

  void add(const ObjectNames &Object) {
    if (auto Maker = makerOf(Object))
      Makers.insert(*Maker);
    const bool IsDeviceLink = Object.hasSection(DeviceLinkSection);
    HasDeviceLink |= IsDeviceLink;
    HasRelocatableCode |=
        Object.hasSection(BitcodeSection) ||
        (!IsDeviceLink && Object.hasSection(NvccRelocatableSection));
    HasRenamedCalls |= Object.hasSection(FormerNamesSection);
    HasFortran |= Object.hasSection(FortranSection);
    UsesCuBridge |= Object.hasSymbolStarting("wcu");
  }
};

/// Reads each file once: the choice of a planner and the planner both ask, and
/// link lines repeat their archives.
const Contents &contentsOf(const std::string &Path) {
  static std::map<std::string, Contents> Known;
  const auto Entry = Known.try_emplace(Path);
  Contents &Found = Entry.first->second;
  if (Entry.second)
    forEachObject(Path, [&](const ObjectNames &Object) { Found.add(Object); });
  return Found;
}

/// The file that the linker will take for -lName, if it is in these folders.
std::string findLibrary(const std::string &Name, const Words &Folders) {
  const Words Files = Name.starts_with(':') ? Words{Name.substr(1)}
                                            : Words{concat("lib", Name, ".so"),
                                                    concat("lib", Name, ".a")};
  for (const std::string &Folder : Folders)
    for (const std::string &File : Files)
      if (exists(pathIn(Folder, File)))
        return pathIn(Folder, File);
  return "";
}

Words linkedFiles(const Request &Line) {
  Words Files, Names = Line.items(OptionId::Library);
  Words Folders = Line.items(OptionId::LibraryPath);
  Words LinkerWords = Line.items(OptionId::LinkerOptions);
  for (const Argument &Each : Line.arguments())
    if (Each.Spelling.front().starts_with("-Wl,"))
      append(LinkerWords, split(Each.Spelling.front(), ','));
  for (const Input &File : Line.inputs())
    if (!File.isSource())
      Files.push_back(File.Path);
  for (const std::string &Word : LinkerWords)
    if (Word.starts_with("-l"))
      Names.push_back(Word.substr(2));
    else if (Word.starts_with("-L"))
      Folders.push_back(Word.substr(2));
    else if (matchesAny(suffixOf(Word), ".o|.a"))
      Files.push_back(Word);
  append(Folders, split(environmentValue("LIBRARY_PATH"), ':'));
  Folders.emplace_back("/usr/local/lib");
  for (const std::string &Name : Names)
    if (!isToolkitLibrary(cudaLibraryName(Name)))
      Files.push_back(findLibrary(Name, Folders));
  return Files;
}

} // namespace

LinkInputs examineLinkInputs(const Request &Line, Backend Linking) {
  LinkInputs Found;
  if (Line.phase() <= Phase::Compile)
    return Found;
  Found.Files = linkedFiles(Line);
  std::erase(Found.Files, "");
  for (const std::string &Path : Found.Files) {
    const Contents &File = contentsOf(Path);
    for (Backend Maker : File.Makers)
      if (Maker != Linking)
        fail("'", Path, "' was compiled by the ", backendName(Maker),
             " back end, but this link uses the ", backendName(Linking),
             " back end; rebuild it, or link with --backend=",
             backendName(Maker));
    Found.HasRenamedCalls |= File.HasRenamedCalls;
    Found.HasFortran |= File.HasFortran;
    Found.UsesCuBridge |= File.UsesCuBridge;
    // A library that brings its own device link says nothing of other files.
    if (File.HasDeviceLink)
      Found.DeviceLinked |= !File.HasRelocatableCode;
    else if (File.HasRelocatableCode && !hasWord(Found.Relocatable, Path))
      Found.Relocatable.push_back(Path);
  }
  return Found;
}

bool linksFortranObjects(const Request &Line) {
  for (const Input &File : Line.inputs())
    if (File.Kind == InputKind::Linker && contentsOf(File.Path).HasFortran)
      return true;
  return false;
}

} // namespace gpucc::driver
