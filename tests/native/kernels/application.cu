// A whole program, as nvcc would build it.
#include <cuda_runtime.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <iostream>
#include <vector>

#define CHECK(call) check_status((call), __LINE__)

static void check_status(cudaError_t status, int line)
{
    if (status != cudaSuccess) {
        std::cerr << "failed in line " << line << " }" << std::endl;
        exit(1);
    }
}

__constant__ float weights[3] = {1, 1, 1};
__device__ int bias;

__host__ __device__ inline float squared(float value)
{
    return value * value;
}

extern "C" __global__ void hypotenuse(float* out, uint16_t a, uint16_t b)
{
    *out = sqrtf(squared(a) + squared(b));
}

namespace optics {

__global__ void weigh(float* out)
{
    out[threadIdx.x] = weights[threadIdx.x] + bias;
}

__global__ void identify(int* out)
{
    *out = 1;
}

template <class T>
__global__ void weighted(T* out, T value)
{
    *out = value * weights[1];
}

} // namespace optics

namespace stage {

__global__ void identify(int* out)
{
    *out = 2;
}

} // namespace stage

__global__ void reverse(int* values, int count)
{
    extern __shared__ int tile[];
    for (int index = threadIdx.x; index < count; index += blockDim.x)
        tile[index] = values[index];
    __syncthreads();
    for (int index = threadIdx.x; index < count; index += blockDim.x)
        values[index] = tile[count - 1 - index];
}

int main()
{
    std::vector<float> host(3);
    float* out = nullptr;
    CHECK(cudaMalloc(&out, sizeof(float) * host.size()));
    hypotenuse<<<1, 1>>>(out, 3, 4);
    optics::weighted<float><<<dim3(1), dim3(1)>>>(out + 1, 2);
    CHECK(cudaMemcpy(host.data(), out, sizeof(float) * host.size(), cudaMemcpyDeviceToHost));
    printf("%f\n", host[0]);
}
