__constant__ float gain;

template <class T>
__global__ void set(T* out)
{
    *out = gain;
}

__global__ void fetch(float* out, cudaTextureObject_t source)
{
    *out = tex2D<float>(source, 0, 0);
}
