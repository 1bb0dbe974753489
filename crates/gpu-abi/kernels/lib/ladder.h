// k·P by Horner's rule on 43 Eisenstein digits: three doublings and one addition for each, whatever k is.
//
// The GLV split is that of fastk1-scalar, and the digits are `RegularDigits` of fastk1-group. For every k, 43 suffice,
// and `digits.rs` of fastk1-ct proves that no addition is exceptional. Masks handle zero digits, leading ones too.

#define DIGITS 43

// A digit is zero or ±ωʲ times an entry. Bits 0 to 3 hold the entry, 4 and 5 hold j, 6 the sign, and 7 is set unless
// it is zero. Bits 8 and 9 are the carries into the two halves. This is the digit for a + bω, at a + 8b.
CONSTANT u32 DIGIT_BY_RESIDUE[64] = {
    0x000, 0x080, 0x082, 0x084, 0x086, 0x1c4, 0x1c2, 0x1c0, 0x090, 0x0e0, 0x081, 0x083, 0x085, 0x1c7, 0x1c8, 0x191,
    0x092, 0x0e1, 0x0e2, 0x0e8, 0x0e9, 0x1ca, 0x1c9, 0x193, 0x094, 0x098, 0x0e3, 0x0e4, 0x0e7, 0x0ea, 0x3da, 0x195,
    0x096, 0x097, 0x099, 0x0e5, 0x3a6, 0x3a5, 0x3d9, 0x3d7, 0x2d4, 0x2d5, 0x09a, 0x3aa, 0x3a7, 0x3a4, 0x3a3, 0x3d8,
    0x2d2, 0x2d3, 0x289, 0x28a, 0x3a9, 0x3a8, 0x3a2, 0x3a1, 0x2d0, 0x2d1, 0x288, 0x287, 0x3c5, 0x3c3, 0x3c1, 0x3a0,
};

// The entries are 1, 2 + ω, 2, 3 + ω, 3, 4 + ω, 4, 3 − ω, 2 − ω, 2 − 2ω and 3 − 2ω. Each is the last plus a unit.
// This is the digit by which that unit differs from the one before, the first being 1.
CONSTANT u32 NEXT_UNIT[ENTRIES - 1] = {0xe0, 0xa0, 0x90, 0xa0, 0x90, 0xa0, 0xd0, 0xd0, 0x90, 0xe0};

// Four to a word.
typedef struct {
    u32 words[(DIGITS + 3) / 4];
} Digits;

// k·ratio / 2^384, rounded.
INLINE U256 scale_down(U256 k, U256 ratio) {
    U256 high = wide_mul(k, ratio).high;
    return plus(u256(0, 0, 0, 0, high.v[7], high.v[6], high.v[5], high.v[4]), small(high.v[3] >> 31)).low;
}

INLINE u32 digit_for_secret(u32 residue) {
    u32 pair = 0;
    UNROLL for (u32 i = 0; i < 32; i++) {
        pair |= (DIGIT_BY_RESIDUE[2 * i] | DIGIT_BY_RESIDUE[2 * i + 1] << 16) & mask_if_zero(i ^ residue >> 1);
    }
    u32 upper = mask_of_bit(residue & 1);
    return (pair >> 16 & upper) | (pair & 0xffff & ~upper);
}

INLINE void recode(PRIVATE Digits *digits, U256 k, bool is_secret) {
    // The lattice's basis is (A, −B) and (A + B, A). The ratios are 2^384·A/n and 2^384·B/n.
    U256 basis_a = u256(0, 0, 0, 0, 0x3086d221, 0xa7d46bcd, 0xe86c90e4, 0x9284eb15);
    U256 basis_b = u256(0, 0, 0, 0, 0xe4437ed6, 0x010e8828, 0x6f547fa9, 0x0abfe4c3);
    U256 c1 = scale_down(
        k, u256(0x3086d221, 0xa7d46bcd, 0xe86c90e4, 0x9284eb15, 0x3daa8a14, 0x71e8ca7f, 0xe893209a, 0x45dbb031));
    U256 c2 = scale_down(
        k, u256(0xe4437ed6, 0x010e8828, 0x6f547fa9, 0x0abfe4c4, 0x221208ac, 0x9df506c6, 0x1571b4ae, 0x8ac47f71));
    // k ≡ a + bλ, both in two's complement.
    U256 a = minus(minus(k, wide_mul(c1, basis_a).low).low, wide_mul(c2, plus(basis_a, basis_b).low).low).low;
    U256 b = minus(wide_mul(c1, basis_b).low, wide_mul(c2, basis_a).low).low;

    u32 carry_a = 0, carry_b = 0, word = 0;
    ROLLED for (u32 i = 0; i < DIGITS; i++) {
        u32 low_a = (a.v[0] & 7) + carry_a, low_b = (b.v[0] & 7) + carry_b;
        u32 residue = (low_a & 7) | (low_b & 7) << 3;
        u32 digit = is_secret ? digit_for_secret(residue) : DIGIT_BY_RESIDUE[residue];
        carry_a = low_a >> 3 | (digit >> 8 & 1);
        carry_b = low_b >> 3 | digit >> 9;
        a = shift_right(a, 3, 0);
        b = shift_right(b, 3, 0);
        word = (i % 4 == 0 ? 0 : word) | (digit & 0xff) << i % 4 * 8;
        digits->words[i / 4] = word;
    }
}

// A point times a digit's unit. ω multiplies x by β.
INLINE Affine times_unit(Affine p, u32 digit) {
    U256 beta = u256(0x7ae96a2b, 0x657c0710, 0x6e64479e, 0xac3434e9, 0x9cf04975, 0x12f58995, 0xc1396c28, 0x719501ee);
    // 1 + β + β² = 0.
    U256 beta_squared = minus(minus(field_prime(), small(1)).low, beta).low;
    U256 factor = choose(mask_of_bit(digit >> 4 & 1), beta, small(1));
    factor = choose(mask_of_bit(digit >> 5 & 1), beta_squared, factor);
    return negate_if(mask_of_bit(digit >> 6 & 1), affine(field_mul(p.x, factor), p.y));
}

// Writes the entries times a point, and gives the Z that they share. Each step is Meloni's addition of two points
// with one Z, which multiplies Z by h. A pass back brings every entry to the last Z.
OUTLINE U256 build_entries(PRIVATE Affine *entries, Affine p) {
    U256 factors[ENTRIES - 1];
    Affine unit = p;
    entries[0] = p;
    ROLLED for (u32 i = 0; i < ENTRIES - 1; i++) {
        unit = times_unit(unit, NEXT_UNIT[i]);
        U256 h = field_sub(unit.x, p.x), r = field_sub(unit.y, p.y), hh = field_square(h);
        U256 other_x = field_mul(p.x, hh);
        unit.x = field_mul(unit.x, hh);
        unit.y = field_mul(unit.y, field_sub(unit.x, other_x));
        p.x = field_sub(field_sub(field_square(r), unit.x), other_x);
        p.y = field_sub(field_mul(r, field_sub(unit.x, p.x)), unit.y);
        factors[i] = h;
        entries[i + 1] = p;
    }
    U256 z = small(1);
    ROLLED for (u32 i = ENTRIES - 1; i-- > 0;) {
        z = field_mul(z, factors[i]);
        entries[i] = scale(entries[i], z);
    }
    return z;
}

INLINE Jacobian ladder(PRIVATE const Digits *digits, Affine p, bool is_secret, Shelf shelf, u32 threads) {
    Affine entries[ENTRIES];
    U256 z = build_entries(entries, p);
    if (is_secret) shelve(shelf, threads, entries);
    // Z = 0 until the first digit that is not zero.
    Jacobian sum = point_at_infinity();
    u32 empty = ~0u;
    ROLLED for (u32 i = DIGITS; i-- > 0;) {
        ROLLED for (u32 j = i == DIGITS - 1 ? 3 : 0; j < 3; j++) sum = hot_double(sum);
        u32 digit = digits->words[i / 4] >> i % 4 * 8, present = mask_of_bit(digit >> 7 & 1);
        Affine term = affine(small(0), small(0));
        if (is_secret) {
            // Unrolled, the loads would be hoisted out of the ladder, and spill.
            ROLLED for (u32 j = 0; j < ENTRIES; j++) term = pick(term, shelved(shelf, threads, entries, j), j, digit & 15);
        } else {
            term = entries[digit & 15];
        }
        term = times_unit(term, digit);
        sum = choose_point(present & empty, jacobian(term, small(1)), sum);
        if (i < DIGITS - 1) sum = choose_point(present & ~empty, hot_add(sum, term), sum);
        empty &= ~present;
    }
    sum.z = field_mul(sum.z, z);
    return sum;
}

// The caller wipes the digits.
OUTLINE void recode_secret(PRIVATE Digits *digits, U256 k) { recode(digits, k, true); }

INLINE void wipe_digits(PRIVATE Digits *digits) { wipe(digits->words, (DIGITS + 3) / 4); }

// No branch and no address depends on the digits.
OUTLINE Jacobian mul_secret(PRIVATE const Digits *digits, Affine p, Shelf shelf, u32 threads) {
    return ladder(digits, p, true, shelf, threads);
}

// For a public scalar, which chooses addresses.
OUTLINE Jacobian mul_vartime(U256 k, Affine p) {
    Digits digits;
    recode(&digits, k, false);
    return ladder(&digits, p, false, 0, 0);
}
