/* Each of four lanes takes every fourth word, by the round of xxHash64. The lanes are then added to each other, so that a
 * difference in one word spreads over all 256 bits. */
#include <string.h>

#include "base.h"

enum { STRIPE = 32, READ_AHEAD = 2048 };

static inline uint64_t round_of(uint64_t lane, const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    lane += word * 0xC2B2AE3D27D4EB4Fu;
    return (lane << 31 | lane >> 33) * 0x9E3779B185EBCA87u;
}

static void add_stripes(uint64_t lanes[4], const char *bytes, size_t count)
{
    uint64_t a = lanes[0], b = lanes[1], c = lanes[2], d = lanes[3];
    for (; count; count--, bytes += STRIPE) {
        __builtin_prefetch((const void *)((uintptr_t)bytes + READ_AHEAD));
        a = round_of(a, bytes), b = round_of(b, bytes + 8), c = round_of(c, bytes + 16), d = round_of(d, bytes + 24);
        a += b, b += c, c += d, d += a;
    }
    lanes[0] = a, lanes[1] = b, lanes[2] = c, lanes[3] = d;
}

/* A piece that ends inside a stripe is padded, so equal contents are sure to agree only when they are cut alike. */
void add_to_fingerprint(Fingerprint *print, const char *bytes, size_t size)
{
    /* Zeros would leave lanes of zero as they are, and so their number in front of other bytes would not count. */
    if (!print->size) *print = (Fingerprint){.lanes = {1, 2, 3, 4}};
    size_t rest = size % STRIPE;
    char last[STRIPE] = {[STRIPE - 1] = (char)rest};
    memcpy(last, bytes + size - rest, rest);
    add_stripes(print->lanes, bytes, size / STRIPE);
    add_stripes(print->lanes, last, rest > 0);
    print->size += size;
}

Digest digest_of_fingerprint(const Fingerprint *print) { return sha256(print, sizeof *print); }
