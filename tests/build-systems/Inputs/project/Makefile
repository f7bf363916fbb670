# The variables and options that the Makefiles of NVIDIA's samples use.
CUDA_PATH ?= /usr/local/cuda
HOST_COMPILER ?= g++
NVCC := $(CUDA_PATH)/bin/nvcc -ccbin $(HOST_COMPILER)
HOST_VERSION := $(shell $(HOST_COMPILER) -dumpversion)
FLAGS := -m64 --threads 0 --std=c++11 -I$(VPATH)/include -DFACTOR=3
FLAGS += $(foreach sm,75 80 90,-gencode arch=compute_$(sm),code=sm_$(sm))

app: main.o libkernels.a libplugin.so
	test -n "$(HOST_VERSION)"
	$(NVCC) $(FLAGS) -o $@ main.o -L. -lkernels -lplugin -Xlinker -rpath,$(CURDIR)
main.o: main.cpp
	$(NVCC) $(FLAGS) -o $@ -c $<
libkernels.a: kernels.o scale.o
	$(NVCC) -lib -o $@ $^
libplugin.so: plugin.cu
	$(NVCC) $(FLAGS) -shared -Xcompiler -fPIC -o $@ $<
%.o: %.cu
	$(NVCC) $(FLAGS) -dc -o $@ $<
