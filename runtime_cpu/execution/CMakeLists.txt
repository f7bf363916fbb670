find_package(Boost REQUIRED CONFIG)
find_library(GPUCC_BOOST_CONTEXT libboost_context.a REQUIRED)

target_sources(gpucc-runtime PRIVATE
  CpuLevel.cpp
  DeviceHeap.cpp
  DeviceOutput.cpp
  DeviceState.cpp
  Fiber.cpp
  FiberServices.cpp
  Grid.cpp
  Processor.cpp
  Mapping.cpp
  PrintfFormat.cpp
  Profile.cpp
  ResidentBlock.cpp
  Services.cpp
  Shift.cpp
  Shuffle.cpp
  Signals.cpp
  StackPool.cpp
  ThreadScheduler.cpp
  Warp.cpp
  Worker.cpp)
target_include_directories(gpucc-runtime SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
target_link_libraries(gpucc-runtime PRIVATE ${GPUCC_BOOST_CONTEXT})
