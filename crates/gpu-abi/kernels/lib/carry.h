// Carry chains on 32-bit limbs, lowest first. Each changes r in place, and drops a carry out of its last limb.
//
//   add8, sub8    r[0..9] ± a[0..8]
//   add16         r[0..16] + a[0..16]
//   mad_pairsN    r[0..2N + 1] + b·Σ a[2i]·2^(64i), for i below N
//   add_squares   r[0..16] + Σ a[i]²·2^(64i), for i below 8
//
// No two products of a chain overlap, so ptxas makes one instruction of each pair of mad.lo and mad.hi.
// `cargo xtask gpu` interprets the PTX below and compares it with the portable forms, so keep each chain one asm.

#ifdef PTX_CHAINS

// A chain writes its first limbs before it reads its last operands, and NVRTC may give a limb and an operand one
// register if it knows them to be equal. Hiding the operand prevents that. NVRTC 11 has no early-clobber constraint.
#define READ(operand) "r"(hide(operand))

INLINE void add8(PRIVATE u32 *r, PRIVATE const u32 *a) {
    asm("add.cc.u32 %0, %0, %9; addc.cc.u32 %1, %1, %10;"
        "addc.cc.u32 %2, %2, %11; addc.cc.u32 %3, %3, %12;"
        "addc.cc.u32 %4, %4, %13; addc.cc.u32 %5, %5, %14;"
        "addc.cc.u32 %6, %6, %15; addc.cc.u32 %7, %7, %16;"
        "addc.u32 %8, %8, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6]), "+r"(r[7]),
          "+r"(r[8])
        : READ(a[0]), READ(a[1]), READ(a[2]), READ(a[3]), READ(a[4]), READ(a[5]), READ(a[6]), READ(a[7]));
}

INLINE void sub8(PRIVATE u32 *r, PRIVATE const u32 *a) {
    asm("sub.cc.u32 %0, %0, %9; subc.cc.u32 %1, %1, %10;"
        "subc.cc.u32 %2, %2, %11; subc.cc.u32 %3, %3, %12;"
        "subc.cc.u32 %4, %4, %13; subc.cc.u32 %5, %5, %14;"
        "subc.cc.u32 %6, %6, %15; subc.cc.u32 %7, %7, %16;"
        "subc.u32 %8, %8, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6]), "+r"(r[7]),
          "+r"(r[8])
        : READ(a[0]), READ(a[1]), READ(a[2]), READ(a[3]), READ(a[4]), READ(a[5]), READ(a[6]), READ(a[7]));
}

INLINE void add16(PRIVATE u32 *r, PRIVATE const u32 *a) {
    asm("add.cc.u32 %0, %0, %16; addc.cc.u32 %1, %1, %17;"
        "addc.cc.u32 %2, %2, %18; addc.cc.u32 %3, %3, %19;"
        "addc.cc.u32 %4, %4, %20; addc.cc.u32 %5, %5, %21;"
        "addc.cc.u32 %6, %6, %22; addc.cc.u32 %7, %7, %23;"
        "addc.cc.u32 %8, %8, %24; addc.cc.u32 %9, %9, %25;"
        "addc.cc.u32 %10, %10, %26; addc.cc.u32 %11, %11, %27;"
        "addc.cc.u32 %12, %12, %28; addc.cc.u32 %13, %13, %29;"
        "addc.cc.u32 %14, %14, %30; addc.u32 %15, %15, %31;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6]), "+r"(r[7]),
          "+r"(r[8]), "+r"(r[9]), "+r"(r[10]), "+r"(r[11]), "+r"(r[12]), "+r"(r[13]), "+r"(r[14]), "+r"(r[15])
        : READ(a[0]), READ(a[1]), READ(a[2]), READ(a[3]), READ(a[4]), READ(a[5]), READ(a[6]), READ(a[7]),
          READ(a[8]), READ(a[9]), READ(a[10]), READ(a[11]), READ(a[12]), READ(a[13]), READ(a[14]), READ(a[15]));
}

INLINE void mad_pairs1(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) {
    asm("mad.lo.cc.u32 %0, %3, %4, %0; madc.hi.cc.u32 %1, %3, %4, %1;"
        "addc.u32 %2, %2, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2])
        : READ(a[0]), READ(b));
}

INLINE void mad_pairs2(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) {
    asm("mad.lo.cc.u32 %0, %5, %7, %0; madc.hi.cc.u32 %1, %5, %7, %1;"
        "madc.lo.cc.u32 %2, %6, %7, %2; madc.hi.cc.u32 %3, %6, %7, %3;"
        "addc.u32 %4, %4, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4])
        : READ(a[0]), READ(a[2]), READ(b));
}

INLINE void mad_pairs3(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) {
    asm("mad.lo.cc.u32 %0, %7, %10, %0; madc.hi.cc.u32 %1, %7, %10, %1;"
        "madc.lo.cc.u32 %2, %8, %10, %2; madc.hi.cc.u32 %3, %8, %10, %3;"
        "madc.lo.cc.u32 %4, %9, %10, %4; madc.hi.cc.u32 %5, %9, %10, %5;"
        "addc.u32 %6, %6, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6])
        : READ(a[0]), READ(a[2]), READ(a[4]), READ(b));
}

INLINE void mad_pairs4(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) {
    asm("mad.lo.cc.u32 %0, %9, %13, %0; madc.hi.cc.u32 %1, %9, %13, %1;"
        "madc.lo.cc.u32 %2, %10, %13, %2; madc.hi.cc.u32 %3, %10, %13, %3;"
        "madc.lo.cc.u32 %4, %11, %13, %4; madc.hi.cc.u32 %5, %11, %13, %5;"
        "madc.lo.cc.u32 %6, %12, %13, %6; madc.hi.cc.u32 %7, %12, %13, %7;"
        "addc.u32 %8, %8, 0;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6]), "+r"(r[7]),
          "+r"(r[8])
        : READ(a[0]), READ(a[2]), READ(a[4]), READ(a[6]), READ(b));
}

INLINE void add_squares(PRIVATE u32 *r, PRIVATE const u32 *a) {
    asm("mad.lo.cc.u32 %0, %16, %16, %0; madc.hi.cc.u32 %1, %16, %16, %1;"
        "madc.lo.cc.u32 %2, %17, %17, %2; madc.hi.cc.u32 %3, %17, %17, %3;"
        "madc.lo.cc.u32 %4, %18, %18, %4; madc.hi.cc.u32 %5, %18, %18, %5;"
        "madc.lo.cc.u32 %6, %19, %19, %6; madc.hi.cc.u32 %7, %19, %19, %7;"
        "madc.lo.cc.u32 %8, %20, %20, %8; madc.hi.cc.u32 %9, %20, %20, %9;"
        "madc.lo.cc.u32 %10, %21, %21, %10; madc.hi.cc.u32 %11, %21, %21, %11;"
        "madc.lo.cc.u32 %12, %22, %22, %12; madc.hi.cc.u32 %13, %22, %22, %13;"
        "madc.lo.cc.u32 %14, %23, %23, %14; madc.hi.u32 %15, %23, %23, %15;"
        : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]), "+r"(r[6]), "+r"(r[7]),
          "+r"(r[8]), "+r"(r[9]), "+r"(r[10]), "+r"(r[11]), "+r"(r[12]), "+r"(r[13]), "+r"(r[14]), "+r"(r[15])
        : READ(a[0]), READ(a[1]), READ(a[2]), READ(a[3]), READ(a[4]), READ(a[5]), READ(a[6]), READ(a[7]));
}

#else

INLINE void add_limbs(PRIVATE u32 *r, PRIVATE const u32 *a, u32 count, u32 limbs) {
    u64 sum = 0;
    UNROLL for (u32 i = 0; i < limbs; i++) {
        sum = (sum >> 32) + r[i] + (i < count ? a[i] : 0);
        r[i] = (u32)sum;
    }
}

// Adds a product and a carry to two limbs, and gives the next carry.
INLINE u32 add_product(PRIVATE u32 *r, u32 a, u32 b, u32 carry) {
    u64 low = (u64)a * b + r[0] + carry, high = (low >> 32) + r[1];
    r[0] = (u32)low;
    r[1] = (u32)high;
    return (u32)(high >> 32);
}

INLINE void mad_pairs(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b, u32 count) {
    u32 carry = 0;
    UNROLL for (u32 i = 0; i < count; i++) carry = add_product(r + 2 * i, a[2 * i], b, carry);
    r[2 * count] += carry;
}

INLINE void add8(PRIVATE u32 *r, PRIVATE const u32 *a) { add_limbs(r, a, 8, 9); }

INLINE void sub8(PRIVATE u32 *r, PRIVATE const u32 *a) {
    u64 difference = 0;
    UNROLL for (u32 i = 0; i < 9; i++) {
        difference = (u64)r[i] - (i < 8 ? a[i] : 0) - (difference >> 63);
        r[i] = (u32)difference;
    }
}

INLINE void add16(PRIVATE u32 *r, PRIVATE const u32 *a) { add_limbs(r, a, 16, 16); }

INLINE void mad_pairs1(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) { mad_pairs(r, a, b, 1); }

INLINE void mad_pairs2(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) { mad_pairs(r, a, b, 2); }

INLINE void mad_pairs3(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) { mad_pairs(r, a, b, 3); }

INLINE void mad_pairs4(PRIVATE u32 *r, PRIVATE const u32 *a, u32 b) { mad_pairs(r, a, b, 4); }

INLINE void add_squares(PRIVATE u32 *r, PRIVATE const u32 *a) {
    u32 carry = 0;
    UNROLL for (u32 i = 0; i < 8; i++) carry = add_product(r + 2 * i, a[i], a[i], carry);
}

#endif
