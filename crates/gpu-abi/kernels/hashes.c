// Hashes of the tails. The output is the digest.

// RIPEMD-160's message word and rotation for each step of its left line, and then of its right.
CONSTANT u32 RIPEMD_WORDS[160] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 7, 4, 13, 1, 10, 6, 15, 3, 12, 0, 9, 5, 2, 14, 11, 8,
    3, 10, 14, 4, 9, 15, 8, 1, 2, 7, 0, 6, 13, 11, 5, 12, 1, 9, 11, 10, 0, 8, 12, 4, 13, 3, 7, 15, 14, 5, 6, 2,
    4, 0, 5, 9, 7, 12, 2, 10, 14, 1, 3, 8, 11, 6, 15, 13,
    5, 14, 7, 0, 9, 2, 11, 4, 13, 6, 15, 8, 1, 10, 3, 12, 6, 11, 3, 7, 0, 13, 5, 10, 14, 15, 8, 12, 4, 9, 1, 2,
    15, 5, 1, 3, 7, 14, 6, 9, 11, 8, 12, 2, 10, 0, 4, 13, 8, 6, 4, 1, 3, 11, 15, 0, 5, 12, 2, 13, 9, 7, 10, 14,
    12, 15, 10, 4, 1, 5, 8, 7, 6, 2, 13, 14, 0, 3, 9, 11,
};
CONSTANT u32 RIPEMD_TURNS[160] = {
    11, 14, 15, 12, 5, 8, 7, 9, 11, 13, 14, 15, 6, 7, 9, 8, 7, 6, 8, 13, 11, 9, 7, 15, 7, 12, 15, 9, 11, 7, 13, 12,
    11, 13, 6, 7, 14, 9, 13, 15, 14, 8, 13, 6, 5, 12, 7, 5, 11, 12, 14, 15, 14, 15, 9, 8, 9, 14, 5, 6, 8, 6, 5, 12,
    9, 15, 5, 11, 6, 8, 13, 12, 5, 12, 13, 14, 11, 8, 5, 6,
    8, 9, 9, 11, 13, 15, 15, 5, 7, 7, 8, 11, 14, 14, 12, 6, 9, 13, 15, 7, 12, 8, 9, 11, 7, 7, 12, 7, 6, 15, 13, 11,
    9, 7, 15, 11, 8, 6, 6, 14, 12, 13, 5, 14, 13, 13, 7, 5, 15, 5, 8, 11, 14, 14, 6, 14, 6, 9, 12, 9, 12, 5, 15, 8,
    8, 5, 12, 9, 12, 5, 14, 6, 8, 13, 6, 5, 15, 13, 11, 11,
};
CONSTANT u32 RIPEMD_ROUNDS[10] = {
    0, 0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xa953fd4e, 0x50a28be6, 0x5c4dd124, 0x6d703ef3, 0x7a6d76e9, 0,
};
CONSTANT u32 RIPEMD_START[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};

INLINE u32 ripemd_mix(u32 kind, u32 x, u32 y, u32 z) {
    if (kind == 0) return x ^ y ^ z;
    if (kind == 1) return (x & y) | (~x & z);
    if (kind == 2) return (x | ~y) ^ z;
    if (kind == 3) return (x & z) | (y & ~z);
    return x ^ (y | ~z);
}

// The RIPEMD-160 of 32 bytes, which with their padding are one block.
INLINE void write_ripemd(GLOBAL u32 *digest, U256 message) {
    u32 block[16] = {0}, lines[2][5];
    UNROLL for (u32 i = 0; i < 8; i++) block[i] = swap_bytes(message.v[7 - i]);
    block[8] = 0x80;
    block[14] = 256;
    UNROLL for (u32 line = 0; line < 2; line++) {
        PRIVATE u32 *s = lines[line];
        UNROLL for (u32 i = 0; i < 5; i++) s[i] = RIPEMD_START[i];
        UNROLL for (u32 i = 80 * line; i < 80 * line + 80; i++) {
            u32 t = s[0] + ripemd_mix(line ? 9 - i / 16 : i / 16, s[1], s[2], s[3]);
            t = rotate_left(t + block[RIPEMD_WORDS[i]] + RIPEMD_ROUNDS[i / 16], RIPEMD_TURNS[i]) + s[4];
            s[0] = s[4];
            s[4] = s[3];
            s[3] = rotate_left(s[2], 10);
            s[2] = s[1];
            s[1] = t;
        }
    }
    UNROLL for (u32 i = 0; i < 5; i++) {
        digest[i] = RIPEMD_START[(i + 1) % 5] + lines[0][(i + 2) % 5] + lines[1][(i + 3) % 5];
    }
}

INLINE U256 sha256_of(GLOBAL const u32 *words, u32 length) {
    Sha sha;
    sha_start(&sha);
    sha_bytes(&sha, words, length);
    return sha_finish(&sha);
}

KERNEL(hash160) {
    FOR_OWN_ITEMS write_ripemd(output + item * 5, sha256_of(TAIL(item), TAIL_LENGTH(item)));
}

KERNEL(sha256d) {
    FOR_OWN_ITEMS {
        Sha sha;
        sha_start(&sha);
        sha_number(&sha, sha256_of(TAIL(item), TAIL_LENGTH(item)));
        write_big_endian(output + item * 8, sha_finish(&sha));
    }
}

//   shared   the tag's midstate
KERNEL(tagged_hash) {
    FOR_OWN_ITEMS {
        Sha sha;
        sha_start_tagged(&sha, shared);
        sha_bytes(&sha, TAIL(item), TAIL_LENGTH(item));
        write_big_endian(output + item * 8, sha_finish(&sha));
    }
}
