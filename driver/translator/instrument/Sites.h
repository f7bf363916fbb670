// What the passes of --check share: the table of abi::CheckSite, and the
// places and names in the source that go into it.
#ifndef GPUCC_TRANSLATOR_INSTRUMENT_SITES_H
#define GPUCC_TRANSLATOR_INSTRUMENT_SITES_H

#include "DeviceOptions.h"
#include "instrument/Markers.h"
#include "instrument/Pointers.h"
#include "lowering/Services.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"

namespace gpucc {

/// Makes the instruction run only if Allowed holds, and else give zero.
void runOnlyIf(llvm::Value *Allowed, llvm::Instruction &I);

/// A function that runs as the module is loaded, before the program's own
/// constructors, or as it is unloaded, after its destructors. Returns its
/// `ret`.
llvm::Instruction *addLoadHook(llvm::Module &M, const llvm::Twine &Name,
                               bool AtUnload = false);

/// As the user would write it: relative where it was given so.
std::string pathOf(const llvm::DIScope &Scope);
/// Whether the code lies in a header of ours, of CCCL or of the system.
bool isLibraryCode(const llvm::DIScope *Scope, const DeviceOptions &Options);

/// What the source calls an alloca or a global variable, or "".
std::string sourceNameOf(const llvm::Value &Variable);
/// The same, but never empty.
std::string nameOfLocal(const llvm::AllocaInst &Variable);

class SiteTable {
public:
  SiteTable(llvm::Module &M, const DeviceOptions &Options);

  bool isInLibrary(const llvm::Instruction &I) const;

  /// The site lies in the innermost frame that is the user's own code.
  llvm::Constant *add(const llvm::Instruction &At,
                      llvm::StringRef Variable = "", uint8_t Flags = 0);
  llvm::Constant *add(const MemoryAccess &Access, llvm::StringRef Variable = "",
                      uint8_t Flags = 0);

  /// Defines the table and has the module register it, along with Data.
  void finish(llvm::ArrayRef<llvm::GlobalVariable *> Data = {});

private:
  llvm::Constant *addSite(const llvm::Instruction &At, llvm::StringRef Variable,
                          uint8_t AlignmentMask, abi::AccessOrder Order,
                          uint8_t Flags);
  llvm::Constant *string(llvm::StringRef Text);

  llvm::Module &M;
  const DeviceOptions &Options;
  llvm::StructType *SiteType;
  llvm::GlobalVariable *Placeholder;
  llvm::Instruction *Registration;
  std::vector<llvm::Constant *> Sites;
  llvm::StringMap<llvm::Constant *> Strings;
};

/// Emits the report that an access leaves its variable, if it does. Returns
/// whether it stays inside.
llvm::Value *checkBounds(const MemoryAccess &Access, llvm::Constant *Site,
                         abi::ObjectKind Kind, llvm::Value *Offset,
                         llvm::Value *ObjectBytes);

} // namespace gpucc

#endif
