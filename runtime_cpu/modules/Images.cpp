#include "modules/Images.h"

#include "gpucc/kernel_cache.h"
#include "modules/Translator.h"
#include "state/Architecture.h"
#include "support/Error.h"
#include "support/Lock.h"
#include "support/Message.h"

#include <cstdio>
#include <cstring>
#include <elf.h>

namespace gpucc::runtime {

[[noreturn]] static void refuseImage(cudaError_t Code, const std::string &Why,
                                     const JitOptions &Options) {
  Options.fail(Code,
               "gpucc: error: cannot load a module: the image " + Why + "\n");
}

static void requireLoadableSize(uint64_t Bytes, const JitOptions &Options) {
  if (Bytes > image::MaxBytes)
    refuseImage(cudaErrorInvalidKernelImage, "is larger than 512 MiB", Options);
}

image::File ModuleInput::asFile(const std::string &Name) const {
  if (Image)
    return {Name, image::encode(*Image)};
  return {Name.ends_with(".ptx") ? Name : Name + ".ptx", Ptx};
}

ModuleInput readModuleInput(const void *Start, size_t Size,
                            const JitOptions &Options) {
  const char *Bytes = &required(static_cast<const char *>(Start));
  if (image::Reader Text(Bytes, Size); Text.skipMagic()) {
    std::string Problem;
    std::optional<image::Image> Read = Text.read(Problem);
    if (!Read)
      refuseImage(cudaErrorInvalidPtx, Problem, Options);
    return {std::move(Read), ""};
  }
  const std::string_view Text(
      Bytes, strnlen(Bytes, std::min(Size, image::MaxBytes + 1)));
  // A cubin, a fat binary and the record that points to one.
  for (std::string_view Magic :
       {ELFMAG, "\x50\xed\x55\xba", "\xb1\x43\x62\x46"})
    if (Text.starts_with(Magic))
      refuseImage(cudaErrorNoKernelImageForDevice,
                  "holds code for a GPU; compile its source with gpucc",
                  Options);
  requireLoadableSize(Text.size(), Options);
  if (Text.find(".version") == std::string::npos)
    refuseImage(cudaErrorInvalidKernelImage,
                "is neither one of gpucc's nor PTX", Options);
  constexpr unsigned NewestPtx = 9;
  std::string Ptx(Text);
  if (const size_t Line = ('\n' + Ptx).find("\n.version ");
      Line != std::string::npos &&
      std::strtoul(&Ptx[Line + std::strlen(".version ")], nullptr, 10) >
          NewestPtx)
    refuseImage(cudaErrorUnsupportedPtxVersion, "has a .version after 9",
                Options);
  return {std::nullopt, std::move(Ptx)};
}

std::string readModuleFile(const char *Path, const JitOptions &Options) {
  // Programs probe their caches in this way, so it gets no message.
  std::FILE *File = std::fopen(&required(Path), "re");
  require(File != nullptr, cudaErrorFileNotFound);
  std::string Bytes;
  struct stat Facts = {};
  fstat(fileno(File), &Facts);
  if (uint64_t(Facts.st_size) <= image::MaxBytes && S_ISREG(Facts.st_mode)) {
    Bytes.resize(Facts.st_size);
    Bytes.resize(std::fread(Bytes.data(), 1, Bytes.size(), File));
  }
  std::fclose(File);
  requireLoadableSize(Facts.st_size, Options);
  return Bytes;
}

/// The entry also holds the files, which a hit must match.
static std::string entryName(const std::string &Request,
                             const std::vector<std::string> &Flags) {
  struct stat Facts = {};
  stat((findToolkit() + TranslatorPath).c_str(), &Facts);
  std::string Settings = findToolkit() + std::to_string(Facts.st_size) + " " +
                         std::to_string(Facts.st_mtime);
  for (const std::string &Each : Flags)
    Settings += Each;
  return cache::nameOf(hexadecimal(image::checksumOf(Request), 16).substr(2),
                       "module",
                       hexadecimal(image::checksumOf(Settings)).substr(2),
                       cache::compilerDigest(findToolkit()));
}

std::string compileImage(const std::vector<image::File> &Files,
                         std::vector<std::string> Flags, cudaError_t OnFailure,
                         const JitOptions &Options) {
  Flags.insert(Flags.end(), Options.flags().begin(), Options.flags().end());
  Flags.push_back("--arch=" + std::to_string(architecture().Capability));
  Unlocked WhileCompiling;
  const std::string Request = image::pack(Files), Folder = cache::folder(),
                    Name = entryName(Request, Flags);
  if (auto Found = cache::load(Folder, Name); Found && Found->Text == Request) {
    Options.reportSuccess("");
    return std::move(Found->Object);
  }
  if (!Folder.empty())
    Flags.insert(Flags.end(), {"--cache", Folder, "--name", Name});
  TranslatorResult Made = translate(Flags, Files);
  if (Made.Image.empty())
    Options.fail(findToolkit().empty() ? cudaErrorJitCompilerNotFound
                                       : OnFailure,
                 Made.Log);
  Options.reportSuccess(Made.Log);
  return std::move(Made.Image);
}

} // namespace gpucc::runtime
