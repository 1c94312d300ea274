// frame.knl, by hand.
extern "C" __global__ void paint(cudaSurfaceObject_t out, int width, int height, int frame)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        surf2Dwrite(make_uchar4(x + frame, y + 3 * frame, x ^ y, 255), out, x * 4, y);
}
