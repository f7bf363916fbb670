// Lets the static runtime call TBB and the math library without being linked
// with them. NVIDIA's archive needs neither, so link lines do not name them.
//
// Imports.def is generated. It lists the functions, whose calls have been
// renamed to NAME.import.
#include "Imports.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

#define GPUCC_IMPORT(Library, Name)                                            \
  [[gnu::used]] static void *Slot_##Name asm(#Name ".slot");                   \
  asm(".pushsection .text\n"                                                   \
      ".globl " #Name ".import\n"                                              \
      ".hidden " #Name ".import\n"                                             \
      ".type " #Name ".import, @function\n" #Name ".import: jmp *" #Name       \
      ".slot(%rip)\n"                                                          \
      ".popsection\n");
#include "Imports.def"
#undef GPUCC_IMPORT

static void *find(const char *Library, const char *Name) {
  void *Handle = dlopen(Library, RTLD_LAZY);
  if (void *Function = Handle ? dlsym(Handle, Name) : nullptr)
    return Function;
  std::fprintf(stderr,
               "gpucc: error: cannot load the runtime's libraries: %s\n",
               dlerror());
  std::_Exit(127);
}

void gpucc::runtime::bindImports() {
#define GPUCC_IMPORT(Library, Name) Slot_##Name = find(Library, #Name);
#include "Imports.def"
}
