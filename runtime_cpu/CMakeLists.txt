find_package(TBB REQUIRED CONFIG)

add_library(gpucc-runtime OBJECT
  api/ArrayApi.cpp
  api/CopyApi.cpp
  api/DeviceApi.cpp
  api/DeviceProperties.cpp
  api/DriverContextApi.cpp
  api/DriverMemoryApi.cpp
  api/Entry.cpp
  api/EntryPointApi.cpp
  api/GraphApi.cpp
  api/GraphExecApi.cpp
  api/GraphNodeApi.cpp
  api/LaunchApi.cpp
  api/Log.cpp
  api/ManagedApi.cpp
  api/MemoryApi.cpp
  api/PerThreadStream.cpp
  api/PoolApi.cpp
  api/StreamApi.cpp
  api/Unsupported.cpp
  api/VirtualMemoryApi.cpp
  graphs/Capture.cpp
  graphs/Executable.cpp
  graphs/Graph.cpp
  graphs/GraphMemory.cpp
  memory/Allocations.cpp
  memory/Arena.cpp
  memory/Array.cpp
  memory/HostAccessGuard.cpp
  memory/PointerGuard.cpp
  memory/Pool.cpp
  memory/Storage.cpp
  memory/Transfer.cpp
  state/Architecture.cpp
  state/Device.cpp
  state/Kernels.cpp
  state/Variables.cpp
  streams/Event.cpp
  streams/HostCommand.cpp
  streams/KernelCommand.cpp
  streams/Scheduler.cpp
  streams/Stream.cpp
  streams/Workers.cpp
  support/Settings.cpp
  support/Support.cpp)
set_target_properties(gpucc-runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(gpucc-runtime PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpucc-runtime PUBLIC TBB::tbb)

add_subdirectory(check)
add_subdirectory(execution)
add_subdirectory(matrix)
add_subdirectory(nested)
add_subdirectory(texture)
add_subdirectory(link)
