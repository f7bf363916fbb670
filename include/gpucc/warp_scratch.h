// The size of a warp's scratch memory, for device headers and for abi.h.
#ifndef GPUCC_WARP_SCRATCH_H
#define GPUCC_WARP_SCRATCH_H

#define __GPUCC_WARP_SCRATCH_BYTES 4096

#endif
