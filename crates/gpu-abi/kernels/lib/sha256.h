// SHA-256 (FIPS 180-4) of fewer than 2^29 bytes. Only lengths steer it.

CONSTANT u32 SHA_ROUNDS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

// The block's word at `length` has zeros after the bytes so far.
typedef struct {
    u32 state[8], block[16], length;
} Sha;

INLINE u32 rotate_right(u32 x, u32 bits) { return rotate_left(x, 32 - bits); }

OUTLINE void sha_compress(PRIVATE Sha *sha) {
    u32 s[8], w[16];
    UNROLL for (u32 i = 0; i < 8; i++) s[i] = sha->state[i];
    UNROLL for (u32 i = 0; i < 16; i++) w[i] = sha->block[i];
    ROLLED for (u32 first = 0; first < 64; first += 16) {
        UNROLL for (u32 i = 0; i < 16; i++) {
            if (first > 0) {
                u32 x = w[(i + 1) % 16], y = w[(i + 14) % 16];
                w[i] += (rotate_right(x, 7) ^ rotate_right(x, 18) ^ x >> 3) + w[(i + 9) % 16];
                w[i] += rotate_right(y, 17) ^ rotate_right(y, 19) ^ y >> 10;
            }
            u32 a = s[0], e = s[4];
            u32 t = s[7] + (rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25));
            t += ((e & s[5]) ^ (~e & s[6])) + SHA_ROUNDS[first + i] + w[i];
            u32 majority = (a & s[1]) ^ (a & s[2]) ^ (s[1] & s[2]);
            UNROLL for (u32 j = 7; j > 0; j--) s[j] = s[j - 1];
            s[4] += t;
            s[0] = t + (rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22)) + majority;
        }
    }
    UNROLL for (u32 i = 0; i < 8; i++) sha->state[i] += s[i];
}

INLINE void sha_start(PRIVATE Sha *sha) {
    U256 state = u256(0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19);
    UNROLL for (u32 i = 0; i < 8; i++) sha->state[i] = state.v[7 - i];
    sha->block[0] = sha->length = 0;
}

// Starts a tagged hash from the state after its tag's block, which the host computes.
INLINE void sha_start_tagged(PRIVATE Sha *sha, GLOBAL const u32 *midstate) {
    UNROLL for (u32 i = 0; i < 8; i++) sha->state[i] = midstate[i];
    sha->block[0] = 0;
    sha->length = 64;
}

// Appends a word's 1 to 4 highest bytes. Its other bytes are zero.
OUTLINE void sha_word(PRIVATE Sha *sha, u32 word, u32 bytes) {
    u32 held = sha->length % 4, place = sha->length / 4 % 16;
    sha->block[place] |= word >> 8 * held;
    sha->length += bytes;
    if (held + bytes < 4) return;
    if (place == 15) sha_compress(sha);
    sha->block[(place + 1) % 16] = held == 0 ? 0 : word << (32 - 8 * held);
}

// Appends bytes that zeros pad to a whole word.
OUTLINE void sha_bytes(PRIVATE Sha *sha, GLOBAL const u32 *words, u32 length) {
    ROLLED for (u32 i = 0; i < length; i += 4) sha_word(sha, swap_bytes(words[i / 4]), length - i < 4 ? length - i : 4);
}

// Appends a number, big-endian.
OUTLINE void sha_number(PRIVATE Sha *sha, U256 a) {
    UNROLL for (u32 i = 0; i < 8; i++) sha_word(sha, a.v[7 - i], 4);
}

// Appends a compressed point, from canonical coordinates.
INLINE void sha_point(PRIVATE Sha *sha, U256 x, U256 y) {
    sha_word(sha, (2 | (y.v[0] & 1)) << 24, 1);
    sha_number(sha, x);
}

// The digest as a big-endian number. It wipes the state.
OUTLINE U256 sha_finish(PRIVATE Sha *sha) {
    u32 bits = 8 * sha->length;
    sha_word(sha, 0x80000000, 4 - sha->length % 4);
    ROLLED while (sha->length % 64 != 56) sha_word(sha, 0, 4);
    sha_word(sha, 0, 4);
    sha_word(sha, bits, 4);
    U256 digest;
    UNROLL for (u32 i = 0; i < 8; i++) digest.v[i] = sha->state[7 - i];
    wipe(sha->state, 8);
    wipe(sha->block, 16);
    return digest;
}
