// Clusters of blocks, on the device library's functions for them.
#include "Operation.h"

using namespace llvm;

namespace gpucc::ptx {
namespace {

Results synchronize(Operation &Op) {
  return Op.library(Op.has("wait") ? "__cluster_wait" : "__cluster_arrive",
                    Op.getVoidTy(), {});
}

Value *sharedAddress(Operation &Op) {
  return Op.resize(Op.usesSharedSpace() ? Op.In[0] : Op.sharedOffset(Op.In[0]),
                   32);
}

Results mapToRank(Operation &Op) {
  Value *Mapped = Op.library("__cluster_map", Op.getInt32Ty(),
                             {sharedAddress(Op), Op.In[1]});
  return Op.usesSharedSpace() ? Mapped : Op.sharedPointer(Mapped);
}

Results rankOfOwner(Operation &Op) {
  return Op.library("__cluster_owner", Op.getInt32Ty(), sharedAddress(Op));
}

Results isInCluster(Operation &Op) {
  return Op.CreateIsNotNull(
      Op.library("__cluster_holds", Op.getInt32Ty(),
                 Op.reinterpret(Op.In[0], Op.getPtrTy())));
}

/// A cluster lives on one host thread, where only the compiler could reorder.
Results fence(Operation &Op) {
  return Op.CreateFence(AtomicOrdering::AcquireRelease,
                        SyncScope::SingleThread);
}

constexpr Form Forms[] = {
    {"barrier cluster arrive [release|relaxed] [aligned]", "", synchronize, 90},
    {"barrier cluster wait [acquire] [aligned]", "", synchronize, 90},
    {"mapa [shared::cluster] u32|u64", "=T T r", mapToRank, 90},
    {"getctarank [shared::cluster] u32|u64", "=r T", rankOfOwner, 90},
    {"isspacep shared::cluster", "=p l", isInCluster, 90},
    {"fence [proxy] [async::generic] acquire|release "
     "sync_restrict::shared::cta|sync_restrict::shared::cluster cluster",
     "", fence, 90}};

} // namespace

const Family ClusterFamily = {"Clusters", Forms};

} // namespace gpucc::ptx
