// The peers of gpu_peers.py that have no Python binding. Each call waits for the device and gives 0 on
// success.

#include <npp.h>
#include <thrust/iterator/counting_iterator.h>

#include <cub/device/device_select.cuh>

namespace {

struct IsDark {
    const unsigned char* luma;
    __device__ bool operator()(int index) const { return luma[index] < 128; }
};

NppStreamContext describeDevice() {
    cudaDeviceProp device{};
    cudaGetDeviceProperties(&device, 0);
    NppStreamContext context{};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

}  // namespace

extern "C" int cubSelect(const unsigned char* luma, int pixels, int* indices, int* count, void* scratch,
                         size_t scratchBytes) {
    const cudaError_t status = cub::DeviceSelect::If(scratch, scratchBytes, thrust::counting_iterator<int>(0),
                                                     indices, count, pixels, IsDark{luma});
    return status != cudaSuccess ? status : cudaStreamSynchronize(nullptr);
}

extern "C" int nppLabel(unsigned char* mask, int width, int height, unsigned* labels,
                        unsigned char* scratch) {
    static const NppStreamContext context = describeDevice();
    const NppStatus status = nppiLabelMarkersUF_8u32u_C1R_Ctx(mask, width, labels, width * sizeof(unsigned),
                                                              {width, height}, nppiNormInf, scratch, context);
    return status != NPP_SUCCESS ? static_cast<int>(status) : cudaStreamSynchronize(nullptr);
}
