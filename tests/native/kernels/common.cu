// The same kernels as common.cl.
struct Settings {
    signed char tag;
    float gain;
    short offset;
    long long frame;
};

extern "C" __global__ void scale(const float* in, float* out, int count, float gain)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        out[index] = gain * in[index];
}

__global__ void number(int* out, int count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        atomicAdd(&out[index], index + 1);
}

__global__ void number_3d(int* out, int width, int height, int depth)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z * blockDim.z + threadIdx.z;
    const int index = (z * height + y) * width + x;
    if (x < width && y < height && z < depth)
        atomicAdd(&out[index], index + 1);
}

__global__ void geometry(unsigned* out)
{
    if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z)
        return;
    out[0] = blockDim.x, out[1] = blockDim.y, out[2] = blockDim.z;
    out[3] = gridDim.x, out[4] = gridDim.y, out[5] = gridDim.z;
}

__global__ void integers(long long* out, signed char i8, unsigned char u8, short i16, unsigned short u16,
                         int i32, unsigned u32, long long i64, unsigned long long u64)
{
    out[0] = i8, out[1] = u8, out[2] = i16, out[3] = u16, out[4] = i32, out[5] = u32, out[6] = i64;
    out[7] = u64 >> 1;
}

__global__ void reals(double* out, float narrow, double wide)
{
    out[0] = narrow, out[1] = wide;
}

__global__ void vectors(float* out, uchar4 colour, float4 weights, int2 shift)
{
    out[0] = colour.x, out[1] = colour.w, out[2] = weights.x, out[3] = weights.w;
    out[4] = shift.x, out[5] = shift.y;
}

__global__ void unpack(long long* out, Settings settings, const Settings* table)
{
    out[0] = settings.tag, out[1] = settings.gain, out[2] = settings.offset, out[3] = settings.frame;
    out[4] = table[1].frame;
}

__global__ void multiply_pairs(const float2* pairs, float* out, int count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        out[index] = pairs[index].x * pairs[index].y;
}
