// The entry point, up to its closing brace. The front end defines the macros that depend on the signature, and
// for a kernel with groups adds that kernel's body.

typedef struct {
    KnlLaunch launch;
    KNL_VALUE_MEMBERS
} KnlValues;

#define KNL_ENTRY_WITH(sides) KNL_ENTRY_OF(sides)

#ifdef KNL_GROUP_SIDES
KNL_ENTRY_WITH(KNL_GROUP_SIDES)
#else
KNL_ENTRY_UP_TO(KNL_MOST_THREADS)
#endif
knl_entry(KNL_GLOBAL KnlFault* knl_fault, KNL_MEMORY_PARAMETERS KNL_BY_VALUE KnlValues knl_values)
{
#ifdef KNL_EARLY_START
    KNL_WAIT_FOR_PREDECESSOR
#endif
    KnlContext knl_context;
    knl_context.knl_extent = knl_values.launch.extent;
    knl_context.knl_group = knl_at(knl_values.launch.first_group.x + KNL_GROUP_ID(0),
                                   knl_values.launch.first_group.y + KNL_GROUP_ID(1),
                                   knl_values.launch.first_group.z + KNL_GROUP_ID(2));
    const knl_uint knl_x = knl_context.knl_group.x * KNL_GROUP_SIZE(0) + KNL_LOCAL_ID(0);
    const knl_uint knl_y = knl_context.knl_group.y * KNL_GROUP_SIZE(1) + KNL_LOCAL_ID(1);
    const knl_uint knl_z = knl_context.knl_group.z * KNL_GROUP_SIZE(2) + KNL_LOCAL_ID(2);
    knl_context.knl_here = knl_at(knl_x, knl_y, knl_z);
    KNL_UNPACK

#ifndef KNL_GROUP_SIDES
    const knl_uint knl_width = knl_context.knl_extent.x;
    const knl_uint knl_first = knl_x / KNL_LANES * KNL_LANES * KNL_PIXELS + knl_x % KNL_LANES;
    if (!knl_within(knl_y, knl_context.knl_extent.y) || !knl_within(knl_z, knl_context.knl_extent.z))
        return;
    // With no branch between a thread's pixels, all their loads start before the first store.
    if (knl_first + (KNL_PIXELS - 1) * KNL_LANES < knl_width) {
#pragma unroll
        for (int knl_pixel = 0; knl_pixel < KNL_PIXELS; ++knl_pixel) {
            knl_context.knl_here.x = (int)knl_first + knl_pixel * KNL_LANES;
            KNL_ASSUME((knl_uint)knl_context.knl_here.x < knl_width);
            KNL_CALL;
        }
    } else if (KNL_PIXELS > 1) {
#pragma unroll 1
        for (knl_uint knl_next = knl_first; knl_next < knl_width; knl_next += KNL_LANES) {
            knl_context.knl_here.x = knl_next;
            KNL_CALL;
        }
    }
#endif
