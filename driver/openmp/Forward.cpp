// Jumps into LLVM's OpenMP library; CMakeLists.txt says why. Its symbols have
// the version "VERSION", which tells them from those of GCC's library.

#define FORWARD(Name)                                                          \
  asm(".text\n"                                                                \
      ".symver llvm_" #Name ", " #Name "@VERSION\n"                            \
      ".globl " #Name "\n"                                                     \
      ".hidden " #Name "\n"                                                    \
      ".type " #Name ", @function\n" #Name ": jmp llvm_" #Name "@PLT\n");

#include "EntryPoints.def"
