// Kernlight's interfaces for C99. Most C programs are better served by kernlight_c.h; this is for those that
// hold or implement an interface. A method is called through the object's table:
//
//     KnlImageDesc desc = KERNLIGHT_DEFAULT_IMAGE_DESC;
//     desc.format = KERNLIGHT_FORMAT_R16;
//     desc.extent.width = 640;
//     KnlResult result = device->vtable->create_image(device, &desc, &image);
//
// Cast a pointer to give it where its base is due. The default of a struct has its `size` set.
//
// Written by bindings_c/generate/generate.py from the C++ headers, whose spelling the comments keep. Do not
// edit it.
//
// These hold for every method, and are not repeated at each:
// - It may be called from any thread, also at the same time as other calls on the same object.
// - A failure returns a Result other than ok, and leaves its text with IObject::last_error. A required
//   pointer that is null is Result::invalid_argument. Once a device is lost, everything made from it fails
//   with Result::device_lost (or time_limit, if that was the cause), and can still be released.
// - An object that comes back through an out parameter carries one reference, which the caller releases. On
//   failure the out parameter is null. An object passed in is borrowed for the call.
// - Strings and paths are UTF-8. A returned string is never null and lives as long as the object.
// - A struct that starts with `size` needs it set to the struct's size, also when it is only filled in.
#ifndef KERNLIGHT_ABI_H
#define KERNLIGHT_ABI_H

#include <stdint.h>

#ifdef _WIN32
#define KERNLIGHT_CALL __stdcall
#else
#define KERNLIGHT_CALL
#endif

typedef struct IKnlObject IKnlObject;
typedef struct IKnlHostBuffer IKnlHostBuffer;
typedef struct IKnlImage IKnlImage;
typedef struct IKnlTable IKnlTable;
typedef struct IKnlCell IKnlCell;
typedef struct IKnlTableCells IKnlTableCells;
typedef struct IKnlCameraFrame IKnlCameraFrame;
typedef struct IKnlCamera IKnlCamera;
typedef struct IKnlCameraList IKnlCameraList;
typedef struct IKnlCameras IKnlCameras;
typedef struct IKnlCameraDriver IKnlCameraDriver;
typedef struct IKnlCameraPlugIn IKnlCameraPlugIn;
typedef struct IKnlDevice IKnlDevice;
typedef struct IKnlIsolatedDevice IKnlIsolatedDevice;
typedef struct IKnlInteropTexture IKnlInteropTexture;
typedef struct IKnlKernel IKnlKernel;
typedef struct IKnlProgram IKnlProgram;
typedef struct IKnlEvent IKnlEvent;
typedef struct IKnlQueue IKnlQueue;
typedef struct IKnlSequence IKnlSequence;
typedef struct IKnlBackend IKnlBackend;
typedef struct IKnlRuntime IKnlRuntime;
typedef struct IKnlHost IKnlHost;
typedef struct IKnlLaunchDescription IKnlLaunchDescription;
typedef struct IKnlSelfDescribing IKnlSelfDescribing;
typedef struct IKnlCudaDevice IKnlCudaDevice;
typedef struct IKnlPrintLog IKnlPrintLog;
typedef struct IKnlCompilerLog IKnlCompilerLog;
typedef struct IKnlOperations IKnlOperations;
typedef struct IKnlChain IKnlChain;
typedef struct IKnlChainRun IKnlChainRun;
typedef struct IKnlChainTools IKnlChainTools;

// Outcome of a call, as an HRESULT: failures are negative.
typedef int32_t KnlResult;
#define KERNLIGHT_RESULT_OK ((KnlResult)0x00000000)
#define KERNLIGHT_RESULT_NOT_SUPPORTED ((KnlResult)0x80004001) // This backend or device cannot do it.
#define KERNLIGHT_RESULT_NO_INTERFACE ((KnlResult)0x80004002) // `query` does not know the id.
#define KERNLIGHT_RESULT_FAILED ((KnlResult)0x80004005) // A driver failed for another reason.
#define KERNLIGHT_RESULT_OUT_OF_MEMORY ((KnlResult)0x8007000E) // The device stays usable.
#define KERNLIGHT_RESULT_INVALID_ARGUMENT ((KnlResult)0x80070057)
#define KERNLIGHT_RESULT_NOT_FOUND ((KnlResult)0x80040201) // No such device, kernel or parameter.
#define KERNLIGHT_RESULT_UNAVAILABLE ((KnlResult)0x80040202) // A plug-in, driver or library is missing.
#define KERNLIGHT_RESULT_FILE_ERROR ((KnlResult)0x80040203) // A file cannot be read or written.
#define KERNLIGHT_RESULT_COMPILE_ERROR ((KnlResult)0x80040204) // Lines of `FILE:LINE: error: TEXT`.
#define KERNLIGHT_RESULT_KERNEL_ERROR ((KnlResult)0x80040205) // A kernel's bad store was stopped.
#define KERNLIGHT_RESULT_NO_GL_CONTEXT ((KnlResult)0x80040206) // None is current, or not the right one.
#define KERNLIGHT_RESULT_BAD_GL_OBJECT ((KnlResult)0x80040207) // Unsupported, changed or deleted.
#define KERNLIGHT_RESULT_TIMEOUT ((KnlResult)0x80040208) // A wait gave up; the work goes on.
#define KERNLIGHT_RESULT_DEVICE_LOST ((KnlResult)0x80040209) // Sticky: later calls repeat it.
#define KERNLIGHT_RESULT_TIME_LIMIT ((KnlResult)0x8004020A) // Work ran too long. Sticky too.
#define KERNLIGHT_RESULT_CONTENTS_LOST ((KnlResult)0x8004020B) // Pixels did not survive a lost device.
#define KERNLIGHT_RESULT_LIMIT_EXCEEDED ((KnlResult)0x8004020C) // Input is past a documented limit.

typedef uint32_t KnlFormat;
#define KERNLIGHT_FORMAT_NONE 0U
#define KERNLIGHT_FORMAT_R8 1U // Unsigned, 8 bits.
#define KERNLIGHT_FORMAT_R16 2U // Unsigned, 16 bits.
#define KERNLIGHT_FORMAT_R16I 3U // Signed, 16 bits.
#define KERNLIGHT_FORMAT_R32U 4U
#define KERNLIGHT_FORMAT_R32I 5U
#define KERNLIGHT_FORMAT_R64I 6U
#define KERNLIGHT_FORMAT_R32F 7U
#define KERNLIGHT_FORMAT_R64F 8U
#define KERNLIGHT_FORMAT_RG32F 9U
#define KERNLIGHT_FORMAT_RGBA8 10U
#define KERNLIGHT_FORMAT_RGBA16 11U
#define KERNLIGHT_FORMAT_RGBA32F 12U
#define KERNLIGHT_FORMAT_BYTES 13U // Untyped memory, one byte a pixel. Binds to any pointer parameter.

// The type of a scalar, of an array's elements, or of a pixel's channels.
typedef uint32_t KnlType;
#define KERNLIGHT_TYPE_NONE 0U
#define KERNLIGHT_TYPE_I8 1U
#define KERNLIGHT_TYPE_U8 2U
#define KERNLIGHT_TYPE_I16 3U
#define KERNLIGHT_TYPE_U16 4U
#define KERNLIGHT_TYPE_I32 5U
#define KERNLIGHT_TYPE_U32 6U
#define KERNLIGHT_TYPE_I64 7U
#define KERNLIGHT_TYPE_U64 8U
#define KERNLIGHT_TYPE_F32 9U
#define KERNLIGHT_TYPE_F64 10U

typedef uint32_t KnlAccess;
#define KERNLIGHT_ACCESS_READ_WRITE 0U
#define KERNLIGHT_ACCESS_READ_ONLY 1U // Whatever would write it is refused.

// The order of a colour pixel's channels in host memory.
typedef uint32_t KnlChannels;
#define KERNLIGHT_CHANNELS_SAME 0U // As in the image.
#define KERNLIGHT_CHANNELS_RGB 1U // No alpha. An upload makes it opaque: 255, 65535 or 1.0.
#define KERNLIGHT_CHANNELS_BGR 2U // Likewise.
#define KERNLIGHT_CHANNELS_BGRA 3U

// What a column counts in, so that a host which knows the pixel size can give physical units.
typedef uint32_t KnlUnit;
#define KERNLIGHT_UNIT_NONE 0U // A count or a pixel value.
#define KERNLIGHT_UNIT_X 1U // Pixel widths.
#define KERNLIGHT_UNIT_Y 2U // Pixel heights.
#define KERNLIGHT_UNIT_Z 3U // Slices.
#define KERNLIGHT_UNIT_AREA 4U
#define KERNLIGHT_UNIT_VOLUME 5U

typedef uint32_t KnlFeatureType;
#define KERNLIGHT_FEATURE_TYPE_INTEGER 1U
#define KERNLIGHT_FEATURE_TYPE_REAL 2U
#define KERNLIGHT_FEATURE_TYPE_BOOLEAN 3U
#define KERNLIGHT_FEATURE_TYPE_CHOICE 4U // GenICam's enumeration.
#define KERNLIGHT_FEATURE_TYPE_TEXT 5U
#define KERNLIGHT_FEATURE_TYPE_COMMAND 6U // It has no value: setting it to anything executes it.

// Where a search looks.
typedef uint32_t KnlCameraSearch;
#define KERNLIGHT_CAMERA_SEARCH_LOCAL 0U // On this computer and its USB ports. Nothing is sent to a network.
// There, and by a broadcast on every network. Only for when the user has asked for that.
#define KERNLIGHT_CAMERA_SEARCH_NETWORK 1U

typedef uint32_t KnlFrameOutcome;
#define KERNLIGHT_FRAME_OUTCOME_NONE 0U // No frame yet. `problem` may say what it waits for.
#define KERNLIGHT_FRAME_OUTCOME_WHOLE 1U // It is in `buffer`.
#define KERNLIGHT_FRAME_OUTCOME_INCOMPLETE 2U // `problem` says why.
// It was taken, and is in no buffer. A gap in the numbers says the same, but later.
#define KERNLIGHT_FRAME_OUTCOME_LOST 3U
#define KERNLIGHT_FRAME_OUTCOME_ENDED 4U // No more will come.

typedef uint32_t KnlDeviceKind;
#define KERNLIGHT_DEVICE_KIND_CPU 1U
#define KERNLIGHT_DEVICE_KIND_INTEGRATED_GPU 2U
#define KERNLIGHT_DEVICE_KIND_DISCRETE_GPU 3U

typedef uint32_t KnlGlKind;
#define KERNLIGHT_GL_KIND_TEXTURE_2D 1U
#define KERNLIGHT_GL_KIND_TEXTURE_3D 2U
#define KERNLIGHT_GL_KIND_BUFFER 3U

typedef uint32_t KnlArgumentKind;
#define KERNLIGHT_ARGUMENT_KIND_NONE 0U // Not given: the parameter's default, if it has one or is optional.
#define KERNLIGHT_ARGUMENT_KIND_OBJECT 1U // An IImage, IInteropTexture or ITable in `object`.
// Of `type`: signed in `integer`, unsigned in `natural`, f32 and f64 in `real`.
#define KERNLIGHT_ARGUMENT_KIND_SCALAR 2U
#define KERNLIGHT_ARGUMENT_KIND_STRING 3U // `count` bytes at `data`, for a string or a choice.
#define KERNLIGHT_ARGUMENT_KIND_ARRAY 4U // `count` elements of `type` at `data`.
// An ImageDesc at `data`, standing for an image in describe_output and prepare.
#define KERNLIGHT_ARGUMENT_KIND_IMAGE_DESC 5U
// `count` bytes at `data`, for a native kernel's struct or vector.
#define KERNLIGHT_ARGUMENT_KIND_STRUCTURE 6U
// An image in `object` as a CUDA texture object, with Sampling bits in `count`.
#define KERNLIGHT_ARGUMENT_KIND_TEXTURE 7U
#define KERNLIGHT_ARGUMENT_KIND_SURFACE 8U // An image in `object` as a CUDA surface object.
#define KERNLIGHT_ARGUMENT_KIND_CELL 9U // An ICell in `object`, for a number with ParameterInfo::takes_cell.

typedef uint32_t KnlParameterKind;
#define KERNLIGHT_PARAMETER_KIND_IMAGE 1U
#define KERNLIGHT_PARAMETER_KIND_SCALAR 2U
#define KERNLIGHT_PARAMETER_KIND_STRING 3U
#define KERNLIGHT_PARAMETER_KIND_CHOICE 4U
#define KERNLIGHT_PARAMETER_KIND_ARRAY 5U
#define KERNLIGHT_PARAMETER_KIND_TABLE 6U
#define KERNLIGHT_PARAMETER_KIND_STRUCTURE 7U // Of `count` bytes.
// Of `count` bytes, in PTX or a cubin: a number, array or struct of that size, or for 8 bytes an image.
#define KERNLIGHT_PARAMETER_KIND_UNTYPED 8U

typedef uint32_t KnlDirection;
#define KERNLIGHT_DIRECTION_IN 1U
#define KERNLIGHT_DIRECTION_OUT 2U // Written.
#define KERNLIGHT_DIRECTION_IN_OUT 3U // State: its earlier contents matter.

typedef uint32_t KnlParameterText;
#define KERNLIGHT_PARAMETER_TEXT_NAME 0U
#define KERNLIGHT_PARAMETER_TEXT_SUMMARY 1U // One line of help; may be empty.
#define KERNLIGHT_PARAMETER_TEXT_DEFAULT_VALUE 2U // As a user would type it.
#define KERNLIGHT_PARAMETER_TEXT_CHOICES 3U // Separated by '|'.
// For optional state: the choice that makes it needed, as NAME=CHOICE, such as "axis=time".
#define KERNLIGHT_PARAMETER_TEXT_NEEDED_WITH 4U
// For a chain's input: the channel of the source that it takes, as a number from 0 or a name.
#define KERNLIGHT_PARAMETER_TEXT_CHANNEL 5U
// For a value that has no default: one to start from, as a user would type it.
#define KERNLIGHT_PARAMETER_TEXT_EXAMPLE 6U

typedef uint32_t KnlLanguage;
// By the name's ending: .cu, .cuh, .ptx, .cubin or .cl; anything else is portable.
#define KERNLIGHT_LANGUAGE_BY_NAME 0U
#define KERNLIGHT_LANGUAGE_PORTABLE 1U
#define KERNLIGHT_LANGUAGE_CUDA 2U
#define KERNLIGHT_LANGUAGE_PTX 3U
#define KERNLIGHT_LANGUAGE_CUBIN 4U
#define KERNLIGHT_LANGUAGE_OPENCL 5U

typedef uint32_t KnlKernelOrigin;
#define KERNLIGHT_KERNEL_ORIGIN_BUILT_IN 1U // An operation of the imaging library.
#define KERNLIGHT_KERNEL_ORIGIN_PORTABLE 2U // Source in the kernel language.
#define KERNLIGHT_KERNEL_ORIGIN_NATIVE 3U // CUDA, PTX, a cubin or OpenCL C.
#define KERNLIGHT_KERNEL_ORIGIN_CHAIN 4U

// What an image's values stand for.
typedef uint32_t KnlContent;
#define KERNLIGHT_CONTENT_INTENSITIES 0U
#define KERNLIGHT_CONTENT_MASK 1U // 0 is the background, and any other value is the foreground.
#define KERNLIGHT_CONTENT_LABELS 2U // 0 is the background, and each other value is one object.
#define KERNLIGHT_CONTENT_COMPLEX 3U // A real and an imaginary part.

// A stack that is too large can be cut along z into slabs, with a launch for each. This tells how the slabs'
// results make up the result of the whole stack.
typedef uint32_t KnlJoin;
#define KERNLIGHT_JOIN_SLICES 0U // One after another: an image's slices, or a table's rows.
#define KERNLIGHT_JOIN_SAME 1U // Each slab gives the whole result.
#define KERNLIGHT_JOIN_ROWS 2U // Each slice gives one row of a single plane.
// The greatest of the slabs' values at each pixel, or NaN if one of them is NaN.
#define KERNLIGHT_JOIN_MAXIMUM 3U
#define KERNLIGHT_JOIN_MINIMUM 4U // The least, likewise.
// Their sum. Give the slabs an r64f output, so that nothing is rounded on the way.
#define KERNLIGHT_JOIN_SUM 5U
// Their mean, weighted by the slabs' depths. Give the slabs an r64f output too.
#define KERNLIGHT_JOIN_MEAN 6U
#define KERNLIGHT_JOIN_MERGED 7U // A table that ISelfDescribing::merge_tables puts together.

// An interface's id, laid out as a COM GUID.
typedef struct KnlGuid {
    uint32_t data1;
    uint16_t data2;
    uint16_t data3;
    uint8_t data4[8];
} KnlGuid;

// A size in pixels. Each side is from 1 to max_extent.
typedef struct KnlExtent {
    int64_t width;
    int64_t height;
    int64_t depth;
} KnlExtent;

typedef struct KnlPosition {
    int64_t x;
    int64_t y;
    int64_t z;
} KnlPosition;

// A box of pixels, which must lie inside its image.
typedef struct KnlRegion {
    KnlPosition origin;
    KnlExtent extent;
} KnlRegion;

typedef struct KnlImageDesc {
    uint32_t size;
    KnlFormat format;
    KnlExtent extent;
} KnlImageDesc;
#define KERNLIGHT_DEFAULT_IMAGE_DESC {sizeof(KnlImageDesc), KERNLIGHT_FORMAT_NONE, {0, 1, 1}}

// How pixels lie in a block of host memory. The defaults, or a null pointer: packed, and as in the image.
// Ordinary memory with no `offset` must end with the last pixel, or with the padding of its row or slice, so
// that a frame which is larger than the image is refused and not cropped.
typedef struct KnlHostLayout {
    uint32_t size;
    // What the host takes the channels to be; none: the image's type. Type::f64 is converted, to integers by
    // rounding to nearest even and saturating. Any other type than the image's is refused.
    KnlType type;
    KnlChannels channels;
    uint32_t reserved;
    uint64_t offset; // Bytes from the start of the block to the first pixel in memory.
    // Bytes from a row to the next; 0: packed. If negative, each slice is stored bottom row first, as in a
    // BMP, and `offset` is still that of the lowest address.
    int64_t row_pitch;
    int64_t slice_pitch; // Bytes from a slice to the next; 0: the rows of one slice.
} KnlHostLayout;
#define KERNLIGHT_DEFAULT_HOST_LAYOUT {sizeof(KnlHostLayout), KERNLIGHT_TYPE_NONE, KERNLIGHT_CHANNELS_SAME, 0, \
    0, 0, 0}

typedef struct KnlHostBufferInfo {
    uint32_t size;
    // 1: each transfer makes an extra copy on the host, as with the caller's own memory on an isolated
    // device.
    uint32_t copied;
    // 1: the loss of the device cut a download short. An upload of those bytes fails with
    // Result::contents_lost until they are downloaded to again, or marked as written.
    uint32_t lost;
} KnlHostBufferInfo;
#define KERNLIGHT_DEFAULT_HOST_BUFFER_INFO {sizeof(KnlHostBufferInfo), 0, 0}

typedef struct KnlImageInfo {
    uint32_t size;
    KnlFormat format;
    KnlExtent extent;
    KnlAccess access;
    uint32_t packed; // 1 if the pixels follow one another with no gaps.
    // The largest power of two, up to 4096, that a pointer parameter's address would be a multiple of. 0 if
    // no pointer can take the image: it has gaps, or is a GL texture.
    uint32_t alignment;
    // 1: some of its pixels went with a lost device. Whatever reads those fails with Result::contents_lost,
    // until an upload, a fill, a copy or a kernel that has them as an output writes them again.
    uint32_t lost;
} KnlImageInfo;
#define KERNLIGHT_DEFAULT_IMAGE_INFO {sizeof(KnlImageInfo), KERNLIGHT_FORMAT_NONE, {0, 1, 1}, \
    KERNLIGHT_ACCESS_READ_WRITE, 0, 0, 0}

typedef struct KnlColumn {
    char name[60]; // Zero-terminated.
    KnlUnit unit;
} KnlColumn;

// Texts end in a zero.
typedef struct KnlCameraInfo {
    uint32_t size;
    uint32_t flags;
    char source[2048]; // What opens it: "simulated", "aravis:gige:192.168.0.5".
    char vendor[128];
    char model[128];
    char serial[128];
    // In a list: why the plug-in that `source` names could not be loaded or could not search. Else empty.
    char problem[1024];
} KnlCameraInfo;
// Bit of `flags`: it waits for a free buffer instead of losing a frame, as a replay and a folder do.
#define KERNLIGHT_CAMERA_INFO_WAITS 1U
#define KERNLIGHT_DEFAULT_CAMERA_INFO {sizeof(KnlCameraInfo), 0, {0}, {0}, {0}, {0}, {0}}

// A setting or a fact of a camera, as it is now. Setting one feature can change the value and the limits of
// others. Texts end in a zero.
typedef struct KnlFeatureInfo {
    uint32_t size;
    KnlFeatureType type;
    uint32_t flags;
    uint32_t reserved;
    double number; // The value of an integer or a real, and 0 or 1 for a boolean.
    double minimum;
    double maximum;
    double increment; // A value is `minimum` and a whole number of these. 0: any.
    char name[128]; // As in GenICam's naming convention (SFNC): "ExposureTime".
    char category[128]; // "AcquisitionControl".
    char unit[32]; // "us".
    char text[1024]; // The value, of any type, as ICamera::set_text takes it.
    char description[512];
    char choices[4096]; // Those that can be chosen now: "Off|On".
} KnlFeatureInfo;
#define KERNLIGHT_FEATURE_INFO_WRITABLE 1U // Bits of `flags`. It can be changed now.
// It shapes the frames, so it is not writable between ICamera::start and ICamera::stop.
#define KERNLIGHT_FEATURE_INFO_NEEDS_STOP 2U
#define KERNLIGHT_FEATURE_INFO_NO_VALUE 4U // It cannot be read now, so `number` and `text` are empty.
#define KERNLIGHT_FEATURE_INFO_ADVANCED 8U // Few users need it, so a panel may hide it at first.
#define KERNLIGHT_DEFAULT_FEATURE_INFO {sizeof(KnlFeatureInfo), KERNLIGHT_FEATURE_TYPE_INTEGER, 0, 0, 0, 0, 0, \
    0, {0}, {0}, {0}, {0}, {0}, {0}}

// How a frame's bytes lie in its buffer, from its first byte on. Texts end in a zero.
typedef struct KnlFrameLayout {
    uint32_t size;
    // Of the image that the bytes can be uploaded to as they are: r8 for a packed format, r8 or r16 for a
    // mosaic, rgba8 for RGB8.
    KnlFormat format;
    KnlChannels channels; // For HostLayout::channels.
    uint32_t bits; // Of a channel's value: 12 for Mono12, which lie in the low bits.
    int64_t width; // In pixels.
    int64_t height;
    // Bytes from a row to the next. 0 only if packed rows run on, so that some start within a byte or a pair.
    int64_t row_pitch;
    uint64_t bytes; // Of a frame. Its buffer can be larger.
    char pixel_format[32]; // As in GenICam's pixel format naming convention (PFNC): "BayerRG12p".
    // Empty, or for the operation `unpack`: "Mono10p", "Mono12p", "Mono10Packed" or "Mono12Packed".
    char packing[16];
    char mosaic[8]; // Empty, or for the operation `demosaic`: "RGGB", "GRBG", "GBRG" or "BGGR".
} KnlFrameLayout;
#define KERNLIGHT_DEFAULT_FRAME_LAYOUT {sizeof(KnlFrameLayout), KERNLIGHT_FORMAT_NONE, \
    KERNLIGHT_CHANNELS_SAME, 0, 0, 0, 0, 0, {0}, {0}, {0}}

typedef struct KnlFrameInfo {
    uint32_t size;
    uint32_t reserved;
    uint64_t number; // The camera's number for it. It only rises, also where the camera's own counter wraps.
    uint64_t missed; // How many frames were lost or incomplete since the last whole one, or since the start.
    int64_t timestamp_ns; // By the camera's clock. 0 in every frame if it has none.
    int64_t arrival_ns; // When the host had all of it, by ICameras::now_ns.
    // Since the first whole frame after the start: by the camera's clock, or else by their arrival.
    double seconds;
} KnlFrameInfo;
#define KERNLIGHT_DEFAULT_FRAME_INFO {sizeof(KnlFrameInfo), 0, 0, 0, 0, 0, 0}

// Since the latest start. Each frame that the camera is known to have taken is whole, lost or incomplete.
typedef struct KnlCameraCounts {
    uint32_t size;
    uint32_t waiting; // Of the whole ones, those that have not been grabbed yet.
    uint64_t whole;
    // It found no free buffer, or never arrived. The latter shows only in the next frame's number.
    uint64_t lost;
    uint64_t incomplete; // Parts were missing, or its file was unfit. It is never handed out.
    char problem[1024]; // What was wrong with the latest incomplete one. Ends in a zero.
} KnlCameraCounts;
#define KERNLIGHT_DEFAULT_CAMERA_COUNTS {sizeof(KnlCameraCounts), 0, 0, 0, 0, {0}}

typedef struct KnlDriverFrame {
    uint32_t size;
    KnlFrameOutcome outcome;
    uint32_t buffer; // The index of the buffer that the driver gives up, whatever the outcome.
    // How many numbers the camera's counter has before it wraps: 65536 for 16 bits, or 65535 if it skips 0 as
    // GigE Vision does. 0: it never wraps.
    uint32_t number_period;
    uint64_t number; // The camera's own, of a whole frame. Always 0 if it has no counter.
    int64_t timestamp_ns; // Likewise.
    char problem[1024];
} KnlDriverFrame;
#define KERNLIGHT_DRIVER_FRAME_NO_BUFFER 4294967295U // For `buffer`.
#define KERNLIGHT_DEFAULT_DRIVER_FRAME {sizeof(KnlDriverFrame), KERNLIGHT_FRAME_OUTCOME_NONE, 0xFFFFFFFF, 0, \
    0, 0, {0}}

// Properties and limits. A group is what CUDA calls a block and OpenCL a work-group. Texts end in a zero.
typedef struct KnlDeviceInfo {
    uint32_t size;
    KnlDeviceKind kind;
    uint64_t memory; // Bytes.
    uint64_t max_image_bytes; // The largest single allocation.
    uint64_t constant_memory; // Bytes.
    uint64_t local_memory; // Bytes that a group can share.
    uint32_t flags;
    uint32_t multiprocessors;
    uint32_t max_group_threads;
    uint32_t max_group_size[3]; // Threads along x, y and z.
    uint32_t max_grid_size[3]; // Groups along x, y and z in one native launch.
    uint32_t reserved;
    char selector[64]; // What opens it: "cuda:0".
    char name[256];
    char vendor[128];
    char architecture[64]; // "sm_90", "OpenCL C 1.2".
    char driver[128]; // Versions of the driver and the compiler.
} KnlDeviceInfo;
#define KERNLIGHT_DEVICE_INFO_DOUBLES 1U // Bits of `flags`. Kernels can use `double` and r64f images.
#define KERNLIGHT_DEVICE_INFO_GL_SHARING 2U // It can share memory with a GL context on this device.
// The system resets it if one launch runs for long: on Windows, for 2 s. KERNLIGHT_WATCHDOG=1 or 0 overrides
// what the driver says.
#define KERNLIGHT_DEVICE_INFO_WATCHDOG 4U
#define KERNLIGHT_DEFAULT_DEVICE_INFO {sizeof(KnlDeviceInfo), KERNLIGHT_DEVICE_KIND_CPU, 0, 0, 0, 0, 0, 0, 0, \
    {0}, {0}, 0, {0}, {0}, {0}, {0}, {0}}

// Options of an open device. A null pointer gives the defaults.
typedef struct KnlDeviceOptions {
    uint32_t size;
    uint32_t flags;
    // The timeout of waits inside calls that take none, such as staging a texture. 0: no limit.
    uint32_t wait_limit_ms;
} KnlDeviceOptions;
// Bit of `flags`: stage GL objects through the host even where they could be shared.
#define KERNLIGHT_DEVICE_OPTIONS_STAGE_GL 1U
// Bit of `flags`: run the driver in a worker process, so that a bad kernel cannot harm the host; see
// IIsolatedDevice. It is implied in a 32-bit host, and by KERNLIGHT_ISOLATED=1.
#define KERNLIGHT_DEVICE_OPTIONS_ISOLATED 2U
#define KERNLIGHT_DEFAULT_DEVICE_OPTIONS {sizeof(KnlDeviceOptions), 0, 0}

// What an open device holds at present, released objects that queued work still needs included.
typedef struct KnlMemoryUse {
    uint32_t size;
    uint32_t reserved;
    uint64_t device_bytes; // Images, and what queues keep for borrow_image.
    uint64_t pinned_bytes; // Host buffers, and those that transfers are staged in.
} KnlMemoryUse;
#define KERNLIGHT_DEFAULT_MEMORY_USE {sizeof(KnlMemoryUse), 0, 0, 0}

typedef struct KnlInteropInfo {
    uint32_t size;
    KnlGlKind kind;
    uint32_t gl_name; // What to give to glBindTexture or glBindBuffer.
    uint32_t gl_internal_format; // Of a texture.
    uint32_t shared; // 1: the pixels stay on the GPU. 0: staged through the host.
    // 1: kernels work on the object itself. A shared texture that the caller made with glTexImage has 0, and
    // GL copies it to and from a twin, because NVIDIA's GL refuses glTexImage on a texture that CUDA holds.
    // For the fastest frames use glTexStorage or IDevice::create_gl_object.
    uint32_t in_place;
    char reason[488]; // Why it is staged; empty if shared.
} KnlInteropInfo;
#define KERNLIGHT_DEFAULT_INTEROP_INFO {sizeof(KnlInteropInfo), KERNLIGHT_GL_KIND_TEXTURE_2D, 0, 0, 0, 0, {0}}

// How a texture object reads. A plain image given for one has 0: nearest pixel, clamped, in pixels and stored
// units. An image of depth 1 is a 2D texture or surface, and a deeper one 3D.
#define KERNLIGHT_SAMPLING_LINEAR 1U // Needs a float image, or normalized_values.
#define KERNLIGHT_SAMPLING_NORMALIZED_COORDINATES 2U
#define KERNLIGHT_SAMPLING_NORMALIZED_VALUES 4U // 8- and 16-bit channels read as floats up to 1.
// At most one of these three. Wrap and mirror need normalized_coordinates; border reads 0 outside.
#define KERNLIGHT_SAMPLING_WRAP 16U
#define KERNLIGHT_SAMPLING_MIRROR 32U
#define KERNLIGHT_SAMPLING_BORDER 64U

// One argument. A number must suit its parameter: an integer goes wherever it fits exactly, a float goes into
// a float or a double, and a double only into a double.
typedef struct KnlArgument {
    KnlArgumentKind kind;
    KnlType type;
    uint64_t count;
    union {
        uint64_t natural;
        int64_t integer;
        double real;
        IKnlObject* object;
        const void* data;
    } value;
} KnlArgument;

typedef struct KnlParameterInfo {
    uint32_t size;
    KnlParameterKind kind;
    KnlDirection direction;
    // Of a scalar or an array's elements, or the channel type that an image must have (none: any).
    KnlType type;
    uint32_t flags;
    uint32_t count; // An array's length (0: any), or as the kind says.
    double default_value; // Of a scalar.
    double minimum;
    double maximum;
} KnlParameterInfo;
#define KERNLIGHT_PARAMETER_INFO_OPTIONAL 1U // Bits of `flags`. May be left out.
#define KERNLIGHT_PARAMETER_INFO_HAS_DEFAULT 2U // And then has ParameterText::default_value.
#define KERNLIGHT_PARAMETER_INFO_HAS_RANGE 4U // Values outside minimum..maximum are refused.
#define KERNLIGHT_PARAMETER_INFO_ANY_SIZE 8U // An image that need not have the launch's extent.
// An output of a user's kernel or a chain that is known to get a value at every pixel, so that it need not be
// cleared first. That holds for every output of a built-in operation, which does not set this.
#define KERNLIGHT_PARAMETER_INFO_OVERWRITTEN 16U
#define KERNLIGHT_PARAMETER_INFO_ODD 32U // An integer that must be odd, such as a window's side.
#define KERNLIGHT_PARAMETER_INFO_LABELS 64U // An input whose values are the numbers of objects.
// A number that only the device needs, so that a table's cell can stand for it.
#define KERNLIGHT_PARAMETER_INFO_TAKES_CELL 128U
#define KERNLIGHT_DEFAULT_PARAMETER_INFO {sizeof(KnlParameterInfo), KERNLIGHT_PARAMETER_KIND_SCALAR, \
    KERNLIGHT_DIRECTION_IN, KERNLIGHT_TYPE_NONE, 0, 0, 0, 0, 0}

typedef struct KnlKernelInfo {
    uint32_t size;
    uint32_t flags;
    uint32_t parameter_count;
} KnlKernelInfo;
#define KERNLIGHT_KERNEL_INFO_RECORDABLE 1U // Bits of `flags`. It can be a step of a sequence.
#define KERNLIGHT_KERNEL_INFO_NATIVE 2U // It computes its own indices, and takes all of LaunchDesc.
#define KERNLIGHT_KERNEL_INFO_SIZES_ONLY 4U // Only its arguments' sizes can be checked.
#define KERNLIGHT_DEFAULT_KERNEL_INFO {sizeof(KnlKernelInfo), 0, 0}

// Options of a launch. A null pointer gives the defaults.
typedef struct KnlLaunchDesc {
    uint32_t size;
    uint32_t local_bytes; // For a native kernel: its dynamic shared memory, in bytes.
    // The pixels to run over. All zeros: those of the first writable image. A native kernel gets a thread for
    // each, rounded up to whole groups; axes whose indices it never reads are folded into the last that it
    // does.
    KnlExtent extent;
    KnlExtent group_size; // For a native kernel: CUDA's block. All zeros: one that suits the extent.
    KnlExtent groups; // For a native kernel: CUDA's grid, in place of an extent. It needs a group size.
} KnlLaunchDesc;
#define KERNLIGHT_DEFAULT_LAUNCH_DESC {sizeof(KnlLaunchDesc), 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}

// Options of a compilation. A null pointer gives the defaults.
typedef struct KnlProgramDesc {
    uint32_t size;
    uint32_t flags;
    KnlLanguage language; // One that the device's backend does not run is Result::not_supported.
} KnlProgramDesc;
// Bit of `flags`: leave compiling, and so most errors, to each kernel's first use. For tested source.
#define KERNLIGHT_PROGRAM_DESC_LAZY 1U
#define KERNLIGHT_DEFAULT_PROGRAM_DESC {sizeof(KnlProgramDesc), 0, KERNLIGHT_LANGUAGE_BY_NAME}

// The pixel size: the distance between pixel centres along each axis, or 0 where it is not known. The caller
// chooses the unit, and uses the same one for all the images of a launch.
typedef struct KnlSpacing {
    double x;
    double y;
    double z;
} KnlSpacing;

// What the caller knows about an input image, beyond its size and format.
typedef struct KnlInputInfo {
    KnlSpacing spacing;
    KnlContent content;
    uint32_t flags;
} KnlInputInfo;
// Bit of `flags`: the image is one time point of a series, so the next launch gets another.
#define KERNLIGHT_INPUT_INFO_TIME_POINT 1U
// Bit of `flags`: the user vouches that their own kernels, in a chain too, leave the pixel size as it is.
#define KERNLIGHT_INPUT_INFO_KERNELS_KEEP_SPACING 2U

// An image or a table that a launch writes.
typedef struct KnlOutputInfo {
    uint32_t size;
    KnlFormat format; // None for a table, and for an optional image that was left out.
    KnlExtent extent;
    KnlSpacing spacing; // For a table, that of the pixels that its lengths count.
    KnlContent content;
    KnlJoin join;
    uint32_t flags;
    uint32_t reserved;
    // 0 if each pixel, or each place in a table, lies where it does in the first input. Otherwise they may
    // have moved, as by a flip, and the outputs of one launch that share this number have moved alike.
    uint32_t placement;
    uint32_t reserved_2;
} KnlOutputInfo;
// Bit of `flags`: it sums up all the launches since its state was last zeros. So the last launch of a time
// series gives the result of the series, and the state starts as zeros for each series.
#define KERNLIGHT_OUTPUT_INFO_OVER_TIME 1U
#define KERNLIGHT_DEFAULT_OUTPUT_INFO {sizeof(KnlOutputInfo), KERNLIGHT_FORMAT_NONE, {0, 1, 1}, {0, 0, 0}, \
    KERNLIGHT_CONTENT_INTENSITIES, KERNLIGHT_JOIN_SLICES, 0, 0, 0, 0}

// Which input pixels an output pixel depends on.
typedef struct KnlReach {
    uint32_t size;
    uint32_t flags;
    // How many pixels to each side of its own place. With 0 for all three the kernel is pointwise, so it
    // gives the same result on tiles of any shape.
    uint32_t x;
    uint32_t y;
    uint32_t z;
    uint32_t slab_overlap; // The further slices that a slab needs on each side. Their results are dropped.
    // How many slices give one slice of the result. A slab's depth must be a multiple of it.
    uint32_t slab_multiple;
} KnlReach;
// For `x`, `y` or `z`: no limit is known, or the result depends on the pixel's place along that axis.
#define KERNLIGHT_REACH_UNBOUNDED 4294967295U
// Bit of `flags`: the launch projects along z an image of one slice, which leaves it as it is.
#define KERNLIGHT_REACH_PROJECTS_ONE_SLICE 1U
#define KERNLIGHT_DEFAULT_REACH {sizeof(KnlReach), 0, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0, 1}

// Where an image's pixels are in device memory.
typedef struct KnlCudaMemory {
    uint32_t size;
    uint32_t reserved;
    uint64_t pointer; // A CUdeviceptr to the first pixel.
    int64_t row_pitch; // In bytes.
    int64_t slice_pitch;
} KnlCudaMemory;
#define KERNLIGHT_DEFAULT_CUDA_MEMORY {sizeof(KnlCudaMemory), 0, 0, 0, 0}

// An error or a warning about one line of the user's source. Texts end in a zero.
typedef struct KnlCompilerMessage {
    uint32_t size;
    uint32_t flags;
    uint64_t line; // From 1.
    char file[2048]; // As IProgram::file_name gives it.
    char text[1024];
} KnlCompilerMessage;
#define KERNLIGHT_COMPILER_MESSAGE_WARNING 1U // Bit of `flags`.
#define KERNLIGHT_DEFAULT_COMPILER_MESSAGE {sizeof(KnlCompilerMessage), 0, 0, {0}, {0}}

// IUnknown's three slots, and the way to a failure's text.
typedef struct IKnlObjectVtable {
    // Gives the object's interface with that id, or Result::no_interface. Leaves last_error alone.
    KnlResult (KERNLIGHT_CALL* query)(IKnlObject* self, const KnlGuid* interface_id, void** out);
    // Takes a reference.
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlObject* self);
    // Gives a reference up. Objects keep alive what they were made from, and queued work keeps its objects,
    // so any order is right. Never waits for a kernel.
    uint32_t (KERNLIGHT_CALL* release)(IKnlObject* self);
    // The text of the calling thread's latest failure, on whichever object. Valid until its next failure.
    const char* (KERNLIGHT_CALL* last_error)(IKnlObject* self);
} IKnlObjectVtable;
struct IKnlObject {
    const IKnlObjectVtable* vtable;
};
static const KnlGuid kernlight_object_id =
    {0x5B1F0C6E, 0x2D7A, 0x4E43, {0x9A, 0x61, 0x3C, 0x85, 0xE2, 0x07, 0xB4, 0x19}};

// Pinned host memory, for transfers that run while the caller goes on.
typedef struct IKnlHostBufferVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlHostBuffer* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlHostBuffer* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlHostBuffer* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlHostBuffer* self);
    // The memory. Leave it alone while a queued transfer uses it.
    void* (KERNLIGHT_CALL* data)(IKnlHostBuffer* self);
    uint64_t (KERNLIGHT_CALL* byte_count)(IKnlHostBuffer* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlHostBuffer* self, KnlHostBufferInfo* info);
    // Says that the host has written these bytes, so that they no longer count as lost.
    KnlResult (KERNLIGHT_CALL* mark_written)(IKnlHostBuffer* self, uint64_t offset, uint64_t bytes);
} IKnlHostBufferVtable;
struct IKnlHostBuffer {
    const IKnlHostBufferVtable* vtable;
};
static const KnlGuid kernlight_host_buffer_id =
    {0x0E8C47D2, 0x91B5, 0x4A6F, {0xB3, 0x2E, 0x74, 0xD9, 0x58, 0x1A, 0xC6, 0xF0}};

// 1D, 2D or 3D pixels on a device.
typedef struct IKnlImageVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlImage* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlImage* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlImage* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlImage* self);
    KnlResult (KERNLIGHT_CALL* get_device)(IKnlImage* self, IKnlDevice** out);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlImage* self, KnlImageInfo* info);
    // An image that shares the pixels of a region. A view of a read-only image is read-only.
    KnlResult (KERNLIGHT_CALL* create_view)(IKnlImage* self, const KnlRegion* region, KnlAccess access,
        IKnlImage** out);
    // Sets `result` to 1 if the two images share a pixel, else to 0.
    KnlResult (KERNLIGHT_CALL* overlaps)(IKnlImage* self, IKnlImage* other, uint32_t* result);
    // Writes a region from the `bytes` bytes at `data`, and is finished with them on return. With no pitch
    // and no offset, `bytes` must be exactly the region's size. After Result::timeout, which a large upload
    // behind slow work can meet, the region is partly written.
    KnlResult (KERNLIGHT_CALL* upload)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        const void* data, uint64_t bytes, const KnlHostLayout* layout, uint32_t timeout_ms);
    // Waits for the queue's earlier work, and reads a region into the `bytes` bytes at `data`, which are
    // sized as for upload. Bytes between rows stay untouched. Fails as IQueue::wait does, and never touches
    // `data` after it returns.
    KnlResult (KERNLIGHT_CALL* download)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        void* data, uint64_t bytes, const KnlHostLayout* layout, uint32_t timeout_ms);
    // Queues a write of a region from a buffer of the same device. A layout that converts or is bottom-up
    // makes the call wait as `upload` does, up to DeviceOptions::wait_limit_ms.
    KnlResult (KERNLIGHT_CALL* upload_async)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        IKnlHostBuffer* buffer, const KnlHostLayout* layout);
    // Queues a read of a region into a buffer, likewise. Wait for the queue or an event before reading it.
    KnlResult (KERNLIGHT_CALL* download_async)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        IKnlHostBuffer* buffer, const KnlHostLayout* layout);
    // Queues a copy into a region from a region of `source`, of the same format and extent. The two may
    // overlap. A source on another device is read through the host, after the work in that device's default
    // queue, which the call waits for up to DeviceOptions::wait_limit_ms.
    KnlResult (KERNLIGHT_CALL* copy_from)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        IKnlImage* source, const KnlRegion* source_region);
    // Queues setting a region to one value for each channel, or to one for all. Values are rounded and
    // saturated as by a kernel's store.
    KnlResult (KERNLIGHT_CALL* fill)(IKnlImage* self, IKnlQueue* queue, const KnlRegion* region,
        const double* values, uint32_t count);
} IKnlImageVtable;
struct IKnlImage {
    const IKnlImageVtable* vtable;
};
static const KnlGuid kernlight_image_id =
    {0xA73D92B4, 0x6C08, 0x4F1D, {0x85, 0xCB, 0x1F, 0x46, 0x9E, 0x30, 0x7D, 0x52}};

// A measurement: named columns and any number of rows of doubles, kept on the device. A kernel's launch gives
// it its shape. A new table has no columns and no rows.
typedef struct IKnlTableVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlTable* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlTable* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlTable* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlTable* self);
    KnlResult (KERNLIGHT_CALL* get_device)(IKnlTable* self, IKnlDevice** out);
    KnlResult (KERNLIGHT_CALL* get_shape)(IKnlTable* self, uint32_t* columns, uint64_t* rows);
    KnlResult (KERNLIGHT_CALL* get_column)(IKnlTable* self, uint32_t index, KnlColumn* column);
    // Reads `rows` rows from `first_row` on, row after row, into `count` = rows x columns values. Give the
    // queue that the kernel ran on. Waits and fails as IImage::download does.
    KnlResult (KERNLIGHT_CALL* read)(IKnlTable* self, IKnlQueue* queue, uint64_t first_row, uint64_t rows,
        double* values, uint64_t count, uint32_t timeout_ms);
    // For whoever implements IKernel: sets the shape, and gives the cells to write as an r64f image of
    // `column_count` x `rows`, or null for no rows. An unchanged shape keeps its image.
    KnlResult (KERNLIGHT_CALL* define)(IKnlTable* self, const KnlColumn* columns, uint32_t column_count,
        uint64_t rows, IKnlImage** cells);
} IKnlTableVtable;
struct IKnlTable {
    const IKnlTableVtable* vtable;
};
static const KnlGuid kernlight_table_id =
    {0x3C64E1A9, 0xF852, 0x47B0, {0xA4, 0x9D, 0x62, 0x0B, 0xC7, 0x38, 0xF5, 0x8E}};

// One cell of a table, as a number for a later launch. The value stays on the device, and is read when that
// launch runs, so give it the queue that wrote the table. An integer parameter gets it rounded to nearest
// even. The launch is refused if the table then lacks the column or the row. A value that the parameter would
// refuse from the host is reported by the queue's next wait, as a store outside an image is.
typedef struct IKnlCellVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCell* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCell* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCell* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCell* self);
    KnlResult (KERNLIGHT_CALL* get_table)(IKnlCell* self, IKnlTable** out);
    const char* (KERNLIGHT_CALL* column)(IKnlCell* self);
    // Counted from 0.
    uint64_t (KERNLIGHT_CALL* row)(IKnlCell* self);
} IKnlCellVtable;
struct IKnlCell {
    const IKnlCellVtable* vtable;
};
static const KnlGuid kernlight_cell_id =
    {0x8B47D2E5, 0x3A91, 0x4C08, {0x97, 0x6E, 0xF1, 0x25, 0xAD, 0x4C, 0x80, 0x3B}};

// What a table has beside ITable, had by query.
typedef struct IKnlTableCellsVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlTableCells* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlTableCells* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlTableCells* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlTableCells* self);
    // The table need not have that column or row yet.
    KnlResult (KERNLIGHT_CALL* create_cell)(IKnlTableCells* self, const char* column, uint64_t row,
        IKnlCell** out);
} IKnlTableCellsVtable;
struct IKnlTableCells {
    const IKnlTableCellsVtable* vtable;
};
static const KnlGuid kernlight_table_cells_id =
    {0x26F9A04C, 0xE87D, 0x4B35, {0xA2, 0xC1, 0x5B, 0x0D, 0x78, 0xE6, 0x93, 0x1F}};

// A whole frame in one of the ring's buffers. Its last release gives the buffer back to the camera, so keep
// it until the uploads from that buffer have finished. It stays valid after its camera stops or is released.
typedef struct IKnlCameraFrameVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCameraFrame* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCameraFrame* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCameraFrame* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCameraFrame* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlCameraFrame* self, KnlFrameInfo* info);
    KnlResult (KERNLIGHT_CALL* get_layout)(IKnlCameraFrame* self, KnlFrameLayout* layout);
    // FrameLayout::bytes bytes, which must not be changed.
    const void* (KERNLIGHT_CALL* data)(IKnlCameraFrame* self);
    // The pinned buffer that starts at `data`, for IImage::upload_async. Null if the start had no device.
    KnlResult (KERNLIGHT_CALL* get_buffer)(IKnlCameraFrame* self, IKnlHostBuffer** out);
} IKnlCameraFrameVtable;
struct IKnlCameraFrame {
    const IKnlCameraFrameVtable* vtable;
};
static const KnlGuid kernlight_camera_frame_id =
    {0x6A41C9D7, 0x0B3E, 0x4F52, {0x8E, 0x17, 0xD4, 0x29, 0x7B, 0xA0, 0x63, 0xC5}};

// An open camera. Its last release stops and closes it.
typedef struct IKnlCameraVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCamera* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCamera* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCamera* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCamera* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlCamera* self, KnlCameraInfo* info);
    // The count, and the order, stay the same while it is open.
    uint32_t (KERNLIGHT_CALL* feature_count)(IKnlCamera* self);
    KnlResult (KERNLIGHT_CALL* get_feature)(IKnlCamera* self, uint32_t index, KnlFeatureInfo* info);
    // Result::not_found names the features there are.
    KnlResult (KERNLIGHT_CALL* find_feature)(IKnlCamera* self, const char* name, KnlFeatureInfo* info);
    // Sets a feature of any type: "2000", "0.5", "true", "Mono12p". It executes a command, whatever the text.
    // Result::invalid_argument says which values it takes, or why it cannot be changed now. No integer is
    // rounded or clamped; a real is rounded to the feature's increment.
    KnlResult (KERNLIGHT_CALL* set_text)(IKnlCamera* self, const char* name, const char* text);
    // The same for an integer, a real, a boolean or a command.
    KnlResult (KERNLIGHT_CALL* set_number)(IKnlCamera* self, const char* name, double number);
    // Of the frames that it gives with its features as they are. Result::timeout while that is not known, as
    // for a folder with no file yet. Result::not_supported for a pixel format that Kernlight does not know.
    KnlResult (KERNLIGHT_CALL* get_layout)(IKnlCamera* self, KnlFrameLayout* layout);
    // Starts filling a new ring of `buffers` host buffers of `device`, from 2 to 65,536; 0 is 256 MiB of
    // them, but from 4 to 64. With a null device they are ordinary memory. It waits up to `timeout_ms` for
    // the layout to be known. Refused if it is started already; stop it first, also after its frames have
    // ended.
    KnlResult (KERNLIGHT_CALL* start)(IKnlCamera* self, IKnlDevice* device, uint32_t buffers,
        uint32_t timeout_ms);
    // Takes no more frames; those that wait can still be grabbed. Does nothing if it is not started.
    KnlResult (KERNLIGHT_CALL* stop)(IKnlCamera* self);
    // Takes the oldest waiting frame. After the last one, it gives null with Result::ok if the source has
    // ended or was stopped, which also ends a wait in another thread; or else the failure that ended it.
    // Result::timeout says whether the camera waits for a trigger, and leaves it running.
    KnlResult (KERNLIGHT_CALL* grab)(IKnlCamera* self, uint32_t timeout_ms, IKnlCameraFrame** out);
    KnlResult (KERNLIGHT_CALL* get_counts)(IKnlCamera* self, KnlCameraCounts* counts);
} IKnlCameraVtable;
struct IKnlCamera {
    const IKnlCameraVtable* vtable;
};
static const KnlGuid kernlight_camera_id =
    {0xD2875E30, 0x94AC, 0x4B6D, {0xA1, 0x58, 0x0C, 0xF3, 0x6E, 0x92, 0x4D, 0xB7}};

// What a search has found.
typedef struct IKnlCameraListVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCameraList* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCameraList* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCameraList* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCameraList* self);
    uint32_t (KERNLIGHT_CALL* count)(IKnlCameraList* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlCameraList* self, uint32_t index, KnlCameraInfo* info);
    // For plug-ins.
    KnlResult (KERNLIGHT_CALL* add)(IKnlCameraList* self, const KnlCameraInfo* info);
} IKnlCameraListVtable;
struct IKnlCameraList {
    const IKnlCameraListVtable* vtable;
};
static const KnlGuid kernlight_camera_list_id =
    {0x19FB73A2, 0xC865, 0x4E0B, {0xB7, 0x4A, 0x52, 0x8D, 0xE1, 0x36, 0x9C, 0x0F}};

// Query IRuntime for it. Camera plug-ins are the files `kernlight_camera_NAME.so` or `.dll` in the folders of
// KERNLIGHT_CAMERA_PATH, beside the core library, and in `kernlight/` there, but for the names that
// KERNLIGHT_HIDE_CAMERAS lists between commas. They run in the host's process.
typedef struct IKnlCamerasVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCameras* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCameras* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCameras* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCameras* self);
    // Loads every camera plug-in, and asks each for its cameras.
    KnlResult (KERNLIGHT_CALL* list)(IKnlCameras* self, KnlCameraSearch search, IKnlCameraList** out);
    // Opens "NAME" or "NAME:ADDRESS", loading only the plug-in NAME: "simulated", "replay:FILE",
    // "folder:PATH", or a source from a list. It searches no network. Result::not_found names the plug-ins.
    KnlResult (KERNLIGHT_CALL* open)(IKnlCameras* self, const char* source, IKnlCamera** out);
    // The clock of FrameInfo::arrival_ns, which is chrono::steady_clock in the core library.
    int64_t (KERNLIGHT_CALL* now_ns)(IKnlCameras* self);
} IKnlCamerasVtable;
struct IKnlCameras {
    const IKnlCamerasVtable* vtable;
};
static const KnlGuid kernlight_cameras_id =
    {0xF04D28B6, 0x71E9, 0x43C7, {0x95, 0xD3, 0xAB, 0x60, 0x1C, 0x8F, 0x27, 0x4E}};

// One open camera. Its calls come one at a time, but for `wait_frame` and `queue_buffer`: between `start` and
// `stop`, each of these can run at the same time as the other and as a call about features.
typedef struct IKnlCameraDriverVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCameraDriver* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCameraDriver* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCameraDriver* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCameraDriver* self);
    // All but `source`.
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlCameraDriver* self, KnlCameraInfo* info);
    // Empty after the last feature.
    const char* (KERNLIGHT_CALL* feature_name)(IKnlCameraDriver* self, uint32_t index);
    // It may leave `text` empty for a number or a boolean.
    KnlResult (KERNLIGHT_CALL* get_feature)(IKnlCameraDriver* self, uint32_t index, KnlFeatureInfo* info);
    // A choice and a text are in `text`, and any other value is in `number`.
    KnlResult (KERNLIGHT_CALL* set_feature)(IKnlCameraDriver* self, uint32_t index, double number,
        const char* text);
    // Only `pixel_format`, `width` and `height`; `row_pitch` if rows are padded; and `bytes` if a buffer
    // needs room for more than the pixels. Result::timeout if it is not known yet. Not called while it is
    // started.
    KnlResult (KERNLIGHT_CALL* get_layout)(IKnlCameraDriver* self, KnlFrameLayout* layout);
    // The `count` buffers have `bytes` bytes each, and are all the driver's to fill. `layout` is complete.
    KnlResult (KERNLIGHT_CALL* start)(IKnlCameraDriver* self, const KnlFrameLayout* layout,
        void* const* buffers, uint32_t count, uint64_t bytes);
    // Waits for the next frame. It may give FrameOutcome::none before the time is over.
    KnlResult (KERNLIGHT_CALL* wait_frame)(IKnlCameraDriver* self, uint32_t timeout_ms,
        KnlDriverFrame* frame);
    // A buffer is the driver's to fill again.
    KnlResult (KERNLIGHT_CALL* queue_buffer)(IKnlCameraDriver* self, uint32_t index);
    // Follows each start that succeeded. It touches no buffer afterwards, even if it fails.
    KnlResult (KERNLIGHT_CALL* stop)(IKnlCameraDriver* self);
} IKnlCameraDriverVtable;
struct IKnlCameraDriver {
    const IKnlCameraDriverVtable* vtable;
};
static const KnlGuid kernlight_camera_driver_id =
    {0x4BE09A57, 0xD312, 0x47F8, {0x86, 0xC4, 0x39, 0xE5, 0x0A, 0x7F, 0xB2, 0x61}};

typedef struct IKnlCameraPlugInVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCameraPlugIn* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCameraPlugIn* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCameraPlugIn* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCameraPlugIn* self);
    // Adds its cameras, each with just its address, which may be empty, as `source`.
    KnlResult (KERNLIGHT_CALL* list)(IKnlCameraPlugIn* self, KnlCameraSearch search, IKnlCameraList* found);
    // `address` is what follows "NAME:" in the source, or empty.
    KnlResult (KERNLIGHT_CALL* open)(IKnlCameraPlugIn* self, const char* address, IKnlCameraDriver** out);
} IKnlCameraPlugInVtable;
struct IKnlCameraPlugIn {
    const IKnlCameraPlugInVtable* vtable;
};
static const KnlGuid kernlight_camera_plug_in_id =
    {0xA85C31E4, 0x2F96, 0x4D70, {0xBC, 0x0B, 0x77, 0x41, 0xD8, 0x5E, 0x19, 0xA3}};

typedef struct IKnlDeviceVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlDevice* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlDevice* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlDevice* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlDevice* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlDevice* self, KnlDeviceInfo* info);
    KnlResult (KERNLIGHT_CALL* get_memory_use)(IKnlDevice* self, KnlMemoryUse* use);
    // A packed image, all zeros. Fails with Result::invalid_argument for a side below 1,
    // Result::limit_exceeded for one above max_extent, and Result::out_of_memory.
    KnlResult (KERNLIGHT_CALL* create_image)(IKnlDevice* self, const KnlImageDesc* desc, IKnlImage** out);
    KnlResult (KERNLIGHT_CALL* create_table)(IKnlDevice* self, IKnlTable** out);
    // Pinned memory, all zeros.
    KnlResult (KERNLIGHT_CALL* create_host_buffer)(IKnlDevice* self, uint64_t bytes, IKnlHostBuffer** out);
    // Pins the caller's memory, which must stay valid until the buffer is released and its transfers done.
    KnlResult (KERNLIGHT_CALL* register_host_buffer)(IKnlDevice* self, void* data, uint64_t bytes,
        IKnlHostBuffer** out);
    // Compiles `bytes` bytes of source. `name` stands in error messages, and includes are looked for in its
    // folder. Each option is `-DNAME`, `-DNAME=VALUE` or `-IFOLDER`. Fails with Result::compile_error.
    KnlResult (KERNLIGHT_CALL* create_program)(IKnlDevice* self, const KnlProgramDesc* desc, const char* name,
        const void* source, uint64_t bytes, const char* const* options, uint32_t option_count,
        IKnlProgram** out);
    // The same from a file; Result::file_error if it cannot be read.
    KnlResult (KERNLIGHT_CALL* load_program)(IKnlDevice* self, const KnlProgramDesc* desc, const char* path,
        const char* const* options, uint32_t option_count, IKnlProgram** out);
    KnlResult (KERNLIGHT_CALL* get_default_queue)(IKnlDevice* self, IKnlQueue** out);
    KnlResult (KERNLIGHT_CALL* create_queue)(IKnlDevice* self, IKnlQueue** out);
    KnlResult (KERNLIGHT_CALL* create_event)(IKnlDevice* self, IKnlEvent** out);
    KnlResult (KERNLIGHT_CALL* create_sequence)(IKnlDevice* self, IKnlSequence** out);
    // A new GL object, all zeros, in the current context (desktop OpenGL 3.2 or later), which is deleted with
    // its last reference and must not be given other storage. A texture has one level, nearest filtering and
    // clamped edges, and the internal format R8, R16, R16I, R32UI, R32I, R32F, RG32F, RGBA8, RGBA16 or
    // RGBA32F. The other formats fit only a buffer. Fails with Result::no_gl_context, not_supported,
    // limit_exceeded or out_of_memory.
    KnlResult (KERNLIGHT_CALL* create_gl_object)(IKnlDevice* self, KnlGlKind kind, const KnlImageDesc* desc,
        IKnlInteropTexture** out);
    // The caller's 2D or 3D texture, with the size and format that GL gives it; RGB appears as RGBA. It stays
    // the caller's to delete. A depth, compressed, multisampled or incomplete texture, or one of another
    // target, is Result::bad_gl_object.
    KnlResult (KERNLIGHT_CALL* wrap_gl_texture)(IKnlDevice* self, uint32_t gl_name, KnlAccess access,
        IKnlInteropTexture** out);
    // The caller's buffer, whose first bytes are taken as packed pixels of that size and format.
    KnlResult (KERNLIGHT_CALL* wrap_gl_buffer)(IKnlDevice* self, uint32_t gl_name, const KnlImageDesc* desc,
        KnlAccess access, IKnlInteropTexture** out);
} IKnlDeviceVtable;
struct IKnlDevice {
    const IKnlDeviceVtable* vtable;
};
static const KnlGuid kernlight_device_id =
    {0x4FA0D31C, 0x87E9, 0x4D24, {0xB6, 0x5F, 0x98, 0x3A, 0x71, 0xCD, 0x0E, 0x46}};

// Query an IDevice for it; only an isolated one has it. A kernel's fault or the worker's crash loses such a
// device with Result::device_lost, and a passed time limit with Result::time_limit. Every call then fails
// with that code and a text that names the kernel, until `recover`.
typedef struct IKnlIsolatedDeviceVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlIsolatedDevice* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlIsolatedDevice* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlIsolatedDevice* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlIsolatedDevice* self);
    // Gives a lost device a new worker, and does nothing to one that is not lost. Every object stays valid,
    // but images and tables have lost their contents: see ImageInfo::lost and HostBufferInfo::lost.
    KnlResult (KERNLIGHT_CALL* recover)(IKnlIsolatedDevice* self);
    // How long one launch, or one replay of a sequence, may run. 0, as at first: no limit.
    KnlResult (KERNLIGHT_CALL* set_time_limit)(IKnlIsolatedDevice* self, uint32_t milliseconds);
    // The process id of the latest worker, for debuggers and profilers.
    uint32_t (KERNLIGHT_CALL* worker_process)(IKnlIsolatedDevice* self);
} IKnlIsolatedDeviceVtable;
struct IKnlIsolatedDevice {
    const IKnlIsolatedDeviceVtable* vtable;
};
static const KnlGuid kernlight_isolated_device_id =
    {0x72E9B045, 0x3BD6, 0x4A18, {0x9F, 0x24, 0xC1, 0x6A, 0x8D, 0x57, 0xE0, 0x3B}};

// A GL texture (level 0) or buffer that serves wherever an image does, except in a sequence. Mapping and
// ordering are done inside each call, so GL commands issued after a call see its result, and the call sees
// those before. Image row 0 is texture row 0. A call that touches the pixels, of this image or of a view of
// it, needs the object's GL context or one that shares with it to be current (else Result::no_gl_context),
// and fails with Result::bad_gl_object if the object was resized, reformatted or deleted. It leaves the
// caller's GL state as it was. A staged call waits for the queue, up to DeviceOptions::wait_limit_ms. Release
// it anywhere. Without its context, or while its work is queued, the GL clean-up happens in a later GL call
// of the device there. If the context is destroyed first, a shared object's memory stays taken.
// It extends IKnlImage.
typedef struct IKnlInteropTextureVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlInteropTexture* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlInteropTexture* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlInteropTexture* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlInteropTexture* self);
    KnlResult (KERNLIGHT_CALL* get_device)(IKnlInteropTexture* self, IKnlDevice** out);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlInteropTexture* self, KnlImageInfo* info);
    KnlResult (KERNLIGHT_CALL* create_view)(IKnlInteropTexture* self, const KnlRegion* region,
        KnlAccess access, IKnlImage** out);
    KnlResult (KERNLIGHT_CALL* overlaps)(IKnlInteropTexture* self, IKnlImage* other, uint32_t* result);
    KnlResult (KERNLIGHT_CALL* upload)(IKnlInteropTexture* self, IKnlQueue* queue, const KnlRegion* region,
        const void* data, uint64_t bytes, const KnlHostLayout* layout, uint32_t timeout_ms);
    KnlResult (KERNLIGHT_CALL* download)(IKnlInteropTexture* self, IKnlQueue* queue, const KnlRegion* region,
        void* data, uint64_t bytes, const KnlHostLayout* layout, uint32_t timeout_ms);
    KnlResult (KERNLIGHT_CALL* upload_async)(IKnlInteropTexture* self, IKnlQueue* queue,
        const KnlRegion* region, IKnlHostBuffer* buffer, const KnlHostLayout* layout);
    KnlResult (KERNLIGHT_CALL* download_async)(IKnlInteropTexture* self, IKnlQueue* queue,
        const KnlRegion* region, IKnlHostBuffer* buffer, const KnlHostLayout* layout);
    KnlResult (KERNLIGHT_CALL* copy_from)(IKnlInteropTexture* self, IKnlQueue* queue, const KnlRegion* region,
        IKnlImage* source, const KnlRegion* source_region);
    KnlResult (KERNLIGHT_CALL* fill)(IKnlInteropTexture* self, IKnlQueue* queue, const KnlRegion* region,
        const double* values, uint32_t count);
    KnlResult (KERNLIGHT_CALL* get_interop_info)(IKnlInteropTexture* self, KnlInteropInfo* info);
    // Registers the object afresh. Call it after giving the GL name new storage: of the same size and format,
    // which GL cannot tell from the old, or of another, which a texture then takes on. Views made before a
    // change of size or format are refused from then on. Needs the context.
    KnlResult (KERNLIGHT_CALL* refresh)(IKnlInteropTexture* self);
} IKnlInteropTextureVtable;
struct IKnlInteropTexture {
    const IKnlInteropTextureVtable* vtable;
};
static const KnlGuid kernlight_interop_texture_id =
    {0xD9027F35, 0x48EA, 0x4C92, {0x8F, 0x17, 0xAB, 0x53, 0x6D, 0xE4, 0x29, 0x0C}};

// A compiled function or a built-in operation. Immutable: every call takes all the arguments, in the order of
// the parameters; those past `count` are not given.
typedef struct IKnlKernelVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlKernel* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlKernel* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlKernel* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlKernel* self);
    KnlResult (KERNLIGHT_CALL* get_device)(IKnlKernel* self, IKnlDevice** out);
    const char* (KERNLIGHT_CALL* name)(IKnlKernel* self);
    KnlResult (KERNLIGHT_CALL* get_info)(IKnlKernel* self, KnlKernelInfo* info);
    KnlResult (KERNLIGHT_CALL* get_parameter)(IKnlKernel* self, uint32_t index, KnlParameterInfo* info);
    // Empty if there is no such parameter or text.
    const char* (KERNLIGHT_CALL* parameter_text)(IKnlKernel* self, uint32_t index, KnlParameterText text);
    // Result::not_found lists the parameters there are.
    KnlResult (KERNLIGHT_CALL* find_parameter)(IKnlKernel* self, const char* name, uint32_t* index);
    // The size and format that the output image at `index` should have. Outputs need not be given.
    KnlResult (KERNLIGHT_CALL* describe_output)(IKnlKernel* self, const KnlLaunchDesc* desc,
        const KnlArgument* arguments, uint32_t count, uint32_t index, KnlImageDesc* out);
    // Checks the arguments and compiles for their formats, so that a launch with such images does not.
    KnlResult (KERNLIGHT_CALL* prepare)(IKnlKernel* self, const KnlLaunchDesc* desc,
        const KnlArgument* arguments, uint32_t count);
    // Checks the arguments, copies them and queues the work. If a check fails, nothing has run and the text
    // names the parameter. The first launch for a set of formats compiles.
    KnlResult (KERNLIGHT_CALL* launch)(IKnlKernel* self, IKnlQueue* queue, const KnlLaunchDesc* desc,
        const KnlArgument* arguments, uint32_t count);
} IKnlKernelVtable;
struct IKnlKernel {
    const IKnlKernelVtable* vtable;
};
static const KnlGuid kernlight_kernel_id =
    {0x68BE53C7, 0x0A3F, 0x45D8, {0x92, 0x7A, 0xE5, 0x1C, 0x84, 0xBF, 0x63, 0xD1}};

// The kernels of one source file.
typedef struct IKnlProgramVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlProgram* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlProgram* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlProgram* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlProgram* self);
    uint32_t (KERNLIGHT_CALL* kernel_count)(IKnlProgram* self);
    // Empty past the last.
    const char* (KERNLIGHT_CALL* kernel_name)(IKnlProgram* self, uint32_t index);
    // A null or empty name asks for the only kernel. Result::not_found lists the kernels there are. A CUDA
    // kernel goes by its name in the source, with its namespaces where the name alone is ambiguous, and a
    // template with its arguments: "filters::scale<float>".
    KnlResult (KERNLIGHT_CALL* get_kernel)(IKnlProgram* self, const char* name, IKnlKernel** out);
    // The source's own name at index 0, then the files it includes; empty past the last.
    const char* (KERNLIGHT_CALL* file_name)(IKnlProgram* self, uint32_t index);
    // The compiler's warnings, as lines of `FILE:LINE: warning: TEXT`.
    const char* (KERNLIGHT_CALL* warnings)(IKnlProgram* self);
    // Queues a write of `bytes` bytes at `offset` in a CUDA `__constant__` or `__device__` variable, for all
    // the program's kernels, and is finished with `data` on return. Result::not_found if there is none such.
    KnlResult (KERNLIGHT_CALL* write_constant)(IKnlProgram* self, IKnlQueue* queue, const char* name,
        uint64_t offset, const void* data, uint64_t bytes);
} IKnlProgramVtable;
struct IKnlProgram {
    const IKnlProgramVtable* vtable;
};
static const KnlGuid kernlight_program_id =
    {0xF14A8D60, 0xB7C3, 0x4925, {0xBE, 0x48, 0x09, 0x7F, 0x32, 0xA6, 0xDC, 0x95}};

// A point in a queue's work, set by IQueue::signal. It can be signalled again; the latest signal counts.
typedef struct IKnlEventVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlEvent* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlEvent* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlEvent* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlEvent* self);
    // Sets `done` to 1 if the point has been reached or was never set, else to 0.
    KnlResult (KERNLIGHT_CALL* poll)(IKnlEvent* self, uint32_t* done);
    // Waits for the point. Fails as IQueue::wait does.
    KnlResult (KERNLIGHT_CALL* wait)(IKnlEvent* self, uint32_t timeout_ms);
    // The device's time from `start` to this event. Both must have been signalled and reached.
    KnlResult (KERNLIGHT_CALL* milliseconds_since)(IKnlEvent* self, IKnlEvent* start, double* milliseconds);
} IKnlEventVtable;
struct IKnlEvent {
    const IKnlEventVtable* vtable;
};
static const KnlGuid kernlight_event_id =
    {0x27D5B9F8, 0xE316, 0x4B7C, {0x81, 0xF4, 0x5A, 0xC0, 0x9B, 0x6E, 0x43, 0x2D}};

// Work that runs in the order it was given. Queues are ordered against each other only by events.
typedef struct IKnlQueueVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlQueue* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlQueue* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlQueue* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlQueue* self);
    KnlResult (KERNLIGHT_CALL* get_device)(IKnlQueue* self, IKnlDevice** out);
    // Waits for the work given so far. Fails with Result::timeout, or, once, with Result::kernel_error if a
    // kernel stored outside an image since the last such report. The queue stays usable after both.
    KnlResult (KERNLIGHT_CALL* wait)(IKnlQueue* self, uint32_t timeout_ms);
    // Sets an event of this device to the point after the work given so far.
    KnlResult (KERNLIGHT_CALL* signal)(IKnlQueue* self, IKnlEvent* event);
    // Holds later work back until the event's present point is reached. The caller does not wait.
    KnlResult (KERNLIGHT_CALL* wait_for)(IKnlQueue* self, IKnlEvent* event);
    // An image with undefined contents for intermediate results, to be used on this queue alone. Release it
    // as soon as its work is queued: the queue hands its memory out again, so a loop allocates nothing.
    KnlResult (KERNLIGHT_CALL* borrow_image)(IKnlQueue* self, const KnlImageDesc* desc, IKnlImage** out);
} IKnlQueueVtable;
struct IKnlQueue {
    const IKnlQueueVtable* vtable;
};
static const KnlGuid kernlight_queue_id =
    {0x8492C60B, 0x5FD1, 0x4086, {0xAC, 0x35, 0xD7, 0x28, 0x1E, 0x94, 0x6B, 0xE3}};

// Steps that are checked once and replayed many times. Each add_ call takes what the like call of IKernel or
// IImage takes, copies it, and gives the step's index through `step` unless that is null. Interop textures,
// kernels that are not recordable, and layouts that convert or are bottom-up are refused. A call that fails
// leaves the sequence as it was, and no change affects replays that are already queued.
typedef struct IKnlSequenceVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlSequence* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlSequence* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlSequence* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlSequence* self);
    KnlResult (KERNLIGHT_CALL* add_launch)(IKnlSequence* self, IKnlKernel* kernel, const KnlLaunchDesc* desc,
        const KnlArgument* arguments, uint32_t count, uint32_t* step);
    KnlResult (KERNLIGHT_CALL* add_upload)(IKnlSequence* self, IKnlImage* image, IKnlHostBuffer* buffer,
        const KnlHostLayout* layout, uint32_t* step);
    KnlResult (KERNLIGHT_CALL* add_download)(IKnlSequence* self, IKnlImage* image, IKnlHostBuffer* buffer,
        const KnlHostLayout* layout, uint32_t* step);
    KnlResult (KERNLIGHT_CALL* add_copy)(IKnlSequence* self, IKnlImage* image, IKnlImage* source,
        uint32_t* step);
    KnlResult (KERNLIGHT_CALL* add_fill)(IKnlSequence* self, IKnlImage* image, const double* values,
        uint32_t count, uint32_t* step);
    // Changes one argument of a launch.
    KnlResult (KERNLIGHT_CALL* set_argument)(IKnlSequence* self, uint32_t step, uint32_t parameter,
        const KnlArgument* argument);
    // Puts an image, host buffer or table in the place of another, in every step. Result::not_found if no
    // step uses `current`.
    KnlResult (KERNLIGHT_CALL* replace)(IKnlSequence* self, IKnlObject* current, IKnlObject* replacement);
    // Queues the steps. Replays share their intermediate images, so each runs after the one before, also on
    // another queue.
    KnlResult (KERNLIGHT_CALL* replay)(IKnlSequence* self, IKnlQueue* queue);
} IKnlSequenceVtable;
struct IKnlSequence {
    const IKnlSequenceVtable* vtable;
};
static const KnlGuid kernlight_sequence_id =
    {0xBC3E7A41, 0x19D4, 0x4E58, {0x97, 0x0A, 0x4E, 0xF6, 0x25, 0x8C, 0xB1, 0x7B}};

// One plug-in, such as CUDA or OpenCL.
typedef struct IKnlBackendVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlBackend* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlBackend* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlBackend* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlBackend* self);
    // What selectors start with: "cuda".
    const char* (KERNLIGHT_CALL* name)(IKnlBackend* self);
    // At least 1. Otherwise fails with Result::unavailable, and the text says what is missing and how to get
    // it. The first call starts the driver.
    KnlResult (KERNLIGHT_CALL* get_device_count)(IKnlBackend* self, uint32_t* count);
    // A device's properties, without opening it.
    KnlResult (KERNLIGHT_CALL* get_device_info)(IKnlBackend* self, uint32_t index, KnlDeviceInfo* info);
    // The device behind the current GL context, or Result::not_found or Result::no_gl_context.
    KnlResult (KERNLIGHT_CALL* find_gl_device)(IKnlBackend* self, uint32_t* index);
    // Each call gives a separate device, whose objects do not mix with another's.
    KnlResult (KERNLIGHT_CALL* open_device)(IKnlBackend* self, uint32_t index,
        const KnlDeviceOptions* options, IKnlDevice** out);
} IKnlBackendVtable;
struct IKnlBackend {
    const IKnlBackendVtable* vtable;
};
static const KnlGuid kernlight_backend_id =
    {0x91C7482E, 0xD06B, 0x43FA, {0x8D, 0xE2, 0x36, 0xB1, 0x0F, 0x79, 0x54, 0xA8}};

// The process's list of backends: the files `kernlight_backend_NAME.so` or `.dll` in the folders of
// KERNLIGHT_BACKEND_PATH or, if that is not set, beside the core library and in `kernlight/` there.
typedef struct IKnlRuntimeVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlRuntime* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlRuntime* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlRuntime* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlRuntime* self);
    // The SDK's version, such as "0.2.0".
    const char* (KERNLIGHT_CALL* version)(IKnlRuntime* self);
    // Counts absent backends too, so that they can say why: "cuda", "opencl" and every file that failed.
    uint32_t (KERNLIGHT_CALL* backend_count)(IKnlRuntime* self);
    KnlResult (KERNLIGHT_CALL* get_backend)(IKnlRuntime* self, uint32_t index, IKnlBackend** out);
    // Loads a plug-in by its path, for good, and adds it to the list unless it is there. Fails with
    // Result::unavailable for a file that is missing, foreign, of another version or lacks a dependency, or
    // if another file has given a backend of that name, which has devices.
    KnlResult (KERNLIGHT_CALL* load_backend)(IKnlRuntime* self, const char* path, IKnlBackend** out);
    // Opens "BACKEND:INDEX"; "BACKEND", its best device; "best", CUDA before any other GPU before a CPU; or
    // "gl", the device behind the current GL context if it can share with GL, or else the best. Null or empty
    // is KERNLIGHT_DEVICE if set, else "best". Result::not_found lists the devices there are.
    KnlResult (KERNLIGHT_CALL* open_device)(IKnlRuntime* self, const char* selector,
        const KnlDeviceOptions* options, IKnlDevice** out);
} IKnlRuntimeVtable;
struct IKnlRuntime {
    const IKnlRuntimeVtable* vtable;
};
static const KnlGuid kernlight_runtime_id =
    {0xE6351B97, 0x7A4C, 0x48E1, {0xA0, 0x83, 0xC9, 0x5D, 0x27, 0x12, 0xFE, 0x6A}};

// What the core library does for plug-ins and for whoever implements IKernel. Query IRuntime for it.
typedef struct IKnlHostVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlHost* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlHost* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlHost* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlHost* self);
    // Copies `text` to where the calling thread's last_error finds it.
    void (KERNLIGHT_CALL* set_error)(IKnlHost* self, const char* text);
} IKnlHostVtable;
struct IKnlHost {
    const IKnlHostVtable* vtable;
};
static const KnlGuid kernlight_host_id =
    {0x1D89F6A3, 0xC42E, 0x4671, {0x9C, 0xB9, 0x80, 0x6C, 0xEA, 0x45, 0x3F, 0x17}};

// What one launch would do. It never changes.
typedef struct IKnlLaunchDescriptionVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlLaunchDescription* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlLaunchDescription* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlLaunchDescription* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlLaunchDescription* self);
    // `index` is that of a parameter. One that the kernel only reads has the defaults of OutputInfo.
    KnlResult (KERNLIGHT_CALL* get_output)(IKnlLaunchDescription* self, uint32_t index, KnlOutputInfo* info);
    KnlResult (KERNLIGHT_CALL* get_reach)(IKnlLaunchDescription* self, KnlReach* reach);
    // Empty if the launch can be cut into slabs, with each input of one slice given whole to every slab.
    // Otherwise a sentence that says why not, with the cure if there is one.
    const char* (KERNLIGHT_CALL* slab_obstacle)(IKnlLaunchDescription* self);
} IKnlLaunchDescriptionVtable;
struct IKnlLaunchDescription {
    const IKnlLaunchDescriptionVtable* vtable;
};
static const KnlGuid kernlight_launch_description_id =
    {0x9C27F4B1, 0x6E08, 0x4D53, {0xA7, 0x1B, 0x48, 0xD0, 0x3E, 0x95, 0xC6, 0x2F}};

// What a kernel has beside IKernel, had by query. All of Kernlight's kernels have it. Of a kernel that lacks
// it, assume that it drops the pixel size and cannot be cut.
typedef struct IKnlSelfDescribingVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlSelfDescribing* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlSelfDescribing* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlSelfDescribing* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlSelfDescribing* self);
    KnlKernelOrigin (KERNLIGHT_CALL* origin)(IKnlSelfDescribing* self);
    // The heading that a built-in operation stands under in a menu, such as "Filters"; otherwise empty.
    const char* (KERNLIGHT_CALL* group)(IKnlSelfDescribing* self);
    // One line of help; may be empty.
    const char* (KERNLIGHT_CALL* summary)(IKnlSelfDescribing* self);
    // Describes a launch with these arguments, and runs nothing. Descriptors may stand for images, and
    // outputs may be left out, as in IKernel::describe_output. `inputs` is null, or has an entry for each of
    // the `count` arguments. Fails as describe_output does, and also if the inputs' pixel sizes contradict
    // each other where a measurement depends on them.
    KnlResult (KERNLIGHT_CALL* describe)(IKnlSelfDescribing* self, const KnlLaunchDesc* desc,
        const KnlArgument* arguments, uint32_t count, const KnlInputInfo* inputs,
        IKnlLaunchDescription** out);
    // For a table with Join::merged, which is the parameter at `index`: changes the `count` values of `whole`
    // into those that its slabs and the slab of `part` would have given together. The caller has added each
    // slab's first slice to its columns of Unit::z. Fails if the values do not tell the result.
    KnlResult (KERNLIGHT_CALL* merge_tables)(IKnlSelfDescribing* self, uint32_t index, double* whole,
        const double* part, uint64_t count);
} IKnlSelfDescribingVtable;
struct IKnlSelfDescribing {
    const IKnlSelfDescribingVtable* vtable;
};
static const KnlGuid kernlight_self_describing_id =
    {0x41D8A6E3, 0xB52C, 0x4F97, {0x8E, 0x60, 0x1A, 0xF7, 0x93, 0x0C, 0x5D, 0xB4}};

// Query an IDevice for it. Handles and pointers are borrowed, and valid while their object lives.
typedef struct IKnlCudaDeviceVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCudaDevice* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCudaDevice* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCudaDevice* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCudaDevice* self);
    // The device's primary context, which is also the one that CUDA's run-time API uses.
    KnlResult (KERNLIGHT_CALL* get_context)(IKnlCudaDevice* self, void** context);
    // A queue's stream; null gives the default queue's. Work put into it is in order with the queue's, and
    // keeps released images alive as the queue's does.
    KnlResult (KERNLIGHT_CALL* get_stream)(IKnlCudaDevice* self, IKnlQueue* queue, void** stream);
    // Refuses a GL object, whose address holds only inside a call.
    KnlResult (KERNLIGHT_CALL* get_memory)(IKnlCudaDevice* self, IKnlImage* image, KnlCudaMemory* memory);
    // An image of packed pixels in the caller's device memory, which must hold them all, be aligned to a
    // pixel, and stay valid until the image is released and its work done. It stays the caller's to free.
    KnlResult (KERNLIGHT_CALL* wrap_memory)(IKnlCudaDevice* self, uint64_t pointer, const KnlImageDesc* desc,
        KnlAccess access, IKnlImage** out);
} IKnlCudaDeviceVtable;
struct IKnlCudaDevice {
    const IKnlCudaDeviceVtable* vtable;
};
static const KnlGuid kernlight_cuda_device_id =
    {0xC85A26E4, 0x74F0, 0x4B39, {0x93, 0xD6, 0x1B, 0xE8, 0x4A, 0x05, 0x7C, 0x62}};

// Query an IDevice for it. The device keeps the text of 1,000 calls of printf, on all its queues together,
// until that is read. A last line then says if there were more.
typedef struct IKnlPrintLogVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlPrintLog* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlPrintLog* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlPrintLog* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlPrintLog* self);
    // If a kernel with printf has been launched, waits for all the device's queues; a kernel's error stays
    // for the next wait. Sets `length` to the bytes of unread text. If that is less than `capacity`, copies
    // the text and a zero to `text`, and it counts as read. Otherwise it stays for the next call.
    KnlResult (KERNLIGHT_CALL* read)(IKnlPrintLog* self, uint32_t timeout_ms, char* text, uint64_t capacity,
        uint64_t* length);
} IKnlPrintLogVtable;
struct IKnlPrintLog {
    const IKnlPrintLogVtable* vtable;
};
static const KnlGuid kernlight_print_log_id =
    {0x6F1B83D5, 0x2AC7, 0x4E90, {0xB3, 0x58, 0x0D, 0x7C, 0xE4, 0x21, 0x9A, 0x66}};

// Query an IDevice for it. The device keeps the last 200 messages of the calls that make a program or get a
// kernel from one, also of those that a chain makes. An error that has no line is only in last_error.
typedef struct IKnlCompilerLogVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlCompilerLog* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlCompilerLog* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlCompilerLog* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlCompilerLog* self);
    // Takes the oldest message of the calling thread's calls. If there is none, its line is 0.
    KnlResult (KERNLIGHT_CALL* take)(IKnlCompilerLog* self, KnlCompilerMessage* message);
} IKnlCompilerLogVtable;
struct IKnlCompilerLog {
    const IKnlCompilerLogVtable* vtable;
};
static const KnlGuid kernlight_compiler_log_id =
    {0x83D2A4F9, 0x5C1E, 0x4B07, {0xA6, 0x3B, 0x92, 0xE8, 0x4D, 0x70, 0x1F, 0xC5}};

typedef struct IKnlOperationsVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlOperations* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlOperations* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlOperations* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlOperations* self);
    uint32_t (KERNLIGHT_CALL* count)(IKnlOperations* self);
    // Empty past the last.
    const char* (KERNLIGHT_CALL* name)(IKnlOperations* self, uint32_t index);
    // One line of help; empty past the last.
    const char* (KERNLIGHT_CALL* summary)(IKnlOperations* self, uint32_t index);
    // The operation, for that device. Result::not_found lists the operations there are.
    KnlResult (KERNLIGHT_CALL* create)(IKnlOperations* self, IKnlDevice* device, const char* name,
        IKnlKernel** out);
    // The chain that `bytes` bytes of JSON describe (docs/chains.md), as a kernel that also answers IChain.
    // `name` stands in error messages, and relative paths start from its folder. Fails with
    // Result::invalid_argument, with not_supported for a later version of the format, with limit_exceeded, or
    // as compiling a step's kernel does.
    KnlResult (KERNLIGHT_CALL* create_chain)(IKnlOperations* self, IKnlDevice* device, const char* name,
        const void* text, uint64_t bytes, IKnlKernel** out);
    // The same from a file; Result::file_error if it cannot be read.
    KnlResult (KERNLIGHT_CALL* load_chain)(IKnlOperations* self, IKnlDevice* device, const char* path,
        IKnlKernel** out);
} IKnlOperationsVtable;
struct IKnlOperations {
    const IKnlOperationsVtable* vtable;
};
static const KnlGuid kernlight_operations_id =
    {0x72EB05D9, 0x3B96, 0x4AC7, {0x88, 0x54, 0xF3, 0x2A, 0x60, 0xD7, 0x9C, 0xB5}};

// What a chain has beside IKernel, had by query. A chain never changes: tuning gives another.
typedef struct IKnlChainVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlChain* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlChain* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlChain* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlChain* self);
    // Its JSON. Relative paths in it start where those of the original did.
    const char* (KERNLIGHT_CALL* json)(IKnlChain* self);
    // The same chain, with these numbers, arrays and strings as its parameters' defaults. The arguments are
    // listed and checked as for a launch, but images, tables and those not given are passed over. Compiles
    // nothing.
    KnlResult (KERNLIGHT_CALL* with_defaults)(IKnlChain* self, const KnlArgument* arguments, uint32_t count,
        IKnlKernel** out);
    // Writes the JSON, with relative paths changed to lead to the same files from there. An existing file is
    // replaced in one step, or after Result::file_error is as it was.
    KnlResult (KERNLIGHT_CALL* save)(IKnlChain* self, const char* path);
    // The chain's own name at index 0, then its kernels' files and what they include; empty past the last.
    const char* (KERNLIGHT_CALL* file_name)(IKnlChain* self, uint32_t index);
    // As IProgram::warnings, of all its kernels.
    const char* (KERNLIGHT_CALL* warnings)(IKnlChain* self);
} IKnlChainVtable;
struct IKnlChain {
    const IKnlChainVtable* vtable;
};
static const KnlGuid kernlight_chain_id =
    {0xD3A85C17, 0x4E02, 0x4B69, {0x9F, 0x3D, 0x71, 0xC8, 0x0E, 0xA5, 0x62, 0xBB}};

// Runs a chain one step at a time, as an editor needs to. It keeps every image, times each step, and runs the
// steps before a faulty one. It creates all outputs, tables and state itself, and values are the defaults in
// the chain's JSON. The results are those of launching the chain. One thread at a time uses it.
typedef struct IKnlChainRunVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlChainRun* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlChainRun* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlChainRun* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlChainRun* self);
    // Takes a chain, or another version of it, as IOperations::create_chain does. Only the JSON's form is
    // checked: a step's fault is reported when that step is run. Forgets what set_kernel and set_image gave.
    KnlResult (KERNLIGHT_CALL* load)(IKnlChainRun* self, const char* name, const void* text, uint64_t bytes);
    uint32_t (KERNLIGHT_CALL* step_count)(IKnlChainRun* self);
    // Gives the kernel of a step, counted from 0, so that it is not loaded from what the step names.
    KnlResult (KERNLIGHT_CALL* set_kernel)(IKnlChainRun* self, uint32_t step, IKnlKernel* kernel);
    // Gives the image of an input, or the one that state starts as in place of zeros. It is never written.
    // `info` may be null.
    KnlResult (KERNLIGHT_CALL* set_image)(IKnlChainRun* self, const char* name, IKnlImage* image,
        const KnlInputInfo* info);
    // Goes to the first step, and lets go of the last run's images. Call it after load and the two above.
    KnlResult (KERNLIGHT_CALL* start)(IKnlChainRun* self, uint32_t flags);
    // The index of the step that run_step will run, which after a failure is the step that failed.
    uint32_t (KERNLIGHT_CALL* next_step)(IKnlChainRun* self);
    // Checks and compiles the next step, and queues it. A failure's text does not number the step.
    KnlResult (KERNLIGHT_CALL* run_step)(IKnlChainRun* self);
    // How long the device took for a step that has run. Wait for the queue first.
    KnlResult (KERNLIGHT_CALL* get_milliseconds)(IKnlChainRun* self, uint32_t step, double* milliseconds);
    // An input, or an IImage or ITable that the steps so far have written, by its name in the chain.
    // Otherwise Result::not_found. The next run writes the same table, and may reuse an image's memory once
    // the caller has released it. `info` may be null.
    KnlResult (KERNLIGHT_CALL* get_result)(IKnlChainRun* self, const char* name, KnlOutputInfo* info,
        IKnlObject** out);
    // Of the steps so far, taken together.
    KnlResult (KERNLIGHT_CALL* get_reach)(IKnlChainRun* self, KnlReach* reach);
} IKnlChainRunVtable;
struct IKnlChainRun {
    const IKnlChainRunVtable* vtable;
};
static const KnlGuid kernlight_chain_run_id =
    {0xE6B3092D, 0x17FA, 0x4C81, {0xB9, 0x42, 0x5E, 0x0D, 0xA8, 0x73, 0x1C, 0xF6}};
// Bit of the flags of `start`: state goes on from the last run, where its size and format are the same.
#define KERNLIGHT_ICHAIN_RUN_KEEP_STATE 1U

// What an editor of chains needs, had by query from IOperations.
typedef struct IKnlChainToolsVtable {
    KnlResult (KERNLIGHT_CALL* query)(IKnlChainTools* self, const KnlGuid* interface_id, void** out);
    uint32_t (KERNLIGHT_CALL* add_ref)(IKnlChainTools* self);
    uint32_t (KERNLIGHT_CALL* release)(IKnlChainTools* self);
    const char* (KERNLIGHT_CALL* last_error)(IKnlChainTools* self);
    // Loads what one step names. The text is the step's own JSON object, and `chain_name` is as in
    // create_chain. Gives an IKernel for an operation or a chain, and an IProgram for kernel source.
    KnlResult (KERNLIGHT_CALL* load_step)(IKnlChainTools* self, IKnlDevice* device, const char* chain_name,
        const void* text, uint64_t bytes, IKnlObject** out);
    // A run with no chain yet, whose work goes to that queue.
    KnlResult (KERNLIGHT_CALL* create_run)(IKnlChainTools* self, IKnlQueue* queue, IKnlChainRun** out);
    // Gives 1 if the chain in that file, or one inside it, has a step that is no built-in operation, and
    // otherwise 0. It needs no device. A chain that cannot be read gives 0, since loading it will fail.
    KnlResult (KERNLIGHT_CALL* has_user_code)(IKnlChainTools* self, const char* path, uint32_t* answer);
} IKnlChainToolsVtable;
struct IKnlChainTools {
    const IKnlChainToolsVtable* vtable;
};
static const KnlGuid kernlight_chain_tools_id =
    {0x2F95C7A8, 0xD031, 0x46BE, {0x93, 0xC5, 0x7B, 0x64, 0xE1, 0x2A, 0x08, 0xDD}};

// The timeout, in milliseconds, that never passes. A timeout of 0 polls.
#define KERNLIGHT_WAIT_FOREVER ((uint32_t)0xFFFFFFFF)
// The id of COM's IUnknown, which every object answers with the same pointer each time.
static const KnlGuid kernlight_unknown_id = {0, 0, 0, {0xC0, 0, 0, 0, 0, 0, 0, 0x46}};
// The largest width, height or depth.
#define KERNLIGHT_MAX_EXTENT ((int64_t)0x7FFFFFFF)

// The type of kernlight_get_runtime, for hosts that load the core library at run time.
typedef KnlResult (KERNLIGHT_CALL* KnlGetRuntimeFunction)(IKnlRuntime** out);
// The type of kernlight_get_operations.
typedef KnlResult (KERNLIGHT_CALL* KnlGetOperationsFunction)(IKnlOperations** out);
// The type of a camera plug-in's one exported function. `host` lives as long as the process.
typedef KnlResult (KERNLIGHT_CALL* KnlCameraEntryFunction)(IKnlHost* host, IKnlCameraPlugIn** out);
// The type of a plug-in's one exported function. `host` lives as long as the process.
typedef KnlResult (KERNLIGHT_CALL* KnlBackendEntryFunction)(IKnlHost* host, IKnlBackend** out);
// That function's name, which carries the version of these interfaces.
#define KERNLIGHT_CAMERA_ENTRY_NAME "kernlight_camera_v1"
// That function's name, which carries the version of these interfaces.
#define KERNLIGHT_BACKEND_ENTRY_NAME "kernlight_backend_v1"

// C++ has these from its own headers, with its own types.
#ifndef __cplusplus
// Gives the runtime. From then on the core library stays loaded, even if the host unloads it.
KnlResult KERNLIGHT_CALL kernlight_get_runtime(IKnlRuntime** out);
// The imaging library's one function.
KnlResult KERNLIGHT_CALL kernlight_get_operations(IKnlOperations** out);
#endif

#endif
