find_package(TBB REQUIRED CONFIG)
find_package(Boost REQUIRED CONFIG)
find_library(GPUCC_BOOST_CONTEXT libboost_context.a REQUIRED)

add_library(gpucc-runtime OBJECT
  api/ArrayApi.cpp
  api/ClusterApi.cpp
  api/Contexts.cpp
  api/CopyApi.cpp
  api/DeviceApi.cpp
  api/DeviceProperties.cpp
  api/DeviceRuntime.cpp
  api/Driver.cpp
  api/DriverArrayApi.cpp
  api/DriverContextApi.cpp
  api/DriverCopyApi.cpp
  api/DriverDeviceApi.cpp
  api/DriverFormerApi.cpp
  api/DriverGraphApi.cpp
  api/DriverLaunchApi.cpp
  api/DriverMemoryApi.cpp
  api/DriverReferenceApi.cpp
  api/DriverTwins.cpp
  api/Entry.cpp
  api/EntryPointApi.cpp
  api/ErrorApi.cpp
  api/EventApi.cpp
  api/GraphApi.cpp
  api/GraphExecApi.cpp
  api/GraphNodeApi.cpp
  api/IpcApi.cpp
  api/LaunchApi.cpp
  api/LibraryApi.cpp
  api/LimitApi.cpp
  api/LinkApi.cpp
  api/Log.cpp
  api/LogApi.cpp
  api/ManagedApi.cpp
  api/MemoryApi.cpp
  api/ModuleApi.cpp
  api/PerThreadStream.cpp
  api/PoolApi.cpp
  api/PrebuiltApi.cpp
  api/StreamApi.cpp
  api/StreamMemoryApi.cpp
  api/TensorMapApi.cpp
  api/TextureApi.cpp
  api/TextureReferenceApi.cpp
  api/Unsupported.cpp
  api/VirtualMemoryApi.cpp
  check/BlockChecker.cpp
  check/BlockClock.cpp
  check/Conflict.cpp
  check/Coverage.cpp
  check/Hooks.cpp
  check/HostChecks.cpp
  check/HostObjects.cpp
  check/IgnoredErrors.cpp
  check/LaunchChecker.cpp
  check/MemoryChecks.cpp
  check/PhaseChecks.cpp
  check/PipelineChecks.cpp
  check/RaceChecks.cpp
  check/Region.cpp
  check/Regions.cpp
  check/Releases.cpp
  check/Report.cpp
  check/Sarif.cpp
  check/Sites.cpp
  check/SumChecks.cpp
  check/Timeline.cpp
  check/UndefinedValues.cpp
  check/UnwrittenMemory.cpp
  check/VariableChecks.cpp
  execution/AsyncCopies.cpp
  execution/AsyncServices.cpp
  execution/BlockContext.cpp
  execution/BulkCopy.cpp
  execution/BulkQueue.cpp
  execution/BulkServices.cpp
  execution/Cluster.cpp
  execution/DeviceHeap.cpp
  execution/DeviceOutput.cpp
  execution/DeviceState.cpp
  execution/EjectedThreads.cpp
  execution/Fiber.cpp
  execution/FiberServices.cpp
  execution/Grid.cpp
  execution/MatrixProduct.cpp
  execution/MatrixServices.cpp
  execution/PrintfFormat.cpp
  execution/ProcessorAArch64.cpp
  execution/ProcessorX86.cpp
  execution/Profile.cpp
  execution/Requirements.cpp
  execution/ResidentBlock.cpp
  execution/RunLoop.cpp
  execution/Services.cpp
  execution/Shuffle.cpp
  execution/Signals.cpp
  execution/StackPool.cpp
  execution/TensorMap.cpp
  execution/ThreadScheduler.cpp
  execution/UnusualProducts.cpp
  execution/Warp.cpp
  execution/WarpBarriers.cpp
  execution/WarpSlots.cpp
  execution/Worker.cpp
  graphs/Capture.cpp
  graphs/Executable.cpp
  graphs/Graph.cpp
  graphs/GraphMemory.cpp
  graphs/NodeOrder.cpp
  graphs/NodeParameters.cpp
  memory/Allocations.cpp
  memory/Arena.cpp
  memory/Array.cpp
  memory/DeferredAdditions.cpp
  memory/HostAccessGuard.cpp
  memory/SharingFile.cpp
  memory/Storage.cpp
  modules/Images.cpp
  modules/JitOptions.cpp
  modules/Module.cpp
  modules/Translator.cpp
  state/Architecture.cpp
  state/ClusterRules.cpp
  state/Device.cpp
  state/Kernels.cpp
  state/Variables.cpp
  streams/Event.cpp
  streams/HostCommand.cpp
  streams/JobSlots.cpp
  streams/KernelCommand.cpp
  streams/PointerGuard.cpp
  streams/Pool.cpp
  streams/Scheduler.cpp
  streams/Stream.cpp
  streams/ThreadSources.cpp
  streams/Transfer.cpp
  streams/Watchdog.cpp
  streams/Workers.cpp
  support/ChildProcess.cpp
  support/Error.cpp
  support/FreeRanges.cpp
  support/Lock.cpp
  support/Mapping.cpp
  support/Message.cpp
  support/ProcessorLevel.cpp
  support/Settings.cpp
  support/SignalChain.cpp
  support/Threads.cpp
  texture/References.cpp
  texture/TextureObject.cpp
  versions/KernelCompiler.cpp
  versions/LoadedObject.cpp
  versions/Relocation.cpp
  versions/Trial.cpp
  versions/VersionChoice.cpp)
set_target_properties(gpucc-runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# A small launch passes through these files in hundreds of short calls, so they
# are compiled together.
set_target_properties(gpucc-runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(
  api/DeviceApi.cpp api/Entry.cpp api/LaunchApi.cpp state/Device.cpp
  streams/JobSlots.cpp streams/Scheduler.cpp streams/Stream.cpp streams/Workers.cpp
  support/Lock.cpp
  PROPERTIES UNITY_GROUP streams)
set_source_files_properties(
  execution/BlockContext.cpp execution/Fiber.cpp execution/Grid.cpp
  execution/ProcessorAArch64.cpp execution/ProcessorX86.cpp
  execution/ResidentBlock.cpp execution/RunLoop.cpp
  execution/Signals.cpp execution/WarpSlots.cpp execution/Worker.cpp
  streams/KernelCommand.cpp streams/PointerGuard.cpp
  PROPERTIES UNITY_GROUP execution)
target_include_directories(gpucc-runtime PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gpucc-runtime PUBLIC TBB::tbb PRIVATE Boost::headers ${GPUCC_BOOST_CONTEXT})

# When CUDA gained each call of the driver API, as the header of their types says.
set(typedefs ${PROJECT_SOURCE_DIR}/include/cudaTypedefs.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${typedefs})
file(READ ${typedefs} text)
string(REGEX MATCHALL "cu[A-Za-z0-9]+(, |_)v[0-9][0-9][0-9][0-9]+\\)" rows "${text}")
list(TRANSFORM rows REPLACE "([A-Za-z0-9]+)(, |_)v([0-9]+)." "{\"\\1\", \\3},")
list(JOIN rows "\n" rows)
file(CONFIGURE OUTPUT DriverVersions.inc CONTENT "${rows}\n")
set_source_files_properties(api/EntryPointApi.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

# For the libraries that compile at run time, which need no device.
add_library(gpucc-translator-client STATIC modules/Translator.cpp support/ChildProcess.cpp)
target_include_directories(gpucc-translator-client PUBLIC . ${PROJECT_SOURCE_DIR}/include)
set_target_properties(gpucc-translator-client PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

add_subdirectory(link)
