// The field of p = 2^256 − C, where C = 2^32 + 977. Everything here is constant-time.
//
// An element is any U256, so the values below C have two forms. `canonical` gives the one below p.

INLINE U256 field_prime(void) { return u256(~0u, ~0u, ~0u, ~0u, ~0u, ~0u, 0xfffffffe, 0xfffffc2f); }

INLINE U256 canonical(U256 a) { return reduce_once(a, field_prime()); }

// A mask.
INLINE u32 field_is_zero(U256 a) { return equal(a, small(0)) | equal(a, field_prime()); }

// C if the bit is set.
INLINE U256 c_times(u32 bit) { return u256(0, 0, 0, 0, 0, 0, bit, bit * 977); }

// Adds C for the carry of a sum that is below 2^256 + 2^95, so that no more than three limbs change.
INLINE U256 fold_last_carry(U288 sum) {
    u64 first = (u64)sum.low.v[0] + sum.top * 977, second = (first >> 32) + sum.low.v[1] + sum.top;
    sum.low.v[0] = (u32)first;
    sum.low.v[1] = (u32)second;
    sum.low.v[2] += (u32)(second >> 32);
    return sum.low;
}

HOT U256 field_add(U256 a, U256 b) {
    U288 sum = plus(a, b);
    return fold_last_carry(plus(sum.low, c_times(sum.top)));
}

HOT U256 field_sub(U256 a, U256 b) {
    U288 r = minus(a, b);
    r = minus(r.low, c_times(r.top & 1));
    // A second borrow leaves at least 2^256 − C, so the third subtraction stays within two limbs.
    u64 low = ((u64)r.low.v[1] << 32 | r.low.v[0]) - ((u64)(r.top & 1) << 32 | (r.top & 977));
    r.low.v[0] = (u32)low;
    r.low.v[1] = (u32)(low >> 32);
    return r.low;
}

INLINE U256 field_negate_if(u32 mask, U256 a) { return choose(mask, field_sub(small(0), a), a); }

INLINE U256 field_half(U256 a) {
    U288 even = plus(a, choose(mask_of_bit(a.v[0] & 1), field_prime(), small(0)));
    return shift_right(even.low, 1, even.top);
}

// Folds 2^256 ≡ C twice.
INLINE U256 field_reduce(U512 a) {
    u32 even[9] = {0}, odd[9] = {0};
    UNROLL for (u32 i = 0; i < 8; i++) {
        even[i] = a.low.v[i];
        odd[i] = a.high.v[i];
    }
    mad_pairs4(even, a.high.v, 977);
    mad_pairs4(odd, a.high.v + 1, 977);
    // low + high·C = even + odd·2^32, whose part above 2^256 is at most C.
    U288 upper = plus(from_limbs(even + 1), from_limbs(odd));
    u32 top = upper.low.v[7], top_bit = upper.top + odd[8];
    UNROLL for (u32 i = 1; i < 8; i++) even[i] = upper.low.v[i - 1];
    u64 first = (u64)top * 977, second = (first >> 32) + top + top_bit * 977;
    U256 folded = u256(0, 0, 0, 0, 0, (u32)(second >> 32) + top_bit, (u32)second, (u32)first);
    return fold_last_carry(plus(from_limbs(even), folded));
}

// The `hot` forms are for the formulas in which nearly all time is spent. The rest call one copy.
HOT U256 hot_mul(U256 a, U256 b) { return field_reduce(product(a, b)); }

HOT U256 hot_square(U256 a) { return field_reduce(square(a)); }

OUTLINE U256 field_mul(U256 a, U256 b) { return hot_mul(a, b); }

// a^(2^count).
OUTLINE U256 field_squares(U256 a, u32 count) {
    ROLLED for (u32 i = 0; i < count; i++) a = hot_square(a);
    return a;
}

INLINE U256 field_square(U256 a) { return field_squares(a, 1); }

// a^((p + 1)/4), whose square is a or −a. The exponent is 223 ones, a zero, 22 ones, four zeros, two ones and two
// zeros. `xk` is a to the power of k ones.
OUTLINE U256 field_root(U256 a) {
    U256 x2 = field_mul(field_square(a), a);
    U256 x3 = field_mul(field_square(x2), a);
    U256 x6 = field_mul(field_squares(x3, 3), x3);
    U256 x9 = field_mul(field_squares(x6, 3), x3);
    U256 x11 = field_mul(field_squares(x9, 2), x2);
    U256 x22 = field_mul(field_squares(x11, 11), x11);
    U256 x44 = field_mul(field_squares(x22, 22), x22);
    U256 x88 = field_mul(field_squares(x44, 44), x44);
    U256 x176 = field_mul(field_squares(x88, 88), x88);
    U256 x220 = field_mul(field_squares(x176, 44), x44);
    U256 x223 = field_mul(field_squares(x220, 3), x3);
    U256 head = field_mul(field_squares(x223, 23), x22);
    return field_squares(field_mul(field_squares(head, 6), x2), 2);
}
