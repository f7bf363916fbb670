# Everything users need goes into one relocatable folder shaped like a CUDA
# toolkit. Targets write straight into it, and installing copies it whole.

set(GPUCC_TOOLKIT ${PROJECT_BINARY_DIR}/toolkit)
set(GPUCC_TOOLKIT_BIN ${GPUCC_TOOLKIT}/bin)
set(GPUCC_TOOLKIT_LIB ${GPUCC_TOOLKIT}/lib64)
set(GPUCC_TOOLKIT_LIBEXEC ${GPUCC_TOOLKIT}/libexec)

file(MAKE_DIRECTORY ${GPUCC_TOOLKIT_BIN} ${GPUCC_TOOLKIT_LIB}
     ${GPUCC_TOOLKIT_LIBEXEC} ${GPUCC_TOOLKIT}/targets/x86_64-linux
     ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${GPUCC_TOOLKIT}/include SYMBOLIC)
file(CREATE_LINK ../../include ${GPUCC_TOOLKIT}/targets/x86_64-linux/include SYMBOLIC)
file(CREATE_LINK ../../lib64 ${GPUCC_TOOLKIT}/targets/x86_64-linux/lib SYMBOLIC)
file(CREATE_LINK ../toolkit/bin/gpucc ${PROJECT_BINARY_DIR}/bin/gpucc SYMBOLIC)
