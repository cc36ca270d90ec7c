// The input transform of Winograd's F(2x2, 3x3): B^T d B for each 4x4 tile d of one image of a batch.
// The input is [image][channel][y][x], already padded. The output is [image][16][tile][channel], ready for 16 GEMMs.
kernel void winograd_input(global const float *in, global float *out, int tiles_x, int tiles_y, int channels, int image)
{
    int x = get_global_id(0), y = get_global_id(1), c = get_global_id(2);
    int width = 2 * tiles_x + 2, height = 2 * tiles_y + 2, plane = tiles_x * tiles_y * channels;
    in += (((size_t)image * channels + c) * height + 2 * y) * width + 2 * x;
    out += (size_t)image * 16 * plane + (y * tiles_x + x) * channels + c;

    float4 d0 = vload4(0, in), d1 = vload4(0, in + width), d2 = vload4(0, in + 2 * width), d3 = vload4(0, in + 3 * width);
    float4 rows[4] = {d0 - d2, d1 + d2, d2 - d1, d1 - d3};
    for (int i = 0; i < 4; i++) {
        out[(4 * i + 0) * plane] = rows[i].x - rows[i].z;
        out[(4 * i + 1) * plane] = rows[i].y + rows[i].z;
        out[(4 * i + 2) * plane] = rows[i].z - rows[i].y;
        out[(4 * i + 3) * plane] = rows[i].y - rows[i].w;
    }
}
