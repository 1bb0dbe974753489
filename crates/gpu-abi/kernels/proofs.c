// Checks of proofs and partial signatures. All values are public, and every key is compressed. A verdict is a word:
// 1 for a valid item, or 0.

// s·B − e·P.
OUTLINE Jacobian nonce_of(GLOBAL const u32 *table, U256 s, Affine base, U256 e, Affine p) {
    Jacobian rest = mul_vartime(to_scalar(e), negate(p));
    if (equal(base.x, generator().x) && equal(base.y, generator().y)) {
        return add_generator_vartime(rest, table, to_scalar(s));
    }
    return add_points_vartime(rest, mul_vartime(to_scalar(s), base));
}

// A mask.
OUTLINE u32 is_point_vartime(Jacobian p, Affine q) { return field_is_zero(add_vartime(p, negate(q)).z); }

// Appends a compressed key as it was given.
OUTLINE void sha_key(PRIVATE Sha *sha, GLOBAL const u32 *words) {
    sha_word(sha, words[0] << 24, 1);
    sha_bytes(sha, words + 1, 32);
}

// s·G − w·P must be ±(R₁ + b·R₂).
//   input    P, R₁, R₂, s, b, w, a word that is 1 for a minus
KERNEL(verify_frost_partials) {
    FOR_OWN_ITEMS {
        GLOBAL const u32 *keys = input + item * 52, *numbers = keys + 3 * COMPRESSED_WORDS;
        U256 s = read_big_endian(numbers), b = read_big_endian(numbers + 8), w = read_big_endian(numbers + 16);
        u32 valid = is_scalar(s) & is_scalar(b) & is_scalar(w), negative = mask_of_bit(numbers[24]);
        Key share = read_key(keys);
        Jacobian sum = nonce_of(table, s, generator(), w, share.point);
        Key second = read_key(keys + 2 * COMPRESSED_WORDS);
        sum = add_points_vartime(sum, mul_vartime(to_scalar(b), negate_if(~negative, second.point)));
        Key first = read_key(keys + COMPRESSED_WORDS);
        valid &= share.valid & first.valid & second.valid & 1;
        output[item] = valid & is_point_vartime(sum, negate_if(negative, first.point));
    }
}

// s·B − e·P must be R, where e hashes B, P, R and the message.
//   shared   the challenge's midstate
//   input    B, P, R, s
//   tail     the message
KERNEL(verify_knowledge) {
    FOR_OWN_ITEMS {
        GLOBAL const u32 *keys = input + item * 35;
        Sha sha;
        sha_start_tagged(&sha, shared);
        ROLLED for (u32 j = 0; j < 3; j++) sha_key(&sha, keys + j * COMPRESSED_WORDS);
        sha_bytes(&sha, TAIL(item), TAIL_LENGTH(item));
        U256 e = sha_finish(&sha), s = read_big_endian(keys + 3 * COMPRESSED_WORDS);
        Key base = read_key(keys), key = read_key(keys + COMPRESSED_WORDS);
        Jacobian found = nonce_of(table, s, base.point, e, key.point);
        Key nonce = read_key(keys + 2 * COMPRESSED_WORDS);
        output[item] = is_scalar(s) & base.valid & key.valid & nonce.valid & is_point_vartime(found, nonce.point) & 1;
    }
}

// BIP-374: A, B, C, G, s·G − e·A, s·B − e·C and the message must hash to e. An item has two cells.
//   shared   the challenge's midstate
//   input    A, B, C, G, e, s, the message, a word with its length
KERNEL(verify_dleq) {
    Cells cells = OWN_CELLS;
    FOR_OWN_ITEMS {
        GLOBAL const u32 *keys = input + item * 61, *numbers = keys + 4 * COMPRESSED_WORDS;
        U256 e = read_big_endian(numbers), s = read_big_endian(numbers + 8);
        u32 valid = is_scalar(s) & 1;
        ROLLED for (u32 j = 0; j < 2; j++) {
            Key base = read_key(keys + (3 - 2 * j) * COMPRESSED_WORDS), key = read_key(keys + 2 * j * COMPRESSED_WORDS);
            valid &= base.valid & key.valid;
            put_point(cells, 2 * i + j, nonce_of(table, s, base.point, e, key.point));
        }
        output[item] = valid;
    }
    invert_cells(cells, 2 * OWN_ITEMS, false);
    FOR_OWN_ITEMS {
        GLOBAL const u32 *keys = input + item * 61, *numbers = keys + 4 * COMPRESSED_WORDS;
        Sha sha;
        sha_start_tagged(&sha, shared);
        ROLLED for (u32 j = 0; j < 4; j++) sha_key(&sha, keys + j * COMPRESSED_WORDS);
        ROLLED for (u32 j = 0; j < 2; j++) {
            Key nonce = cell_key(cells, 2 * i + j);
            output[item] &= nonce.valid;
            sha_point(&sha, nonce.point.x, nonce.point.y);
        }
        sha_bytes(&sha, numbers + 16, numbers[24]);
        output[item] &= equal(sha_finish(&sha), read_big_endian(numbers));
    }
}
