// Loads and stores. Once these are inlined, every test on an image's type, channels or storage is constant.

/// A pixel's channels, each widened to 32 bits. A 64-bit channel takes x and y.
typedef uint4 KnlBits;

// An image that has the launch's extent takes its size from there, so that the compiler sees `here()` inside it.
KNL_FUNCTION Image knl_image(KNL_GLOBAL char* data, knl_ulong surface, KnlGeometry geometry, int storage, int type,
                             int channels, int bytes, int writable, int any_size, int parameter, int role, void* kept,
                             KnlContext context, KnlWindow window)
{
    const Point extent = context.knl_extent;
    const Point size = any_size ? geometry.size : knl_at(extent.x, extent.y, writable ? extent.z : geometry.size.z);
    window.width = any_size ? 0 : window.width;
    window.height = any_size ? 0 : window.height;
    Image image = {size.x, size.y, size.z, channels, size, geometry.origin, data + geometry.offset, surface,
                   geometry.row_pitch, geometry.slice_pitch, context.knl_fault, window, kept, storage, type, channels, bytes,
                   writable, parameter, role};
    return image;
}

// So many slices from `front` on. It is built field by field, since NVIDIA's OpenCL would keep a changed copy in
// memory, and no longer know its constants.
KNL_FUNCTION Image knl_part(Image image, int front, int depth, int left, int top, int width, int height)
{
    const Point size = image.knl_size, origin = image.knl_origin;
    Image part = {image.width, image.height, depth, image.channels, {size.x, size.y, depth},
                  {origin.x, origin.y, origin.z + front}, image.knl_data + front * image.knl_slice_pitch,
                  image.knl_surface, image.knl_row_pitch, image.knl_slice_pitch, image.knl_fault,
                  {left, top, width, height}, image.knl_kept, image.knl_storage, image.knl_type, image.knl_channels,
                  image.knl_bytes, image.knl_writable, image.knl_parameter, image.knl_role};
    return part;
}

// For a built-in kernel that has made sure that the image has these pixels, or that slice. A slice of a slice
// lies so many further on.
#define knl_with_window(image, left, top, width, height) knl_part(image, 0, (image).knl_size.z, left, top, width, height)
#define knl_slice_of(image, z) knl_part(image, z, 1, 0, 0, 0, 0)

KNL_FUNCTION Point knl_halves(knl_long number)
{
    return knl_at((int)number, (int)(number >> 32), 0);
}

/// `size` is that of the fault's parameter.
KNL_FUNCTION void knl_hand_in_fault(const KnlThreadFault* fault, Point size)
{
    KNL_GLOBAL volatile int* record = knl_claim_fault(fault->record);
    if (!record)
        return;
    const Point place = fault->what & KNL_INT_INDEX ? knl_halves(fault->place.x) : fault->place;
    size = KNL_PARAMETER_OF(fault->what) == KNL_NO_PARAMETER ? knl_halves(fault->place.z) : size;
    record[1] = (int)KNL_FAULT_ID;
    record[2] = fault->what >> 12;
    record[3] = place.x;
    record[4] = place.y;
    record[5] = place.z;
    record[6] = size.x;
    record[7] = size.y;
    record[8] = size.z;
    knl_publish_fault(record, fault->what & KNL_KINDS);
}

// The entry point hands a fault in at its end. So a check needs no branch, which would hold back the loads after it.
// A kernel with groups may return from the entry point itself, and hands it in at once.
KNL_FUNCTION void knl_record_fault(KnlThreadFault* fault, int what, Point size)
{
    fault->what = what;
#ifdef KNL_GROUP_SIDES
    knl_hand_in_fault(fault, size);
#endif
}

KNL_FUNCTION void knl_report(Image image, int kind, Point p)
{
    image.knl_fault->place = p;
    knl_record_fault(image.knl_fault, kind + KNL_SUBJECT(image.knl_parameter, image.knl_parameter), image.knl_size);
}

// For a built-in kernel that finds an image's contents wrong. The host has the text, as KernelPlan::refusal.
#define knl_refuse(image, text) knl_report(image, KNL_REFUSED, knl_at(0, 0, 0))
#define knl_refuse_cell(image, facts) knl_report(image, KNL_BAD_CELL, facts)
#define knl_report_overrun(image, text) knl_report(image, KNL_OVERRUN, knl_at(0, 0, (int)(text)))

KNL_FUNCTION bool knl_within(int at, int size)
{
    return (knl_uint)at < (knl_uint)size;
}

// For a constant offset from here(), these two are constants. So such a load costs no test, and any other is as safe
// as it is with no window.
KNL_FUNCTION bool knl_x_in_window(Image image, Point p)
{
    return knl_within((int)((knl_uint)p.x - (knl_uint)image.knl_window.left), image.knl_window.width);
}

KNL_FUNCTION bool knl_y_in_window(Image image, Point p)
{
    return knl_within((int)((knl_uint)p.y - (knl_uint)image.knl_window.top), image.knl_window.height);
}

KNL_FUNCTION bool knl_inside(Image image, Point p)
{
    return (knl_x_in_window(image, p) || knl_within(p.x, image.knl_size.x)) &&
           (knl_y_in_window(image, p) || knl_within(p.y, image.knl_size.y)) && knl_within(p.z, image.knl_size.z);
}

KNL_FUNCTION int knl_nearest(int at, int size)
{
    return knl_within(at, size) ? at : at < 0 ? 0 : size - 1;
}

KNL_FUNCTION KNL_GLOBAL char* knl_address(Image image, Point p)
{
    // From the window's corner, so that neighbours' addresses differ by constants. A product is cheaper with no sign.
    const KnlWindow window = image.knl_window;
    KNL_GLOBAL char* corner = image.knl_data + (knl_uint)p.z * image.knl_slice_pitch +
                              (knl_uint)window.top * image.knl_row_pitch + (knl_long)window.left * image.knl_bytes;
    return corner + (p.y - window.top) * image.knl_row_pitch + (knl_long)(p.x - window.left) * image.knl_bytes;
}

KNL_FUNCTION KnlBits knl_bits(knl_uint x, knl_uint y, knl_uint z, knl_uint w)
{
    KnlBits bits = {x, y, z, w};
    return bits;
}

/// A pixel's bytes, as little-endian words.
KNL_FUNCTION uint4 knl_read_words(Image image, Point p)
{
#ifdef KNL_FUSED
    if (image.knl_role == KNL_IN_REGISTERS)
        return ((const KnlPixel*)image.knl_kept)->words;
#endif
#if KNL_SURFACES
    if (image.knl_storage != KNL_LINEAR)
        return knl_read_surface(image.knl_surface, image.knl_storage == KNL_SURFACE_3D, image.knl_bytes,
                                image.knl_origin.x + p.x, image.knl_origin.y + p.y, image.knl_origin.z + p.z);
#endif
    KNL_GLOBAL const char* at = knl_address(image, p);
    if (image.knl_bytes == 16)
        return *(KNL_GLOBAL const uint4*)at;
    if (image.knl_bytes == 8) {
        const knl_ulong both = *(KNL_GLOBAL const knl_ulong*)at;
        return knl_bits((knl_uint)both, (knl_uint)(both >> 32), 0, 0);
    }
    return knl_bits(image.knl_bytes == 4   ? *(KNL_GLOBAL const knl_uint*)at
                    : image.knl_bytes == 2 ? *(KNL_GLOBAL const knl_ushort*)at
                                           : *(KNL_GLOBAL const knl_uchar*)at, 0, 0, 0);
}

KNL_FUNCTION knl_ulong knl_wide(KnlBits bits)
{
    return (knl_ulong)bits.y << 32 | bits.x;
}

KNL_FUNCTION bool knl_may_store(Image image, Point p)
{
    if (image.knl_writable && knl_inside(image, p))
        return true;
    knl_report(image, image.knl_writable ? KNL_STORE_OUTSIDE : KNL_STORE_READ_ONLY, p);
    return false;
}

KNL_FUNCTION void knl_write_words(Image image, Point p, uint4 words)
{
    if (!knl_may_store(image, p))
        return;
#ifdef KNL_FUSED
    if (image.knl_role == KNL_IN_REGISTERS) {
        const int bytes = image.knl_bytes;
        const KnlPixel pixel = {knl_bits(words.x & (bytes == 1 ? 255u : bytes == 2 ? 65535u : ~0u), bytes > 4 ? words.y : 0,
                                         bytes > 8 ? words.z : 0, bytes > 8 ? words.w : 0), true};
        *(KnlPixel*)image.knl_kept = pixel;
        return;
    }
#endif
#if KNL_SURFACES
    if (image.knl_storage != KNL_LINEAR) {
        knl_write_surface(image.knl_surface, image.knl_storage == KNL_SURFACE_3D, image.knl_bytes,
                          image.knl_origin.x + p.x, image.knl_origin.y + p.y, image.knl_origin.z + p.z, words);
        return;
    }
#endif
    KNL_GLOBAL char* at = knl_address(image, p);
    if (image.knl_bytes == 16)
        *(KNL_GLOBAL uint4*)at = words;
    else if (image.knl_bytes == 8)
        *(KNL_GLOBAL knl_ulong*)at = knl_wide(words);
    else if (image.knl_bytes == 4)
        *(KNL_GLOBAL knl_uint*)at = words.x;
    else if (image.knl_bytes == 2)
        *(KNL_GLOBAL knl_ushort*)at = (knl_ushort)words.x;
    else
        *(KNL_GLOBAL knl_uchar*)at = (knl_uchar)words.x;
}

KNL_FUNCTION uint4 knl_read_nearest(Image image, Point p)
{
#if KNL_SUMS
    const KnlHeld* held = (const KnlHeld*)image.knl_kept;
    if (image.knl_role == KNL_HELD && p.x == held->place.x && p.y == held->place.y && p.z == held->place.z)
        return held->words;
#endif
    const Point size = image.knl_size;
    return knl_read_words(image, knl_at(knl_x_in_window(image, p) ? p.x : knl_nearest(p.x, size.x),
                                        knl_y_in_window(image, p) ? p.y : knl_nearest(p.y, size.y),
                                        knl_nearest(p.z, size.z)));
}

KNL_FUNCTION KnlBits knl_read(Image image, Point p)
{
    const uint4 v = knl_read_nearest(image, p);
    if (image.knl_channels == 4 && image.knl_type == KNL_U8)
        return knl_bits(v.x & 255, v.x >> 8 & 255, v.x >> 16 & 255, v.x >> 24);
    if (image.knl_channels == 4 && image.knl_type == KNL_U16)
        return knl_bits(v.x & 65535, v.x >> 16, v.y & 65535, v.y >> 16);
    return image.knl_type == KNL_I16 ? knl_bits((knl_uint)(int)(short)v.x, 0, 0, 0) : v;
}

/// Whether an access to one channel may go on.
KNL_FUNCTION bool knl_is_single(Image image, Point p)
{
    if (image.knl_channels != 1)
        knl_report(image, KNL_SINGLE_CHANNEL, p);
    return image.knl_channels == 1;
}

KNL_FUNCTION KnlBits knl_read_single(Image image, Point p)
{
    return knl_is_single(image, p) ? knl_read(image, p) : knl_bits(0, 0, 0, 0);
}

KNL_FUNCTION void knl_write_single(Image image, Point p, knl_ulong bits)
{
    if (knl_is_single(image, p))
        knl_write_words(image, p, knl_bits((knl_uint)bits, (knl_uint)(bits >> 32), 0, 0));
}

// The host refuses r64f images on a device without doubles.
#if KNL_DOUBLES
#define KNL_F64_AS(convert, bits) convert(knl_bits_double(bits))
#define KNL_AS_F64(v) knl_double_bits((double)(v))
#else
#define KNL_F64_AS(convert, bits) 0
#define KNL_AS_F64(v) 0
#endif

/// `T name(type, bits)` gives a channel's value; `convert` makes a T of a real number.
#define KNL_DECODER(T, name, convert) \
    KNL_FUNCTION T name(int type, knl_ulong bits) \
    { \
        return type == KNL_F32   ? convert(knl_bits_float((knl_uint)bits)) \
               : type == KNL_F64 ? KNL_F64_AS(convert, bits) \
               : type == KNL_I64 ? (T)(knl_long)bits \
               : type == KNL_U32 ? (T)(knl_uint)bits \
                                 : (T)(int)bits; \
    }

/// `name(type, v)` gives a channel's bits; `to_int`, `to_uint` and `to_long` round and saturate.
#define KNL_ENCODER(T, name, to_int, to_uint, to_long) \
    KNL_FUNCTION knl_ulong name(int type, T v) \
    { \
        return type == KNL_U8    ? (knl_ulong)min(to_uint(v), 255u) \
               : type == KNL_U16 ? (knl_ulong)min(to_uint(v), 65535u) \
               : type == KNL_U32 ? (knl_ulong)to_uint(v) \
               : type == KNL_I16 ? (knl_ulong)min(max(to_int(v), -32768), 32767) \
               : type == KNL_I32 ? (knl_ulong)to_int(v) \
               : type == KNL_I64 ? (knl_ulong)to_long(v) \
               : type == KNL_F32 ? (knl_ulong)knl_float_bits((float)v) \
                                 : (knl_ulong)KNL_AS_F64(v); \
    }

#define KNL_ACCESS(T, load, store, decode, encode) \
    KNL_FUNCTION T load(Image image, Point p) { return decode(image.knl_type, knl_wide(knl_read_single(image, p))); } \
    KNL_FUNCTION void store(Image image, Point p, T v) { knl_write_single(image, p, encode(image.knl_type, v)); }

#define KNL_LONG_TO_INT(v) (int)knl_clamp(v, -2147483647 - 1, 2147483647)
#define KNL_LONG_TO_UINT(v) (knl_uint) knl_clamp(v, 0, 4294967295u)

KNL_DECODER(float, knl_decode_float, (float))
KNL_ENCODER(float, knl_encode_rounded, knl_round_int, knl_round_uint, knl_round_long)

KNL_FUNCTION knl_ulong knl_encode_float(int type, float v)
{
#ifdef KNL_ROUNDS_SLOWLY
    // Beside 1.5 * 2^23, a float's last bit counts in ones.
    if (type == KNL_U8 || type == KNL_U16)
        return knl_float_bits(fmin(v > 0 ? v : 0.0f, type == KNL_U8 ? 255.0f : 65535.0f) + 0x1.8p23f) & 65535;
#endif
    return knl_encode_rounded(type, v);
}

KNL_ACCESS(float, knl_load, knl_store, knl_decode_float, knl_encode_float)

KNL_DECODER(knl_long, knl_decode_long, knl_round_long)
KNL_ENCODER(knl_long, knl_encode_long, KNL_LONG_TO_INT, KNL_LONG_TO_UINT, (knl_long))
KNL_ACCESS(knl_long, knl_load_long, knl_store_whole, knl_decode_long, knl_encode_long)

#if KNL_DOUBLES
KNL_DECODER(double, knl_decode_double, (double))
KNL_ENCODER(double, knl_encode_double, knl_round_int, knl_round_uint, knl_round_long)
KNL_ACCESS(double, knl_load_double, knl_store_double, knl_decode_double, knl_encode_double)
#endif

KNL_FUNCTION int knl_load_int(Image image, Point p)
{
    const knl_long v = knl_load_long(image, p);
    return image.knl_type < KNL_I64 ? (int)v : KNL_LONG_TO_INT(v);
}

// A number of another type is rounded and saturated, where C would cut it.
KNL_OVERLOAD void knl_store_long(Image image, Point p, knl_ulong v) { knl_store_whole(image, p, knl_min(v, ~(knl_ulong)0 >> 1)); }
KNL_OVERLOAD void knl_store_long(Image image, Point p, knl_long v) { knl_store_whole(image, p, v); }
KNL_OVERLOAD void knl_store_long(Image image, Point p, knl_uint v) { knl_store_whole(image, p, v); }
KNL_OVERLOAD void knl_store_long(Image image, Point p, int v) { knl_store_whole(image, p, v); }
#define KNL_STORE_AS_LONG(T) \
    KNL_OVERLOAD void knl_store_int(Image image, Point p, T v) { knl_store_long(image, p, v); }
#define KNL_STORE_ROUNDED(T) \
    KNL_OVERLOAD void knl_store_long(Image image, Point p, T v) { knl_store_whole(image, p, knl_round_long(v)); } \
    KNL_STORE_AS_LONG(T)
KNL_STORE_ROUNDED(float)
KNL_IF_DOUBLES(KNL_STORE_ROUNDED(double))
KNL_STORE_AS_LONG(knl_uint)
KNL_STORE_AS_LONG(knl_long)
KNL_STORE_AS_LONG(knl_ulong)

KNL_OVERLOAD void knl_store_int(Image image, Point p, int v)
{
    knl_store_whole(image, p, image.knl_type == KNL_U32 ? (knl_long)(knl_uint)v : v);
}

// A built-in kernel may read a grey image with no gaps in blocks of 16 bytes, which take a GPU one instruction each.
KNL_FUNCTION bool knl_has_blocks(Image image)
{
    const knl_long row = (knl_long)image.knl_size.x * image.knl_bytes;
    return image.knl_storage == KNL_LINEAR && image.knl_bytes <= 4 && (knl_ulong)image.knl_data % 16 == 0 &&
           (image.knl_size.y == 1 || image.knl_row_pitch == row) &&
           (image.knl_size.z == 1 || image.knl_slice_pitch == row * image.knl_size.y);
}

#define knl_block_pixels(image) (16 / (image).knl_bytes)

/// The bits of a pixel of a block, which the image must have whole.
KNL_FUNCTION knl_uint knl_read_in_block(Image image, knl_long block, int pixel)
{
    const int byte = pixel * image.knl_bytes;
    const uint4 words = ((KNL_GLOBAL const uint4*)image.knl_data)[block];
    const knl_uint word = byte < 4 ? words.x : byte < 8 ? words.y : byte < 12 ? words.z : words.w;
    const knl_uint bits = word >> byte % 4 * 8 & ~0u >> (32 - 8 * min((int)image.knl_bytes, 4));
    return image.knl_type == KNL_I16 ? (knl_uint)(int)(short)bits : bits;
}

#define knl_load_in_block(image, block, pixel) knl_decode_float((image).knl_type, knl_read_in_block(image, block, pixel))

KNL_FUNCTION float4 knl_load4(Image image, Point p)
{
    const int type = image.knl_type;
    if (image.knl_channels == 1) {
        const float v = knl_load(image, p);
        return knl_make_float4(v, v, v, type == KNL_U8 ? 255 : type == KNL_U16 ? 65535 : 1);
    }
    const KnlBits v = knl_read(image, p);
    return knl_make_float4(knl_decode_float(type, v.x), knl_decode_float(type, v.y), knl_decode_float(type, v.z),
                           knl_decode_float(type, v.w));
}

KNL_FUNCTION void knl_store4(Image image, Point p, float4 colour)
{
    const int type = image.knl_type;
    if (image.knl_channels == 1) {
        knl_store(image, p, colour.x);
        return;
    }
    const KnlBits v = knl_bits((knl_uint)knl_encode_float(type, colour.x), (knl_uint)knl_encode_float(type, colour.y),
                               (knl_uint)knl_encode_float(type, colour.z), (knl_uint)knl_encode_float(type, colour.w));
    knl_write_words(image, p,
                    type == KNL_U8    ? knl_bits(v.x | v.y << 8 | v.z << 16 | v.w << 24, 0, 0, 0)
                    : type == KNL_U16 ? knl_bits(v.x | v.y << 16, v.z | v.w << 16, 0, 0)
                                      : v);
}
