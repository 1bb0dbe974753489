// k·G as a sum of one table entry for each odd digit of k, with no doubling. Window i of a table holds the odd
// multiples of 2^(width·i)·G. src/ops/tables.rs builds a narrow table for secrets and a wide one for the rest.

#define SECRET_WIDTH 6
#define PUBLIC_WIDTH 13

// No branch and no address depends on k: each window is read whole, from the same addresses in every thread.
//
// Only the last addition can be exceptional. Before window i the sum S has 0 < |S| < 2^(6i), and the term T has
// 2^(6i) ≤ |T|, so 0 < |S ± T| < 2^(6i + 6). That is below n for every window but the last.
OUTLINE Jacobian mul_generator_secret(GLOBAL const u32 *table, U256 k) {
    GLOBAL const Affine *entry = (GLOBAL const Affine *)table;
    OddDigits digits = odd_digits(k);
    Jacobian sum = point_at_infinity();
    ROLLED for (u32 i = 0; i <= 256 / SECRET_WIDTH; i++) {
        bool last = i == 256 / SECRET_WIDTH;
        OddDigit digit = odd_digit(digits, SECRET_WIDTH, last);
        digits.windows = shift_right(digits.windows, SECRET_WIDTH, 0);
        Affine term = affine(small(0), small(0));
        ROLLED for (u32 j = 0; j < 1 << (SECRET_WIDTH - 1); j += 2, entry += 2) {
            term = pick(pick(term, entry[0], j, digit.index), entry[1], j + 1, digit.index);
        }
        term = negate_if(digit.negative, term);
        if (i == 0) sum = jacobian(term, small(1));
        else if (last) sum = add_complete(sum, term);
        else sum = add_distinct(sum, term);
    }
    return sum;
}

// sum + k·G, for public values.
OUTLINE Jacobian add_generator_vartime(Jacobian sum, GLOBAL const u32 *table, U256 k) {
    OddDigits digits = odd_digits(k);
    ROLLED for (u32 i = 0; i <= 256 / PUBLIC_WIDTH; i++) {
        OddDigit digit = odd_digit(digits, PUBLIC_WIDTH, i == 256 / PUBLIC_WIDTH);
        digits.windows = shift_right(digits.windows, PUBLIC_WIDTH, 0);
        Affine term = ((GLOBAL const Affine *)table)[(i << (PUBLIC_WIDTH - 1)) + digit.index];
        sum = add_vartime(sum, negate_if(digit.negative, term));
    }
    return sum;
}

// a·G + b·P, for public values.
INLINE Jacobian mul_add_vartime(GLOBAL const u32 *table, U256 a, U256 b, Affine p) {
    return add_generator_vartime(mul_vartime(b, p), table, a);
}
