__global__ void fetch_2d(float* out, cudaTextureObject_t source, float x, float y)
{
    *out = tex2D<float>(source, x, y);
}

__global__ void fetch_3d(float* out, cudaTextureObject_t source, float x, float y, float z)
{
    *out = tex3D<float>(source, x, y, z);
}

__global__ void fetch_whole(unsigned short* out, cudaTextureObject_t source, float x, float y)
{
    *out = tex2D<unsigned short>(source, x, y);
}

__global__ void add_index_2d(cudaSurfaceObject_t canvas, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        surf2Dwrite(surf2Dread<float>(canvas, x * 4, y) + y * width + x, canvas, x * 4, y);
}

__global__ void add_index_3d(cudaSurfaceObject_t canvas, int width, int height, int depth)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < width && y < height && z < depth)
        surf3Dwrite(surf3Dread<float>(canvas, x * 4, y, z) + (z * height + y) * width + x, canvas, x * 4, y,
                    z);
}

__global__ void swap_red_and_blue(cudaTextureObject_t source, cudaSurfaceObject_t canvas, int width)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width) {
        const uchar4 pixel = tex2D<uchar4>(source, x, 0);
        surf2Dwrite(make_uchar4(pixel.z, pixel.y, pixel.x, pixel.w), canvas, x * 4, 0);
    }
}
