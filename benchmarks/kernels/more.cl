// Kernels with other habits than the bundled ones.

// C = A B with rows on the first axis, as it is often first written.
kernel void gemm_by_rows(global const float *a, global const float *b, global float *c, int n)
{
    int row = get_global_id(0), column = get_global_id(1);
    float sum = 0;
    for (int p = 0; p < n; p++) sum += a[row * n + p] * b[p * n + column];
    c[row * n + column] = sum;
}

kernel void mandelbrot(global int *steps, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), step = 0;
    float2 c = (float2)(3.0f * x / width - 2.1f, 2.4f * y / height - 1.2f), z = 0;
    for (; step < 256 && z.x * z.x + z.y * z.y < 4; step++) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    steps[y * width + x] = step;
}

// Turns a picture by 60 degrees about its middle.
kernel void turn(global const float *in, global float *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), dx = x - width / 2, dy = y - height / 2;
    int u = width / 2 + (128 * dx - 222 * dy) / 256, v = height / 2 + (222 * dx + 128 * dy) / 256;
    out[y * width + x] = u >= 0 && u < width && v >= 0 && v < height ? in[v * width + u] : 0;
}
