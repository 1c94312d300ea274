// accumulate.knl, by hand.
extern "C" __global__ void accumulate(const int* in, int* total, int weight, int count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        total[index] += weight * in[index];
}
