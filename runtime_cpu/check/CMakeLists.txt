target_sources(gpucc-runtime PRIVATE
  BlockChecker.cpp
  BlockClock.cpp
  Conflict.cpp
  Coverage.cpp
  Hooks.cpp
  HostChecks.cpp
  LaunchChecker.cpp
  MemoryChecks.cpp
  Region.cpp
  Regions.cpp
  Releases.cpp
  Report.cpp
  Sarif.cpp
  Sites.cpp
  Timeline.cpp)
