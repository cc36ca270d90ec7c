/* The loader in pyopencl's wheel passes over a layer that lacks these two. Include this after clInitLayer. */

cl_int clInitLayerWithProperties(cl_uint count, const cl_icd_dispatch *target, cl_uint *count_out, const cl_icd_dispatch **table_out,
                                 void *unused)
{
    return clInitLayer(count, target, count_out, table_out);
}

cl_int clDeinitLayer(void) { return CL_SUCCESS; }
