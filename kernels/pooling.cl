// 2x2 max pooling with stride 2, plane by plane (CHW). The sizes are the output's.
kernel void pooling(global const float *in, global float *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), c = get_global_id(2);
    global const float *top = in + ((c * height + y) * 2 * width + x) * 2;
    global const float *bottom = top + 2 * width;
    out[(c * height + y) * width + x] = fmax(fmax(top[0], top[1]), fmax(bottom[0], bottom[1]));
}
