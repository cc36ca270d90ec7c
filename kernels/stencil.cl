// One step of heat diffusion on a 3D grid: the seven-point stencil, with clamped edges.
kernel void stencil(global const float *in, global float *out, int nx, int ny, int nz)
{
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    int i = (z * ny + y) * nx + x;
    float around = in[x > 0 ? i - 1 : i] + in[x < nx - 1 ? i + 1 : i]
                 + in[y > 0 ? i - nx : i] + in[y < ny - 1 ? i + nx : i]
                 + in[z > 0 ? i - nx * ny : i] + in[z < nz - 1 ? i + nx * ny : i];
    out[i] = 0.4f * in[i] + 0.1f * around;
}
