/* The types of what cuGetProcAddress finds, by the version of CUDA that gave
 * each call its form. */
#ifndef CUDATYPEDEFS_H
#define CUDATYPEDEFS_H

#pragma GCC system_header

#include "cuda.h"

/* Forms that cuda.h declares. */
#define GPUCC_POINTER(call, version)                                           \
  typedef __typeof__(call) *PFN_##call##_##version;
GPUCC_POINTER(cuArray3DCreate, v3020)
GPUCC_POINTER(cuArray3DGetDescriptor, v3020)
GPUCC_POINTER(cuArrayCreate, v3020)
GPUCC_POINTER(cuArrayDestroy, v2000)
GPUCC_POINTER(cuArrayGetDescriptor, v3020)
GPUCC_POINTER(cuArrayGetMemoryRequirements, v11060)
GPUCC_POINTER(cuArrayGetPlane, v11020)
GPUCC_POINTER(cuArrayGetSparseProperties, v11010)
GPUCC_POINTER(cuCheckpointProcessCheckpoint, v12080)
GPUCC_POINTER(cuCheckpointProcessGetRestoreThreadId, v12080)
GPUCC_POINTER(cuCheckpointProcessGetState, v12080)
GPUCC_POINTER(cuCheckpointProcessLock, v12080)
GPUCC_POINTER(cuCheckpointProcessRestore, v12080)
GPUCC_POINTER(cuCheckpointProcessUnlock, v12080)
GPUCC_POINTER(cuCoredumpGetAttribute, v12010)
GPUCC_POINTER(cuCoredumpGetAttributeGlobal, v12010)
GPUCC_POINTER(cuCoredumpSetAttribute, v12010)
GPUCC_POINTER(cuCoredumpSetAttributeGlobal, v12010)
GPUCC_POINTER(cuCtxAttach, v2000)
GPUCC_POINTER(cuCtxDestroy, v4000)
GPUCC_POINTER(cuCtxDetach, v2000)
GPUCC_POINTER(cuCtxDisablePeerAccess, v4000)
GPUCC_POINTER(cuCtxEnablePeerAccess, v4000)
GPUCC_POINTER(cuCtxFromGreenCtx, v12040)
GPUCC_POINTER(cuCtxGetApiVersion, v3020)
GPUCC_POINTER(cuCtxGetCacheConfig, v3020)
GPUCC_POINTER(cuCtxGetCurrent, v4000)
GPUCC_POINTER(cuCtxGetDevResource, v12040)
GPUCC_POINTER(cuCtxGetDevice, v2000)
GPUCC_POINTER(cuCtxGetExecAffinity, v11040)
GPUCC_POINTER(cuCtxGetFlags, v7000)
GPUCC_POINTER(cuCtxGetId, v12000)
GPUCC_POINTER(cuCtxGetLimit, v3010)
GPUCC_POINTER(cuCtxGetSharedMemConfig, v4020)
GPUCC_POINTER(cuCtxGetStreamPriorityRange, v5050)
GPUCC_POINTER(cuCtxPopCurrent, v4000)
GPUCC_POINTER(cuCtxPushCurrent, v4000)
GPUCC_POINTER(cuCtxRecordEvent, v12050)
GPUCC_POINTER(cuCtxResetPersistingL2Cache, v11000)
GPUCC_POINTER(cuCtxSetCacheConfig, v3020)
GPUCC_POINTER(cuCtxSetCurrent, v4000)
GPUCC_POINTER(cuCtxSetFlags, v12010)
GPUCC_POINTER(cuCtxSetLimit, v3010)
GPUCC_POINTER(cuCtxSetSharedMemConfig, v4020)
GPUCC_POINTER(cuCtxSynchronize, v2000)
GPUCC_POINTER(cuCtxWaitEvent, v12050)
GPUCC_POINTER(cuDestroyExternalMemory, v10000)
GPUCC_POINTER(cuDestroyExternalSemaphore, v10000)
GPUCC_POINTER(cuDevResourceGenerateDesc, v12040)
GPUCC_POINTER(cuDevSmResourceSplitByCount, v12040)
GPUCC_POINTER(cuDeviceCanAccessPeer, v4000)
GPUCC_POINTER(cuDeviceComputeCapability, v2000)
GPUCC_POINTER(cuDeviceGet, v2000)
GPUCC_POINTER(cuDeviceGetAttribute, v2000)
GPUCC_POINTER(cuDeviceGetByPCIBusId, v4010)
GPUCC_POINTER(cuDeviceGetCount, v2000)
GPUCC_POINTER(cuDeviceGetDefaultMemPool, v11020)
GPUCC_POINTER(cuDeviceGetDevResource, v12040)
GPUCC_POINTER(cuDeviceGetExecAffinitySupport, v11040)
GPUCC_POINTER(cuDeviceGetGraphMemAttribute, v11040)
GPUCC_POINTER(cuDeviceGetHostAtomicCapabilities, v13000)
GPUCC_POINTER(cuDeviceGetLuid, v10000)
GPUCC_POINTER(cuDeviceGetMemPool, v11020)
GPUCC_POINTER(cuDeviceGetName, v2000)
GPUCC_POINTER(cuDeviceGetNvSciSyncAttributes, v10020)
GPUCC_POINTER(cuDeviceGetP2PAtomicCapabilities, v13000)
GPUCC_POINTER(cuDeviceGetP2PAttribute, v8000)
GPUCC_POINTER(cuDeviceGetPCIBusId, v4010)
GPUCC_POINTER(cuDeviceGetProperties, v2000)
GPUCC_POINTER(cuDeviceGetTexture1DLinearMaxWidth, v11010)
GPUCC_POINTER(cuDeviceGetUuid, v11040)
GPUCC_POINTER(cuDeviceGetUuid, v9020)
GPUCC_POINTER(cuDeviceGraphMemTrim, v11040)
GPUCC_POINTER(cuDevicePrimaryCtxGetState, v7000)
GPUCC_POINTER(cuDevicePrimaryCtxRelease, v11000)
GPUCC_POINTER(cuDevicePrimaryCtxReset, v11000)
GPUCC_POINTER(cuDevicePrimaryCtxRetain, v7000)
GPUCC_POINTER(cuDevicePrimaryCtxSetFlags, v11000)
GPUCC_POINTER(cuDeviceRegisterAsyncNotification, v12040)
GPUCC_POINTER(cuDeviceSetGraphMemAttribute, v11040)
GPUCC_POINTER(cuDeviceSetMemPool, v11020)
GPUCC_POINTER(cuDeviceTotalMem, v3020)
GPUCC_POINTER(cuDeviceUnregisterAsyncNotification, v12040)
GPUCC_POINTER(cuDriverGetVersion, v2020)
GPUCC_POINTER(cuEventCreate, v2000)
GPUCC_POINTER(cuEventDestroy, v4000)
GPUCC_POINTER(cuEventElapsedTime, v12080)
GPUCC_POINTER(cuEventElapsedTime, v2000)
GPUCC_POINTER(cuEventQuery, v2000)
GPUCC_POINTER(cuEventRecord, v2000)
GPUCC_POINTER(cuEventRecord, v7000_ptsz)
GPUCC_POINTER(cuEventRecordWithFlags, v11010)
GPUCC_POINTER(cuEventRecordWithFlags, v11010_ptsz)
GPUCC_POINTER(cuEventSynchronize, v2000)
GPUCC_POINTER(cuExternalMemoryGetMappedBuffer, v10000)
GPUCC_POINTER(cuExternalMemoryGetMappedMipmappedArray, v10000)
GPUCC_POINTER(cuFlushGPUDirectRDMAWrites, v11030)
GPUCC_POINTER(cuFuncGetAttribute, v2020)
GPUCC_POINTER(cuFuncGetModule, v11000)
GPUCC_POINTER(cuFuncGetName, v12030)
GPUCC_POINTER(cuFuncGetParamInfo, v12040)
GPUCC_POINTER(cuFuncIsLoaded, v12040)
GPUCC_POINTER(cuFuncLoad, v12040)
GPUCC_POINTER(cuFuncSetAttribute, v9000)
GPUCC_POINTER(cuFuncSetBlockShape, v2000)
GPUCC_POINTER(cuFuncSetCacheConfig, v3000)
GPUCC_POINTER(cuFuncSetSharedMemConfig, v4020)
GPUCC_POINTER(cuFuncSetSharedSize, v2000)
GPUCC_POINTER(cuGetErrorName, v6000)
GPUCC_POINTER(cuGetErrorString, v6000)
GPUCC_POINTER(cuGetExportTable, v3000)
GPUCC_POINTER(cuGetProcAddress, v12000)
GPUCC_POINTER(cuGraphAddBatchMemOpNode, v11070)
GPUCC_POINTER(cuGraphAddChildGraphNode, v10000)
GPUCC_POINTER(cuGraphAddDependencies, v12030)
GPUCC_POINTER(cuGraphAddEmptyNode, v10000)
GPUCC_POINTER(cuGraphAddEventRecordNode, v11010)
GPUCC_POINTER(cuGraphAddEventWaitNode, v11010)
GPUCC_POINTER(cuGraphAddMemAllocNode, v11040)
GPUCC_POINTER(cuGraphAddMemFreeNode, v11040)
GPUCC_POINTER(cuGraphAddMemcpyNode, v10000)
GPUCC_POINTER(cuGraphAddNode, v12030)
GPUCC_POINTER(cuGraphBatchMemOpNodeGetParams, v11070)
GPUCC_POINTER(cuGraphBatchMemOpNodeSetParams, v11070)
GPUCC_POINTER(cuGraphChildGraphNodeGetGraph, v10000)
GPUCC_POINTER(cuGraphClone, v10000)
GPUCC_POINTER(cuGraphConditionalHandleCreate, v12030)
GPUCC_POINTER(cuGraphCreate, v10000)
GPUCC_POINTER(cuGraphDebugDotPrint, v11030)
GPUCC_POINTER(cuGraphDestroy, v10000)
GPUCC_POINTER(cuGraphDestroyNode, v10000)
GPUCC_POINTER(cuGraphEventRecordNodeGetEvent, v11010)
GPUCC_POINTER(cuGraphEventRecordNodeSetEvent, v11010)
GPUCC_POINTER(cuGraphEventWaitNodeGetEvent, v11010)
GPUCC_POINTER(cuGraphEventWaitNodeSetEvent, v11010)
GPUCC_POINTER(cuGraphExecBatchMemOpNodeSetParams, v11070)
GPUCC_POINTER(cuGraphExecChildGraphNodeSetParams, v11010)
GPUCC_POINTER(cuGraphExecDestroy, v10000)
GPUCC_POINTER(cuGraphExecEventRecordNodeSetEvent, v11010)
GPUCC_POINTER(cuGraphExecEventWaitNodeSetEvent, v11010)
GPUCC_POINTER(cuGraphExecGetFlags, v12000)
GPUCC_POINTER(cuGraphExecMemcpyNodeSetParams, v10020)
GPUCC_POINTER(cuGraphExecNodeSetParams, v12020)
GPUCC_POINTER(cuGraphExecUpdate, v12000)
GPUCC_POINTER(cuGraphGetEdges, v12030)
GPUCC_POINTER(cuGraphGetNodes, v10000)
GPUCC_POINTER(cuGraphGetRootNodes, v10000)
GPUCC_POINTER(cuGraphInstantiateWithFlags, v11040)
GPUCC_POINTER(cuGraphInstantiateWithParams, v12000)
GPUCC_POINTER(cuGraphInstantiateWithParams, v12000_ptsz)
GPUCC_POINTER(cuGraphKernelNodeCopyAttributes, v11000)
GPUCC_POINTER(cuGraphKernelNodeGetAttribute, v11000)
GPUCC_POINTER(cuGraphKernelNodeSetAttribute, v11000)
GPUCC_POINTER(cuGraphLaunch, v10000)
GPUCC_POINTER(cuGraphLaunch, v10000_ptsz)
GPUCC_POINTER(cuGraphMemAllocNodeGetParams, v11040)
GPUCC_POINTER(cuGraphMemFreeNodeGetParams, v11040)
GPUCC_POINTER(cuGraphMemcpyNodeGetParams, v10000)
GPUCC_POINTER(cuGraphMemcpyNodeSetParams, v10000)
GPUCC_POINTER(cuGraphNodeFindInClone, v10000)
GPUCC_POINTER(cuGraphNodeGetDependencies, v12030)
GPUCC_POINTER(cuGraphNodeGetDependentNodes, v12030)
GPUCC_POINTER(cuGraphNodeGetEnabled, v11060)
GPUCC_POINTER(cuGraphNodeGetType, v10000)
GPUCC_POINTER(cuGraphNodeSetEnabled, v11060)
GPUCC_POINTER(cuGraphNodeSetParams, v12020)
GPUCC_POINTER(cuGraphReleaseUserObject, v11030)
GPUCC_POINTER(cuGraphRemoveDependencies, v12030)
GPUCC_POINTER(cuGraphRetainUserObject, v11030)
GPUCC_POINTER(cuGraphUpload, v11010)
GPUCC_POINTER(cuGraphUpload, v11010_ptsz)
GPUCC_POINTER(cuGraphicsMapResources, v3000)
GPUCC_POINTER(cuGraphicsMapResources, v7000_ptsz)
GPUCC_POINTER(cuGraphicsResourceGetMappedMipmappedArray, v5000)
GPUCC_POINTER(cuGraphicsResourceGetMappedPointer, v3020)
GPUCC_POINTER(cuGraphicsResourceSetMapFlags, v6050)
GPUCC_POINTER(cuGraphicsSubResourceGetMappedArray, v3000)
GPUCC_POINTER(cuGraphicsUnmapResources, v3000)
GPUCC_POINTER(cuGraphicsUnmapResources, v7000_ptsz)
GPUCC_POINTER(cuGraphicsUnregisterResource, v3000)
GPUCC_POINTER(cuGreenCtxCreate, v12040)
GPUCC_POINTER(cuGreenCtxDestroy, v12040)
GPUCC_POINTER(cuGreenCtxGetDevResource, v12040)
GPUCC_POINTER(cuGreenCtxGetId, v12090)
GPUCC_POINTER(cuGreenCtxRecordEvent, v12040)
GPUCC_POINTER(cuGreenCtxStreamCreate, v12050)
GPUCC_POINTER(cuGreenCtxWaitEvent, v12040)
GPUCC_POINTER(cuImportExternalMemory, v10000)
GPUCC_POINTER(cuImportExternalSemaphore, v10000)
GPUCC_POINTER(cuInit, v2000)
GPUCC_POINTER(cuIpcCloseMemHandle, v4010)
GPUCC_POINTER(cuIpcGetEventHandle, v4010)
GPUCC_POINTER(cuIpcGetMemHandle, v4010)
GPUCC_POINTER(cuIpcOpenEventHandle, v4010)
GPUCC_POINTER(cuIpcOpenMemHandle, v11000)
GPUCC_POINTER(cuKernelGetAttribute, v12000)
GPUCC_POINTER(cuKernelGetFunction, v12000)
GPUCC_POINTER(cuKernelGetLibrary, v12050)
GPUCC_POINTER(cuKernelGetName, v12030)
GPUCC_POINTER(cuKernelGetParamInfo, v12040)
GPUCC_POINTER(cuKernelSetAttribute, v12000)
GPUCC_POINTER(cuKernelSetCacheConfig, v12000)
GPUCC_POINTER(cuLaunch, v2000)
GPUCC_POINTER(cuLaunchCooperativeKernel, v9000)
GPUCC_POINTER(cuLaunchCooperativeKernel, v9000_ptsz)
GPUCC_POINTER(cuLaunchGrid, v2000)
GPUCC_POINTER(cuLaunchGridAsync, v2000)
GPUCC_POINTER(cuLaunchHostFunc, v10000)
GPUCC_POINTER(cuLaunchHostFunc, v10000_ptsz)
GPUCC_POINTER(cuLaunchKernel, v4000)
GPUCC_POINTER(cuLaunchKernel, v7000_ptsz)
GPUCC_POINTER(cuLaunchKernelEx, v11060)
GPUCC_POINTER(cuLaunchKernelEx, v11060_ptsz)
GPUCC_POINTER(cuLibraryEnumerateKernels, v12040)
GPUCC_POINTER(cuLibraryGetGlobal, v12000)
GPUCC_POINTER(cuLibraryGetKernel, v12000)
GPUCC_POINTER(cuLibraryGetKernelCount, v12040)
GPUCC_POINTER(cuLibraryGetManaged, v12000)
GPUCC_POINTER(cuLibraryGetModule, v12000)
GPUCC_POINTER(cuLibraryGetUnifiedFunction, v12000)
GPUCC_POINTER(cuLibraryLoadData, v12000)
GPUCC_POINTER(cuLibraryLoadFromFile, v12000)
GPUCC_POINTER(cuLibraryUnload, v12000)
GPUCC_POINTER(cuLinkAddData, v6050)
GPUCC_POINTER(cuLinkAddFile, v6050)
GPUCC_POINTER(cuLinkComplete, v5050)
GPUCC_POINTER(cuLinkCreate, v6050)
GPUCC_POINTER(cuLinkDestroy, v5050)
GPUCC_POINTER(cuLogsCurrent, v12090)
GPUCC_POINTER(cuLogsDumpToFile, v12090)
GPUCC_POINTER(cuLogsDumpToMemory, v12090)
GPUCC_POINTER(cuLogsRegisterCallback, v12090)
GPUCC_POINTER(cuLogsUnregisterCallback, v12090)
GPUCC_POINTER(cuMemAddressFree, v10020)
GPUCC_POINTER(cuMemAddressReserve, v10020)
GPUCC_POINTER(cuMemAdvise, v12020)
GPUCC_POINTER(cuMemAlloc, v3020)
GPUCC_POINTER(cuMemAllocAsync, v11020)
GPUCC_POINTER(cuMemAllocAsync, v11020_ptsz)
GPUCC_POINTER(cuMemAllocFromPoolAsync, v11020)
GPUCC_POINTER(cuMemAllocFromPoolAsync, v11020_ptsz)
GPUCC_POINTER(cuMemAllocHost, v3020)
GPUCC_POINTER(cuMemAllocManaged, v6000)
GPUCC_POINTER(cuMemAllocPitch, v3020)
GPUCC_POINTER(cuMemBatchDecompressAsync, v12060)
GPUCC_POINTER(cuMemBatchDecompressAsync, v12060_ptsz)
GPUCC_POINTER(cuMemCreate, v10020)
GPUCC_POINTER(cuMemDiscardAndPrefetchBatchAsync, v13000)
GPUCC_POINTER(cuMemDiscardAndPrefetchBatchAsync, v13000_ptsz)
GPUCC_POINTER(cuMemDiscardBatchAsync, v13000)
GPUCC_POINTER(cuMemDiscardBatchAsync, v13000_ptsz)
GPUCC_POINTER(cuMemExportToShareableHandle, v10020)
GPUCC_POINTER(cuMemFree, v3020)
GPUCC_POINTER(cuMemFreeAsync, v11020)
GPUCC_POINTER(cuMemFreeAsync, v11020_ptsz)
GPUCC_POINTER(cuMemFreeHost, v2000)
GPUCC_POINTER(cuMemGetAccess, v10020)
GPUCC_POINTER(cuMemGetAddressRange, v3020)
GPUCC_POINTER(cuMemGetAllocationGranularity, v10020)
GPUCC_POINTER(cuMemGetAllocationPropertiesFromHandle, v10020)
GPUCC_POINTER(cuMemGetDefaultMemPool, v13000)
GPUCC_POINTER(cuMemGetHandleForAddressRange, v11070)
GPUCC_POINTER(cuMemGetInfo, v3020)
GPUCC_POINTER(cuMemGetMemPool, v13000)
GPUCC_POINTER(cuMemHostAlloc, v2020)
GPUCC_POINTER(cuMemHostGetDevicePointer, v3020)
GPUCC_POINTER(cuMemHostGetFlags, v2030)
GPUCC_POINTER(cuMemHostRegister, v6050)
GPUCC_POINTER(cuMemHostUnregister, v4000)
GPUCC_POINTER(cuMemImportFromShareableHandle, v10020)
GPUCC_POINTER(cuMemMap, v10020)
GPUCC_POINTER(cuMemMapArrayAsync, v11010)
GPUCC_POINTER(cuMemMapArrayAsync, v11010_ptsz)
GPUCC_POINTER(cuMemPoolCreate, v11020)
GPUCC_POINTER(cuMemPoolDestroy, v11020)
GPUCC_POINTER(cuMemPoolExportPointer, v11020)
GPUCC_POINTER(cuMemPoolExportToShareableHandle, v11020)
GPUCC_POINTER(cuMemPoolGetAccess, v11020)
GPUCC_POINTER(cuMemPoolGetAttribute, v11020)
GPUCC_POINTER(cuMemPoolImportFromShareableHandle, v11020)
GPUCC_POINTER(cuMemPoolImportPointer, v11020)
GPUCC_POINTER(cuMemPoolSetAccess, v11020)
GPUCC_POINTER(cuMemPoolSetAttribute, v11020)
GPUCC_POINTER(cuMemPoolTrimTo, v11020)
GPUCC_POINTER(cuMemPrefetchAsync, v12020)
GPUCC_POINTER(cuMemPrefetchAsync, v12020_ptsz)
GPUCC_POINTER(cuMemPrefetchBatchAsync, v13000)
GPUCC_POINTER(cuMemPrefetchBatchAsync, v13000_ptsz)
GPUCC_POINTER(cuMemRangeGetAttribute, v8000)
GPUCC_POINTER(cuMemRangeGetAttributes, v8000)
GPUCC_POINTER(cuMemRelease, v10020)
GPUCC_POINTER(cuMemRetainAllocationHandle, v11000)
GPUCC_POINTER(cuMemSetAccess, v10020)
GPUCC_POINTER(cuMemSetMemPool, v13000)
GPUCC_POINTER(cuMemUnmap, v10020)
GPUCC_POINTER(cuMemcpy, v4000)
GPUCC_POINTER(cuMemcpy, v7000_ptds)
GPUCC_POINTER(cuMemcpy2D, v3020)
GPUCC_POINTER(cuMemcpy2D, v7000_ptds)
GPUCC_POINTER(cuMemcpy2DAsync, v3020)
GPUCC_POINTER(cuMemcpy2DAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpy2DUnaligned, v3020)
GPUCC_POINTER(cuMemcpy2DUnaligned, v7000_ptds)
GPUCC_POINTER(cuMemcpy3D, v3020)
GPUCC_POINTER(cuMemcpy3D, v7000_ptds)
GPUCC_POINTER(cuMemcpy3DAsync, v3020)
GPUCC_POINTER(cuMemcpy3DAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpy3DBatchAsync, v13000)
GPUCC_POINTER(cuMemcpy3DBatchAsync, v13000_ptsz)
GPUCC_POINTER(cuMemcpy3DPeer, v4000)
GPUCC_POINTER(cuMemcpy3DPeer, v7000_ptds)
GPUCC_POINTER(cuMemcpy3DPeerAsync, v4000)
GPUCC_POINTER(cuMemcpy3DPeerAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyAsync, v4000)
GPUCC_POINTER(cuMemcpyAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyAtoA, v3020)
GPUCC_POINTER(cuMemcpyAtoA, v7000_ptds)
GPUCC_POINTER(cuMemcpyAtoD, v3020)
GPUCC_POINTER(cuMemcpyAtoD, v7000_ptds)
GPUCC_POINTER(cuMemcpyAtoH, v3020)
GPUCC_POINTER(cuMemcpyAtoH, v7000_ptds)
GPUCC_POINTER(cuMemcpyAtoHAsync, v3020)
GPUCC_POINTER(cuMemcpyAtoHAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyBatchAsync, v13000)
GPUCC_POINTER(cuMemcpyBatchAsync, v13000_ptsz)
GPUCC_POINTER(cuMemcpyDtoA, v3020)
GPUCC_POINTER(cuMemcpyDtoA, v7000_ptds)
GPUCC_POINTER(cuMemcpyDtoD, v3020)
GPUCC_POINTER(cuMemcpyDtoD, v7000_ptds)
GPUCC_POINTER(cuMemcpyDtoDAsync, v3020)
GPUCC_POINTER(cuMemcpyDtoDAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyDtoH, v3020)
GPUCC_POINTER(cuMemcpyDtoH, v7000_ptds)
GPUCC_POINTER(cuMemcpyDtoHAsync, v3020)
GPUCC_POINTER(cuMemcpyDtoHAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyHtoA, v3020)
GPUCC_POINTER(cuMemcpyHtoA, v7000_ptds)
GPUCC_POINTER(cuMemcpyHtoAAsync, v3020)
GPUCC_POINTER(cuMemcpyHtoAAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyHtoD, v3020)
GPUCC_POINTER(cuMemcpyHtoD, v7000_ptds)
GPUCC_POINTER(cuMemcpyHtoDAsync, v3020)
GPUCC_POINTER(cuMemcpyHtoDAsync, v7000_ptsz)
GPUCC_POINTER(cuMemcpyPeer, v4000)
GPUCC_POINTER(cuMemcpyPeer, v7000_ptds)
GPUCC_POINTER(cuMemcpyPeerAsync, v4000)
GPUCC_POINTER(cuMemcpyPeerAsync, v7000_ptsz)
GPUCC_POINTER(cuMemsetD16, v3020)
GPUCC_POINTER(cuMemsetD16, v7000_ptds)
GPUCC_POINTER(cuMemsetD16Async, v3020)
GPUCC_POINTER(cuMemsetD16Async, v7000_ptsz)
GPUCC_POINTER(cuMemsetD2D16, v3020)
GPUCC_POINTER(cuMemsetD2D16, v7000_ptds)
GPUCC_POINTER(cuMemsetD2D16Async, v3020)
GPUCC_POINTER(cuMemsetD2D16Async, v7000_ptsz)
GPUCC_POINTER(cuMemsetD2D32, v3020)
GPUCC_POINTER(cuMemsetD2D32, v7000_ptds)
GPUCC_POINTER(cuMemsetD2D32Async, v3020)
GPUCC_POINTER(cuMemsetD2D32Async, v7000_ptsz)
GPUCC_POINTER(cuMemsetD2D8, v3020)
GPUCC_POINTER(cuMemsetD2D8, v7000_ptds)
GPUCC_POINTER(cuMemsetD2D8Async, v3020)
GPUCC_POINTER(cuMemsetD2D8Async, v7000_ptsz)
GPUCC_POINTER(cuMemsetD32, v3020)
GPUCC_POINTER(cuMemsetD32, v7000_ptds)
GPUCC_POINTER(cuMemsetD32Async, v3020)
GPUCC_POINTER(cuMemsetD32Async, v7000_ptsz)
GPUCC_POINTER(cuMemsetD8, v3020)
GPUCC_POINTER(cuMemsetD8, v7000_ptds)
GPUCC_POINTER(cuMemsetD8Async, v3020)
GPUCC_POINTER(cuMemsetD8Async, v7000_ptsz)
GPUCC_POINTER(cuMipmappedArrayCreate, v5000)
GPUCC_POINTER(cuMipmappedArrayDestroy, v5000)
GPUCC_POINTER(cuMipmappedArrayGetLevel, v5000)
GPUCC_POINTER(cuMipmappedArrayGetMemoryRequirements, v11060)
GPUCC_POINTER(cuMipmappedArrayGetSparseProperties, v11010)
GPUCC_POINTER(cuModuleEnumerateFunctions, v12040)
GPUCC_POINTER(cuModuleGetFunction, v2000)
GPUCC_POINTER(cuModuleGetFunctionCount, v12040)
GPUCC_POINTER(cuModuleGetGlobal, v3020)
GPUCC_POINTER(cuModuleGetLoadingMode, v11070)
GPUCC_POINTER(cuModuleGetSurfRef, v3000)
GPUCC_POINTER(cuModuleGetTexRef, v2000)
GPUCC_POINTER(cuModuleLoad, v2000)
GPUCC_POINTER(cuModuleLoadData, v2000)
GPUCC_POINTER(cuModuleLoadDataEx, v2010)
GPUCC_POINTER(cuModuleLoadFatBinary, v2000)
GPUCC_POINTER(cuModuleUnload, v2000)
GPUCC_POINTER(cuMulticastAddDevice, v12010)
GPUCC_POINTER(cuMulticastBindAddr, v12010)
GPUCC_POINTER(cuMulticastBindMem, v12010)
GPUCC_POINTER(cuMulticastCreate, v12010)
GPUCC_POINTER(cuMulticastGetGranularity, v12010)
GPUCC_POINTER(cuMulticastUnbind, v12010)
GPUCC_POINTER(cuOccupancyAvailableDynamicSMemPerBlock, v10020)
GPUCC_POINTER(cuOccupancyMaxActiveBlocksPerMultiprocessor, v6050)
GPUCC_POINTER(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, v7000)
GPUCC_POINTER(cuOccupancyMaxActiveClusters, v11070)
GPUCC_POINTER(cuOccupancyMaxPotentialBlockSize, v6050)
GPUCC_POINTER(cuOccupancyMaxPotentialBlockSizeWithFlags, v7000)
GPUCC_POINTER(cuOccupancyMaxPotentialClusterSize, v11070)
GPUCC_POINTER(cuParamSetSize, v2000)
GPUCC_POINTER(cuParamSetTexRef, v2000)
GPUCC_POINTER(cuParamSetf, v2000)
GPUCC_POINTER(cuParamSeti, v2000)
GPUCC_POINTER(cuParamSetv, v2000)
GPUCC_POINTER(cuPointerGetAttribute, v4000)
GPUCC_POINTER(cuPointerGetAttributes, v7000)
GPUCC_POINTER(cuPointerSetAttribute, v6000)
GPUCC_POINTER(cuStreamAddCallback, v5000)
GPUCC_POINTER(cuStreamAddCallback, v7000_ptsz)
GPUCC_POINTER(cuStreamAttachMemAsync, v6000)
GPUCC_POINTER(cuStreamAttachMemAsync, v7000_ptsz)
GPUCC_POINTER(cuStreamBatchMemOp, v11070)
GPUCC_POINTER(cuStreamBatchMemOp, v11070_ptsz)
GPUCC_POINTER(cuStreamBatchMemOp, v8000)
GPUCC_POINTER(cuStreamBatchMemOp, v8000_ptsz)
GPUCC_POINTER(cuStreamBeginCapture, v10010)
GPUCC_POINTER(cuStreamBeginCapture, v10010_ptsz)
GPUCC_POINTER(cuStreamBeginCaptureToGraph, v12030)
GPUCC_POINTER(cuStreamBeginCaptureToGraph, v12030_ptsz)
GPUCC_POINTER(cuStreamCopyAttributes, v11000)
GPUCC_POINTER(cuStreamCopyAttributes, v11000_ptsz)
GPUCC_POINTER(cuStreamCreate, v2000)
GPUCC_POINTER(cuStreamCreateWithPriority, v5050)
GPUCC_POINTER(cuStreamDestroy, v4000)
GPUCC_POINTER(cuStreamEndCapture, v10000)
GPUCC_POINTER(cuStreamEndCapture, v10000_ptsz)
GPUCC_POINTER(cuStreamGetAttribute, v11000)
GPUCC_POINTER(cuStreamGetAttribute, v11000_ptsz)
GPUCC_POINTER(cuStreamGetCaptureInfo, v12030)
GPUCC_POINTER(cuStreamGetCaptureInfo, v12030_ptsz)
GPUCC_POINTER(cuStreamGetCtx, v9020)
GPUCC_POINTER(cuStreamGetCtx, v9020_ptsz)
GPUCC_POINTER(cuStreamGetDevice, v12080)
GPUCC_POINTER(cuStreamGetDevice, v12080_ptsz)
GPUCC_POINTER(cuStreamGetFlags, v5050)
GPUCC_POINTER(cuStreamGetFlags, v7000_ptsz)
GPUCC_POINTER(cuStreamGetGreenCtx, v12040)
GPUCC_POINTER(cuStreamGetId, v12000)
GPUCC_POINTER(cuStreamGetId, v12000_ptsz)
GPUCC_POINTER(cuStreamGetPriority, v5050)
GPUCC_POINTER(cuStreamGetPriority, v7000_ptsz)
GPUCC_POINTER(cuStreamIsCapturing, v10000)
GPUCC_POINTER(cuStreamIsCapturing, v10000_ptsz)
GPUCC_POINTER(cuStreamQuery, v2000)
GPUCC_POINTER(cuStreamQuery, v7000_ptsz)
GPUCC_POINTER(cuStreamSetAttribute, v11000)
GPUCC_POINTER(cuStreamSetAttribute, v11000_ptsz)
GPUCC_POINTER(cuStreamSynchronize, v2000)
GPUCC_POINTER(cuStreamSynchronize, v7000_ptsz)
GPUCC_POINTER(cuStreamUpdateCaptureDependencies, v12030)
GPUCC_POINTER(cuStreamUpdateCaptureDependencies, v12030_ptsz)
GPUCC_POINTER(cuStreamWaitEvent, v3020)
GPUCC_POINTER(cuStreamWaitEvent, v7000_ptsz)
GPUCC_POINTER(cuStreamWaitValue32, v11070)
GPUCC_POINTER(cuStreamWaitValue32, v11070_ptsz)
GPUCC_POINTER(cuStreamWaitValue32, v8000)
GPUCC_POINTER(cuStreamWaitValue32, v8000_ptsz)
GPUCC_POINTER(cuStreamWaitValue64, v11070)
GPUCC_POINTER(cuStreamWaitValue64, v11070_ptsz)
GPUCC_POINTER(cuStreamWaitValue64, v9000)
GPUCC_POINTER(cuStreamWaitValue64, v9000_ptsz)
GPUCC_POINTER(cuStreamWriteValue32, v11070)
GPUCC_POINTER(cuStreamWriteValue32, v11070_ptsz)
GPUCC_POINTER(cuStreamWriteValue32, v8000)
GPUCC_POINTER(cuStreamWriteValue32, v8000_ptsz)
GPUCC_POINTER(cuStreamWriteValue64, v11070)
GPUCC_POINTER(cuStreamWriteValue64, v11070_ptsz)
GPUCC_POINTER(cuStreamWriteValue64, v9000)
GPUCC_POINTER(cuStreamWriteValue64, v9000_ptsz)
GPUCC_POINTER(cuSurfObjectCreate, v5000)
GPUCC_POINTER(cuSurfObjectDestroy, v5000)
GPUCC_POINTER(cuSurfObjectGetResourceDesc, v5000)
GPUCC_POINTER(cuSurfRefGetArray, v3000)
GPUCC_POINTER(cuSurfRefSetArray, v3000)
GPUCC_POINTER(cuTensorMapEncodeIm2col, v12000)
GPUCC_POINTER(cuTensorMapEncodeIm2colWide, v12080)
GPUCC_POINTER(cuTensorMapEncodeTiled, v12000)
GPUCC_POINTER(cuTensorMapReplaceAddress, v12000)
GPUCC_POINTER(cuTexObjectCreate, v5000)
GPUCC_POINTER(cuTexObjectDestroy, v5000)
GPUCC_POINTER(cuTexObjectGetResourceDesc, v5000)
GPUCC_POINTER(cuTexObjectGetResourceViewDesc, v5000)
GPUCC_POINTER(cuTexObjectGetTextureDesc, v5000)
GPUCC_POINTER(cuTexRefCreate, v2000)
GPUCC_POINTER(cuTexRefDestroy, v2000)
GPUCC_POINTER(cuTexRefGetAddress, v3020)
GPUCC_POINTER(cuTexRefGetAddressMode, v2000)
GPUCC_POINTER(cuTexRefGetArray, v2000)
GPUCC_POINTER(cuTexRefGetBorderColor, v8000)
GPUCC_POINTER(cuTexRefGetFilterMode, v2000)
GPUCC_POINTER(cuTexRefGetFlags, v2000)
GPUCC_POINTER(cuTexRefGetFormat, v2000)
GPUCC_POINTER(cuTexRefGetMaxAnisotropy, v5000)
GPUCC_POINTER(cuTexRefGetMipmapFilterMode, v5000)
GPUCC_POINTER(cuTexRefGetMipmapLevelBias, v5000)
GPUCC_POINTER(cuTexRefGetMipmapLevelClamp, v5000)
GPUCC_POINTER(cuTexRefGetMipmappedArray, v5000)
GPUCC_POINTER(cuTexRefSetAddress, v3020)
GPUCC_POINTER(cuTexRefSetAddress2D, v4010)
GPUCC_POINTER(cuTexRefSetAddressMode, v2000)
GPUCC_POINTER(cuTexRefSetArray, v2000)
GPUCC_POINTER(cuTexRefSetBorderColor, v8000)
GPUCC_POINTER(cuTexRefSetFilterMode, v2000)
GPUCC_POINTER(cuTexRefSetFlags, v2000)
GPUCC_POINTER(cuTexRefSetFormat, v2000)
GPUCC_POINTER(cuTexRefSetMaxAnisotropy, v5000)
GPUCC_POINTER(cuTexRefSetMipmapFilterMode, v5000)
GPUCC_POINTER(cuTexRefSetMipmapLevelBias, v5000)
GPUCC_POINTER(cuTexRefSetMipmapLevelClamp, v5000)
GPUCC_POINTER(cuTexRefSetMipmappedArray, v5000)
GPUCC_POINTER(cuThreadExchangeStreamCaptureMode, v10010)
GPUCC_POINTER(cuUserObjectCreate, v11030)
GPUCC_POINTER(cuUserObjectRelease, v11030)
GPUCC_POINTER(cuUserObjectRetain, v11030)
#undef GPUCC_POINTER

/* Other forms, and one that is overloaded there. */
typedef CUresult (*PFN_cuCtxCreate_v12050)(CUcontext *, CUctxCreateParams *,
                                           unsigned int, CUdevice);
typedef CUresult (*PFN_cuCtxCreate_v3020)(CUcontext *, unsigned int,
                                          CUdevice_v1);
typedef CUresult (*PFN_cuCtxCreate_v11040)(CUcontext *, CUexecAffinityParam *,
                                           int, unsigned int, CUdevice_v1);
typedef CUresult (*PFN_cuCtxGetDevice_v13000)(CUdevice *, CUcontext);
typedef CUresult (*PFN_cuCtxSynchronize_v13000)(CUcontext);
typedef CUresult (*PFN_cuMemcpyBatchAsync_v12080_ptsz)(
    CUdeviceptr_v2 *, CUdeviceptr_v2 *, size_t *, size_t,
    CUmemcpyAttributes_v1 *, size_t *, size_t, size_t *, CUstream);
typedef CUresult (*PFN_cuMemcpy3DBatchAsync_v12080_ptsz)(
    size_t, CUDA_MEMCPY3D_BATCH_OP_v1 *, size_t *, unsigned long long,
    CUstream);
typedef CUresult (*PFN_cuMemPrefetchAsync_v8000_ptsz)(CUdeviceptr_v2, size_t,
                                                      CUdevice_v1, CUstream);
typedef CUresult (*PFN_cuMemAdvise_v8000)(CUdeviceptr_v2, size_t, CUmem_advise,
                                          CUdevice_v1);
typedef CUresult (*PFN_cuStreamGetCaptureInfo_v10010_ptsz)(
    CUstream, CUstreamCaptureStatus *, cuuint64_t *);
typedef CUresult (*PFN_cuStreamGetCaptureInfo_v11030_ptsz)(
    CUstream, CUstreamCaptureStatus *, cuuint64_t *, CUgraph *,
    const CUgraphNode **, size_t *);
typedef CUresult (*PFN_cuStreamUpdateCaptureDependencies_v11030_ptsz)(
    CUstream, CUgraphNode *, size_t, unsigned int);
typedef CUresult (*PFN_cuSignalExternalSemaphoresAsync_v10000_ptsz)(
    const CUexternalSemaphore *,
    const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_v1 *, unsigned int, CUstream);
typedef CUresult (*PFN_cuWaitExternalSemaphoresAsync_v10000_ptsz)(
    const CUexternalSemaphore *, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_v1 *,
    unsigned int, CUstream);
typedef CUresult (*PFN_cuLaunchCooperativeKernelMultiDevice_v9000)(
    CUDA_LAUNCH_PARAMS_v1 *, unsigned int, unsigned int);
typedef CUresult (*PFN_cuGraphAddKernelNode_v10000)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_KERNEL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphKernelNodeGetParams_v10000)(
    CUgraphNode, CUDA_KERNEL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphKernelNodeSetParams_v10000)(
    CUgraphNode, const CUDA_KERNEL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphAddKernelNode_v12000)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_KERNEL_NODE_PARAMS_v2 *);
typedef CUresult (*PFN_cuGraphKernelNodeGetParams_v12000)(
    CUgraphNode, CUDA_KERNEL_NODE_PARAMS_v2 *);
typedef CUresult (*PFN_cuGraphKernelNodeSetParams_v12000)(
    CUgraphNode, const CUDA_KERNEL_NODE_PARAMS_v2 *);
typedef CUresult (*PFN_cuGraphAddMemsetNode_v10000)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_MEMSET_NODE_PARAMS_v1 *, CUcontext);
typedef CUresult (*PFN_cuGraphMemsetNodeGetParams_v10000)(
    CUgraphNode, CUDA_MEMSET_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphMemsetNodeSetParams_v10000)(
    CUgraphNode, const CUDA_MEMSET_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphAddHostNode_v10000)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_HOST_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphHostNodeGetParams_v10000)(
    CUgraphNode, CUDA_HOST_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphHostNodeSetParams_v10000)(
    CUgraphNode, const CUDA_HOST_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphAddExternalSemaphoresSignalNode_v11020)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExternalSemaphoresSignalNodeGetParams_v11020)(
    CUgraphNode, CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExternalSemaphoresSignalNodeSetParams_v11020)(
    CUgraphNode, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphAddExternalSemaphoresWaitNode_v11020)(
    CUgraphNode *, CUgraph, const CUgraphNode *, size_t,
    const CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExternalSemaphoresWaitNodeGetParams_v11020)(
    CUgraphNode, CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExternalSemaphoresWaitNodeSetParams_v11020)(
    CUgraphNode, const CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphGetEdges_v10000)(CUgraph, CUgraphNode *,
                                               CUgraphNode *, size_t *);
typedef CUresult (*PFN_cuGraphNodeGetDependencies_v10000)(CUgraphNode,
                                                          CUgraphNode *,
                                                          size_t *);
typedef CUresult (*PFN_cuGraphNodeGetDependentNodes_v10000)(CUgraphNode,
                                                            CUgraphNode *,
                                                            size_t *);
typedef CUresult (*PFN_cuGraphAddDependencies_v10000)(CUgraph,
                                                      const CUgraphNode *,
                                                      const CUgraphNode *,
                                                      size_t);
typedef CUresult (*PFN_cuGraphRemoveDependencies_v10000)(CUgraph,
                                                         const CUgraphNode *,
                                                         const CUgraphNode *,
                                                         size_t);
typedef CUresult (*PFN_cuGraphExecKernelNodeSetParams_v10010)(
    CUgraphExec, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExecKernelNodeSetParams_v12000)(
    CUgraphExec, CUgraphNode, const CUDA_KERNEL_NODE_PARAMS_v2 *);
typedef CUresult (*PFN_cuGraphExecMemsetNodeSetParams_v10020)(
    CUgraphExec, CUgraphNode, const CUDA_MEMSET_NODE_PARAMS_v1 *, CUcontext);
typedef CUresult (*PFN_cuGraphExecHostNodeSetParams_v10020)(
    CUgraphExec, CUgraphNode, const CUDA_HOST_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExecExternalSemaphoresSignalNodeSetParams_v11020)(
    CUgraphExec, CUgraphNode, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExecExternalSemaphoresWaitNodeSetParams_v11020)(
    CUgraphExec, CUgraphNode, const CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1 *);
typedef CUresult (*PFN_cuGraphExecUpdate_v10020)(CUgraphExec, CUgraph,
                                                 CUgraphNode *,
                                                 CUgraphExecUpdateResult *);
typedef CUresult (*PFN_cuGraphAddNode_v12020)(CUgraphNode *, CUgraph,
                                              const CUgraphNode *, size_t,
                                              CUgraphNodeParams *);
typedef CUresult (*PFN_cuGetProcAddress_v11030)(const char *, void **, int,
                                                cuuint64_t);
typedef CUresult (*PFN_cuMemcpyBatchAsync_v12080)(
    CUdeviceptr_v2 *, CUdeviceptr_v2 *, size_t *, size_t,
    CUmemcpyAttributes_v1 *, size_t *, size_t, size_t *, CUstream);
typedef CUresult (*PFN_cuMemcpy3DBatchAsync_v12080)(size_t,
                                                    CUDA_MEMCPY3D_BATCH_OP_v1 *,
                                                    size_t *,
                                                    unsigned long long,
                                                    CUstream);
typedef CUresult (*PFN_cuMemPrefetchAsync_v8000)(CUdeviceptr_v2, size_t,
                                                 CUdevice_v1, CUstream);
typedef CUresult (*PFN_cuSignalExternalSemaphoresAsync_v10000)(
    const CUexternalSemaphore *,
    const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS_v1 *, unsigned int, CUstream);
typedef CUresult (*PFN_cuWaitExternalSemaphoresAsync_v10000)(
    const CUexternalSemaphore *, const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS_v1 *,
    unsigned int, CUstream);
typedef CUresult (*PFN_cuStreamGetCaptureInfo_v10010)(CUstream,
                                                      CUstreamCaptureStatus *,
                                                      cuuint64_t *);
typedef CUresult (*PFN_cuStreamGetCaptureInfo_v11030)(CUstream,
                                                      CUstreamCaptureStatus *,
                                                      cuuint64_t *, CUgraph *,
                                                      const CUgraphNode **,
                                                      size_t *);
typedef CUresult (*PFN_cuStreamUpdateCaptureDependencies_v11030)(CUstream,
                                                                 CUgraphNode *,
                                                                 size_t,
                                                                 unsigned int);
typedef CUresult (*PFN_cuStreamGetCtx_v12050)(CUstream, CUcontext *,
                                              CUgreenCtx *);
typedef CUresult (*PFN_cuStreamGetCtx_v12050_ptsz)(CUstream, CUcontext *,
                                                   CUgreenCtx *);

#endif
