#include <stddef.h>
#include <sys/auxv.h>

#include "base/processor.h"

#if defined(__x86_64__)
#define HAS(feature) (__builtin_cpu_supports(feature) != 0)

uint64_t processor_features(void)
{
    __builtin_cpu_init();
    const int features[] = {
        HAS("sse4.1"),     HAS("sse4.2"),     HAS("popcnt"),      HAS("avx"),        HAS("avx2"),
        HAS("fma"),        HAS("fma4"),       HAS("bmi"),         HAS("bmi2"),       HAS("gfni"),
        HAS("avx512f"),    HAS("avx512bw"),   HAS("avx512cd"),    HAS("avx512dq"),   HAS("avx512vl"),
        HAS("avx512ifma"), HAS("avx512vbmi"), HAS("avx512vbmi2"), HAS("avx512vnni"), HAS("avx512vpopcntdq"),
    };
    uint64_t bits = 0;
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) {
        bits |= (uint64_t)features[i] << i;
    }
    return bits;
}
#else
/* On aarch64, these bits are the vector and floating-point extensions up to SVE. Later ones are mostly for security. */
enum { ARITHMETIC_BITS = 0xfff7fb };

uint64_t processor_features(void) { return getauxval(AT_HWCAP) & ARITHMETIC_BITS; }
#endif
