// Σ k·P over public terms, by Pippenger's buckets. A thread takes one window of the scalars of one slice of the
// terms, so threads share no bucket and need no atomics. The host adds the windows' sums with their weights.

#define SUM_WIDTH 6
#define BUCKETS (1 << (SUM_WIDTH - 1))

typedef struct {
    U256 k;
    Affine point;
} Term;

OUTLINE void write_sum(GLOBAL u32 *words, Jacobian sum) {
    Key key = {with_z_inverse(affine(sum.x, sum.y), invert(sum.z, false)), ~field_is_zero(sum.z)};
    write_key(words, key);
}

INLINE OddDigit digit_in_window(U256 k, u32 window) {
    OddDigits digits = odd_digits(k);
    u32 position = SUM_WIDTH * window;
    // A chain of selections keeps the limbs in registers.
    u32 low = 0, high = 0;
    UNROLL for (u32 i = 0; i < 8; i++) {
        if (i == position / 32) low = digits.windows.v[i];
        if (i == position / 32 + 1) high = digits.windows.v[i];
    }
    digits.windows.v[0] = (u32)(((u64)high << 32 | low) >> position % 32);
    return odd_digit(digits, SUM_WIDTH, window == 256 / SUM_WIDTH);
}

//   shared   the terms
//   input    words with the window, the slice's first term, and the term after its last
//   output   Σ d·P over the slice, where d is the odd digit of k in the window, as a key
KERNEL(sum_windows) {
    GLOBAL Jacobian *buckets = (GLOBAL Jacobian *)scratch + THREAD_ID * BUCKETS;
    GLOBAL const Term *terms = (GLOBAL const Term *)shared;
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * 3;
        ROLLED for (u32 j = 0; j < BUCKETS; j++) buckets[j] = point_at_infinity();
        ROLLED for (u32 j = record[1]; j < record[2]; j++) {
            OddDigit digit = digit_in_window(terms[j].k, record[0]);
            buckets[digit.index] = add_vartime(buckets[digit.index], negate_if(digit.negative, terms[j].point));
        }
        // Σ (2j + 1)·Bⱼ = 2·Σ j·Bⱼ + Σ Bⱼ.
        Jacobian plain = point_at_infinity(), weighted = plain;
        ROLLED for (u32 j = BUCKETS; j-- > 0;) {
            weighted = add_points_vartime(weighted, plain);
            plain = add_points_vartime(plain, buckets[j]);
        }
        write_sum(output + item * KEY_WORDS, add_points_vartime(twice(weighted), plain));
    }
}

//   tail     points, as uncompressed keys
//   output   their sum, as a key
KERNEL(sum_points) {
    FOR_OWN_ITEMS {
        Jacobian sum = point_at_infinity();
        ROLLED for (u32 j = 0; j < TAIL_LENGTH(item) / 4; j += KEY_WORDS) {
            GLOBAL const u32 *key = TAIL(item) + j;
            sum = add_vartime(sum, affine(read_big_endian(key + 1), read_big_endian(key + 9)));
        }
        write_sum(output + item * KEY_WORDS, sum);
    }
}
