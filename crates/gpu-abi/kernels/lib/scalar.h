// Integers modulo the group's order n, always below it. Everything here is constant-time. An item needs only a
// few of these operations, so they are written to be short.

INLINE U256 group_order(void) {
    return u256(~0u, ~0u, ~0u, 0xfffffffe, 0xbaaedce6, 0xaf48a03b, 0xbfd25e8c, 0xd0364141);
}

// A mask.
INLINE u32 is_scalar(U256 a) { return below(a, group_order()); }

INLINE U256 to_scalar(U256 a) { return reduce_once(a, group_order()); }

OUTLINE U512 wide_mul(U256 a, U256 b) { return product(a, b); }

// Each fold of 2^256 ≡ 2^256 − n lowers the bound: to 2^386, 2^260, 2^256 + 2^133 and 2^256.
OUTLINE U256 scalar_mul(U256 a, U256 b) {
    U512 r = wide_mul(a, b);
    ROLLED for (u32 i = 0; i < 4; i++) {
        U512 folded = wide_mul(r.high, minus(small(0), group_order()).low);
        U288 low = plus(r.low, folded.low);
        r.low = low.low;
        r.high = plus(folded.high, small(low.top)).low;
    }
    return to_scalar(r.low);
}

// An odd k below 2^(w·count) is Σ dᵢ·2^(w·i) with odd digits |dᵢ| < 2^w: if bᵢ are the w-bit windows of
// (k − 1)/2 + 2^(w·count − 1), then dᵢ = 2bᵢ + 1 − 2^w. An even k is written as −(n − k), so 0 becomes −n.
typedef struct {
    U256 windows;
    u32 negated;
} OddDigits;

// ±(2·index + 1). `negative` is a mask.
typedef struct {
    u32 index, negative;
} OddDigit;

INLINE OddDigits odd_digits(U256 k) {
    u32 even = mask_of_bit(~k.v[0] & 1);
    OddDigits digits = {shift_right(choose(even, minus(group_order(), k).low, k), 1, 0), even};
    return digits;
}

// The digit of the lowest window that is left. `width` does not divide 256.
INLINE OddDigit odd_digit(OddDigits digits, u32 width, bool last) {
    u32 bits = digits.windows.v[0], negative = last ? 0 : mask_of_bit(~bits >> (width - 1) & 1);
    OddDigit digit = {(bits ^ negative) & ((1u << (width - 1)) - 1), negative ^ digits.negated};
    return digit;
}
