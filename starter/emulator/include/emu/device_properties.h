// What a program can ask about the card.

#ifndef EMU_DEVICE_PROPERTIES_H
#define EMU_DEVICE_PROPERTIES_H

#include <stddef.h>

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
};

struct cudaDeviceProp {
    char name[256];
    int major, minor, multiProcessorCount, warpSize;
    size_t totalGlobalMem, totalConstMem, memPitch;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock;
    int regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
    int maxTexture1D, maxTexture2D[2], maxTexture2DLinear[3], maxTexture2DGather[2];
    int maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3];
    int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
    int integrated, canMapHostMemory, concurrentKernels, ECCEnabled, asyncEngineCount;
    int pciBusID, pciDeviceID, pciDomainID, tccDriver, isMultiGpuBoard;
    int unifiedAddressing, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
    int streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    int computePreemptionSupported, cooperativeLaunch, memoryPoolsSupported, hostRegisterSupported;

    // CUDA 13 dropped these, and most books print them.
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
    int maxTexture1DLinear;
};

enum cudaDeviceAttr {
#define EMU_ATTRIBUTE(name, value, field) cudaDevAttr##name = (value),
#include "attributes.inc"
#undef EMU_ATTRIBUTE
};

#endif
