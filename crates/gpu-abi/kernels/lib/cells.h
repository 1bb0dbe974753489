// A thread's scratch memory, as cells whose Z are inverted together. Everything here is constant-time.
//
// A cell has four numbers: X, Y, Z and a running product. Neighbouring threads' numbers lie side by side.

typedef struct {
    GLOBAL U256 *first;
    u32 threads;
} Cells;

#define OWN_CELLS cells_at((GLOBAL U256 *)scratch + THREAD_ID, threads)
#define CELL_PART(cells, i, part) (cells).first[(4 * (i) + (part)) * (cells).threads]
#define CELL_X(cells, i) CELL_PART(cells, i, 0)
#define CELL_Y(cells, i) CELL_PART(cells, i, 1)
#define CELL_Z(cells, i) CELL_PART(cells, i, 2)

INLINE Cells cells_at(GLOBAL U256 *first, u32 threads) {
    Cells cells = {first, threads};
    return cells;
}

INLINE Cells cells_after(Cells cells, u32 count) { return cells_at(&CELL_X(cells, count), cells.threads); }

INLINE void put_point(Cells cells, u32 i, Jacobian p) {
    CELL_X(cells, i) = p.x;
    CELL_Y(cells, i) = p.y;
    CELL_Z(cells, i) = p.z;
}

// Inverts each Z, modulo n if `scalar` and otherwise modulo p, with one inversion and three multiplications a cell.
// A zero stays zero and does not disturb the others.
OUTLINE void invert_cells(Cells cells, u32 count, bool scalar) {
    if (count == 0) return;
    U256 running = small(1);
    ROLLED for (u32 i = 0; i < count; i++) {
        U256 z = CELL_Z(cells, i);
        z = choose(field_is_zero(z), small(1), z);
        CELL_PART(cells, i, 3) = running;
        running = scalar ? scalar_mul(running, z) : field_mul(running, z);
    }
    running = invert(running, scalar);
    ROLLED for (u32 i = count; i-- > 0;) {
        U256 z = CELL_Z(cells, i), before = CELL_PART(cells, i, 3);
        u32 zero = field_is_zero(z);
        z = choose(zero, small(1), z);
        CELL_Z(cells, i) = choose(zero, small(0), scalar ? scalar_mul(running, before) : field_mul(running, before));
        running = scalar ? scalar_mul(running, z) : field_mul(running, z);
    }
}

// A cell's point, once its Z is inverted. Infinity is not valid.
OUTLINE Key cell_key(Cells cells, u32 i) {
    U256 x = CELL_X(cells, i), y = CELL_Y(cells, i), inverse = CELL_Z(cells, i);
    Key key = {with_z_inverse(affine(x, y), inverse), ~field_is_zero(inverse)};
    return key;
}
