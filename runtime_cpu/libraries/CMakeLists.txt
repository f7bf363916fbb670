# One shared object for each library. Its folder holds a table of its functions,
# from which generator/ writes the entry points.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
# PocketFFT has no package of its own; Gemmi's holds its one header.
find_path(GPUCC_POCKETFFT_FOLDER pocketfft_hdronly.h PATH_SUFFIXES gemmi/third_party REQUIRED)
find_package(Boost REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OPENBLAS REQUIRED openblas)
find_library(OPENBLAS_ARCHIVE libopenblas.a HINTS ${OPENBLAS_LIBRARY_DIRS} REQUIRED)
# Some builds of OpenBLAS hold LAPACKE.
find_library(LAPACKE_ARCHIVE NAMES liblapacke.a libopenblas.a NAMES_PER_DIR REQUIRED)
find_library(CXSPARSE_LIBRARY cxsparse REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The libraries share a copy of OpenBLAS and LAPACKE under private names. So its
# threads, settings and routines are apart from those of the program's own BLAS.
set(names ${CMAKE_CURRENT_BINARY_DIR}/openblas/Names)
add_custom_command(OUTPUT ${names}.ld ${names}.inc
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/rename.py
          ${GPUCC_nm} ${names}.ld ${names}.inc ${LAPACKE_ARCHIVE} ${OPENBLAS_ARCHIVE}
  DEPENDS generator/rename.py ${LAPACKE_ARCHIVE} ${OPENBLAS_ARCHIVE}
  VERBATIM)
add_library(gpucc-openblas SHARED openblas/Prepare.cpp ${names}.ld ${names}.inc)
target_include_directories(gpucc-openblas
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(gpucc-openblas SYSTEM INTERFACE ${OPENBLAS_INCLUDE_DIRS})
target_link_libraries(gpucc-openblas PRIVATE
  ${LAPACKE_ARCHIVE} ${OPENBLAS_ARCHIVE} -l:libgfortran.so.5)
target_link_options(gpucc-openblas PRIVATE ${names}.ld -Wl,--no-undefined,-s,-z,nodelete,-z,noexecstack)
set_target_properties(gpucc-openblas PROPERTIES
  SUFFIX .so.1
  LINK_DEPENDS ${names}.ld
  BUILD_RPATH ${GPUCC_LIBRARY_RPATH}
  LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB})

# Each library gets its own copy of the parts that it uses.
add_library(gpucc-library-common STATIC
  common/Dense.cpp common/Elements.cpp common/Entry.cpp common/Factor.cpp
  common/Log.cpp)
target_link_libraries(gpucc-library-common PUBLIC gpucc-cudart-shared gpucc-openblas)
# Complex products without C's recovery of infinities, as on a GPU.
target_compile_options(gpucc-library-common PUBLIC -fcx-fortran-rules)
add_custom_target(gpucc-libraries)

# Builds FOLDER/SOURCE.cpp... into the library that CUDA calls NAME.
function(gpucc_add_library name folder)
  set(table ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${name}.api)
  file(STRINGS ${table} entry_points REGEX "^section ")
  list(TRANSFORM entry_points REPLACE "^section ([A-Za-z0-9]+):.*" "${folder}/\\1.inc")
  list(REMOVE_DUPLICATES entry_points)
  add_custom_command(OUTPUT ${entry_points}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py
            --entry-points ${table} ${folder}
    DEPENDS ${table} generator/generate.py generator/tables.py
    VERBATIM)

  list(TRANSFORM ARGN REPLACE ".+" "${folder}/\\0.cpp" OUTPUT_VARIABLE sources)
  add_library(gpucc-${name} SHARED ${sources} ${entry_points})
  target_link_libraries(gpucc-${name} PRIVATE gpucc-library-common)
  # It is never unloaded: graphs and an exit handler point into it.
  target_link_options(gpucc-${name} PRIVATE -Wl,-z,nodelete)
  # A program's instances of templates may have been compiled with fast math.
  target_link_options(gpucc-${name} PRIVATE -Wl,-Bsymbolic-functions)
  string(REGEX REPLACE "^..(.*)" "mc\\1" maca_name ${name})
  gpucc_place_library(gpucc-${name} ${name} lib${name}.so lib${name}_static.a lib${maca_name}.so)
  add_dependencies(gpucc-libraries gpucc-${name})
endfunction()

gpucc_add_library(cublas blas Context Factorizations Gemm Legacy Level1 Level2 Level3)
gpucc_add_library(cublasLt blaslt Descriptors Matmul Transform)
add_library(gpucc-products OBJECT common/Products.cpp)
target_link_libraries(gpucc-products PRIVATE gpucc-library-common)
target_link_libraries(gpucc-cublas PRIVATE gpucc-products)
target_link_libraries(gpucc-cublasLt PRIVATE gpucc-products)
gpucc_add_library(cufft fft Plans)
gpucc_add_library(cufftw fftw Plans)
gpucc_add_library(curand rand Generator Pseudorandom Sobol)
gpucc_add_library(cusolver solver
  Eigenvalues Factorizations Jacobi Orderings Refactoring SingularValues SparseFactors
  SparseSolvers Systems)
gpucc_add_library(cusparse sparse
  Banded Checks Conversions Descriptors Incomplete Matrix Orderings Products Pruning
  Solvers SparseProducts Vectors)

add_library(gpucc-transforms STATIC fft/Transform.cpp)
target_link_libraries(gpucc-transforms PRIVATE gpucc-library-common)
# Narrow vectors come first, since the linker keeps the first copy of a function
# that they share.
function(gpucc_add_fft_width bytes)
  add_library(gpucc-fft-${bytes} OBJECT fft/LineKernel.cpp)
  target_include_directories(gpucc-fft-${bytes} PRIVATE .)
  target_include_directories(gpucc-fft-${bytes} SYSTEM PRIVATE ${GPUCC_POCKETFFT_FOLDER})
  target_compile_options(gpucc-fft-${bytes} PRIVATE -O2 -DGPUCC_VECTOR_BYTES=${bytes} ${ARGN})
  target_sources(gpucc-transforms PRIVATE $<TARGET_OBJECTS:gpucc-fft-${bytes}>)
  # clang-tidy need read it only once.
  if(bytes EQUAL 0 OR bytes EQUAL 64)
    set_target_properties(gpucc-fft-${bytes} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()
gpucc_add_fft_width(0)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  gpucc_add_fft_width(32 -march=x86-64-v3)
  gpucc_add_fft_width(64 -march=x86-64-v4 -mprefer-vector-width=512)
else()
  gpucc_add_fft_width(16)
endif()
target_link_libraries(gpucc-cufft PRIVATE gpucc-transforms)
target_link_libraries(gpucc-cufftw PRIVATE gpucc-transforms)
target_include_directories(gpucc-curand SYSTEM PRIVATE
  $<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(gpucc-cusolver PRIVATE ${CXSPARSE_LIBRARY})

gpucc_add_library(cudnn dnn
  Convolution Descriptors Dropout Elementwise Normalization Pooling Softmax Tensor)
foreach(part adv cnn graph ops)
  file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/libcudnn_${part}.so CONTENT "INPUT(libgpucc_cudnn.so.1)\n")
endforeach()
if(GPUCC_PORTABLE)
  set(not_the_systems NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
endif()
find_library(GPUCC_ONEDNN_LIBRARY dnnl ${not_the_systems})
target_compile_definitions(gpucc-cudnn PRIVATE GPUCC_HAS_ONEDNN=$<BOOL:${GPUCC_ONEDNN_LIBRARY}>)
if(GPUCC_ONEDNN_LIBRARY)
  target_sources(gpucc-cudnn PRIVATE dnn/OneDnn.cpp)
  target_link_libraries(gpucc-cudnn PRIVATE ${GPUCC_ONEDNN_LIBRARY} -l:libgomp.so.1)
  if(GPUCC_PORTABLE)
    find_path(GPUCC_ONEDNN_HEADERS dnnl.hpp ${not_the_systems} REQUIRED)
    target_include_directories(gpucc-cudnn SYSTEM PRIVATE ${GPUCC_ONEDNN_HEADERS})
    set_target_properties(gpucc-cudnn PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
else()
  message(NOTICE "No oneDNN: cuDNN's convolutions will run on OpenBLAS, more slowly")
endif()

# conda-forge has no Gloo, so even a portable build takes the system's.
find_library(GPUCC_GLOO_LIBRARY gloo)
if(GPUCC_GLOO_LIBRARY)
  gpucc_add_library(nccl collectives Communicators Groups Member Mesh Operation Rendezvous)
  target_link_libraries(gpucc-nccl PRIVATE ${GPUCC_GLOO_LIBRARY})
  if(GPUCC_PORTABLE)
    # It needs these headers and no others of the system's, and Gloo's C++ library.
    find_path(GPUCC_GLOO_HEADERS gloo/config.h REQUIRED)
    file(CREATE_LINK ${GPUCC_GLOO_HEADERS}/gloo ${CMAKE_CURRENT_BINARY_DIR}/gloo SYMBOLIC)
    target_link_libraries(gpucc-nccl PRIVATE -l:libstdc++.so.6)
  endif()
else()
  message(NOTICE "No Gloo: the toolkit folder will lack NCCL")
endif()
