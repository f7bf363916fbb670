// How options and PTX spell the GPUs of targets.h.
#ifndef GPUCC_TARGET_NAMES_H
#define GPUCC_TARGET_NAMES_H

#include "gpucc/targets.h"

#include <string>
#include <string_view>

namespace gpucc {

/// 90 for "sm_90a" or "compute_90". Zero if no nvcc knows the name.
inline unsigned capabilityNamed(std::string_view Name) {
  if (!Name.starts_with("sm_") && !Name.starts_with("compute_"))
    return 0;
  Name.remove_prefix(Name.find('_') + 1);
  if (Name.ends_with('a') || Name.ends_with('f'))
    Name.remove_suffix(1);
  using List = std::span<const unsigned>;
  for (List Known : {List(CurrentCapabilities), List(FormerCapabilities)})
    for (unsigned Each : Known)
      if (Name == std::to_string(Each))
        return Each;
  return 0;
}

} // namespace gpucc

#endif
