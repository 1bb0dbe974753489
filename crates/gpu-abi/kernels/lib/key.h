// Public keys in records. A key is a word with its SEC 1 prefix, then x, and then y if the prefix is 4, 6 or 7, both
// big-endian. The host writes the prefix 0 for a key whose length and prefix disagree.

#define COMPRESSED_WORDS 9
#define KEY_WORDS 17

// An invalid key holds G, so that its thread keeps step with the others and no formula sees a point off the curve.
typedef struct {
    Affine point;
    u32 valid;
} Key;

INLINE Key key_if(u32 mask, Affine p) {
    Key key = {affine(choose(mask, p.x, generator().x), choose(mask, p.y, generator().y)), mask};
    return key;
}

OUTLINE U256 y_squared(U256 x) { return field_add(field_mul(field_square(x), x), small(7)); }

// The point with this x, whose y has the parity of `odd`'s lowest bit.
OUTLINE Key lift_x(U256 x, u32 odd) {
    U256 yy = y_squared(x), y = canonical(field_root(yy));
    u32 valid = below(x, field_prime()) & field_is_zero(field_sub(field_square(y), yy));
    return key_if(valid, affine(x, choose(mask_of_bit((y.v[0] ^ odd) & 1), minus(field_prime(), y).low, y)));
}

OUTLINE Key read_key(GLOBAL const u32 *words) {
    u32 prefix = words[0];
    if (prefix == 0) return key_if(0, generator());
    U256 x = read_big_endian(words + 1);
    if (prefix < 4) return lift_x(x, prefix);
    U256 y = read_big_endian(words + 9);
    u32 valid = below(x, field_prime()) & below(y, field_prime());
    valid &= field_is_zero(field_sub(field_square(y), y_squared(x)));
    return key_if(prefix == 4 || ((prefix ^ y.v[0]) & 1) == 0 ? valid : 0, affine(x, y));
}

// Uncompressed, or with the prefix 0 if it is not valid.
OUTLINE void write_key(GLOBAL u32 *words, Key key) {
    words[0] = key.valid & 4;
    write_big_endian(words + 1, key.point.x);
    write_big_endian(words + 9, key.point.y);
}
