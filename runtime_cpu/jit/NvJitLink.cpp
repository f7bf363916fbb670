// nvJitLink, on gpucc-translate. Images stand in for cubins, fat binaries and
// LTO-IR, so an input is known by its content, and every link optimises.
#include "nvJitLink.h"
#include "jit/Options.h"
#include "modules/Translator.h"

#include <cstring>
#include <filesystem>
#include <fstream>

using namespace gpucc;

struct nvJitLink { // NOLINT(readability-identifier-naming): NVIDIA's name.
  jit::Request Asked;
  std::vector<image::File> Inputs;
  bool HasPtx = false;
  std::string Image, ErrorLog, InfoLog;
};

namespace {

nvJitLinkResult fail(nvJitLink &Link, nvJitLinkResult Result,
                     const std::string &Message) {
  Link.ErrorLog += "gpucc: error: " + Message + "\n";
  return Result;
}

nvJitLinkResult add(nvJitLink &Link, nvJitLinkInputType Kind, std::string Name,
                    std::string_view Bytes) {
  if (Kind == NVJITLINK_INPUT_NONE || Kind == NVJITLINK_INPUT_INDEX)
    return fail(Link, NVJITLINK_ERROR_INVALID_INPUT,
                "the input type of '" + Name + "' is not supported");
  if (Kind == NVJITLINK_INPUT_LTOIR && !Link.Asked.Names.contains("lto"))
    return fail(Link, NVJITLINK_ERROR_LTO_NOT_ENABLED,
                "'" + Name + "' is LTO-IR, which needs -lto");
  const bool IsLinkable =
      image::Reader(Bytes.data(), Bytes.size()).skipMagic() ||
      Bytes.starts_with("!<arch>") ||
      (Bytes.starts_with("\177ELF") && Kind != NVJITLINK_INPUT_CUBIN);
  if (!IsLinkable) {
    if (Kind != NVJITLINK_INPUT_PTX &&
        (Kind != NVJITLINK_INPUT_ANY || Bytes.find(".version") == Bytes.npos))
      return fail(Link, NVJITLINK_ERROR_UNRECOGNIZED_INPUT,
                  "'" + Name + "' holds no code that gpucc made");
    Link.HasPtx = true;
    Name += Name.ends_with(".ptx") ? "" : ".ptx";
  }
  Link.Inputs.push_back({std::move(Name), std::string(Bytes)});
  return NVJITLINK_SUCCESS;
}

const std::string *imageOf(const nvJitLink &Link, bool AsPtx) {
  return !Link.Image.empty() && (!AsPtx || Link.Asked.Names.contains("ptx"))
             ? &Link.Image
             : nullptr;
}

} // namespace

/// Defines the calls for the size and the bytes of one output, with its NUL.
#define GPUCC_OUTPUT(Name, Element, Text)                                      \
  nvJitLinkResult nvJitLinkGet##Name##Size(nvJitLinkHandle Link,               \
                                           size_t *Size) {                     \
    if (!Link || !Size)                                                        \
      return NVJITLINK_ERROR_NULL_INPUT;                                       \
    const std::string *Found = Text;                                           \
    *Size = Found ? Found->size() + 1 : 0;                                     \
    return Found ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INVALID_INPUT;          \
  }                                                                            \
  nvJitLinkResult nvJitLinkGet##Name(nvJitLinkHandle Link, Element *Buffer) {  \
    if (!Link || !Buffer)                                                      \
      return NVJITLINK_ERROR_NULL_INPUT;                                       \
    const std::string *Found = Text;                                           \
    if (Found)                                                                 \
      std::memcpy(Buffer, Found->c_str(), Found->size() + 1);                  \
    return Found ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INVALID_INPUT;          \
  }

extern "C" {

GPUCC_OUTPUT(LinkedCubin, void, imageOf(*Link, /*AsPtx=*/false))
GPUCC_OUTPUT(LinkedPtx, char, imageOf(*Link, /*AsPtx=*/true))
GPUCC_OUTPUT(ErrorLog, char, &Link->ErrorLog)
GPUCC_OUTPUT(InfoLog, char, &Link->InfoLog)

nvJitLinkResult nvJitLinkVersion(unsigned *Major, unsigned *Minor) {
  if (!Major || !Minor)
    return NVJITLINK_ERROR_NULL_INPUT;
  *Major = 13;
  *Minor = 0;
  return NVJITLINK_SUCCESS;
}

/// The handle is valid after a wrong option too, for the sake of its log.
nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle *Result, uint32_t Count,
                                const char **Options) {
  if (!Result || (Count > 0 && !Options) ||
      std::count(Options, Options + Count, nullptr) > 0)
    return NVJITLINK_ERROR_NULL_INPUT;
  nvJitLink &Link = *(*Result = new nvJitLink);
  Link.Asked = jit::readOptions({Options, Count}, jit::Linker);
  const auto &[Flags, Names, Refused] = Link.Asked;
  if (!Refused.empty())
    return fail(Link,
                Refused.starts_with("'-arch=")
                    ? NVJITLINK_ERROR_UNRECOGNIZED_ARCH
                    : NVJITLINK_ERROR_UNRECOGNIZED_OPTION,
                "unknown option " + Refused);
  if (!Names.contains("arch"))
    return fail(Link, NVJITLINK_ERROR_MISSING_ARCH, "-arch is missing");
  if (Names.contains("ptx") && !Names.contains("lto"))
    return fail(Link, NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS, "-ptx needs -lto");
  return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle *Link) {
  if (!Link || !*Link)
    return NVJITLINK_ERROR_NULL_INPUT;
  delete *Link;
  *Link = nullptr;
  return NVJITLINK_SUCCESS;
}

nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle Link, nvJitLinkInputType Kind,
                                 const void *Data, size_t Size,
                                 const char *Name) {
  if (!Link || !Data)
    return NVJITLINK_ERROR_NULL_INPUT;
  if (Size > image::MaxBytes)
    return fail(*Link, NVJITLINK_ERROR_INVALID_INPUT,
                "an input is larger than 512 MiB");
  return add(*Link, Kind, Name ? Name : "<unnamed>",
             {static_cast<const char *>(Data), Size});
}

nvJitLinkResult nvJitLinkAddFile(nvJitLinkHandle Link, nvJitLinkInputType Kind,
                                 const char *Path) {
  if (!Link || !Path)
    return NVJITLINK_ERROR_NULL_INPUT;
  std::error_code Failure;
  const uintmax_t Size = std::filesystem::file_size(Path, Failure);
  std::string Bytes(Size > image::MaxBytes ? 0 : Size, '\0');
  if (Size > image::MaxBytes ||
      !std::ifstream(Path, std::ios::binary).read(Bytes.data(), Bytes.size()))
    return fail(*Link, NVJITLINK_ERROR_INVALID_INPUT,
                "'" + std::string(Path) +
                    "' is not a readable file of up to 512 MiB");
  return add(*Link, Kind, Path, Bytes);
}

nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle Link) {
  if (!Link)
    return NVJITLINK_ERROR_NULL_INPUT;
  if (Link->Inputs.empty())
    Link->Inputs.push_back({"nothing.ll", ""});
  // What becomes PTX may be linked again.
  std::vector<std::string> Flags = Link->Asked.Flags;
  if (Link->Asked.Names.contains("ptx"))
    Flags.emplace_back("--rdc");
  auto [Image, Log] = runtime::translate(Flags, Link->Inputs);
  (Image.empty() ? Link->ErrorLog : Link->InfoLog) += Log;
  Link->Image = std::move(Image);
  return !Link->Image.empty() ? NVJITLINK_SUCCESS
         : Link->HasPtx       ? NVJITLINK_ERROR_PTX_COMPILE
                              : NVJITLINK_ERROR_INTERNAL;
}

// NVIDIA's header puts the toolkit's version into the names that programs call.
#define GPUCC_ALIAS(Name, Version)                                             \
  [[gnu::alias("nvJitLink" #Name),                                             \
    gnu::visibility(                                                           \
        "default")]] decltype(nvJitLink##Name) __nvJitLink##Name##_##Version;
// clang-format off
#define GPUCC_VERSIONS(Name)                                                   \
  GPUCC_ALIAS(Name, 12_0) GPUCC_ALIAS(Name, 12_1) GPUCC_ALIAS(Name, 12_2)      \
  GPUCC_ALIAS(Name, 12_3) GPUCC_ALIAS(Name, 12_4) GPUCC_ALIAS(Name, 12_5)      \
  GPUCC_ALIAS(Name, 12_6) GPUCC_ALIAS(Name, 12_8) GPUCC_ALIAS(Name, 12_9)      \
  GPUCC_ALIAS(Name, 13_0) GPUCC_ALIAS(Name, 13_1) GPUCC_ALIAS(Name, 13_2)
// clang-format on
GPUCC_VERSIONS(Create)
GPUCC_VERSIONS(Destroy)
GPUCC_VERSIONS(AddData)
GPUCC_VERSIONS(AddFile)
GPUCC_VERSIONS(Complete)
GPUCC_VERSIONS(GetLinkedCubinSize)
GPUCC_VERSIONS(GetLinkedCubin)
GPUCC_VERSIONS(GetLinkedPtxSize)
GPUCC_VERSIONS(GetLinkedPtx)
GPUCC_VERSIONS(GetErrorLogSize)
GPUCC_VERSIONS(GetErrorLog)
GPUCC_VERSIONS(GetInfoLogSize)
GPUCC_VERSIONS(GetInfoLog)

} // extern "C"
