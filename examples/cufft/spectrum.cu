// A wave of amplitude 1 with that many periods across the image and down it.
__global__ void wave(float2* field, int side, int across, int down)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const float half_turns = 2.0f * (across * x + down * y) / side;
    if (x < side && y < side)
        field[y * side + x] = make_float2(cospif(half_turns), sinpif(half_turns));
}

// cuFFT does not divide by the number of pixels, so this does.
__global__ void amplitude(const float2* spectrum, float* out, int count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        out[index] = hypotf(spectrum[index].x, spectrum[index].y) / count;
}
