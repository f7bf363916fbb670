add_library(gpucc-driver STATIC
  options/Architectures.cpp
  options/FortranOptions.cpp
  options/Libraries.cpp
  options/OptionTable.cpp
  options/OptionsFile.cpp
  options/Parser.cpp
  options/Quoting.cpp
  options/Reference.cpp
  options/Request.cpp
  options/Strict.cpp
  options/Validation.cpp
  plan/Plan.cpp
  plan/Runner.cpp
  support/Files.cpp
  support/ObjectFile.cpp
  support/Paths.cpp
  support/Process.cpp
  support/Text.cpp
  toolchains/CacheableStep.cpp
  toolchains/Clangd.cpp
  toolchains/CommonSteps.cpp
  toolchains/Cpu.cpp
  toolchains/CpuFortran.cpp
  toolchains/CpuLink.cpp
  toolchains/Detection.cpp
  toolchains/Dual.cpp
  toolchains/Fortran.cpp
  toolchains/Host.cpp
  toolchains/HostCompiler.cpp
  toolchains/HostOptions.cpp
  toolchains/LinkInputs.cpp
  toolchains/Mxcc.cpp
  toolchains/Nvcc.cpp
  toolchains/Toolkit.cpp
  toolchains/Translator.cpp)
target_include_directories(gpucc-driver PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(gpucc-driver INTERFACE GPUCC_VERSION="${PROJECT_VERSION}")
# The driver's time goes into system calls; higher levels only slow the build.
target_compile_options(gpucc-driver PUBLIC $<$<NOT:$<CONFIG:Debug>>:-O1>)

add_executable(gpucc Main.cpp)
target_link_libraries(gpucc PRIVATE gpucc-driver)
# Loading the shared C++ library would double the time that forwarding takes.
target_link_options(gpucc PRIVATE -static-libstdc++ -static-libgcc)

add_executable(gpucc-info
  info/CpuRuntime.cpp info/Gather.cpp info/Main.cpp info/Report.cpp info/VendorTools.cpp)
add_dependencies(gpucc-info gpucc-cudart-shared)

add_executable(gpucc-run run/Main.cpp)
foreach(file sitecustomize gpucc_run/__init__ gpucc_run/cupy_support gpucc_run/pytorch
             gpucc_run/static_runtime)
  configure_file(run/python/${file}.py ${GPUCC_TOOLKIT}/python/${file}.py COPYONLY)
endforeach()

add_executable(gpucc-ptxas ptxas/Main.cpp)
set_target_properties(gpucc-ptxas PROPERTIES OUTPUT_NAME ptxas)

foreach(program gpucc-info gpucc-run gpucc-ptxas)
  target_link_libraries(${program} PRIVATE gpucc-driver)
  target_link_options(${program} PRIVATE $<$<BOOL:${GPUCC_PORTABLE}>:-static-libstdc++>)
endforeach()
set_target_properties(gpucc gpucc-info gpucc-run gpucc-ptxas PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_BIN})

add_executable(gpucc-pair pair/ElfObject.cpp pair/Glue.cpp pair/Main.cpp pair/PairSymbols.cpp)
target_link_libraries(gpucc-pair PRIVATE gpucc-driver)
set_target_properties(gpucc-pair PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIBEXEC})

foreach(program gpucc-info gpucc-run)
  file(CREATE_LINK ../toolkit/bin/${program} ${PROJECT_BINARY_DIR}/bin/${program} SYMBOLIC)
endforeach()
file(CREATE_LINK gpucc ${GPUCC_TOOLKIT_BIN}/nvcc SYMBOLIC)
file(CREATE_LINK gpucc-info ${GPUCC_TOOLKIT_BIN}/nvidia-smi SYMBOLIC)
file(CREATE_LINK gpucc-info ${GPUCC_TOOLKIT_BIN}/__nvcc_device_query SYMBOLIC)
file(CREATE_LINK ../bin/gpucc ${GPUCC_TOOLKIT_LIBEXEC}/gpucc-step SYMBOLIC)

add_subdirectory(maca)
add_subdirectory(man)
add_subdirectory(openmp)
add_dependencies(gpucc gpucc-openmp)
