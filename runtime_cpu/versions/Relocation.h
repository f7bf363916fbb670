// The processor's part in loading an object.
#ifndef GPUCC_RUNTIME_VERSIONS_RELOCATION_H
#define GPUCC_RUNTIME_VERSIONS_RELOCATION_H

#include <cstdint>

namespace gpucc::runtime {

/// Reaches a function that may lie too far away for a direct call.
struct CallStub {
#ifdef __aarch64__
  /// ldr x16, Target; br x16
  uint32_t Jump[2] = {0x58000050, 0xd61f0200};
#else
  /// jmp *Target(%rip)
  uint8_t Jump[8] = {0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc};
#endif
  void *Target = nullptr;
};

/// How an ELF relocation changes an instruction or a word of data.
struct RelocationKind {
  enum Reference {
    /// The symbol itself, wherever it lies.
    Symbol,
    /// The symbol if the object has it, and else its stub.
    Nearby,
    /// A word that holds the symbol's address.
    Slot
  };
  enum Origin {
    Zero,
    /// The place that is changed.
    Place,
    /// The 4 KiB page of that place, to the page of the address.
    PageOfPlace,
    /// The page of the address.
    OwnPage
  };

  uint32_t Type;
  Reference RefersTo;
  Origin MeasuredFrom;
  /// The field's width and lowest bit, and how many low bits of the distance it
  /// leaves out.
  unsigned Bits, Position = 0, Scale = 0;

  void apply(char *At, uintptr_t Address) const;
};

/// Null for a type that the code of kernels is not known to have.
const RelocationKind *findRelocation(uint32_t Type);

} // namespace gpucc::runtime

#endif
