// The group law. Jacobian (X, Y, Z) stands for (X/Z², Y/Z³), and Z = 0 for infinity. No formula uses the curve's
// constant, so points that share one Z add as affine points do. All is constant-time unless named `_vartime`.

typedef struct {
    U256 x, y;
} Affine;

typedef struct {
    U256 x, y, z;
} Jacobian;

INLINE Affine affine(U256 x, U256 y) {
    Affine r = {x, y};
    return r;
}

INLINE Jacobian jacobian(Affine p, U256 z) {
    Jacobian r = {p.x, p.y, z};
    return r;
}

INLINE Affine generator(void) {
    return affine(
        u256(0x79be667e, 0xf9dcbbac, 0x55a06295, 0xce870b07, 0x029bfcdb, 0x2dce28d9, 0x59f2815b, 0x16f81798),
        u256(0x483ada77, 0x26a3c465, 0x5da4fbfc, 0x0e1108a8, 0xfd17b448, 0xa6855419, 0x9c47d08f, 0xfb10d4b8));
}

INLINE Jacobian point_at_infinity(void) { return jacobian(affine(small(0), small(0)), small(0)); }

INLINE Affine negate_if(u32 mask, Affine p) { return affine(p.x, field_negate_if(mask, p.y)); }

INLINE Affine negate(Affine p) { return affine(p.x, field_sub(small(0), p.y)); }

INLINE Jacobian choose_point(u32 mask, Jacobian yes, Jacobian no) {
    return jacobian(affine(choose(mask, yes.x, no.x), choose(mask, yes.y, no.y)), choose(mask, yes.z, no.z));
}

// ORs an entry into what was picked if it is the wanted one. A secret look-up calls this on every entry.
INLINE Affine pick(Affine picked, Affine entry, u32 index, u32 wanted) {
    // The indices are small, so only equal ones borrow.
    u32 mask = hide((u32)((i32)((index ^ wanted) - 1) >> 31));
    UNROLL for (u32 i = 0; i < 8; i++) {
        picked.x.v[i] |= entry.x.v[i] & mask;
        picked.y.v[i] |= entry.y.v[i] & mask;
    }
    return picked;
}

// (x·z², y·z³): the same point with Z multiplied by z.
OUTLINE Affine scale(Affine p, U256 z) {
    U256 zz = field_square(z);
    return affine(field_mul(p.x, zz), field_mul(p.y, field_mul(zz, z)));
}

// 3M + 4S. No finite point has y = 0, and Z = 0 stays so: there is no special case.
INLINE Jacobian hot_double(Jacobian p) {
    p.z = hot_mul(p.y, p.z);
    U256 yy = hot_square(p.y), xx = hot_square(p.x), t = hot_mul(p.x, yy);
    U256 slope = field_add(xx, field_half(xx));
    p.x = field_sub(field_sub(hot_square(slope), t), t);
    p.y = field_sub(hot_mul(slope, field_sub(t, p.x)), hot_square(yy));
    return p;
}

// 8M + 3S, for a finite p that is not ±q. For p = ±q the result has Z = 0, and X = 0 too only for p = q.
INLINE Jacobian hot_add(Jacobian p, Affine q) {
    U256 zz = hot_square(p.z), h = field_sub(hot_mul(q.x, zz), p.x);
    U256 r = field_sub(hot_mul(q.y, hot_mul(zz, p.z)), p.y);
    p.z = hot_mul(p.z, h);
    U256 hh = hot_square(h), v = hot_mul(p.x, hh), hhh = hot_mul(hh, h);
    p.x = field_sub(field_sub(field_sub(hot_square(r), hhh), v), v);
    p.y = field_sub(hot_mul(r, field_sub(v, p.x)), hot_mul(p.y, hhh));
    return p;
}

OUTLINE Jacobian twice(Jacobian p) { return hot_double(p); }

OUTLINE Jacobian add_distinct(Jacobian p, Affine q) { return hot_add(p, q); }

// Adds q to any point.
OUTLINE Jacobian add_complete(Jacobian p, Affine q) {
    Jacobian sum = add_distinct(p, q), alone = jacobian(q, small(1));
    sum = choose_point(field_is_zero(sum.z) & field_is_zero(sum.x), twice(alone), sum);
    return choose_point(field_is_zero(p.z), alone, sum);
}

// Adds q to any public point. Threads part ways only on an exceptional input.
INLINE Jacobian add_vartime(Jacobian p, Affine q) {
    if (field_is_zero(p.z)) return jacobian(q, small(1));
    p = add_distinct(p, q);
    if (field_is_zero(p.z) && field_is_zero(p.x)) return twice(jacobian(q, small(1)));
    return p;
}

// Adds any two public points, on the isomorphic curve where q is affine.
OUTLINE Jacobian add_points_vartime(Jacobian p, Jacobian q) {
    if (field_is_zero(q.z)) return p;
    p = add_vartime(jacobian(scale(affine(p.x, p.y), q.z), p.z), affine(q.x, q.y));
    p.z = field_mul(p.z, q.z);
    return p;
}

// Whether p is finite and has this x.
OUTLINE bool has_x_vartime(Jacobian p, U256 x) {
    return !field_is_zero(p.z) && field_is_zero(field_sub(field_mul(x, field_square(p.z)), p.x));
}

// The canonical affine form, from 1/Z.
OUTLINE Affine with_z_inverse(Affine p, U256 inverse) {
    p = scale(p, inverse);
    return affine(canonical(p.x), canonical(p.y));
}
