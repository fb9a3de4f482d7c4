// SHA-256 (FIPS 180-4).

#include "util/sha256.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = 64, ROUNDS = 64 };

// The standard's constants are the first 32 fraction bits of the roots of the first primes.
static void make_constants(uint32_t state[8], uint32_t keys[ROUNDS])
{
    for (int found = 0, number = 2; found < ROUNDS; number++) {
        int divisor = 2;
        while (number % divisor)
            divisor++;
        if (divisor < number)
            continue;
        if (found < 8)
            state[found] = (uint32_t)ldexp(fmod(sqrt(number), 1), 32);
        keys[found++] = (uint32_t)ldexp(fmod(cbrt(number), 1), 32);
    }
}

static uint32_t rotate(uint32_t word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static void absorb(uint32_t state[8], const uint32_t keys[ROUNDS], const unsigned char *block)
{
    uint32_t w[ROUNDS];
    for (int i = 0; i < 16; i++, block += 4)
        w[i] = (uint32_t)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int i = 16; i < ROUNDS; i++)
        w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) +
               w[i - 7] + (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);

    uint32_t v[8];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < ROUNDS; i++) {
        uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                         ((v[4] & v[5]) ^ (~v[4] & v[6])) + keys[i] + w[i];
        uint32_t second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                          ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

char *sha256(Arena *arena, const void *bytes, size_t size)
{
    uint32_t state[8];
    uint32_t keys[ROUNDS];
    make_constants(state, keys);
    size_t whole = size - size % BLOCK;
    for (size_t at = 0; at < whole; at += BLOCK)
        absorb(state, keys, (const unsigned char *)bytes + at);

    // The rest, then a one bit, zeros, and the length in bits.
    unsigned char tail[2 * BLOCK] = {0};
    memcpy(tail, (const unsigned char *)bytes + whole, size - whole);
    tail[size - whole] = 0x80;
    size_t tail_size = size - whole < BLOCK - 8 ? BLOCK : 2 * BLOCK;
    for (size_t i = 0; i < 8; i++)
        tail[tail_size - 1 - i] = (unsigned char)((uint64_t)size * 8 >> 8 * i);
    for (size_t at = 0; at < tail_size; at += BLOCK)
        absorb(state, keys, tail + at);

    char *digits = arena_alloc(arena, 65, 1);
    for (size_t i = 0; i < 8; i++)
        snprintf(digits + 8 * i, 9, "%08x", (unsigned)state[i]);
    return digits;
}
