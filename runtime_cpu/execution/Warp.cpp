#include "execution/Warp.h"

#include <algorithm>

namespace gpucc::runtime {

template <typename Predicate>
static LaneMask lanesWhere(const Warp &Of, LaneMask Among, Predicate Holds) {
  LaneMask Found = 0;
  forEachBit(Among, [&](unsigned Lane) {
    Found |= LaneMask{Holds(Of.Lanes[Lane].AtWarp)} << Lane;
  });
  return Found;
}

static const WarpRequest &earliest(const Warp &Of, LaneMask Among) {
  const WarpRequest *Best = &Of.Lanes[std::countr_zero(Among)].AtWarp;
  forEachBit(Among, [&](unsigned Lane) {
    if (Of.Lanes[Lane].AtWarp.Site < Best->Site)
      Best = &Of.Lanes[Lane].AtWarp;
  });
  return *Best;
}

static LaneMask lanesAtSiteOf(const Warp &Of, const WarpRequest &Leader) {
  return lanesWhere(Of, Of.AtOperation, [&](const WarpRequest &Other) {
    return Other.Site == Leader.Site && Other.Operation == Leader.Operation;
  });
}

LaneMask chooseGroup(const Warp &Blocked) {
  // Mostly all lanes have come, and to one operation.
  const WarpRequest &First =
      Blocked.Lanes[std::countr_zero(Blocked.AtOperation)].AtWarp;
  if (Blocked.AtOperation == Blocked.Alive &&
      First.Operation != WarpOperation::Converge) {
    uint64_t Differences = 0;
    forEachBit(Blocked.Alive, [&](unsigned Lane) {
      const WarpRequest &Other = Blocked.Lanes[Lane].AtWarp;
      Differences |=
          (Other.Mask ^ First.Mask) | (Other.Operation != First.Operation);
    });
    if (Differences == 0)
      return Blocked.Alive;
  }
  // Lanes that lag behind go first, so that the warp reconverges.
  for (LaneMask Untried = Blocked.AtOperation; Untried != 0;) {
    const WarpRequest &Leader = earliest(Blocked, Untried);
    if (Leader.Operation == WarpOperation::Converge)
      return lanesAtSiteOf(Blocked, Leader);
    // Since sm_70, operations at different sites combine if their masks agree.
    LaneMask Group =
        lanesWhere(Blocked, Untried, [&](const WarpRequest &Other) {
          return Other.Mask == Leader.Mask &&
                 Other.Operation == Leader.Operation;
        });
    if ((Leader.Mask & Blocked.Alive & ~Group) == 0)
      return Group;
    Untried &= ~Group;
  }
  if (Blocked.Polling != 0)
    return 0;
  // The masks name lanes that cannot come. Converged lanes on a GPU go on
  // regardless, and so does vector mode.
  return lanesAtSiteOf(Blocked, earliest(Blocked, Blocked.AtOperation));
}

static uint32_t combine(abi::WarpReduction How, uint32_t A, uint32_t B) {
  switch (How) {
  case abi::WarpReduction::Add:
    return A + B;
  case abi::WarpReduction::SignedMin:
    return std::min<int32_t>(A, B);
  case abi::WarpReduction::SignedMax:
    return std::max<int32_t>(A, B);
  case abi::WarpReduction::UnsignedMin:
    return std::min(A, B);
  case abi::WarpReduction::UnsignedMax:
    return std::max(A, B);
  case abi::WarpReduction::And:
    return A & B;
  case abi::WarpReduction::Or:
    return A | B;
  case abi::WarpReduction::Xor:
    break;
  }
  return A ^ B;
}

static uint32_t reduce(const Warp &Of, LaneMask Group) {
  const WarpRequest &First = Of.Lanes[std::countr_zero(Group)].AtWarp;
  uint32_t Total = First.Value;
  forEachBit(Group & (Group - 1), [&](unsigned Lane) {
    Total = combine(static_cast<abi::WarpReduction>(First.Selector), Total,
                    Of.Lanes[Lane].AtWarp.Value);
  });
  return Total;
}

void completeOperation(Warp &Of, LaneMask Group) {
  auto SetResults = [&](auto ResultFor) {
    forEachBit(Group, [&](unsigned Lane) {
      Of.Lanes[Lane].Flow.Result = ResultFor(Of.Lanes[Lane].AtWarp);
    });
  };
  switch (Of.Lanes[std::countr_zero(Group)].AtWarp.Operation) {
  case WarpOperation::Sync:
    return;
  case WarpOperation::Converge:
    return SetResults([&](const WarpRequest &) { return Group; });
  case WarpOperation::Shuffle:
    return SetResults([&](const WarpRequest &Mine) {
      bool SourceCame = Group & laneBit(Mine.Selector);
      return SourceCame ? Of.Lanes[Mine.Selector].AtWarp.Value : 0;
    });
  case WarpOperation::Ballot: {
    LaneMask Votes = lanesWhere(
        Of, Group, [](const WarpRequest &Any) { return Any.Value != 0; });
    return SetResults(
        [&](const WarpRequest &Mine) { return Votes & Mine.Mask; });
  }
  case WarpOperation::MatchAny:
    return SetResults([&](const WarpRequest &Mine) {
      return lanesWhere(Of, Group & Mine.Mask, [&](const WarpRequest &Other) {
        return Other.Value == Mine.Value;
      });
    });
  case WarpOperation::Reduce:
    return SetResults(
        [Total = reduce(Of, Group)](const WarpRequest &) { return Total; });
  }
}

} // namespace gpucc::runtime
