#ifndef GPUCC_RUNTIME_SUPPORT_HANDLETABLE_H
#define GPUCC_RUNTIME_SUPPORT_HANDLETABLE_H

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
    objects().emplace(Handle, std::move(Object));
    return Handle;
  }

  static bool contains(const T *Handle) { return objects().contains(Handle); }

  static const std::shared_ptr<T> &share(const T *Handle) {
    auto Found = objects().find(Handle);
    require(Found != objects().end(), Invalid);
    return Found->second;
  }

  static T &get(const T *Handle) { return *share(Handle); }

  static void remove(const T *Handle) {
    require(objects().erase(Handle), Invalid);
  }

  static void removeOfDevice(int Device) {
    std::erase_if(objects(), [&](const auto &Entry) {
      return Entry.second->Device == Device;
    });
  }

private:
  static auto &objects() { return immortal<HandleTable>().Objects; }
  std::unordered_map<const T *, std::shared_ptr<T>> Objects;
};

} // namespace gpucc::runtime

#endif
