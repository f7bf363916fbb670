# libNVVM and nvJitLink. Named and found like the math libraries.
add_library(gpucc-jit SHARED NvJitLink.cpp Nvvm.cpp Options.cpp)
target_link_libraries(gpucc-jit PRIVATE gpucc-translator-client)
target_link_options(gpucc-jit PRIVATE -Wl,--no-undefined,--as-needed)
set_target_properties(gpucc-jit PROPERTIES
  OUTPUT_NAME gpucc_jit
  SUFFIX .so.1
  NO_SONAME ON
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH ${GPUCC_LIBRARY_RPATH})
foreach(script libnvvm.so libnvJitLink.so libnvJitLink_static.a)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${script} CONTENT "INPUT(libgpucc_jit.so.1)\n")
endforeach()

# A toolkit keeps libNVVM in a folder of its own. Programs link its libdevice
# into their IR, and every reader of bitcode also takes text.
file(GENERATE OUTPUT ${GPUCC_TOOLKIT}/nvvm/libdevice/libdevice.10.bc CONTENT
     "; gpucc binds the __nv_ functions when it reads a module, so none is defined here.\n")
file(MAKE_DIRECTORY ${GPUCC_TOOLKIT}/nvvm)
foreach(folder include lib64)
  file(CREATE_LINK ../${folder} ${GPUCC_TOOLKIT}/nvvm/${folder} SYMBOLIC)
endforeach()
