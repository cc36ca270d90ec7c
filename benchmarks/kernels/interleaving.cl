// Plain kernels whose work-items share loads, and tiled kernels that a parameters file would otherwise have to tune.
#define ARGUMENTS global const float *a, global const float *b, global float *c, int n, int r
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)
#define AT(y, x) a[clamp(y, 0, n - 1) * n + clamp(x, 0, n - 1)]

kernel void product(ARGUMENTS) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

kernel void rank_k(ARGUMENTS) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * a[x * n + k];
    c[y * n + x] = sum;
}

kernel void distances(ARGUMENTS) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < 16 * (r + 1); k++) {
        float d = a[y * 128 + k] - b[x * 128 + k];
        sum += d * d;
    }
    c[y * n + x] = sum;
}

kernel void convolution(ARGUMENTS) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int v = -r; v <= r; v++)
        for (int u = -r; u <= r; u++) sum += b[(v + r) * (2 * r + 1) + u + r] * AT(y + v, x + u);
    c[y * n + x] = sum;
}

kernel void maximum(ARGUMENTS) {
    int x = get_global_id(0), y = get_global_id(1);
    float most = -1e30f;
    for (int v = -r; v <= r; v++)
        for (int u = -r; u <= r; u++) most = fmax(most, AT(y + v, x + u));
    c[y * n + x] = most;
}

kernel void bodies(ARGUMENTS) {
    int x = get_global_id(0);
    float sum = 0, p = a[x], q = b[x];
    for (int k = 0; k < n; k++) {
        float d = a[k] - p, e = b[k] - q;
        sum += d * rsqrt(d * d + e * e + 1);
    }
    c[x] = sum;
}

kernel void tiled_product(ARGUMENTS) {
    local float A[TILE][TILE], B[TILE][TILE];
    int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += TILE) {
        A[v][u] = a[y * n + t + u];
        B[v][u] = b[(t + v) * n + x];
        WAIT;
        for (int k = 0; k < TILE; k++) sum += A[v][k] * B[k][u];
        WAIT;
    }
    c[y * n + x] = sum;
}

kernel void tiled_transpose(ARGUMENTS) {
    local float T[16][17];
    int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
    T[v][u] = a[y * n + x];
    WAIT;
    c[(get_group_id(0) * 16 + v) * n + get_group_id(1) * 16 + u] = T[u][v];
}

kernel void tiled_blur(ARGUMENTS) {
    local float T[20][20];
    int x = get_global_id(0), y = get_global_id(1), u = get_local_id(0), v = get_local_id(1);
    for (int j = v; j < 20; j += 16)
        for (int i = u; i < 20; i += 16) T[j][i] = AT(y - v + j - 2, x - u + i - 2);
    WAIT;
    float sum = 0;
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++) sum += b[j * 5 + i] * T[v + j][u + i];
    c[y * n + x] = sum;
}

kernel void group_sum(ARGUMENTS) {
    local float T[256];
    int u = get_local_id(0);
    T[u] = a[get_global_id(0)];
    WAIT;
    for (int h = 128; h; h /= 2) {
        if (u < h) T[u] += T[u + h];
        WAIT;
    }
    if (!u) c[get_group_id(0)] = T[0];
}

kernel void group_scan(ARGUMENTS) {
    local float T[256];
    int x = get_global_id(0), u = get_local_id(0);
    T[u] = a[x];
    WAIT;
    for (int h = 1; h < 256; h *= 2) {
        float earlier = u >= h ? T[u - h] : 0;
        WAIT;
        T[u] += earlier;
        WAIT;
    }
    c[x] = T[u];
}

kernel void tiled_bodies(ARGUMENTS) {
    local float P[256], Q[256];
    int x = get_global_id(0), u = get_local_id(0);
    float sum = 0, p = a[x], q = b[x];
    for (int t = 0; t < n; t += 256) {
        P[u] = a[t + u];
        Q[u] = b[t + u];
        WAIT;
        for (int k = 0; k < 256; k++) {
            float d = P[k] - p, e = Q[k] - q;
            sum += d * rsqrt(d * d + e * e + 1);
        }
        WAIT;
    }
    c[x] = sum;
}
