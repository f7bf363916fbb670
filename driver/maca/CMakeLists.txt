# toolkit/maca is shaped like an MXMACA SDK, so that it can be a MACA_PATH.
file(MAKE_DIRECTORY ${GPUCC_TOOLKIT}/maca/mxgpu_llvm/bin ${GPUCC_TOOLKIT}/maca/bin)
file(CREATE_LINK ../../bin/gpucc-info ${GPUCC_TOOLKIT}/maca/bin/macainfo SYMBOLIC)
file(CREATE_LINK ../../../bin/gpucc ${GPUCC_TOOLKIT}/maca/mxgpu_llvm/bin/mxcc SYMBOLIC)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
if(GPUCC_CCCL_PREFIX)
  file(MAKE_DIRECTORY ${GPUCC_TOOLKIT}/maca/include)
  file(CREATE_LINK ../../include/cccl/cub ${GPUCC_TOOLKIT}/maca/include/mccub SYMBOLIC)
endif()
file(GLOB_RECURSE own_headers CONFIGURE_DEPENDS include/*)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/headers.stamp)
add_custom_command(
  OUTPUT ${stamp}
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py
          --compiler ${CMAKE_CXX_COMPILER} --include ${PROJECT_SOURCE_DIR}/include
          --output ${GPUCC_TOOLKIT}/maca/include --stamp ${stamp}
  DEPENDS generate.py names.txt ${own_headers}
  DEPFILE ${stamp}.d
  COMMENT "Generating the MXMACA headers"
  VERBATIM)
add_custom_target(gpucc-maca-headers ALL DEPENDS ${stamp})
