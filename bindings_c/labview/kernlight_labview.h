/* Kernlight for LabVIEW's Import Shared Library wizard; docs/labview.md is the guide. A C program takes
 * kernlight_c.h. Constants stand in comments, since the wizard takes no macros. A parameter with [] is an
 * array. Memory of any layout, named `data`, `input` or `output`, is a U8 array here. In the node, change it
 * to the type of your array, or for an IMAQ pixel pointer to Numeric, Unsigned Pointer-sized Integer, passed
 * by Value.
 * Written by bindings_c/generate/generate.py from kernlight_c.h. Do not edit it.
 *
 * These hold for every function:
 * - It uses the C calling convention, and may be called from any thread, also at the same time as others.
 * - It returns KNL_OK or a negative status. Give that status to knl_error_message or knl_error_kind, on any
 *   thread. Statuses differ from one failure to the next, so compare their kinds.
 * - A handle is valid until it, or the device that it came from, is closed. Any other number fails with
 *   KNL_ERROR_KIND_BAD_HANDLE. A handle that a function gives is 0 after a failure.
 * - An object lives on while another or queued work needs it, so handles can be closed in any order.
 * - A `queue` of 0, or a device in its place, is the default queue. A `timeout_ms` of KNL_FOREVER never
 *   passes, and 0 polls.
 * - An array comes with its length: `count` in elements, `bytes` in bytes. The function is finished with it
 *   on return.
 * - Strings and paths are UTF-8, and end in a zero. A text comes back in `text`, which holds `capacity`
 *   bytes, and its length without the zero in `length`. A capacity of 0 asks for the length alone, and one
 *   that is too small fails.
 * - Where a function gives several numbers, or a `length`, a null pointer leaves one out.
 * - A `frame` or an `output` that is a handle goes in and out. Set it to 0 once, and give it back on each
 *   turn of a loop: the first call makes an image, and later ones reuse it. After a failure it is as it was.
 * - Indices count from 0. Row 0 is the top row.
 */

/* == Errors == */

/*     0  KNL_OK
 *    -1  KNL_FOREVER
 */

/* Kinds of failure, as knl_error_kind gives them. A status never equals one.
 *     1  KNL_ERROR_KIND_INVALID_ARGUMENT
 *     2  KNL_ERROR_KIND_BAD_HANDLE  Zero, closed, made up, or of another kind.
 *     3  KNL_ERROR_KIND_NOT_FOUND  No such device, kernel, operation or parameter.
 *     4  KNL_ERROR_KIND_NOT_SUPPORTED  This backend or device cannot do it.
 *     5  KNL_ERROR_KIND_UNAVAILABLE  A plug-in, driver, library or camera is missing.
 *     6  KNL_ERROR_KIND_OUT_OF_MEMORY  The device stays usable.
 *     7  KNL_ERROR_KIND_LIMIT_EXCEEDED  Input is past a documented limit.
 *     8  KNL_ERROR_KIND_FILE
 *     9  KNL_ERROR_KIND_COMPILE  The message has lines of FILE:LINE: error: TEXT.
 *    10  KNL_ERROR_KIND_KERNEL  A kernel's store outside an image was stopped.
 *    11  KNL_ERROR_KIND_NO_GL_CONTEXT  None is current, or not the right one.
 *    12  KNL_ERROR_KIND_BAD_GL_OBJECT  Unsupported, changed or deleted.
 *    13  KNL_ERROR_KIND_TIMEOUT  A wait gave up; the work goes on.
 *    14  KNL_ERROR_KIND_ABORTED  A wait was ended by a close or by LabVIEW's abort.
 *    15  KNL_ERROR_KIND_DEVICE_LOST  It lasts until knl_device_recover. Closing still works.
 *    16  KNL_ERROR_KIND_TIME_LIMIT  Work was ended for running too long, which loses the device.
 *    17  KNL_ERROR_KIND_CONTENTS_LOST  Pixels did not survive a lost device.
 *    18  KNL_ERROR_KIND_FAILED  A driver failed for another reason.
 *    19  KNL_ERROR_KIND_ENDED  A camera has given its last frame.
 */

/* The kind of a status: KNL_OK or a KNL_ERROR_KIND_ value. It is also -status modulo 100. */
int knl_error_kind(int status, int* kind);
/* What went wrong; empty for KNL_OK. A text that does not fit is cut, and that is no failure. The latest
 * 4,096 different messages are kept; an older status gives a line about its kind.
 */
int knl_error_message(int status, char* text, int capacity, int* length);

/* == Text == */

/* A string or path in Windows' ANSI code page, as LabVIEW and argv have them, in UTF-8. Elsewhere it is
 * copied.
 */
int knl_text_to_utf8(const char* system_text, char* text, int capacity, int* length);
/* The other way, for showing a message. A letter that the code page lacks becomes a question mark or a
 * look-alike.
 */
int knl_text_from_utf8(const char* utf8_text, char* text, int capacity, int* length);

/* == Handles == */

/* Closes a handle of any kind. Closing a device closes all that was made from it. It never waits, except for
 * a camera to stop, and, up to the device's `wait_limit_ms`, for a recorder's last frames and the queued
 * transfers of registered memory.
 */
int knl_close(unsigned __int64 handle);
/* Closes every handle of the process. */
int knl_close_all(void);
/* How many are open. The limit is 1,048,576. */
int knl_handle_count(int* count);
/* The address of the COM-layout interface behind a handle that is no call, recorder, stack or view, with one
 * reference for the caller to release.
 */
int knl_get_interface(unsigned __int64 handle, unsigned __int64* address);
/* The reverse: a new handle, with a reference of its own, for the interface of an image or a table of that
 * device. With a `device` of 0, `address` is a device's. Nothing can check that it is an interface.
 */
int knl_wrap_interface(unsigned __int64 device, unsigned __int64 address, unsigned __int64* handle);

/* == Devices == */

/* Texts of a device.
 *     1  KNL_DEVICE_SELECTOR  What opens it: "cuda:0".
 *     2  KNL_DEVICE_NAME
 *     3  KNL_DEVICE_VENDOR
 *     4  KNL_DEVICE_ARCHITECTURE
 *     5  KNL_DEVICE_DRIVER
 */

/* Numbers of a device. Memory is in bytes, and a group is CUDA's block.
 *   101  KNL_DEVICE_KIND  A KNL_DEVICE_KIND_ value.
 *   102  KNL_DEVICE_MEMORY
 *   103  KNL_DEVICE_MAX_IMAGE_BYTES
 *   104  KNL_DEVICE_CONSTANT_MEMORY
 *   105  KNL_DEVICE_LOCAL_MEMORY
 *   106  KNL_DEVICE_HAS_DOUBLES
 *   107  KNL_DEVICE_HAS_GL_SHARING
 *   108  KNL_DEVICE_MULTIPROCESSORS
 *   109  KNL_DEVICE_MAX_GROUP_THREADS
 *   110  KNL_DEVICE_MAX_GROUP_WIDTH
 *   111  KNL_DEVICE_MAX_GROUP_HEIGHT
 *   112  KNL_DEVICE_MAX_GROUP_DEPTH
 *   113  KNL_DEVICE_MAX_GRID_WIDTH
 *   114  KNL_DEVICE_MAX_GRID_HEIGHT
 *   115  KNL_DEVICE_MAX_GRID_DEPTH
 */

/* Kinds of device.
 *     1  KNL_DEVICE_KIND_CPU
 *     2  KNL_DEVICE_KIND_INTEGRATED_GPU
 *     3  KNL_DEVICE_KIND_DISCRETE_GPU
 */

/* Flags of knl_device_open.
 *     1  KNL_OPEN_STAGE_GL  Pass GL objects through the host even where they could be shared.
 *     2  KNL_OPEN_ISOLATED  Run the driver in a worker process. A 32-bit host always does.
 */

/* The SDK's version, such as "0.2.0". */
int knl_version(char* text, int capacity, int* length);
/* Counts absent backends too. */
int knl_backend_count(int* count);
/* What its selectors start with: "cuda". */
int knl_backend_name(int index, char* text, int capacity, int* length);
/* Why a backend has no devices, and what to install; empty if it has some. */
int knl_backend_absence(int index, char* text, int capacity, int* length);
/* Adds a plug-in by its path, for good. */
int knl_backend_load(const char* path);
/* The devices of all backends. The two functions below describe them without opening them. */
int knl_device_list_count(int* count);
/* One of the texts of a device in the list. */
int knl_device_list_text(int index, int what, char* text, int capacity, int* length);
/* One of the numbers of a device in the list. */
int knl_device_list_number(int index, int what, __int64* value);
/* Opens "cuda:0", "opencl", "best", or "gl" for the device behind the current GL context. Null or empty is
 * KERNLIGHT_DEVICE if set, else "best". `wait_limit_ms` is the timeout of waits inside functions that take
 * none, such as staging a texture; 0 or KNL_FOREVER sets no limit.
 */
int knl_device_open(const char* selector, int flags, int wait_limit_ms, unsigned __int64* device);
/* One of the texts of an open device. */
int knl_device_text(unsigned __int64 device, int what, char* text, int capacity, int* length);
/* One of the numbers of an open device. */
int knl_device_number(unsigned __int64 device, int what, __int64* value);
/* What the device holds at present, on itself and pinned on the host. */
int knl_device_memory_use(unsigned __int64 device, __int64* device_bytes, __int64* pinned_bytes);
/* What the device's kernels have written with printf since it was last read, after a wait for them. Text that
 * does not fit stays for the next call.
 */
int knl_device_printed(unsigned __int64 device, int timeout_ms, char* text, int capacity, int* length);
/* Gives a lost, isolated device a new worker. Handles stay valid, but images and tables must be written again
 * before they are read. It does nothing to a device that is not lost.
 */
int knl_device_recover(unsigned __int64 device);
/* How long one launch or replay may run on an isolated device; 0 or KNL_FOREVER sets no limit. */
int knl_device_set_time_limit(unsigned __int64 device, int time_limit_ms);
/* The process id of an isolated device's worker; 0 for any other device. */
int knl_device_worker(unsigned __int64 device, __int64* process_id);

/* == Commands == */

/* Puts a camera's frame into an image, which follows its format and size. `channels` and `row_pitch` are as
 * for knl_upload. It waits for the queue, and so reports a kernel's failure as knl_wait does. Here and below,
 * `device` may also be one of its queues. 0 is the images' device, or with none the best one, which is opened
 * on first use and closed by knl_close_all.
 */
int knl_upload_frame(unsigned __int64 device, const unsigned char data[], __int64 bytes, int format,
    int width, int height, int channels, __int64 row_pitch, int timeout_ms, unsigned __int64* frame);
/* Queues an operation, a kernel's file or a chain, written as after `kernlight run`: "gaussian sigma=2".
 * `input` is its first input, or 0 for none; further ones may be files, as in dark=dark.tif. `output` is its
 * first image or table. An image that a command, a frame or a file made gets the size and format that lose
 * nothing, and any other keeps its own. State, such as that of running_mean, stays with the output. What was
 * compiled and read is kept until its file changes. docs/commands.md has the rest.
 */
int knl_run(unsigned __int64 device, const char* command, unsigned __int64 input, unsigned __int64* output);
/* The same with several inputs and outputs. NAME=@1 in the command gives a parameter the second input, or the
 * second output if it is written. The others go to the remaining parameters in order.
 */
int knl_run_many(unsigned __int64 device, const char* command, const unsigned __int64 inputs[],
    __int64 input_count, unsigned __int64 outputs[], __int64 output_count);
/* Runs a command from one packed array to another, and returns when that is written. The width, height and
 * depth are the input's. The output must have the bytes of the result in `output_format`, to which values are
 * rounded and clipped. It may be the input. With no input, give 0 for its bytes and format. It is fastest if
 * all arrays lie in the device's pinned buffers; after a timeout, transfers to those may still be running.
 */
int knl_run_array(unsigned __int64 device, const char* command, int width, int height, int depth,
    const unsigned char input[], __int64 input_bytes, int input_format, unsigned char output[],
    __int64 output_bytes, int output_format, int timeout_ms);
/* The same with several arrays, placed as by knl_run_many. Each has an address, a size in bytes and a format.
 * The first `inputs` are the inputs, and the rest the outputs. In C, cast a pointer to size_t.
 */
int knl_run_arrays(unsigned __int64 device, const char* command, int width, int height, int depth,
    const unsigned __int64 addresses[], __int64 address_count, const __int64 sizes[], __int64 size_count,
    const int formats[], __int64 format_count, int inputs, int timeout_ms);

/* == Cameras == */

/* Flags of knl_camera_open.
 *     1  KNL_CAMERA_KEEP_MOSAIC  A Bayer frame stays one grey image, and does not become a colour one.
 */

/* Texts of a camera.
 *     1  KNL_CAMERA_SOURCE  What opens it.
 *     2  KNL_CAMERA_VENDOR
 *     3  KNL_CAMERA_MODEL
 *     4  KNL_CAMERA_SERIAL
 *     5  KNL_CAMERA_PROBLEM  In a list: why a plug-in failed. Else: what an incomplete frame lacked.
 */

/* Types of feature.
 *     1  KNL_FEATURE_TYPE_INTEGER
 *     2  KNL_FEATURE_TYPE_REAL
 *     3  KNL_FEATURE_TYPE_BOOLEAN
 *     4  KNL_FEATURE_TYPE_CHOICE
 *     5  KNL_FEATURE_TYPE_TEXT
 *     6  KNL_FEATURE_TYPE_COMMAND  Setting it to anything executes it.
 */

/* Flags of a feature.
 *     1  KNL_FEATURE_FLAG_WRITABLE  It can be changed while the camera goes on as it is.
 *     2  KNL_FEATURE_FLAG_NEEDS_STOP  It shapes the frames, so setting it starts a running camera anew.
 *     4  KNL_FEATURE_FLAG_NO_VALUE  It cannot be read now.
 *     8  KNL_FEATURE_FLAG_ADVANCED  Few users need it.
 */

/* Texts of a feature.
 *     1  KNL_FEATURE_UNIT
 *     2  KNL_FEATURE_CHOICES  Separated by '|'.
 *     3  KNL_FEATURE_CATEGORY
 *     4  KNL_FEATURE_DESCRIPTION
 */

/* Makes the process's list of the cameras on this computer and its USB ports. It sends nothing to a network.
 * An entry with a KNL_CAMERA_PROBLEM is a plug-in that could not search.
 */
int knl_camera_list(int* count);
/* The same, with a broadcast on every network. Call it only when the user asks for that. */
int knl_camera_list_network(int* count);
/* One of the texts of a camera in the latest list. */
int knl_camera_list_text(int index, int what, char* text, int capacity, int* length);
/* Opens "simulated", "replay:FILE", "folder:PATH" or a source from the list, with or without "camera:" before
 * it, for frames on that device; 0 is as for knl_upload_frame. `buffers` is how many frames can wait to be
 * grabbed, from 2 to 65,536; 0 is 256 MiB of them, but from 4 to 64. docs/cameras.md is the guide.
 */
int knl_camera_open(unsigned __int64 device, const char* source, int buffers, int flags,
    unsigned __int64* camera);
/* One of the texts of an open camera. */
int knl_camera_text(unsigned __int64 camera, int what, char* text, int capacity, int* length);
/* Sets an integer, a real or a boolean by its GenICam name, such as "ExposureTime", or executes a command,
 * such as "TriggerSoftware". A value out of range is refused, with the range.
 */
int knl_camera_set_number(unsigned __int64 camera, const char* feature, double value);
/* Sets a feature of any type: "Mono12p", "2000", "true". */
int knl_camera_set_text(unsigned __int64 camera, const char* feature, const char* value);
/* The value of an integer, a real or a boolean. */
int knl_camera_get_number(unsigned __int64 camera, const char* feature, double* value);
/* The value of any feature but a command. */
int knl_camera_get_text(unsigned __int64 camera, const char* feature, char* text, int capacity, int* length);
/* How many features it has. */
int knl_camera_feature_count(unsigned __int64 camera, int* count);
/* A feature's name. */
int knl_camera_feature_name(unsigned __int64 camera, int index, char* text, int capacity, int* length);
/* Its type, its flags and a number's range, as they are now. An `increment` of 0 allows any value. */
int knl_camera_feature_info(unsigned __int64 camera, const char* feature, int* type, int* flags,
    double* minimum, double* maximum, double* increment);
/* One of the texts of a feature. */
int knl_camera_feature_text(unsigned __int64 camera, const char* feature, int what, char* text, int capacity,
    int* length);
/* The format and size of a grabbed frame, with the features as they are. A folder that has no file yet gives
 * KNL_ERROR_KIND_TIMEOUT.
 */
int knl_camera_shape(unsigned __int64 camera, int* format, int* width, int* height);
/* Starts it anew. Frames that were waiting count as lost. The first grab starts a camera by itself, so call
 * this only before a trigger, or to go on after a stop.
 */
int knl_camera_start(unsigned __int64 camera);
/* Takes no more frames. Those that wait can still be grabbed. */
int knl_camera_stop(unsigned __int64 camera);
/* Waits for the oldest whole frame, and queues its writing into an image, which follows its format and size.
 * Packed and Bayer formats are unpacked. It reports a kernel's failure as knl_wait does, perhaps some frames
 * later. After the last frame it fails with KNL_ERROR_KIND_ENDED, or with KNL_ERROR_KIND_UNAVAILABLE if the
 * camera has vanished: close it then, and open it again. After a timeout the camera goes on.
 */
int knl_camera_grab(unsigned __int64 camera, unsigned __int64 queue, int timeout_ms, unsigned __int64* frame);
/* The same into packed memory, which has exactly the bytes of a frame of knl_camera_shape. */
int knl_camera_grab_array(unsigned __int64 camera, unsigned char data[], __int64 bytes, int timeout_ms);
/* Of the frame that was last grabbed: the camera's number for it, its time since the first one after the
 * start, and how many frames were lost or incomplete just before it.
 */
int knl_camera_frame_info(unsigned __int64 camera, __int64* number, double* seconds, __int64* missed);
/* Since it was opened. Each frame that the camera is known to have taken is in one of these. An incomplete
 * frame is never grabbed.
 */
int knl_camera_counts(unsigned __int64 camera, __int64* grabbed, __int64* waiting, __int64* lost,
    __int64* incomplete);

/* == Files == */

/* For `z`: all the slices of a channel and time point.
 *    -1  KNL_ALL_SLICES
 */

/* Reads a file of any type that the command line reads, with its slices and pixel size. `options` is null, or
 * has its options for reading: "--channel 1 --time 0". A file with several channels or time points needs that
 * choice. `device` is as for knl_run. `image` goes in and out as a `frame` does: set it to 0 once.
 */
int knl_image_load(unsigned __int64 device, const char* path, const char* options, unsigned __int64* image);
/* Waits for the queue, and writes the type of file that the path's ending names, with the pixel size. A value
 * that would be rounded or clipped is refused. A table is saved as .csv, in the unit of its pixel size. A
 * file of that name is replaced in one step, or after a failure is as it was. One that this process has read
 * and did not write needs --overwrite. `options` is null, or has that, --compress or --imagej-layout.
 */
int knl_image_save(unsigned __int64 image, unsigned __int64 queue, const char* path, const char* options,
    int timeout_ms);
/* Sets the pixel size of an image, or of a new stack before its first plane. `unit` is nm, um, mm, cm or m. A
 * `z` of 0 is not known. Commands pass it on to their outputs, and an upload or a grab of a frame keeps it.
 */
int knl_set_pixel_size(unsigned __int64 handle, double x, double y, double z, const char* unit);
/* The pixel size of an image, a table or a stack, with the unit as the text, which may be left out. What is
 * not known is 0.
 */
int knl_pixel_size(unsigned __int64 handle, double* x, double* y, double* z, char* text, int capacity,
    int* length);
/* Opens a file of any size, to read it a plane at a time. The options are those of knl_image_load. */
int knl_stack_open(unsigned __int64 device, const char* path, const char* options, unsigned __int64* stack);
/* Its format and axes, and the seconds between its time points, or 0 if they are not known. */
int knl_stack_shape(unsigned __int64 stack, int* format, int* width, int* height, int* depth, int* channels,
    int* time_points, double* frame_interval);
/* A channel's name; empty if it has none. */
int knl_stack_channel_name(unsigned __int64 stack, int channel, char* text, int capacity, int* length);
/* What the user should be told of the file, such as that planes are missing, one note on each line. */
int knl_stack_notes(unsigned __int64 stack, char* text, int capacity, int* length);
/* Reads a plane into memory, packed, in the stack's format. */
int knl_stack_read(unsigned __int64 stack, int channel, int z, int time, unsigned char data[], __int64 bytes);
/* Reads a plane, or KNL_ALL_SLICES, into an image, with the pixel size. */
int knl_stack_read_frame(unsigned __int64 stack, unsigned __int64 queue, int channel, int z, int time,
    int timeout_ms, unsigned __int64* frame);
/* Starts a file that is written a plane at a time: channel after channel, then z, then time. It gets its name
 * with its last plane. If it is closed before that, nothing is left of it, and the close says so. `options`
 * are those of knl_image_save.
 */
int knl_stack_create(unsigned __int64 device, const char* path, const char* options, int format, int width,
    int height, int depth, int channels, int time_points, unsigned __int64* stack);
/* Names a channel of a new stack, before its first plane. */
int knl_stack_set_channel_name(unsigned __int64 stack, int channel, const char* name);
/* Sets the time between its time points, likewise. */
int knl_stack_set_frame_interval(unsigned __int64 stack, double seconds);
/* Writes the next plane, or several, from packed memory in the stack's format. */
int knl_stack_write(unsigned __int64 stack, const unsigned char data[], __int64 bytes);
/* Waits for the queue, and writes the next plane, or all slices of a time point, from an image of the stack's
 * format. A stack with no pixel size takes that of its first image. Images whose pixel sizes differ are
 * refused.
 */
int knl_stack_write_image(unsigned __int64 stack, unsigned __int64 queue, unsigned __int64 image,
    int timeout_ms);

/* == Images == */

/* Formats.
 *     1  KNL_FORMAT_R8
 *     2  KNL_FORMAT_R16
 *     3  KNL_FORMAT_R16I
 *     4  KNL_FORMAT_R32U
 *     5  KNL_FORMAT_R32I
 *     6  KNL_FORMAT_R64I
 *     7  KNL_FORMAT_R32F
 *     8  KNL_FORMAT_R64F
 *     9  KNL_FORMAT_RG32F
 *    10  KNL_FORMAT_RGBA8
 *    11  KNL_FORMAT_RGBA16
 *    12  KNL_FORMAT_RGBA32F
 *    13  KNL_FORMAT_BYTES  Untyped memory, for any pointer parameter.
 */

/* Access.
 *     0  KNL_READ_WRITE
 *     1  KNL_READ_ONLY
 */

/* An image of zeros. A frame has a depth of 1, and a plain array a height of 1 too. */
int knl_image_create(unsigned __int64 device, int format, int width, int height, int depth,
    unsigned __int64* image);
/* An image that shares a box of another's pixels. Use it to transfer, copy, fill or process a region. */
int knl_image_view(unsigned __int64 image, int x, int y, int z, int width, int height, int depth, int access,
    unsigned __int64* view);
/* Its format and size. */
int knl_image_shape(unsigned __int64 image, int* format, int* width, int* height, int* depth);
/* Its access; whether its pixels follow one another with no gaps; and the power of two that a pointer to it
 * is a multiple of, or 0 if no pointer parameter can take it.
 */
int knl_image_storage(unsigned __int64 image, int* access, int* packed, int* alignment);
/* Gives 1 if some of its pixels went with a lost device and have not been written since, else 0. */
int knl_image_lost(unsigned __int64 image, int* lost);
/* Gives 1 if the two share a pixel, else 0. */
int knl_image_overlaps(unsigned __int64 image, unsigned __int64 other, int* overlaps);
/* Queues a copy from `source`, which has the same format and size and may be on another device. */
int knl_image_copy(unsigned __int64 image, unsigned __int64 queue, unsigned __int64 source);
/* Queues setting every pixel to one value for each channel, or to one for all. */
int knl_image_fill(unsigned __int64 image, unsigned __int64 queue, const double values[], __int64 count);

/* == Transfers == */

/* Types of numbers.
 *     0  KNL_TYPE_NONE  In a transfer: the type of the image's channels.
 *     1  KNL_TYPE_I8
 *     2  KNL_TYPE_U8
 *     3  KNL_TYPE_I16
 *     4  KNL_TYPE_U16
 *     5  KNL_TYPE_I32
 *     6  KNL_TYPE_U32
 *     7  KNL_TYPE_I64
 *     8  KNL_TYPE_U64
 *     9  KNL_TYPE_F32
 *    10  KNL_TYPE_F64
 */

/* The order of a colour pixel's channels on the host.
 *     0  KNL_CHANNELS_SAME  As in the image: grey, or RGBA.
 *     1  KNL_CHANNELS_RGB  No alpha. An upload makes it opaque.
 *     2  KNL_CHANNELS_BGR  Likewise.
 *     3  KNL_CHANNELS_BGRA
 */

/* Writes the image from memory of any layout. `type` is that of the image's channels, KNL_TYPE_U32 for whole
 * rgba8 pixels, or KNL_TYPE_F64, which is converted. `offset` is the bytes before the first pixel in memory,
 * as for a border. `row_pitch` and `slice_pitch` are the bytes from one to the next, or 0 for packed; with a
 * negative row pitch the bottom row comes first, as in a BMP. If all three are 0, `bytes` must be exactly the
 * image's. With no offset they must end with the last pixel or its padding, so a larger frame is refused.
 */
int knl_upload(unsigned __int64 image, unsigned __int64 queue, const unsigned char data[], __int64 bytes,
    int type, int channels, __int64 offset, __int64 row_pitch, __int64 slice_pitch, int timeout_ms);
/* Waits for the queue, reporting a kernel's failure as knl_wait does, and reads the image into memory that is
 * laid out as for knl_upload. Borders and padding stay untouched.
 */
int knl_download(unsigned __int64 image, unsigned __int64 queue, unsigned char data[], __int64 bytes,
    int type, int channels, __int64 offset, __int64 row_pitch, __int64 slice_pitch, int timeout_ms);
/* Writes an image of r8, rgba8 or bytes from a packed array. `count` is exactly the number of values, here
 * and below.
 */
int knl_upload_u8(unsigned __int64 image, unsigned __int64 queue, const unsigned char values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u8 writes. */
int knl_download_u8(unsigned __int64 image, unsigned __int64 queue, unsigned char values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r16 or rgba16 from a packed array. */
int knl_upload_u16(unsigned __int64 image, unsigned __int64 queue, const unsigned short values[],
    __int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u16 writes. */
int knl_download_u16(unsigned __int64 image, unsigned __int64 queue, unsigned short values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r16i from a packed array. */
int knl_upload_i16(unsigned __int64 image, unsigned __int64 queue, const short values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i16 writes. */
int knl_download_i16(unsigned __int64 image, unsigned __int64 queue, short values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r32u from a packed array. It also takes rgba8 with one number for each pixel, which with
 * KNL_CHANNELS_BGRA is 0xAARRGGBB.
 */
int knl_upload_u32(unsigned __int64 image, unsigned __int64 queue, const unsigned int values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u32 writes. */
int knl_download_u32(unsigned __int64 image, unsigned __int64 queue, unsigned int values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r32i from a packed array. */
int knl_upload_i32(unsigned __int64 image, unsigned __int64 queue, const int values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i32 writes. */
int knl_download_i32(unsigned __int64 image, unsigned __int64 queue, int values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r64i from a packed array. */
int knl_upload_i64(unsigned __int64 image, unsigned __int64 queue, const __int64 values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i64 writes. */
int knl_download_i64(unsigned __int64 image, unsigned __int64 queue, __int64 values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of r32f, rg32f or rgba32f from a packed array. */
int knl_upload_f32(unsigned __int64 image, unsigned __int64 queue, const float values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_f32 writes. */
int knl_download_f32(unsigned __int64 image, unsigned __int64 queue, float values[], __int64 count,
    int channels, int timeout_ms);
/* Writes an image of any format from a packed array, rounding and saturating. */
int knl_upload_f64(unsigned __int64 image, unsigned __int64 queue, const double values[], __int64 count,
    int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_f64 writes. */
int knl_download_f64(unsigned __int64 image, unsigned __int64 queue, double values[], __int64 count,
    int channels, int timeout_ms);

/* == Pinned host memory == */

/* A buffer of zeros, for transfers that run while the caller goes on. */
int knl_buffer_create(unsigned __int64 device, __int64 bytes, unsigned __int64* buffer);
/* Pins the caller's memory, which must stay where it is until the buffer or its device is closed. That waits
 * for its transfers, and a sequence that still has the buffer is refused from then on. A LabVIEW array does
 * not.
 * Not for the wizard. By hand, `data` is an Unsigned Pointer-sized Integer, passed by Value:
 *     int knl_buffer_register(unsigned __int64 device, data, __int64 bytes, unsigned __int64* buffer)
 */
/* Where its memory is, until it is closed. In C, cast the address to size_t and then to a pointer. */
int knl_buffer_memory(unsigned __int64 buffer, unsigned __int64* address, __int64* bytes);
/* Whether each transfer makes an extra copy, as registered memory does on an isolated device; and whether the
 * loss of the device cut a download short, so that knl_buffer_read and uploads fail.
 */
int knl_buffer_state(unsigned __int64 buffer, int* copied, int* lost);
/* Says that the host has written these bytes through the address, so that they no longer count as lost. */
int knl_buffer_mark_written(unsigned __int64 buffer, __int64 offset, __int64 bytes);
/* Copies into the buffer, for hosts that have no pointers. Wait for the buffer's transfers first. */
int knl_buffer_write(unsigned __int64 buffer, __int64 offset, const unsigned char data[], __int64 bytes);
/* Copies out of the buffer, likewise. */
int knl_buffer_read(unsigned __int64 buffer, __int64 offset, unsigned char data[], __int64 bytes);
/* Queues a write of the image from a buffer of its device, laid out as for knl_upload. A layout that converts
 * or is bottom-up makes the function wait.
 */
int knl_upload_async(unsigned __int64 image, unsigned __int64 queue, unsigned __int64 buffer, int type,
    int channels, __int64 offset, __int64 row_pitch, __int64 slice_pitch);
/* Queues a read of the image into a buffer, likewise. Call knl_wait before looking at it. */
int knl_download_async(unsigned __int64 image, unsigned __int64 queue, unsigned __int64 buffer, int type,
    int channels, __int64 offset, __int64 row_pitch, __int64 slice_pitch);

/* == Programs and operations == */

/* Flags of a program, with at most one language. With none, the name's ending tells it: .cu, .cuh, .ptx,
 * .cubin or .cl, and anything else is portable.
 *     1  KNL_PROGRAM_LAZY  Leave compiling, and so most errors, to each kernel's first use.
 *   256  KNL_PROGRAM_PORTABLE
 *   512  KNL_PROGRAM_CUDA
 *  1024  KNL_PROGRAM_PTX
 *  2048  KNL_PROGRAM_CUBIN
 *  4096  KNL_PROGRAM_OPENCL
 */

/* Compiles a file. `options` is null, or has -DNAME, -DNAME=VALUE or -IFOLDER on each line. */
int knl_program_load(unsigned __int64 device, const char* path, const char* options, int flags,
    unsigned __int64* program);
/* Compiles source from memory. `name` stands in messages, and includes are looked for in its folder. */
int knl_program_create(unsigned __int64 device, const char* name, const char* source, __int64 bytes,
    const char* options, int flags, unsigned __int64* program);
/* How many kernels it has, and how many files it was made from. */
int knl_program_counts(unsigned __int64 program, int* kernels, int* files);
/* A kernel's name. */
int knl_program_kernel_name(unsigned __int64 program, int index, char* text, int capacity, int* length);
/* The source's own name, and then those of the files that it includes. */
int knl_program_file_name(unsigned __int64 program, int index, char* text, int capacity, int* length);
/* The compiler's warnings, one on each line. */
int knl_program_warnings(unsigned __int64 program, char* text, int capacity, int* length);
/* Queues a write to a CUDA __constant__ or __device__ variable. */
int knl_program_write_constant(unsigned __int64 program, unsigned __int64 queue, const char* name,
    __int64 offset, const unsigned char data[], __int64 bytes);
/* A kernel by its name in the source; null or empty asks for the only one. */
int knl_program_kernel(unsigned __int64 program, const char* name, unsigned __int64* kernel);
/* How many built-in operations there are. */
int knl_operation_count(int* count);
/* An operation's name. */
int knl_operation_name(int index, char* text, int capacity, int* length);
/* One line of help. */
int knl_operation_summary(int index, char* text, int capacity, int* length);
/* A built-in operation, such as "gaussian", as a kernel. */
int knl_operation_create(unsigned __int64 device, const char* name, unsigned __int64* kernel);

/* == Chains == */

/* A saved chain of operations and kernels, as one kernel. */
int knl_chain_load(unsigned __int64 device, const char* path, unsigned __int64* kernel);
/* The same from JSON in memory. `name` stands in messages, and relative paths start from its folder. */
int knl_chain_create(unsigned __int64 device, const char* name, const char* json, __int64 bytes,
    unsigned __int64* kernel);
/* The chain of a call, with the call's numbers, arrays and texts as its defaults. */
int knl_chain_with_defaults(unsigned __int64 call, unsigned __int64* kernel);
/* Its JSON. */
int knl_chain_json(unsigned __int64 kernel, char* text, int capacity, int* length);
/* Writes its JSON to a file, with relative paths that lead to the same files from there. */
int knl_chain_save(unsigned __int64 kernel, const char* path);
/* The chain's own name, and then its kernels' files; empty past the last. */
int knl_chain_file_name(unsigned __int64 kernel, int index, char* text, int capacity, int* length);
/* The compiler's warnings about its kernels. */
int knl_chain_warnings(unsigned __int64 kernel, char* text, int capacity, int* length);

/* == Kernels == */

/* Flags of a kernel.
 *     1  KNL_KERNEL_RECORDABLE  It can be a step of a sequence.
 *     2  KNL_KERNEL_NATIVE  It computes its own indices, and takes knl_call_set_groups.
 *     4  KNL_KERNEL_SIZES_ONLY  PTX or a cubin: only its arguments' sizes can be checked.
 */

/* Kinds of parameter.
 *     1  KNL_PARAMETER_KIND_IMAGE
 *     2  KNL_PARAMETER_KIND_NUMBER
 *     3  KNL_PARAMETER_KIND_STRING
 *     4  KNL_PARAMETER_KIND_CHOICE
 *     5  KNL_PARAMETER_KIND_ARRAY
 *     6  KNL_PARAMETER_KIND_TABLE
 *     7  KNL_PARAMETER_KIND_STRUCT
 *     8  KNL_PARAMETER_KIND_UNTYPED
 */

/* Directions.
 *     1  KNL_DIRECTION_IN
 *     2  KNL_DIRECTION_OUT
 *     3  KNL_DIRECTION_IN_OUT
 */

/* Flags of a parameter.
 *     1  KNL_PARAMETER_FLAG_OPTIONAL
 *     2  KNL_PARAMETER_FLAG_HAS_DEFAULT
 *     4  KNL_PARAMETER_FLAG_HAS_RANGE
 *     8  KNL_PARAMETER_FLAG_ANY_SIZE
 *    16  KNL_PARAMETER_FLAG_OVERWRITTEN  A user's output that gets a value at every pixel.
 *    32  KNL_PARAMETER_FLAG_ODD  An integer that must be odd.
 *    64  KNL_PARAMETER_FLAG_LABELS  An input whose values are the numbers of objects.
 *   128  KNL_PARAMETER_FLAG_TAKES_CELL  A number that takes knl_call_set_cell.
 */

/* Texts of a parameter.
 *     0  KNL_PARAMETER_TEXT_NAME
 *     1  KNL_PARAMETER_TEXT_SUMMARY
 *     2  KNL_PARAMETER_TEXT_DEFAULT
 *     3  KNL_PARAMETER_TEXT_CHOICES  Separated by '|'.
 *     4  KNL_PARAMETER_TEXT_NEEDED_WITH  The choice that needs optional state, as in axis=time.
 *     5  KNL_PARAMETER_TEXT_CHANNEL  The channel of the source that a chain's input takes.
 *     6  KNL_PARAMETER_TEXT_EXAMPLE  A value to start from, where there is no default.
 */

/* Its name. */
int knl_kernel_name(unsigned __int64 kernel, char* text, int capacity, int* length);
/* How many parameters it has, and its flags. */
int knl_kernel_info(unsigned __int64 kernel, int* parameters, int* flags);
/* A parameter's position. */
int knl_parameter_find(unsigned __int64 kernel, const char* name, int* index);
/* `type` is that of a number, of an array's elements, or of the channels that an image must have. `count` is
 * an array's length (0: any), or the bytes of a struct or an untyped parameter.
 */
int knl_parameter_info(unsigned __int64 kernel, int index, int* kind, int* direction, int* type, int* flags,
    int* count);
/* A number's default and range, where its flags say that it has them. */
int knl_parameter_values(unsigned __int64 kernel, int index, double* default_value, double* minimum,
    double* maximum);
/* One of the texts of a parameter. */
int knl_parameter_text(unsigned __int64 kernel, int index, int what, char* text, int capacity, int* length);

/* == Calls == */

/* Sampling of a CUDA texture object. 0 is the nearest pixel, clamped, in pixels and stored units.
 *     1  KNL_SAMPLING_LINEAR
 *     2  KNL_SAMPLING_NORMALIZED_COORDINATES
 *     4  KNL_SAMPLING_NORMALIZED_VALUES
 *    16  KNL_SAMPLING_WRAP
 *    32  KNL_SAMPLING_MIRROR
 *    64  KNL_SAMPLING_BORDER
 */

/* A call holds a kernel and its arguments, which stay set from one launch to the next. Two loops that share a
 * kernel each make their own. Below, `parameter` is a parameter's name, or its position in digits: "0" is the
 * first. An argument that does not suit is refused, and the earlier one stays.
 */
int knl_call_create(unsigned __int64 kernel, unsigned __int64* call);
/* An image, a view or a GL object. */
int knl_call_set_image(unsigned __int64 call, const char* parameter, unsigned __int64 image);
/* A table, for a measurement. */
int knl_call_set_table(unsigned __int64 call, const char* parameter, unsigned __int64 table);
/* A number of any type: it is rounded for a float, and must fit exactly for an integer. */
int knl_call_set_number(unsigned __int64 call, const char* parameter, double value);
/* An integer, also one that a double cannot hold. */
int knl_call_set_integer(unsigned __int64 call, const char* parameter, __int64 value);
/* A table's cell as a number, which never leaves the device. Each launch takes the value that the earlier
 * work of its queue left there. Rows count from 0, and the table need not have been written yet.
 */
int knl_call_set_cell(unsigned __int64 call, const char* parameter, unsigned __int64 table,
    const char* column, __int64 row);
/* A string or a choice. Null is the empty string. */
int knl_call_set_text(unsigned __int64 call, const char* parameter, const char* value);
/* An array, or a vector such as float4, each element converted as by knl_call_set_number. */
int knl_call_set_array(unsigned __int64 call, const char* parameter, const double values[], __int64 count);
/* A native kernel's struct. */
int knl_call_set_bytes(unsigned __int64 call, const char* parameter, const unsigned char data[],
    __int64 bytes);
/* A number for PTX or a cubin, which do not tell its type. */
int knl_call_set_typed(unsigned __int64 call, const char* parameter, int type, double value);
/* An image as a CUDA texture object. */
int knl_call_set_texture(unsigned __int64 call, const char* parameter, unsigned __int64 image, int sampling);
/* An image as a CUDA surface object. Only PTX and cubins need this. */
int knl_call_set_surface(unsigned __int64 call, const char* parameter, unsigned __int64 image);
/* A format and size that stand for an image in knl_call_output_shape and knl_call_prepare. */
int knl_call_set_shape(unsigned __int64 call, const char* parameter, int format, int width, int height,
    int depth);
/* Takes an argument back, so that the parameter has its default. */
int knl_call_unset(unsigned __int64 call, const char* parameter);
/* The pixels to run over. All zeros, as at first: those of the first writable image. */
int knl_call_set_extent(unsigned __int64 call, int width, int height, int depth);
/* For a native kernel: CUDA's block, grid and dynamic shared memory. Zeros leave each to Kernlight. */
int knl_call_set_groups(unsigned __int64 call, int group_width, int group_height, int group_depth,
    int grid_width, int grid_height, int grid_depth, int local_bytes);
/* The format and size that an output should have, once the inputs are set. */
int knl_call_output_shape(unsigned __int64 call, const char* parameter, int* format, int* width, int* height,
    int* depth);
/* Creates such an image, and sets it as that argument. */
int knl_call_create_output(unsigned __int64 call, const char* parameter, unsigned __int64* image);
/* Tells the pixel size of an input, for knl_call_pixel_size. Use one unit for all inputs, and 0 for a side
 * that is not known. It stays when the input gets another image.
 */
int knl_call_set_pixel_size(unsigned __int64 call, const char* parameter, double x, double y, double z);
/* The pixel size of an output image, or of the pixels that a table's lengths count, as it follows from the
 * inputs'. A side that is not known is 0.
 */
int knl_call_pixel_size(unsigned __int64 call, const char* parameter, double* x, double* y, double* z);
/* Checks the arguments and compiles for their formats, so that the first launch does not. */
int knl_call_prepare(unsigned __int64 call);
/* Checks the arguments and queues the work. If a check fails, nothing has run. */
int knl_call_launch(unsigned __int64 call, unsigned __int64 queue);

/* == Tables == */

/* What a column counts in. Values that are read are in pixels, whatever the pixel size.
 *     0  KNL_UNIT_NONE
 *     1  KNL_UNIT_X  Pixel widths.
 *     2  KNL_UNIT_Y  Pixel heights.
 *     3  KNL_UNIT_Z  Slices.
 *     4  KNL_UNIT_AREA
 *     5  KNL_UNIT_VOLUME
 */

/* A place for a measurement, which a launch gives its columns and rows. */
int knl_table_create(unsigned __int64 device, unsigned __int64* table);
/* How many columns and rows it has. */
int knl_table_shape(unsigned __int64 table, int* columns, __int64* rows);
/* A column's unit and name. */
int knl_table_column(unsigned __int64 table, int index, int* unit, char* text, int capacity, int* length);
/* Waits for the queue that the kernel ran on, and reads rows, one after another, into rows x columns values. */
int knl_table_read(unsigned __int64 table, unsigned __int64 queue, __int64 first_row, __int64 rows,
    double values[], __int64 count, int timeout_ms);
/* The same for one cell, by its column's name. */
int knl_table_value(unsigned __int64 table, unsigned __int64 queue, __int64 row, const char* column,
    double* value, int timeout_ms);

/* == Queues and events == */

/* Waits for a device's default queue, a queue, an event, or the closing of a view's window. Fails, once, with
 * KNL_ERROR_KIND_KERNEL if a kernel stored outside an image, and with KNL_ERROR_KIND_ABORTED if another
 * thread closes the handle.
 */
int knl_wait(unsigned __int64 handle, int timeout_ms);
/* A queue runs its work in order. Queues are ordered against each other only by events. */
int knl_queue_create(unsigned __int64 device, unsigned __int64* queue);
/* An image with undefined contents for intermediate results on that queue alone. Close it once its work is
 * queued: the queue hands its memory out again.
 */
int knl_queue_borrow_image(unsigned __int64 device, unsigned __int64 queue, int format, int width, int height,
    int depth, unsigned __int64* image);
/* Holds the queue's later work back until the event is reached. The caller does not wait. */
int knl_queue_wait_for(unsigned __int64 queue, unsigned __int64 event);
/* An event marks a point in a queue's work. */
int knl_event_create(unsigned __int64 device, unsigned __int64* event);
/* Sets it to the point after the work given so far. */
int knl_event_signal(unsigned __int64 event, unsigned __int64 queue);
/* Gives 1 if the point has been reached or was never set, else 0. */
int knl_event_poll(unsigned __int64 event, int* done);
/* The device's time between two events that have been reached. */
int knl_event_elapsed(unsigned __int64 start, unsigned __int64 finish, double* milliseconds);

/* == Sequences == */

/* Steps that are checked once and replayed many times, faster than they can be launched. Each function that
 * adds one gives its index, unless `step` is null. GL objects, and layouts that convert or are bottom-up, are
 * refused.
 */
int knl_sequence_create(unsigned __int64 device, unsigned __int64* sequence);
/* A launch, with the arguments that the call has now. */
int knl_sequence_add_call(unsigned __int64 sequence, unsigned __int64 call, int* step);
/* As knl_upload_async. */
int knl_sequence_add_upload(unsigned __int64 sequence, unsigned __int64 image, unsigned __int64 buffer,
    __int64 offset, __int64 row_pitch, __int64 slice_pitch, int* step);
/* As knl_download_async. */
int knl_sequence_add_download(unsigned __int64 sequence, unsigned __int64 image, unsigned __int64 buffer,
    __int64 offset, __int64 row_pitch, __int64 slice_pitch, int* step);
/* As knl_image_copy. */
int knl_sequence_add_copy(unsigned __int64 sequence, unsigned __int64 image, unsigned __int64 source,
    int* step);
/* As knl_image_fill. */
int knl_sequence_add_fill(unsigned __int64 sequence, unsigned __int64 image, const double values[],
    __int64 count, int* step);
/* Gives one parameter of a launch the argument that it now has in the call that the step was added from. */
int knl_sequence_update(unsigned __int64 sequence, int step, unsigned __int64 call, const char* parameter);
/* Puts an image, buffer or table in the place of another, in every step. */
int knl_sequence_replace(unsigned __int64 sequence, unsigned __int64 current, unsigned __int64 replacement);
/* Queues the steps. */
int knl_sequence_replay(unsigned __int64 sequence, unsigned __int64 queue);

/* == Recording == */

/* Flags of knl_recorder_create.
 *     1  KNL_RECORD_REPLACE  Replace a recording of that name. Otherwise it is refused.
 */

/* Appends frames to the file `path`, which ends in .npy or .tif, on a thread of its own. Their times go into
 * NAME.timestamps.csv beside it. After a crash or a full disk, what was written so far opens. `buffers` is
 * how many frames can wait for the disk, up to 65,536; 0 is 256 MiB of them, but from 4 to 256. A `device` of
 * 0 is as for knl_upload_frame.
 */
int knl_recorder_create(unsigned __int64 device, const char* path, int format, int width, int height,
    int buffers, int flags, unsigned __int64* recorder);
/* Copies a frame of the recording's format, with `offset` and `row_pitch` as for knl_upload. It never waits:
 * with no buffer free the frame is dropped, which is no failure, and `accepted` is 0 unless it is null.
 * `timestamp` is the caller's own, in any unit. Once writing has failed, this gives that failure.
 */
int knl_recorder_add(unsigned __int64 recorder, const unsigned char data[], __int64 bytes, __int64 offset,
    __int64 row_pitch, double timestamp, int* accepted);
/* The same for an image as the queue's earlier work leaves it. Later work on that queue may change it. */
int knl_recorder_add_image(unsigned __int64 recorder, unsigned __int64 queue, unsigned __int64 image,
    double timestamp, int* accepted);
/* How many frames are in the file, are waiting for the disk, and were dropped. */
int knl_recorder_counts(unsigned __int64 recorder, __int64* written, __int64* waiting, __int64* dropped);
/* Takes no more frames, and waits until the files are complete and closed. Closing the handle does so too. */
int knl_recorder_finish(unsigned __int64 recorder, int timeout_ms);

/* == Live view == */

/* Flags of knl_view_open.
 *     1  KNL_VIEW_PICTURE_ONLY  No tool bar and no panels.
 */

/* Shapes, with the numbers that each takes, in image pixels.
 *     1  KNL_SHAPE_RECTANGLES  x, y, width, height: the outline of those pixels.
 *     2  KNL_SHAPE_LINES  x1, y1, x2, y2: from one pixel's centre to another's.
 *     3  KNL_SHAPE_POINTS  x, y: a cross on that pixel's centre.
 */

/* A window with zoom, levels, a histogram and colour maps, in a process of its own. `parent_window` is 0, or
 * an HWND or X11 window that the view fills and follows in size. `title` may be null. A `device` of 0 is as
 * for knl_upload_frame. Without its program or a display it fails with KNL_ERROR_KIND_UNAVAILABLE, and
 * without OpenGL 3.3 with KNL_ERROR_KIND_NO_GL_CONTEXT. No other function of a view waits for the window, or
 * fails because that is closed. knl_wait on a view waits until it is.
 */
int knl_view_open(unsigned __int64 device, unsigned __int64 parent_window, const char* title, int flags,
    unsigned __int64* view);
/* Shows an image or volume of any device as the queue's earlier work leaves it. Later work on that queue may
 * change it, and it may be closed at once. Frames that come faster than 60 a second are passed over, but
 * never the last. `closed` is as for knl_view_state, and may be null.
 */
int knl_view_show(unsigned __int64 view, unsigned __int64 queue, unsigned __int64 image, int* closed);
/* Texts are plain, and have up to 1,024 bytes, here and below. */
int knl_view_set_title(unsigned __int64 view, const char* title);
/* The values that are drawn black and white. If they are equal, as at first, they follow the frames. */
int knl_view_set_levels(unsigned __int64 view, double low, double high);
/* A `map` of the operation colorize; at first "gray". */
int knl_view_set_map(unsigned __int64 view, const char* name);
/* The size of a pixel, for the scale bar and the picture's proportions. `z` is 0 if it is not known. With
 * three zeros, as at first, each image's own pixel size counts.
 */
int knl_view_set_scale(unsigned __int64 view, double x, double y, double z, const char* unit);
/* Draws shapes of one kind over the picture, in place of what that layer had, so no numbers empty it. Layers
 * are 0 to 4,095, with the higher on top, and hold 1,048,576 numbers together. `colour` is 0xRRGGBB.
 */
int knl_view_draw(unsigned __int64 view, int layer, int shape, const double numbers[], __int64 count,
    unsigned int colour);
/* Likewise a text, with its top left corner at that pixel's. */
int knl_view_draw_text(unsigned __int64 view, int layer, double x, double y, const char* label,
    unsigned int colour);
/* Empties all layers. */
int knl_view_clear(unsigned __int64 view);
/* `closed` is 1 once the user has closed the window, its parent is gone, or its process has died. `on_screen`
 * tells which of the frames shown was last painted, from 1, and `painted` how many were.
 */
int knl_view_state(unsigned __int64 view, int* closed, __int64* on_screen, __int64* painted);
/* Why the newest frame is not painted, or how the window's process died; otherwise empty. A text that does
 * not fit is cut.
 */
int knl_view_problem(unsigned __int64 view, char* text, int capacity, int* length);
/* The pixel under the mouse, and the value of its first channel. All are 0 while the mouse is elsewhere. */
int knl_view_cursor(unsigned __int64 view, int* inside, int* x, int* y, int* z, double* value);
/* The part of the user's rectangle that lies in the picture; all zeros if there is none. */
int knl_view_rectangle(unsigned __int64 view, int* x, int* y, int* width, int* height);

/* == OpenGL == */

/* Kinds of GL object.
 *     1  KNL_GL_TEXTURE_2D
 *     2  KNL_GL_TEXTURE_3D
 *     3  KNL_GL_BUFFER
 */

/* A new GL object of zeros in the current context, which serves wherever an image does. Any function that
 * touches its pixels needs that context, or one that shares with it, to be current, and GL commands issued
 * afterwards see the result. It can be closed anywhere. Image row 0 is texture row 0.
 */
int knl_gl_create(unsigned __int64 device, int kind, int format, int width, int height, int depth,
    unsigned __int64* image);
/* The same for the caller's own 2D or 3D texture, which stays the caller's to delete. */
int knl_gl_wrap_texture(unsigned __int64 device, unsigned int gl_name, int access, unsigned __int64* image);
/* The same for the caller's own buffer, taken as packed pixels. */
int knl_gl_wrap_buffer(unsigned __int64 device, unsigned int gl_name, int format, int width, int height,
    int depth, int access, unsigned __int64* image);
/* `gl_name` is for glBindTexture or glBindBuffer. `shared` is 1 if the pixels stay on the GPU, and `in_place`
 * if kernels also work on the object itself.
 */
int knl_gl_info(unsigned __int64 image, int* kind, unsigned int* gl_name, unsigned int* internal_format,
    int* shared, int* in_place);
/* Why its pixels pass through the host; empty if they do not. */
int knl_gl_staging_reason(unsigned __int64 image, char* text, int capacity, int* length);
/* Registers the object afresh, after its GL name was given new storage. */
int knl_gl_refresh(unsigned __int64 image);

/* == CUDA == */

/* The CUcontext of a CUDA device and the CUstream of its queue, for the caller's own CUDA code. Another
 * backend's device is KNL_ERROR_KIND_NOT_SUPPORTED, here and below.
 */
int knl_cuda_stream(unsigned __int64 device, unsigned __int64 queue, unsigned __int64* context,
    unsigned __int64* stream);
/* The CUdeviceptr of an image's first pixel, and its pitches in bytes. */
int knl_cuda_memory(unsigned __int64 image, unsigned __int64* address, __int64* row_pitch,
    __int64* slice_pitch);
/* An image of packed pixels in the caller's device memory, which must stay valid until the image is closed
 * and its work is done.
 */
int knl_cuda_wrap(unsigned __int64 device, unsigned __int64 address, int format, int width, int height,
    int depth, int access, unsigned __int64* image);

/* == One call for a first result == */

/* Oxy- and deoxyhaemoglobin maps from three colour planes and their references, all of one length. With A_c =
 * -log10(I_c / Iref_c) and the row-major 2x3 `matrix` m, oxy = m[0] A_red + m[1] A_green + m[2] A_blue deoxy
 * = m[3] A_red + m[4] A_green + m[5] A_blue. An intensity that is zero, negative or below 1e-6 counts as
 * 1e-6. One that is NaN makes both maps NaN. The device and the arrays are as for knl_run_array.
 */
int knl_oxy_deoxy(unsigned __int64 device, const float red[], __int64 red_count, const float green[],
    __int64 green_count, const float blue[], __int64 blue_count, const float red_reference[],
    __int64 red_reference_count, const float green_reference[], __int64 green_reference_count,
    const float blue_reference[], __int64 blue_reference_count, const float matrix[], __int64 matrix_count,
    float oxy[], __int64 oxy_count, float deoxy[], __int64 deoxy_count, int timeout_ms);

/* == LabVIEW == */

/* The Reserve callback of a Call Library Function Node. Give all three callbacks to each node that has an
 * `instance` parameter, whose type is Instance Data Pointer. They return LabVIEW's codes: 0, or 1 for a
 * failure.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_reserve(instance)
 */
/* The Unreserve callback: closes the handles that this node opened or owns, and no others.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_unreserve(instance)
 */
/* The Abort callback: ends this node's knl_labview_wait.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_abort(instance)
 */
/* As knl_device_open. The device, and all that is made from it, is closed when the VI stops or is aborted.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_device_open(instance, const char* selector, int flags, int wait_limit_ms,
 *         unsigned __int64* device)
 */
/* Has a handle closed when the VI stops. For what a VI makes from a device that outlives it.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_own(instance, unsigned __int64 handle)
 */
/* As knl_wait, but it ends with KNL_ERROR_KIND_ABORTED when the VI is aborted.
 * Not for the wizard. By hand, `instance` is an Instance Data Pointer:
 *     int knl_labview_wait(instance, unsigned __int64 handle, int timeout_ms)
 */
