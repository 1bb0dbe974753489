// Inversion modulo p or n, in constant time, by 600 of Bernstein and Yang's divsteps. The method and its bounds are
// those of `safegcd` in fastk1-base. It costs a fraction of an exponentiation.

#define LOW_30 0x3fffffff

// Nine limbs of 30 bits. The last carries the sign.
typedef struct {
    i32 v[9];
} Signed;

// A row of a round's matrix, times 2^30.
typedef struct {
    i32 first, second;
} Row;

INLINE Signed to_signed(U256 a) {
    Signed r;
    UNROLL for (u32 i = 0; i < 9; i++) {
        r.v[i] = (i32)(a.v[0] & LOW_30);
        a = shift_right(a, 30, 0);
    }
    return r;
}

INLINE i32 mask_if_negative(Signed a) { return (i32)mask_of_bit((u32)a.v[8] >> 31); }

// (row·(a, b) + k·m) / 2^30, which must be exact.
INLINE Signed combine(Row row, Signed a, Signed b, i32 k, Signed m) {
    Signed r;
    i64 sum = 0;
    UNROLL for (u32 i = 0; i < 9; i++) {
        sum += (i64)row.first * a.v[i] + (i64)row.second * b.v[i] + (i64)k * m.v[i];
        if (i > 0) r.v[i - 1] = (i32)sum & LOW_30;
        sum >>= 30;
    }
    r.v[8] = (i32)sum;
    return r;
}

// row·(d, e) / 2^30 mod m, within (−2m, m) if d and e are.
INLINE Signed combine_mod(Row row, Signed d, Signed e, Signed m, u32 m_inverse) {
    i32 k = (row.first & mask_if_negative(d)) + (row.second & mask_if_negative(e));
    u32 low = (u32)row.first * (u32)d.v[0] + (u32)row.second * (u32)e.v[0];
    return combine(row, d, e, k - (i32)((m_inverse * low + (u32)k) & LOW_30), m);
}

// ±(d + m) if d is negative, and ±d if not. `negate` is a mask.
INLINE Signed lift_and_sign(Signed d, Signed m, i32 negate) {
    Row row = {((1 << 30) ^ negate) - negate, 0};
    return combine(row, d, d, row.first & mask_if_negative(d), m);
}

// 1/a, or 0 for 0, modulo n if `scalar` and otherwise modulo p.
OUTLINE U256 invert(U256 a, bool scalar) {
    U256 modulus = scalar ? group_order() : field_prime();
    // 1/modulus mod 2^30.
    u32 m_inverse = scalar ? 0x2a774ec1 : 0x2ddacacf;
    Signed m = to_signed(modulus), f = m, g = to_signed(reduce_once(a, modulus));
    Signed d = to_signed(small(0)), e = to_signed(small(1));
    // −δ − 1/2.
    u32 zeta = ~0u;
    ROLLED for (u32 pass = 0; pass < 20; pass++) {
        u32 f0 = (u32)f.v[0], g0 = (u32)g.v[0], u = 1, v = 0, q = 0, r = 1;
        ROLLED for (u32 i = 0; i < 30; i++) {
            u32 positive = mask_of_bit(zeta >> 31), odd = mask_of_bit(g0 & 1), swap = positive & odd;
            g0 += ((f0 ^ positive) - positive) & odd;
            q += ((u ^ positive) - positive) & odd;
            r += ((v ^ positive) - positive) & odd;
            f0 += g0 & swap;
            u = (u + (q & swap)) << 1;
            v = (v + (r & swap)) << 1;
            g0 >>= 1;
            zeta = (zeta ^ swap) - 1;
        }
        Row top = {(i32)u, (i32)v}, bottom = {(i32)q, (i32)r};
        Signed next = combine(top, f, g, 0, m);
        g = combine(bottom, f, g, 0, m);
        f = next;
        next = combine_mod(top, d, e, m, m_inverse);
        e = combine_mod(bottom, d, e, m, m_inverse);
        d = next;
    }
    d = lift_and_sign(lift_and_sign(d, m, mask_if_negative(f)), m, 0);
    UNROLL for (u32 i = 0; i < 8; i++) a.v[i] = (u32)d.v[i] >> 2 * i | (u32)d.v[i + 1] << (30 - 2 * i);
    return a;
}
