__kernel void look_up(__global int* values, __constant int* table)
{
    values[get_global_id(0)] = table[values[get_global_id(0)]];
}

__kernel void reverse_groups(__global int* values, __local int* tile)
{
    tile[get_local_id(0)] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
