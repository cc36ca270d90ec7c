/* OPENCL_CALLS has only the types of parameters. These give each a name by its place from the end: the last is value_1. */
#ifndef CLTUNE_PARAMETERS_H
#define CLTUNE_PARAMETERS_H

#define EACH_1(F, type) F(type, 1)
#define EACH_2(F, type, ...) F(type, 2), EACH_1(F, __VA_ARGS__)
#define EACH_3(F, type, ...) F(type, 3), EACH_2(F, __VA_ARGS__)
#define EACH_4(F, type, ...) F(type, 4), EACH_3(F, __VA_ARGS__)
#define EACH_5(F, type, ...) F(type, 5), EACH_4(F, __VA_ARGS__)
#define EACH_6(F, type, ...) F(type, 6), EACH_5(F, __VA_ARGS__)
#define EACH_7(F, type, ...) F(type, 7), EACH_6(F, __VA_ARGS__)
#define EACH_8(F, type, ...) F(type, 8), EACH_7(F, __VA_ARGS__)
#define EACH_9(F, type, ...) F(type, 9), EACH_8(F, __VA_ARGS__)
#define EACH_10(F, type, ...) F(type, 10), EACH_9(F, __VA_ARGS__)
#define EACH_11(F, type, ...) F(type, 11), EACH_10(F, __VA_ARGS__)
#define EACH_12(F, type, ...) F(type, 12), EACH_11(F, __VA_ARGS__)
#define EACH_13(F, type, ...) F(type, 13), EACH_12(F, __VA_ARGS__)
#define EACH_14(F, type, ...) F(type, 14), EACH_13(F, __VA_ARGS__)
#define FIFTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, ...) o
#define EACH(F, ...) \
    FIFTEENTH(__VA_ARGS__, EACH_14, EACH_13, EACH_12, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4, EACH_3, \
              EACH_2, EACH_1, )(F, __VA_ARGS__)
#define AS_PARAMETER(type, place) type value_##place
#define AS_ARGUMENT(type, place) value_##place
#define PARAMETERS(...) EACH(AS_PARAMETER, __VA_ARGS__)
#define ARGUMENTS(...) EACH(AS_ARGUMENT, __VA_ARGS__)

#endif
