// Integers of 256 and 512 bits, in 32-bit limbs, lowest first. Everything here is constant-time.

typedef struct ALIGNED {
    u32 v[8];
} U256;

typedef struct {
    U256 low, high;
} U512;

// A sum or a difference. `top` is its ninth limb: 1 for a carry, and all ones for a borrow.
typedef struct {
    U256 low;
    u32 top;
} U288;

// From the highest limb down, as numbers are written.
INLINE U256 u256(u32 a7, u32 a6, u32 a5, u32 a4, u32 a3, u32 a2, u32 a1, u32 a0) {
    U256 r = {{a0, a1, a2, a3, a4, a5, a6, a7}};
    return r;
}

INLINE U256 small(u32 a) { return u256(0, 0, 0, 0, 0, 0, 0, a); }

INLINE U256 from_limbs(PRIVATE const u32 *a) { return u256(a[7], a[6], a[5], a[4], a[3], a[2], a[1], a[0]); }

INLINE U256 read_big_endian(GLOBAL const u32 *bytes) {
    U256 r;
    UNROLL for (u32 i = 0; i < 8; i++) r.v[i] = swap_bytes(bytes[7 - i]);
    return r;
}

INLINE void write_big_endian(GLOBAL u32 *bytes, U256 a) {
    UNROLL for (u32 i = 0; i < 8; i++) bytes[7 - i] = swap_bytes(a.v[i]);
}

INLINE U256 choose(u32 mask, U256 yes, U256 no) {
    UNROLL for (u32 i = 0; i < 8; i++) no.v[i] = (yes.v[i] & mask) | (no.v[i] & ~mask);
    return no;
}

// A mask.
INLINE u32 equal(U256 a, U256 b) {
    u32 bits = 0;
    UNROLL for (u32 i = 0; i < 8; i++) bits |= a.v[i] ^ b.v[i];
    return mask_if_zero(bits);
}

// By 1 to 31 bits. The low bits of `top` come in from above.
INLINE U256 shift_right(U256 a, u32 bits, u32 top) {
    UNROLL for (u32 i = 0; i < 7; i++) a.v[i] = a.v[i] >> bits | a.v[i + 1] << (32 - bits);
    a.v[7] = a.v[7] >> bits | top << (32 - bits);
    return a;
}

INLINE U288 add_or_subtract(U256 a, U256 b, bool subtract) {
    u32 r[9] = {a.v[0], a.v[1], a.v[2], a.v[3], a.v[4], a.v[5], a.v[6], a.v[7], 0};
    if (subtract) sub8(r, b.v);
    else add8(r, b.v);
    U288 result = {from_limbs(r), r[8]};
    return result;
}

INLINE U288 plus(U256 a, U256 b) { return add_or_subtract(a, b, false); }

INLINE U288 minus(U256 a, U256 b) { return add_or_subtract(a, b, true); }

// A mask.
INLINE u32 below(U256 a, U256 b) { return hide(minus(a, b).top); }

// a mod m, for a < 2m.
INLINE U256 reduce_once(U256 a, U256 m) {
    U288 less = minus(a, m);
    return choose(hide(less.top), a, less.low);
}

INLINE U512 from_16_limbs(PRIVATE const u32 *a) {
    U512 r = {from_limbs(a), from_limbs(a + 8)};
    return r;
}

// Products that start at even limbs are summed apart from those that start at odd ones, so that a row is two
// chains. A chain's last limb holds only earlier chains' carries, so it cannot overflow.
INLINE U512 product(U256 a, U256 b) {
    u32 even[17] = {0}, odd[17] = {0};
    UNROLL for (u32 i = 0; i < 8; i += 2) {
        mad_pairs4(even + i, a.v, b.v[i]);
        mad_pairs4(odd + i + 1, a.v + 1, b.v[i]);
        mad_pairs4(odd + i + 1, a.v, b.v[i + 1]);
        mad_pairs4(even + i + 2, a.v + 1, b.v[i + 1]);
    }
    add16(even, odd);
    return from_16_limbs(even);
}

// As `product`, with each of the 28 cross products computed once, and doubled.
INLINE U512 square(U256 a) {
    u32 even[16] = {0}, odd[16] = {0};
    mad_pairs4(odd + 1, a.v + 1, a.v[0]);
    mad_pairs3(even + 2, a.v + 2, a.v[0]);
    mad_pairs3(odd + 3, a.v + 2, a.v[1]);
    mad_pairs3(even + 4, a.v + 3, a.v[1]);
    mad_pairs3(odd + 5, a.v + 3, a.v[2]);
    mad_pairs2(even + 6, a.v + 4, a.v[2]);
    mad_pairs2(odd + 7, a.v + 4, a.v[3]);
    mad_pairs2(even + 8, a.v + 5, a.v[3]);
    mad_pairs2(odd + 9, a.v + 5, a.v[4]);
    mad_pairs1(even + 10, a.v + 6, a.v[4]);
    mad_pairs1(odd + 11, a.v + 6, a.v[5]);
    mad_pairs1(even + 12, a.v + 7, a.v[5]);
    mad_pairs1(odd + 13, a.v + 7, a.v[6]);
    add16(even, odd);
    UNROLL for (u32 i = 15; i > 0; i--) even[i] = even[i] << 1 | even[i - 1] >> 31;
    add_squares(even, a.v);
    return from_16_limbs(even);
}
