/* Each kernel reads its group's id and is launched in groups of one, so only a wrapper can make it faster. */
#define INDEX (get_group_id(0) * get_local_size(0) + get_local_id(0))
typedef struct { int factor; char term; } Line;

kernel void shifted(global int *out, Line line)
{
    out[INDEX] += (int)get_global_id(0) * line.factor + line.term + (int)get_global_offset(0);
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void fixed(global int *out)
{
    out[INDEX] += (int)(get_num_groups(0) - get_group_id(0));
}

kernel void pictured(global int *out, read_only image2d_t image, sampler_t sampler)
{
    out[INDEX] += read_imagei(image, sampler, (int2)((int)(INDEX & 31), 1)).y;
}

kernel void virtual_memory(global int *out, global const int *terms)
{
    out[INDEX] += terms[INDEX & 15];
}
