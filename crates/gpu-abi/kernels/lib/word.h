// A kernel's parameters and items, and what is done to single words.

// src/runtime/job.rs describes them.
#define PARAMETERS                                                                                      \
    GLOBAL const u32 *table, GLOBAL const u32 *shared, GLOBAL const u32 *secret, GLOBAL const u32 *input, \
        GLOBAL const u32 *spans, GLOBAL u32 *tails, GLOBAL u32 *output, GLOBAL u32 *scratch, u32 count, \
        u32 threads

// The number of this thread's items.
#define OWN_ITEMS (THREAD_ID < threads && THREAD_ID < count ? (count - 1 - THREAD_ID) / threads + 1 : 0)
// A loop over this thread's items, of which `item` is number `i`.
#define FOR_OWN_ITEMS ROLLED for (u32 i = 0, item = THREAD_ID, own = OWN_ITEMS; i < own; i++, item += threads)
#define TAIL(item) (tails + spans[2 * (item)] / 4)
#define TAIL_LENGTH(item) spans[2 * (item) + 1]

// A mask is all ones or zero. `hide` keeps the compiler from seeing that, and turning its use into a branch.
INLINE u32 mask_of_bit(u32 bit) { return hide(0u - bit); }

INLINE u32 mask_if_zero(u32 x) { return mask_of_bit((~x & (x - 1)) >> 31); }

INLINE u32 swap_bytes(u32 x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }

INLINE u32 rotate_left(u32 x, u32 bits) { return x << bits | x >> (32 - bits); }

// Clears secrets from a thread's own memory, which the host cannot reach.
INLINE void wipe(PRIVATE u32 *words, u32 count) {
    PRIVATE volatile u32 *target = words;
    ROLLED for (u32 i = 0; i < count; i++) target[i] = 0;
}
