// How groups go over an image of any shape, in batches: pixels of one line that a thread loads together. Each group
// takes a stretch of the batches in reading order.
//
// On a GPU a batch runs down a column, so that neighbouring threads read neighbouring pixels. On a CPU it runs along a
// row, and a group is one thread. In an image that is too thin for that, it runs the other way.
//
// A kernel that need not know where its pixels lie defines ANY_ORDER. A GPU then reads an image with no gaps in spans:
// a batch for each thread of a group, made of whole blocks. Each pixel after the last span is a batch by itself.
#include "../windows.h"
#include "real64_values.h"

// As in grids.cpp.
#if defined(ON_CPU)
#define GROUP 1
#define USUALLY_ALONG true
#else
#define GROUP 256
#define USUALLY_ALONG false
#endif

// A kernel that computes with more digits may say that FLOATS_HOLD its pixels.
#if FLOATS_HOLD
#define Sample float
#define LOAD_SAMPLE load
#else
#define Sample Real
#define LOAD_SAMPLE LOAD
#endif
#if FLOATS_HOLD && defined(ON_CPU) && !defined(PAIR)
#define BATCH 64
#elif FLOATS_HOLD || defined(GREY) || defined(NARROW)
#define BATCH 16
#else
#define BATCH 4
#endif

#if defined(ANY_ORDER) && !defined(ON_CPU) && defined(NARROW)
#define LOAD_IN_BLOCK (int)knl_read_in_block
#elif defined(ANY_ORDER) && !defined(ON_CPU) && defined(GREY)
#define LOAD_IN_BLOCK knl_load_in_block
#endif

// It counts in batches.
typedef struct {
    Point at;
    Point step;
    Point sides;
    int left;
    int turns; // At least what any thread of the group starts with.
    int spans; // How many of the group's are left.
    bool along;
} PixelCursor;

// After `count` values, the last is repeated.
typedef struct {
    Sample value[BATCH];
    int count;
    Point first;
} Batch;

Point point_at(Point sides, long index)
{
    long row = index / sides.x;
    return at((int)(index % sides.x), (int)(row % sides.y), (int)(row / sides.y));
}

// The groups take the spans in turn, from the last to the first.
PixelCursor start_in_spans(const Image image)
{
    Point sides = at(image.width, image.height, image.depth);
    long pixels = (long)sides.x * sides.y * sides.z;
    int groups = extent().x / GROUP;
    long all_spans = pixels / (GROUP * BATCH);
    int spans = (int)((all_spans + groups - 1 - group_id().x) / groups);
    long first = all_spans * (GROUP * BATCH) + here().x;
    int singles = (int)((pixels - first + extent().x - 1) / extent().x);
    PixelCursor cursor = {point_at(sides, first), point_at(sides, extent().x), sides,
                          spans + singles, spans + (BATCH - 1) / groups + 1, spans, false};
    return cursor;
}

PixelCursor start_cursor(const Image image)
{
#if defined(LOAD_IN_BLOCK)
    if (knl_has_blocks(image))
        return start_in_spans(image);
#endif
    bool along = USUALLY_ALONG ? image.width >= min(image.height, 2 * BATCH) : image.height < min(image.width, BATCH);
    Point sides = at(along ? (image.width - 1) / BATCH + 1 : image.width,
                     along ? image.height : (image.height - 1) / BATCH + 1, image.depth);
    long batches = (long)sides.x * sides.y * sides.z;
    long share = (batches + extent().x - 1) / extent().x * GROUP;
    long first = group_id().x * share + local_id().x;
    long end = min(batches, (group_id().x + 1) * share);
    PixelCursor cursor = {point_at(sides, first), point_at(sides, GROUP), sides,
                          (int)((end - first + GROUP - 1) / GROUP), (int)(share / GROUP), 0, along};
    return cursor;
}

void advance(PixelCursor* cursor)
{
    uint x = (uint)cursor->at.x + cursor->step.x;
    uint next_row = x >= (uint)cursor->sides.x;
    uint y = (uint)cursor->at.y + cursor->step.y + next_row;
    uint next_slice = y >= (uint)cursor->sides.y;
    cursor->at = at((int)(x - next_row * cursor->sides.x), (int)(y - next_slice * cursor->sides.y),
                    (int)((uint)cursor->at.z + cursor->step.z + next_slice));
}

Batch next_batch(const Image image, PixelCursor* cursor)
{
    Batch batch;
    --cursor->left;
#if defined(LOAD_IN_BLOCK)
    if (cursor->spans > 0) {
        int each = knl_block_pixels(image);
        long span = (long)--cursor->spans * (extent().x / GROUP) + group_id().x;
        long first = span * (GROUP * BATCH / each) + local_id().x;
#pragma unroll
        for (int index = 0; index < BATCH; ++index)
            batch.value[index] = LOAD_IN_BLOCK(image, first + index / each * GROUP, index % each);
        batch.count = BATCH;
        return batch;
    }
    if (knl_has_blocks(image)) {
#pragma unroll
        for (int index = 0; index < BATCH; ++index)
            batch.value[index] = LOAD_SAMPLE(image, cursor->at);
        batch.count = 1;
        advance(cursor);
        return batch;
    }
#endif
    bool along = cursor->along;
    Point p = at(cursor->at.x * (along ? BATCH : 1), cursor->at.y * (along ? 1 : BATCH), cursor->at.z);
    batch.first = p;
    batch.count = min(along ? image.width - p.x : image.height - p.y, BATCH);
    if (along == USUALLY_ALONG && batch.count == BATCH) {
        Image line = knl_with_window(image, p.x, p.y, USUALLY_ALONG ? BATCH : 1, USUALLY_ALONG ? 1 : BATCH);
#pragma unroll ON_GPU(BATCH)
        for (int index = 0; index < BATCH; ++index)
            batch.value[index] = LOAD_SAMPLE(line, USUALLY_ALONG ? at(p.x + index, p.y, p.z) : at(p.x, p.y + index, p.z));
    } else {
#pragma unroll ON_GPU(BATCH)
        for (int index = 0; index < BATCH; ++index) {
            batch.value[index] = LOAD_SAMPLE(image, at(p.x + (along ? index : 0), p.y + (along ? 0 : index), p.z));
            batch.value[index] = KEPT_APART(batch.value[index], batch.value[0]);
        }
    }
    advance(cursor);
    return batch;
}
