# libNVVM and nvJitLink.
add_library(gpucc-jit SHARED NvJitLink.cpp Nvvm.cpp Options.cpp)
target_link_libraries(gpucc-jit PRIVATE gpucc-translator-client)
gpucc_place_library(gpucc-jit jit libnvvm.so libnvJitLink.so libnvJitLink_static.a)

# A toolkit keeps libNVVM in a folder of its own. Programs link its libdevice
# into their IR, and every reader of bitcode also takes text.
file(GENERATE OUTPUT ${GPUCC_TOOLKIT}/nvvm/libdevice/libdevice.10.bc CONTENT
     "; gpucc binds the __nv_ functions when it reads a module, so none is defined here.\n")
file(MAKE_DIRECTORY ${GPUCC_TOOLKIT}/nvvm)
foreach(folder include lib64)
  file(CREATE_LINK ../${folder} ${GPUCC_TOOLKIT}/nvvm/${folder} SYMBOLIC)
endforeach()
