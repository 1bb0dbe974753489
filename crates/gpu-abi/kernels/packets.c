// BIP-324's packet cipher, ChaCha20-Poly1305 (RFC 8439). Only the lengths steer it.
//
//   input    the key, the nonce, the tag to check, words with the lengths of the associated data and of the text
//   tail     the associated data and then the text, each padded with zeros to a multiple of 16 bytes

#define RECORD_WORDS 17
#define LOW_26 0x3ffffff

typedef struct {
    u32 v[16];
} Block;

typedef struct {
    u32 v[4];
} Tag;

INLINE void quarter_round(PRIVATE u32 *x, u32 a, u32 b, u32 c, u32 d) {
    x[a] += x[b];
    x[d] = rotate_left(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate_left(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate_left(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate_left(x[b] ^ x[c], 7);
}

INLINE Block key_stream(GLOBAL const u32 *record, u32 counter) {
    Block start = {{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, record[0], record[1], record[2], record[3],
                    record[4], record[5], record[6], record[7], counter, record[8], record[9], record[10]}};
    Block x = start;
    ROLLED for (u32 pass = 0; pass < 10; pass++) {
        UNROLL for (u32 i = 0; i < 4; i++) quarter_round(x.v, i, 4 + i, 8 + i, 12 + i);
        UNROLL for (u32 i = 0; i < 4; i++) quarter_round(x.v, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    UNROLL for (u32 i = 0; i < 16; i++) x.v[i] += start.v[i];
    return x;
}

// XORs the text with the key stream and the mask. The padding stays zero.
OUTLINE void apply_stream(GLOBAL const u32 *record, GLOBAL u32 *tail, u32 mask) {
    GLOBAL u32 *text = tail + (record[15] + 15) / 16 * 4;
    u32 length = record[16];
    ROLLED for (u32 first = 0; first < length; first += 64) {
        Block stream = key_stream(record, 1 + first / 64);
        UNROLL for (u32 i = 0; i < 16; i++) {
            u32 place = first + 4 * i, left = length - place;
            if (place < length) text[place / 4] ^= stream.v[i] & mask & (left < 4 ? (1u << 8 * left) - 1 : ~0u);
        }
    }
}

// Adds a number of 128 bits to five limbs of 26.
INLINE void add_128(PRIVATE u32 *limbs, u32 a0, u32 a1, u32 a2, u32 a3) {
    limbs[0] += a0 & LOW_26;
    limbs[1] += (a0 >> 26 | a1 << 6) & LOW_26;
    limbs[2] += (a1 >> 20 | a2 << 12) & LOW_26;
    limbs[3] += (a2 >> 14 | a3 << 18) & LOW_26;
    limbs[4] += a3 >> 8;
}

// Carries through the limbs, from `carry` into the first, and gives what leaves the last.
INLINE u32 carry_26(PRIVATE u32 *limbs, u32 carry) {
    UNROLL for (u32 i = 0; i < 5; i++) {
        carry += limbs[i];
        limbs[i] = carry & LOW_26;
        carry >>= 26;
    }
    return carry;
}

// h = (h + block + 2^128)·r mod 2^130 − 5. The limbs of h stay below 2^27, so a column's sum is below 2^59.
INLINE void absorb(PRIVATE u32 *h, PRIVATE const u32 *r, u32 a0, u32 a1, u32 a2, u32 a3) {
    add_128(h, a0, a1, a2, a3);
    h[4] += 1 << 24;
    u32 next[5];
    u64 sum = 0;
    UNROLL for (u32 i = 0; i < 5; i++) {
        UNROLL for (u32 j = 0; j < 5; j++) sum += (u64)h[j] * (r[(5 + i - j) % 5] * (j > i ? 5 : 1));
        next[i] = (u32)sum & LOW_26;
        sum >>= 26;
    }
    UNROLL for (u32 i = 0; i < 5; i++) h[i] = next[i];
    sum = 5 * sum + h[0];
    h[0] = (u32)sum & LOW_26;
    h[1] += (u32)(sum >> 26);
}

OUTLINE Tag tag_of(GLOBAL const u32 *record, GLOBAL const u32 *tail, u32 length) {
    Block key = key_stream(record, 0);
    u32 h[5] = {0}, r[5] = {0};
    add_128(r, key.v[0] & 0x0fffffff, key.v[1] & 0x0ffffffc, key.v[2] & 0x0ffffffc, key.v[3] & 0x0ffffffc);
    ROLLED for (u32 i = 0; i < length / 4; i += 4) absorb(h, r, tail[i], tail[i + 1], tail[i + 2], tail[i + 3]);
    absorb(h, r, record[15], 0, record[16], 0);

    // h is below twice the prime, and at least the prime just if h + 5 reaches 2^130. Subtracting the prime then adds
    // 5 to the bits that count.
    u32 probe[5] = {h[0], h[1], h[2], h[3], h[4]};
    h[0] += 5 * carry_26(probe, 5);
    add_128(h, key.v[4], key.v[5], key.v[6], key.v[7]);
    carry_26(h, 0);
    Tag tag;
    UNROLL for (u32 i = 0; i < 4; i++) tag.v[i] = h[i] >> 6 * i | h[i + 1] << (26 - 6 * i);
    return tag;
}

//   output   the word 1, and the tag
KERNEL(encrypt_packets) {
    FOR_OWN_ITEMS {
        apply_stream(input + item * RECORD_WORDS, TAIL(item), ~0u);
        Tag tag = tag_of(input + item * RECORD_WORDS, TAIL(item), TAIL_LENGTH(item));
        output[item * 5] = 1;
        UNROLL for (u32 j = 0; j < 4; j++) output[item * 5 + 1 + j] = tag.v[j];
    }
}

//   output   a word that is 1 if the tag is right. Otherwise the text stays as it was.
KERNEL(decrypt_packets) {
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * RECORD_WORDS;
        Tag tag = tag_of(record, TAIL(item), TAIL_LENGTH(item));
        u32 bits = 0;
        UNROLL for (u32 j = 0; j < 4; j++) bits |= tag.v[j] ^ record[11 + j];
        output[item] = mask_if_zero(bits) & 1;
        apply_stream(record, TAIL(item), mask_if_zero(bits));
    }
}
