/* Each takes its sizes as arguments and has no bounds check, so one program serves every shape. */

kernel void axpy(global const float *x, global float *y, float a)
{
    size_t i = get_global_id(0);
    y[i] += a * x[i];
}

kernel void threshold(global const float *in, global uchar *out, int w)
{
    int i = get_global_id(1) * w + get_global_id(0);
    out[i] = in[i] > 0.5f;
}

kernel void blur(global const float *in, global float *out, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) sum += in[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)];
    out[y * w + x] = sum * 0.04f;
}

kernel void rotation(global const float *in, global float *out, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    float dx = x - w / 2, dy = y - h / 2;
    int u = (int)(0.8f * dx - 0.6f * dy) + w / 2, v = (int)(0.6f * dx + 0.8f * dy) + h / 2;
    out[y * w + x] = u >= 0 && u < w && v >= 0 && v < h ? in[v * w + u] : 0;
}

kernel void transpose(global const float *in, global float *out, int w, int h)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[x * h + y] = in[y * w + x];
}

kernel void maximum(global const float *in, global float *out, int w, int h, int d)
{
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    float most = -INFINITY;
    for (int dz = -1; dz <= 1; dz++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                int row = clamp(z + dz, 0, d - 1) * h + clamp(y + dy, 0, h - 1);
                most = fmax(most, in[row * w + clamp(x + dx, 0, w - 1)]);
            }
    out[(z * h + y) * w + x] = most;
}
