# Completes a toolkit folder whose libraries are for another processor with the
# programs of GPUCC_COMPILER_FROM. They compile for the processor of the folder
# that they lie in, so they are copied and not linked.

add_subdirectory(driver/openmp)
add_custom_target(gpucc-compiler ALL
  COMMAND cp -au bin libexec maca ${GPUCC_TOOLKIT}
  WORKING_DIRECTORY ${GPUCC_COMPILER_FROM}
  VERBATIM)
# All but the math libraries.
add_dependencies(gpucc-compiler gpucc-cudart gpucc-device-library gpucc-openmp)

# Where the linker finds what the math libraries depend on.
file(CREATE_LINK ${GPUCC_TARGET_LIBRARIES} ${GPUCC_TOOLKIT_LIB}/private SYMBOLIC)

# These are most of each file's compile time.
target_precompile_headers(gpucc-runtime PRIVATE
  <algorithm> <atomic> <deque> <functional> <map> <memory> <mutex> <optional> <span>
  <string> <unordered_map> <variant> <vector>)
