// Checks of signatures and keys. All values are public. An item that is refused early still runs the whole
// schedule, as the threads beside it do. A verdict is a word: 1 for a valid item, or 0.

// A mask: whether it is from 1 to n − 1.
INLINE u32 is_signature_part(U256 a) { return is_scalar(a) & ~equal(a, small(0)); }

// r, or r + n if `overflowed`, or 2^256 − 1 if that is too large.
INLINE U256 nonce_x(U256 r, bool overflowed) {
    U288 x = plus(r, overflowed ? group_order() : small(0));
    return x.top ? minus(small(0), small(1)).low : x.low;
}

// The x of (z/s)·G + (r/s)·Q must be r modulo n, and s must be low.
//   shared   the words in a key
//   input    z, r, s, Q
KERNEL(verify_ecdsa) {
    u32 stride = 24 + shared[0];
    Cells cells = OWN_CELLS;
    FOR_OWN_ITEMS CELL_Z(cells, i) = to_scalar(read_big_endian(input + item * stride + 16));
    invert_cells(cells, OWN_ITEMS, true);
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * stride;
        Key key = read_key(record + 24);
        U256 r = read_big_endian(record + 8), s = read_big_endian(record + 16), inverse = CELL_Z(cells, i);
        u32 valid = key.valid & is_signature_part(r) & is_signature_part(s);
        valid &= ~below(shift_right(group_order(), 1, 0), s);
        U256 a = scalar_mul(read_big_endian(record), inverse);
        Jacobian nonce = mul_add_vartime(table, a, scalar_mul(r, inverse), key.point);
        r = read_big_endian(record + 8);
        U256 wrapped = nonce_x(r, true);
        bool agrees = has_x_vartime(nonce, r) || (below(wrapped, field_prime()) && has_x_vartime(nonce, wrapped));
        output[item] = agrees ? valid & 1 : 0;
    }
}

// Q = (s/r)·R − (z/r)·G.
//   input    z, r, s, a word with the id
//   output   Q
KERNEL(recover_ecdsa) {
    Cells cells = OWN_CELLS;
    FOR_OWN_ITEMS CELL_Z(cells, i) = to_scalar(read_big_endian(input + item * 25 + 8));
    invert_cells(cells, OWN_ITEMS, true);
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * 25;
        U256 r = read_big_endian(record + 8), s = read_big_endian(record + 16), inverse = CELL_Z(cells, i);
        u32 id = record[24];
        Key nonce = lift_x(nonce_x(r, (id & 2) != 0), id);
        u32 valid = id < 4 ? nonce.valid & is_signature_part(r) & is_signature_part(s) : 0;
        U256 a = scalar_mul(read_big_endian(record), minus(group_order(), inverse).low);
        Jacobian key = mul_add_vartime(table, a, scalar_mul(s, inverse), nonce.point);
        put_point(cells, i, choose_point(valid, key, point_at_infinity()));
    }
    invert_cells(cells, OWN_ITEMS, false);
    FOR_OWN_ITEMS write_key(output + item * KEY_WORDS, cell_key(cells, i));
}

// A mask: whether a cell's point is finite, with this x and the parity of `odd`'s lowest bit.
INLINE u32 cell_is(Cells cells, u32 i, U256 x, u32 odd) {
    Key key = cell_key(cells, i);
    return key.valid & equal(key.point.x, x) & mask_if_zero((key.point.y.v[0] ^ odd) & 1);
}

// BIP-340: s·G − e·P must have x = r and an even y.
//   shared   the challenge's midstate
//   input    r, P's x, s
//   tail     the message
KERNEL(verify_schnorr) {
    Cells cells = OWN_CELLS;
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * 24;
        Sha sha;
        sha_start_tagged(&sha, shared);
        sha_bytes(&sha, record, 64);
        sha_bytes(&sha, TAIL(item), TAIL_LENGTH(item));
        U256 e = to_scalar(sha_finish(&sha)), s = read_big_endian(record + 16);
        Key negated = lift_x(read_big_endian(record + 8), 1);
        output[item] = negated.valid & is_scalar(s) & 1;
        put_point(cells, i, mul_add_vartime(table, to_scalar(s), e, negated.point));
    }
    invert_cells(cells, OWN_ITEMS, false);
    FOR_OWN_ITEMS output[item] &= cell_is(cells, i, read_big_endian(input + item * 24), 0);
}

// The root of the tree that has this script at the end of this path.
INLINE U256 merkle_root(GLOBAL const u32 *midstates, u32 version, GLOBAL const u32 *path, u32 depth, u32 length) {
    Sha sha;
    sha_start_tagged(&sha, midstates);
    sha_word(&sha, version << 24, 1);
    if (length >= 0xfd) sha_word(&sha, length > 0xffff ? 0xfe000000 : 0xfd000000, 1);
    sha_word(&sha, swap_bytes(length), length < 0xfd ? 1 : length > 0xffff ? 4 : 2);
    sha_bytes(&sha, path + 8 * depth, length);
    U256 node = sha_finish(&sha);
    ROLLED for (u32 i = 0; i < depth; i++) {
        U256 sibling = read_big_endian(path + 8 * i);
        u32 first = below(node, sibling);
        sha_start_tagged(&sha, midstates + 8);
        sha_number(&sha, choose(first, node, sibling));
        sha_number(&sha, choose(first, sibling, node));
        node = sha_finish(&sha);
    }
    return node;
}

// BIP-341: the output key must be P + hash(P, root)·G.
//   shared   the midstates of TapLeaf, TapBranch and TapTweak
//   input    the output key, P's x, and words with the control block's first byte, the depth, and 1 if it parses
//   tail     the path, then the script
KERNEL(verify_taproot) {
    Cells cells = OWN_CELLS;
    FOR_OWN_ITEMS {
        GLOBAL const u32 *record = input + item * 19;
        u32 depth = record[17];
        U256 root = merkle_root(shared, record[16] & 0xfe, TAIL(item), depth, TAIL_LENGTH(item) - 32 * depth);
        Sha sha;
        sha_start_tagged(&sha, shared + 16);
        sha_bytes(&sha, record + 8, 32);
        sha_number(&sha, root);
        U256 tweak = sha_finish(&sha);
        Key key = lift_x(read_big_endian(record + 8), 0);
        output[item] = record[18] & key.valid & is_scalar(tweak);
        put_point(cells, i, add_generator_vartime(jacobian(key.point, small(1)), table, to_scalar(tweak)));
    }
    invert_cells(cells, OWN_ITEMS, false);
    FOR_OWN_ITEMS output[item] &= cell_is(cells, i, read_big_endian(input + item * 19), input[item * 19 + 16]);
}
