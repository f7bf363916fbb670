// Makes two objects of one source, nvcc's and the translator's, fit into one
// program, where only one of them runs.
//
// Each keeps its own host code, so a kernel is launched by code from the
// compiler that made it, whatever the two call a lambda. Only what other files
// can name is paired. nvcc's GPU code is carried along unread.
#ifndef GPUCC_DRIVER_PAIR_PAIR_H
#define GPUCC_DRIVER_PAIR_PAIR_H

#include "gpucc/dual_abi.h"
#include "pair/ElfObject.h"

namespace gpucc::driver {

struct InitialValue {
  SymbolIndex Variable, Value;
  bool ServesBothSides;
};

struct Half : ElfObject {
  Half(const std::string &Path, dual::Side Own) : ElfObject(Path), Own(Own) {}

  bool isGpus() const { return Own == dual::Side::Gpu; }
  /// Ends the names of what only this side may use.
  const char *suffix() const { return isGpus() ? ".gpu" : ".cpu"; }

  const dual::Side Own;
  std::vector<InitialValue> Values;
};

/// Leaves one definition of each global name: for a function, a dispatcher to
/// NAME.gpu or NAME.cpu, and for a variable, storage that both use. Returns a
/// sentence for each symbol that cannot be paired.
std::vector<std::string> pairSymbols(Half &Gpu, Half &Cpu);

/// Keeps the linker from taking one side's copy of a template for the other's.
void separateGroups(Half &Object);

/// Adds the code of a dispatcher, and returns its section. A side whose symbol
/// is zero reports that it lacks the function.
SectionIndex addDispatcher(Half &Object, const std::string &Name,
                           SymbolIndex OnGpu, SymbolIndex OnCpu);

/// Makes a link fail if another object gives the variable another size. The
/// linker would keep either, and one side's code would overrun it.
void addSizeCheck(Half &Object, const std::string &Variable, uint64_t Bytes);

/// Makes constructors and destructors run only on their own side.
void guardConstructors(Half &Object);

/// Sends the calls that only nvcc's code makes to the runtime's forwarders.
void forwardNvccCalls(Half &Gpu);

/// Defines the variable that dispatchers test, and starts the choice.
void addStart(Half &Object);

/// Adds the dual::Half. Runtime holds the file to embed, if any.
void addRecord(Half &Object, const std::string &GpuCodes,
               std::string_view Runtime);

/// As the source spells it.
std::string demangle(const std::string &Name);

} // namespace gpucc::driver

#endif
