// A block's place in its cluster. The shared address of a byte in another block
// is, like any other, its distance from this block's shared memory.
#include "Library.h"

#include "gpucc/abi.h"
#include "gpucc/primitives.h"

using gpucc::abi::ClusterStride;

extern "C" void __gpucc_service_cluster_arrive();
extern "C" unsigned __gpucc_service_cluster_test();

/// The primitives take only constant axes.
#define GPUCC_ALONG(Primitive, Axis)                                           \
  ((Axis) == 0   ? __gpucc_##Primitive(0)                                      \
   : (Axis) == 1 ? __gpucc_##Primitive(1)                                      \
                 : __gpucc_##Primitive(2))

GPUCC_DEVICE(unsigned, __cluster_index, unsigned Axis) {
  return GPUCC_ALONG(block_idx, Axis) / GPUCC_ALONG(cluster_dim, Axis);
}

GPUCC_DEVICE(unsigned, __cluster_count, unsigned Axis) {
  return GPUCC_ALONG(grid_dim, Axis) / GPUCC_ALONG(cluster_dim, Axis);
}

GPUCC_DEVICE(unsigned, __cluster_position, unsigned Axis) {
  return GPUCC_ALONG(block_idx, Axis) % GPUCC_ALONG(cluster_dim, Axis);
}

GPUCC_DEVICE(unsigned, __cluster_size) {
  return __gpucc_cluster_dim(0) * __gpucc_cluster_dim(1) *
         __gpucc_cluster_dim(2);
}

GPUCC_DEVICE(unsigned, __cluster_rank) {
  return (__gpucc_lib___cluster_position(2) * __gpucc_cluster_dim(1) +
          __gpucc_lib___cluster_position(1)) *
             __gpucc_cluster_dim(0) +
         __gpucc_lib___cluster_position(0);
}

GPUCC_DEVICE(unsigned, __cluster_map, unsigned Address, unsigned Rank) {
  // Past the most shared memory that a block can have, and in its guard.
  constexpr unsigned Faults = 240 << 10;
  return Rank < __gpucc_lib___cluster_size()
             ? Address % ClusterStride +
                   (Rank - __gpucc_lib___cluster_rank()) * ClusterStride
             : Faults;
}

GPUCC_DEVICE(unsigned, __cluster_owner, unsigned Address) {
  return (Address + __gpucc_lib___cluster_rank() * unsigned{ClusterStride}) /
         ClusterStride;
}

GPUCC_DEVICE(unsigned, __cluster_holds, const char *Pointer) {
  const uint64_t FromFirst = uint64_t(Pointer) -
                             uint64_t(__gpucc_shared_base()) +
                             __gpucc_lib___cluster_rank() * ClusterStride;
  const unsigned Size = __gpucc_lib___cluster_size();
  return __gpucc_is_shared(Pointer) |
         (Size > 1 && FromFirst / ClusterStride < Size &&
          FromFirst % ClusterStride < ClusterStride / 4);
}

GPUCC_DEVICE(void, __cluster_arrive) { __gpucc_service_cluster_arrive(); }

GPUCC_DEVICE(void, __cluster_wait) {
  while (!__gpucc_service_cluster_test())
    __gpucc_yield();
}
