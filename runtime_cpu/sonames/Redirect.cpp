// Makes the loader take gpucc's libraries wherever a program asks for NVIDIA's.
// A search path would lose to DT_RPATH and to a full path given to dlopen, and
// preloading would start every library in every process.
#include <limits.h>
#include <link.h>

static const char *const Sonames[] = {GPUCC_SONAMES};

/// The folder of gpucc's libraries and a slash, and then the latest answer.
static char Path[PATH_MAX + NAME_MAX];
static char *FileName;

/// What follows the prefix, or null.
static const char *after(const char *Text, const char *Prefix) {
  for (; *Prefix; ++Prefix)
    if (*Text++ != *Prefix)
      return nullptr;
  return Text;
}

/// Returns the end.
static char *copy(char *To, const char *From, const char *Limit) {
  while (*From && To < Limit)
    *To++ = *From++;
  *To = '\0';
  return To;
}

/// libNAME.so and libNAME.so.13.0.88 both mean libNAME.so.13.
static bool means(const char *File, const char *Soname) {
  if (const char *Rest = after(File, Soname))
    return !*Rest || *Rest == '.';
  const char *Rest = after(Soname, File);
  return Rest && Rest - Soname > 3 && after(Rest - 3, ".so.");
}

[[gnu::constructor]] static void readFolder(int, char **, char **Environment) {
  for (; *Environment; ++Environment)
    if (const char *Folder = after(*Environment, "GPUCC_RUN_LIBRARIES="))
      FileName = copy(Path, Folder, Path + PATH_MAX);
}

extern "C" {

unsigned la_version(unsigned) { return 1; }

char *la_objsearch(const char *Name, uintptr_t *, unsigned Stage) {
  const char *File = Name;
  for (const char *Each = Name; *Each; ++Each)
    if (*Each == '/')
      File = Each + 1;
  for (const char *Soname : Sonames)
    if (FileName && Stage == LA_SER_ORIG && means(File, Soname)) {
      copy(FileName, Soname, Path + sizeof Path - 1);
      return Path;
    }
  return const_cast<char *>(Name);
}
}
