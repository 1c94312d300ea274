// The same kernels as common.cu.
typedef struct {
    char tag;
    float gain;
    short offset;
    long frame;
} Settings;

__kernel void scale(__global const float* in, __global float* out, int count, float gain)
{
    const int index = get_global_id(0);
    if (index < count)
        out[index] = gain * in[index];
}

__kernel void number(__global int* out, int count)
{
    const int index = get_global_id(0);
    if (index < count)
        atomic_add(&out[index], index + 1);
}

__kernel void number_3d(__global int* out, int width, int height, int depth)
{
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    const int index = (z * height + y) * width + x;
    if (x < width && y < height && z < depth)
        atomic_add(&out[index], index + 1);
}

__kernel void geometry(__global uint* out)
{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2))
        return;
    out[0] = get_local_size(0), out[1] = get_local_size(1), out[2] = get_local_size(2);
    out[3] = get_num_groups(0), out[4] = get_num_groups(1), out[5] = get_num_groups(2);
}

__kernel void integers(__global long* out, char i8, uchar u8, short i16, ushort u16, int i32, uint u32,
                       long i64, ulong u64)
{
    out[0] = i8, out[1] = u8, out[2] = i16, out[3] = u16, out[4] = i32, out[5] = u32, out[6] = i64;
    out[7] = u64 >> 1;
}

__kernel void reals(__global double* out, float narrow, double wide)
{
    out[0] = narrow, out[1] = wide;
}

__kernel void vectors(__global float* out, uchar4 colour, float4 weights, int2 shift)
{
    out[0] = colour.x, out[1] = colour.w, out[2] = weights.x, out[3] = weights.w;
    out[4] = shift.x, out[5] = shift.y;
}

__kernel void unpack(__global long* out, Settings settings, __global const Settings* table)
{
    out[0] = settings.tag, out[1] = settings.gain, out[2] = settings.offset, out[3] = settings.frame;
    out[4] = table[1].frame;
}

__kernel void multiply_pairs(__global const float2* pairs, __global float* out, int count)
{
    const int index = get_global_id(0);
    if (index < count)
        out[index] = pairs[index].x * pairs[index].y;
}
