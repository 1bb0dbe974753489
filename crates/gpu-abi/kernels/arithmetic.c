// The arithmetic by itself, for the test that a device passes when it is opened. Carries that whole operations
// almost never reach can be chosen here.

//   input    a and b, any integers below 2^256
//   output   a·b, a², a + b, a − b, a/2 and 1/a modulo p, then a·b and 1/a modulo n
KERNEL(arithmetic) {
    FOR_OWN_ITEMS {
        U256 a = read_big_endian(input + item * 16), b = read_big_endian(input + item * 16 + 8);
        U256 results[8] = {field_mul(a, b), field_square(a),  field_add(a, b),  field_sub(a, b),
                           field_half(a),   invert(a, false), scalar_mul(a, b), invert(a, true)};
        ROLLED for (u32 j = 0; j < 8; j++) {
            write_big_endian(output + item * 64 + 8 * j, j < 5 ? canonical(results[j]) : results[j]);
        }
    }
}
