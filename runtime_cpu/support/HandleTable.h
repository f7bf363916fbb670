#ifndef GPUCC_RUNTIME_SUPPORT_HANDLETABLE_H
#define GPUCC_RUNTIME_SUPPORT_HANDLETABLE_H

#include "support/Context.h"
#include "support/Error.h"
#include "support/Immortal.h"

#include <memory>
#include <unordered_map>

namespace gpucc::runtime {

/// The objects of one type that the program holds handles to. A handle is the
/// object's address; a stale or wild one fails with Invalid.
template <class T, cudaError_t Invalid = cudaErrorInvalidResourceHandle>
class HandleTable {
public:
  static T *add(std::shared_ptr<T> Object) {
    T *Handle = Object.get();
    objects().emplace(Handle, Entry{std::move(Object), createdContext()});
    return Handle;
  }

  static bool contains(const T *Handle) { return objects().contains(Handle); }

  static const std::shared_ptr<T> &share(const T *Handle) {
    return entryOf(Handle).Object;
  }

  /// Null for the primary context.
  static Context *ownerOf(const T *Handle) { return entryOf(Handle).Owner; }

  static T &get(const T *Handle) { return *share(Handle); }

  static void remove(const T *Handle) {
    require(objects().erase(Handle), Invalid);
  }

  static void removeOf(int Device, const Context *Owner) {
    std::erase_if(objects(), [&](const auto &Each) {
      return Each.second.Object->Device == Device && Each.second.Owner == Owner;
    });
  }

  static void removeOfDevice(int Device) {
    std::erase_if(objects(), [&](const auto &Each) {
      return Each.second.Object->Device == Device;
    });
  }

private:
  struct Entry {
    std::shared_ptr<T> Object;
    Context *Owner;
  };

  static auto &objects() { return immortal<HandleTable>().Objects; }
  static const Entry &entryOf(const T *Handle) {
    auto Found = objects().find(Handle);
    require(Found != objects().end(), Invalid);
    return Found->second;
  }

  std::unordered_map<const T *, Entry> Objects;
};

} // namespace gpucc::runtime

#endif
