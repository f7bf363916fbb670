// Jumps into LLVM's OpenMP library; CMakeLists.txt says why. Its symbols have
// the version "VERSION", which tells them from those of GCC's library.

#ifdef __aarch64__
#define JUMP(Symbol) "b " Symbol
#else
#define JUMP(Symbol) "jmp " Symbol "@PLT"
#endif

#define FORWARD(Name)                                                          \
  asm(".text\n.balign 4\n"                                                     \
      ".symver llvm_" #Name ", " #Name "@VERSION\n"                            \
      ".globl " #Name "\n"                                                     \
      ".hidden " #Name "\n"                                                    \
      ".type " #Name ", @function\n" #Name ": " JUMP("llvm_" #Name) "\n");

#include "EntryPoints.def"
