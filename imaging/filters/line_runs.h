// What the separable filters share. A thread computes a run of pixels along a line, so that it loads each only once.
// With EXTREME they take the greatest or the least, and otherwise sums.
#include "../values.h"
#include "../windows.h"

#if !defined(EXTREME)
#define EXTREME 0
#endif
#if !defined(ACROSS)
#define ACROSS 0
#endif

// As run_length in separable.cpp.
#if defined(WIDE) || defined(WHOLE) || defined(PAIR) || defined(COLOUR)
#define RUN 4
#else
#define RUN 16
#endif

#if EXTREME
#define FOLDED max
#else
#define FOLDED PLUS
#endif

// The least is the greatest of the values turned upside down.
#if EXTREME && (defined(NARROW) || defined(WHOLE))
#define TURNED(value, least) ((value) ^ -(Value)(least))
#elif EXTREME
#define TURNED(value, least) ((least) ? -(value) : (value))
#else
#define TURNED(value, least) (value)
#endif

#define LONGEST_LOAD 48

// `count` pixels of the line through `p`, from the coordinate `first` on. It runs along y, or with ACROSS along z.
void load_run(const Image src, Point p, long first, int count, Value* pixels)
{
    int side = ACROSS ? src.depth : src.height;
    int start = (int)clamp(first, -count, side - 1);
    if (!ACROSS && has_window(src, p.x, start, 1, count)) {
        Image run = knl_with_window(src, p.x, start, 1, count);
#pragma unroll ON_GPU(LONGEST_LOAD)
        for (int index = 0; index < count; ++index)
            pixels[index] = LOAD(run, at(p.x, start + index, p.z));
    } else if (ACROSS && start >= 0 && start <= side - count) {
        Image front = knl_slice_of(src, start);
#pragma unroll ON_GPU(LONGEST_LOAD)
        for (int index = 0; index < count; ++index)
            pixels[index] = LOAD(knl_slice_of(front, index), at(p.x, p.y, 0));
    } else {
        int room = start < 0 ? count : side - 1 - start; // So that no coordinate overflows.
#pragma unroll ON_GPU(LONGEST_LOAD)
        for (int index = 0; index < count; ++index) {
            int along = start + min(index, room);
            pixels[index] = LOAD(src, ACROSS ? at(p.x, p.y, along) : at(p.x, along, p.z));
            pixels[index] = KEPT_APART(pixels[index], pixels[0]);
        }
    }
}

// Writes a run downwards from `first`, as far as the image goes. Its values lie `pitch` apart.
void store_column(Image dst, Point first, local const Value* values, int pitch, bool least)
{
    if (inside(dst, first) && has_window(dst, first.x, first.y, 1, RUN)) {
        Image run = knl_with_window(dst, first.x, first.y, 1, RUN);
#pragma unroll ON_GPU(RUN)
        for (int index = 0; index < RUN; ++index)
            STORE(run, at(first.x, first.y + index, first.z), TURNED(values[index * pitch], least));
    } else {
#pragma unroll 1
        for (Point p = first; inside(dst, p); ++p.y)
            STORE(dst, p, TURNED(values[(p.y - first.y) * pitch], least));
    }
}
