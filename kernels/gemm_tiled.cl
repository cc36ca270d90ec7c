// A group of GROUP_X by GROUP_Y work-items works out a block of BLOCK_M rows and BLOCK_N columns, BLOCK_K terms at a time.
#define ROWS (BLOCK_M / GROUP_Y)
#define COLUMNS (BLOCK_N / GROUP_X)

kernel void gemm_tiled(global const float *a, global const float *b, global float *c, int n, int k)
{
    local float left[BLOCK_K][BLOCK_M + PAD], right[BLOCK_K][BLOCK_N];
    int x = get_local_id(0), y = get_local_id(1), item = y * GROUP_X + x;
    int top = get_group_id(1) * BLOCK_M, first = get_group_id(0) * BLOCK_N;
    float sums[ROWS][COLUMNS] = {{0}};
    for (int start = 0; start < k; start += BLOCK_K) {
        for (int i = item; i < BLOCK_M * BLOCK_K; i += GROUP_X * GROUP_Y)
            left[i % BLOCK_K][i / BLOCK_K] = a[(top + i / BLOCK_K) * k + start + i % BLOCK_K];
        for (int i = item; i < BLOCK_N * BLOCK_K; i += GROUP_X * GROUP_Y)
            right[i / BLOCK_N][i % BLOCK_N] = b[(start + i / BLOCK_N) * n + first + i % BLOCK_N];
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll UNROLL
        for (int term = 0; term < BLOCK_K; term++)
            for (int row = 0; row < ROWS; row++)
                for (int column = 0; column < COLUMNS; column++)
                    sums[row][column] = fma(left[term][y * ROWS + row], right[term][x + column * GROUP_X], sums[row][column]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            c[(top + y * ROWS + row) * n + first + x + column * GROUP_X] = sums[row][column];
}
