// A 3x3 depthwise convolution with zero padding. Channels are the fastest axis in memory (HWC).
kernel void depthwise(global const float *in, global const float *weights, global float *out,
                      int width, int height, int channels)
{
    int c = get_global_id(0), x = get_global_id(1), y = get_global_id(2);
    float sum = 0;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++)
            if (y + j >= 0 && y + j < height && x + i >= 0 && x + i < width)
                sum += weights[((j + 1) * 3 + i + 1) * channels + c] * in[((y + j) * width + x + i) * channels + c];
    out[(y * width + x) * channels + c] = sum;
}
