// Each work-item adds up WORK numbers, and each group adds its sum to the total.
kernel void reduction(global const uint *in, global uint *total, local uint *sums)
{
    uint item = get_local_id(0), sum = 0;
    for (int i = 0; i < WORK; i++) sum += in[get_global_id(0) + i * get_global_size(0)];
    sums[item] = sum;
    for (uint rest = get_local_size(0) / 2; rest; rest /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < rest) sums[item] += sums[item + rest];
    }
    if (!item) atomic_add(total, sums[0]);
}
