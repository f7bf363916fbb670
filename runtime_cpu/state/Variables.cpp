#include "state/Variables.h"

#include "gpucc/entry_points.h"
#include "memory/Allocations.h"
#include "support/CheckHooks.h"
#include "support/Error.h"
#include "support/Immortal.h"
#include "support/Lock.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <link.h>
#include <map>
#include <span>
#include <vector>

namespace gpucc::runtime {
namespace {

/// Empty for a value that is all zeros.
using SavedValue = std::vector<char>;

struct VariableRecord {
  /// An inline variable is registered by every module that uses it.
  std::vector<const abi::Variable *> Definitions;
  SavedValue Initial;
  std::map<int, SavedValue> KeptAside;

  const abi::Variable &variable() const { return *Definitions.front(); }
  std::span<char> bytes() const {
    return {static_cast<char *>(variable().Storage), variable().Size};
  }
  bool isPerDevice() const {
    return variable().Kind != abi::VariableKind::Managed;
  }

  bool isZero() const {
    return std::ranges::all_of(bytes(), [](char Byte) { return Byte == 0; });
  }

  SavedValue save() const { return {bytes().begin(), bytes().end()}; }

  /// Writes only what differs, as the storage may be read-only or untouched.
  void restore(const SavedValue &Value) const {
    if (Value.empty()) {
      if (!isZero())
        std::memset(bytes().data(), 0, bytes().size());
    } else if (std::memcmp(bytes().data(), Value.data(), Value.size()) != 0) {
      std::memcpy(bytes().data(), Value.data(), Value.size());
    }
  }
};

struct VariableTable {
  std::map<const void *, VariableRecord> ByHandle;
  size_t PerDeviceCount = 0;
  int InStorage = 0;
  unsigned Leases = 0;
  /// All constant variables that there ever were lie between these. Kernels
  /// read them without the lock.
  std::atomic<uintptr_t> ConstantsBegin = UINTPTR_MAX, ConstantsEnd = 0;
};

} // namespace

/// Spares a large array without an initialiser from being read and copied.
static bool startsAsZeros(const abi::Variable &Variable) {
  constexpr size_t WorthAsking = 4096;
  auto IsPastFileContents = [](dl_phdr_info *Object, size_t, void *Address) {
    for (const auto &Segment :
         std::span(Object->dlpi_phdr, Object->dlpi_phnum)) {
      uintptr_t Offset = reinterpret_cast<uintptr_t>(Address) -
                         Object->dlpi_addr - Segment.p_vaddr;
      if (Segment.p_type == PT_LOAD && Offset >= Segment.p_filesz &&
          Offset < Segment.p_memsz)
        return 1;
    }
    return 0;
  };
  return Variable.Size >= WorthAsking &&
         dl_iterate_phdr(IsPastFileContents, Variable.Storage);
}

const abi::Variable &findVariable(const void *Symbol) {
  auto &ByHandle = immortal<VariableTable>().ByHandle;
  auto Found = ByHandle.find(Symbol);
  require(Found != ByHandle.end(), cudaErrorInvalidSymbol);
  return Found->second.variable();
}

void *addressForHost(const abi::Variable &Variable) {
  if (Allocation *Found = findAllocation(Variable.Storage))
    Found->HostHasAddress = true;
  return Variable.Storage;
}

void addVariables(const abi::Module &Module) {
  auto &Table = immortal<VariableTable>();
  for (const abi::Variable &Variable :
       std::span(Module.Variables, Module.VariableCount)) {
    VariableRecord &Record = Table.ByHandle[Variable.Handle];
    Record.Definitions.push_back(&Variable);
    if (Record.Definitions.size() == 1 && Record.isPerDevice()) {
      ++Table.PerDeviceCount;
      if (!startsAsZeros(Variable) && !Record.isZero())
        Record.Initial = Record.save();
    }
    if (Variable.Kind == abi::VariableKind::Constant) {
      const auto Begin = reinterpret_cast<uintptr_t>(Variable.Storage);
      Table.ConstantsBegin = std::min(Table.ConstantsBegin.load(), Begin);
      Table.ConstantsEnd =
          std::max<uintptr_t>(Table.ConstantsEnd, Begin + Variable.Size);
    }
    addAllocation({static_cast<char *>(Variable.Storage), Variable.Size,
                   Record.isPerDevice() ? AllocationKind::Variable
                                        : AllocationKind::ManagedVariable,
                   0});
    check::noteVariable(Variable);
  }
}

void removeVariables(const abi::Module &Module) {
  auto &Table = immortal<VariableTable>();
  for (const abi::Variable &Variable :
       std::span(Module.Variables, Module.VariableCount)) {
    auto &Definitions = Table.ByHandle[Variable.Handle].Definitions;
    std::erase(Definitions, &Variable);
    if (Definitions.empty() || Definitions.front()->Storage != Variable.Storage)
      removeAllocation(Variable.Storage);
    if (Definitions.empty()) {
      Table.PerDeviceCount -= Variable.Kind != abi::VariableKind::Managed;
      Table.ByHandle.erase(Variable.Handle);
    }
  }
}

void resetVariables(int Device) {
  auto &Table = immortal<VariableTable>();
  for (auto &[Handle, Record] : Table.ByHandle) {
    Record.KeptAside.erase(Device);
    if (Record.isPerDevice() && Table.InStorage == Device)
      Record.restore(Record.Initial);
  }
}

extern "C" uint32_t __gpucc_rt_is_constant(const abi::Thread *,
                                           const void *Pointer) {
  const auto &Table = immortal<VariableTable>();
  if (const auto Address = reinterpret_cast<uintptr_t>(Pointer);
      Address < Table.ConstantsBegin || Address >= Table.ConstantsEnd)
    return false;
  Locked Guard;
  return std::ranges::any_of(Table.ByHandle, [&](const auto &Entry) {
    std::span<char> Bytes = Entry.second.bytes();
    return Entry.second.variable().Kind == abi::VariableKind::Constant &&
           Pointer >= Bytes.data() && Pointer < Bytes.data() + Bytes.size();
  });
}

bool VariableLease::isAvailable(int Device) {
  auto &Table = immortal<VariableTable>();
  return Table.InStorage == Device || Table.Leases == 0 ||
         Table.PerDeviceCount == 0;
}

VariableLease::VariableLease(int Device) {
  auto &Table = immortal<VariableTable>();
  if (Table.InStorage != Device) {
    for (auto &[Handle, Record] : Table.ByHandle) {
      if (!Record.isPerDevice())
        continue;
      Record.KeptAside[Table.InStorage] = Record.save();
      auto Kept = Record.KeptAside.extract(Device);
      Record.restore(Kept ? Kept.mapped() : Record.Initial);
    }
    Table.InStorage = Device;
  }
  ++Table.Leases;
}

VariableLease::~VariableLease() { --immortal<VariableTable>().Leases; }

} // namespace gpucc::runtime
