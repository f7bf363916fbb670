#include "kernel/Cache.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace gpucc {
namespace {

constexpr unsigned DefaultMegabytes = 512;

uint64_t bytesOfShard() {
  unsigned Megabytes = 0;
  if (!to_integer(sys::Process::GetEnv("GPUCC_CACHE_MB").value_or(""),
                  Megabytes, 10))
    Megabytes = DefaultMegabytes;
  return (uint64_t{Megabytes} << 20) / cache::Shards;
}

/// Makes the folder if it is missing.
bool isPrivate(const Twine &Folder) {
  using namespace sys::fs;
  file_status Facts;
  return !create_directories(Folder, /*IgnoreExisting=*/true, owner_all) &&
         !status(Folder, Facts, /*follow=*/false) && is_directory(Facts) &&
         Facts.getUser() == geteuid() &&
         !(Facts.permissions() & (group_write | others_write));
}

bool writeAll(int File, StringRef Bytes) {
  raw_fd_ostream Stream(File, /*shouldClose=*/true);
  Stream << Bytes;
  Stream.close();
  bool Failed = Stream.has_error();
  Stream.clear_error();
  return !Failed;
}

} // namespace

void storeInCache(const std::string &Folder, const std::string &Name,
                  const cache::Entry &Made) {
  const std::string Bytes = cache::encode(Made, Name),
                    Path = cache::pathOf(Folder, Name);
  const StringRef Shard = sys::path::parent_path(Path);
  if (Folder.empty() || Bytes.size() > bytesOfShard() || !isPrivate(Folder) ||
      !isPrivate(Shard))
    return;

  // What a killed writer leaves is pruned like any entry.
  SmallString<256> Draft(Path);
  raw_svector_ostream(Draft) << '.' << sys::Process::getProcessId() << '.'
                             << sys::Process::GetRandomNumber();
  int File = -1;
  if (sys::fs::openFileForWrite(Draft, File, sys::fs::CD_CreateNew,
                                sys::fs::OF_None,
                                sys::fs::owner_read | sys::fs::owner_write))
    return;
  if (!writeAll(File, Bytes) || sys::fs::rename(Draft, Path))
    unlink(Draft.c_str());

  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = bytesOfShard();
  pruneCache(Shard, Policy);
}

} // namespace gpucc
