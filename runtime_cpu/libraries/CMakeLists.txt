# One shared object for each library. Its folder holds a table of its functions,
# from which generator/ writes the entry points.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(Eigen3 3.4 REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(LAPACKE REQUIRED IMPORTED_TARGET lapacke)
find_library(CXSPARSE_LIBRARY cxsparse REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Each library gets its own copy of the parts that it uses.
add_library(gpucc-library-common STATIC
  common/Dense.cpp common/Elements.cpp common/Entry.cpp common/Factor.cpp
  common/Products.cpp)
target_include_directories(gpucc-library-common PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(gpucc-library-common PUBLIC
  gpucc-cudart-shared PkgConfig::OPENBLAS PkgConfig::LAPACKE)
# Complex products without C's recovery of infinities, as on a GPU.
target_compile_options(gpucc-library-common PUBLIC -fcx-fortran-rules)
add_custom_target(gpucc-libraries)

# Builds FOLDER/SOURCE.cpp... into the library that CUDA calls NAME, whose
# version in CUDA 13 is MAJOR.
function(gpucc_add_library name major folder)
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
  target_link_options(gpucc-${name} PRIVATE -Wl,--no-undefined,--as-needed,-z,nodelete)
  # Under a name of its own, a program never loads NVIDIA's library instead.
  set_target_properties(gpucc-${name} PROPERTIES
    OUTPUT_NAME gpucc_${name}
    SUFFIX .so.1
    NO_SONAME ON
    LIBRARY_OUTPUT_DIRECTORY ${GPUCC_TOOLKIT_LIB}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN")
  add_dependencies(gpucc-libraries gpucc-${name})

  set(file libgpucc_${name}.so.1)
  string(REGEX REPLACE "^cu" "mc" maca_name ${name})
  file(CREATE_LINK ${file} ${GPUCC_TOOLKIT_LIB}/lib${name}.so.${major} SYMBOLIC)
  # Linkers record the full path of a library that has no SONAME and that a
  # script names. So programs start even where CMake or g++ gives no run path.
  # gpucc gives one, and names the file itself.
  foreach(script lib${name}.so lib${name}_static.a lib${maca_name}.so)
    file(GENERATE OUTPUT ${GPUCC_TOOLKIT_LIB}/${script} CONTENT "INPUT(${file})\n")
  endforeach()
endfunction()

gpucc_add_library(cublas 13 blas Context Factorizations Gemm Level1 Level2 Level3)
gpucc_add_library(cublasLt 13 blaslt Descriptors Matmul)
gpucc_add_library(cufft 12 fft Plans Transform)
gpucc_add_library(curand 10 rand Generator Pseudorandom Sobol)
gpucc_add_library(cusolver 12 solver
  Factorizations Orderings SparseFactors SparseSolvers Spectral)
gpucc_add_library(cusparse 12 sparse
  Conversions Descriptors Incomplete Matrix Products Solvers)
target_link_libraries(gpucc-cufft PRIVATE Eigen3::Eigen)
target_link_libraries(gpucc-cusolver PRIVATE ${CXSPARSE_LIBRARY})
