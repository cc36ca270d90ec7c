// C = A B, row-major. A work-item makes M0 rows of N0 columns, in steps of K0 accumulations.
kernel void gemm(global const float *a, global const float *b, global float *c, int m, int n, int k)
{
    int column = get_global_id(0) * N0, row = get_global_id(1) * M0;
    float sum[M0][N0] = {{0}};
    for (int start = 0; start < k; start += K0) {
        #pragma unroll
        for (int step = 0; step < K0; step++) {
            int p = start + step;
            if (p >= k) continue;
            #pragma unroll
            for (int i = 0; i < M0; i++) {
                float left = a[min(row + i, m - 1) * k + p];
                #pragma unroll
                for (int j = 0; j < N0; j++) sum[i][j] += left * b[p * n + min(column + j, n - 1)];
            }
        }
    }
    for (int i = 0; i < M0; i++)
        for (int j = 0; j < N0; j++)
            if (row + i < m && column + j < n) c[(row + i) * n + column + j] = sum[i][j];
}
