/* Kernlight for C89, LabVIEW, Delphi and whatever else can call a C function. Link to kernlight_c.
 *
 * These hold for every function, and are not repeated at each:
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
 * turn of a loop: the first call makes an image, and later ones reuse it. After a failure it is as it was.
 * - Indices count from 0. Row 0 is the top row.
 */
#ifndef KERNLIGHT_C_H
#define KERNLIGHT_C_H

/* NOLINTBEGIN(modernize-use-using) */
#if defined(_MSC_VER) || defined(__BORLANDC__)
typedef __int64 knl_int64;
typedef unsigned __int64 knl_uint64;
#elif defined(__LP64__)
typedef long knl_int64;
typedef unsigned long knl_uint64;
#elif defined(__GNUC__)
__extension__ typedef long long knl_int64;
__extension__ typedef unsigned long long knl_uint64;
#else
typedef long long knl_int64;
typedef unsigned long long knl_uint64;
#endif
typedef knl_uint64 knl_handle;
typedef int knl_status;

#ifdef _WIN32
#define KNL_CALL __cdecl
#else
#define KNL_CALL
#endif

/* A host that loads the library at run time defines KNL_FUNCTION_TYPES before including this file. Each
 * function's name then names its type: `knl_close* close = (knl_close*)GetProcAddress(dll, "knl_close")`. */
#if defined(KNL_FUNCTION_TYPES)
#define KNL_API typedef
#elif defined(__GNUC__) && !defined(_WIN32)
#define KNL_API __attribute__((visibility("default")))
#else
#define KNL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* == Errors == */

#define KNL_OK 0
#define KNL_FOREVER (-1)

/* Kinds of failure, as knl_error_kind gives them. A status never equals one. */
#define KNL_ERROR_KIND_INVALID_ARGUMENT 1
#define KNL_ERROR_KIND_BAD_HANDLE 2     /* Zero, closed, made up, or of another kind. */
#define KNL_ERROR_KIND_NOT_FOUND 3      /* No such device, kernel, operation or parameter. */
#define KNL_ERROR_KIND_NOT_SUPPORTED 4  /* This backend or device cannot do it. */
#define KNL_ERROR_KIND_UNAVAILABLE 5    /* A plug-in, driver, library or camera is missing. */
#define KNL_ERROR_KIND_OUT_OF_MEMORY 6  /* The device stays usable. */
#define KNL_ERROR_KIND_LIMIT_EXCEEDED 7 /* Input is past a documented limit. */
#define KNL_ERROR_KIND_FILE 8
#define KNL_ERROR_KIND_COMPILE 9        /* The message has lines of FILE:LINE: error: TEXT. */
#define KNL_ERROR_KIND_KERNEL 10        /* A kernel's store outside an image was stopped. */
#define KNL_ERROR_KIND_NO_GL_CONTEXT 11 /* None is current, or not the right one. */
#define KNL_ERROR_KIND_BAD_GL_OBJECT 12 /* Unsupported, changed or deleted. */
#define KNL_ERROR_KIND_TIMEOUT 13       /* A wait gave up; the work goes on. */
#define KNL_ERROR_KIND_ABORTED 14       /* A wait was ended by a close or by LabVIEW's abort. */
#define KNL_ERROR_KIND_DEVICE_LOST 15   /* It lasts until knl_device_recover. Closing still works. */
#define KNL_ERROR_KIND_TIME_LIMIT 16    /* Work was ended for running too long, which loses the device. */
#define KNL_ERROR_KIND_CONTENTS_LOST 17 /* Pixels did not survive a lost device. */
#define KNL_ERROR_KIND_FAILED 18        /* A driver failed for another reason. */
#define KNL_ERROR_KIND_ENDED 19         /* A camera has given its last frame. */

/* The kind of a status: KNL_OK or a KNL_ERROR_KIND_ value. It is also -status modulo 100. */
KNL_API knl_status KNL_CALL knl_error_kind(knl_status status, int* kind);
/* What went wrong; empty for KNL_OK. A text that does not fit is cut, and that is no failure. The latest
 * 4,096 different messages are kept; an older status gives a line about its kind. */
KNL_API knl_status KNL_CALL knl_error_message(knl_status status, char* text, int capacity, int* length);

/* == Text == */

/* A string or path in Windows' ANSI code page, as LabVIEW and argv have them, in UTF-8. Elsewhere it is
 * copied. */
KNL_API knl_status KNL_CALL knl_text_to_utf8(const char* system_text, char* text, int capacity, int* length);
/* The other way, for showing a message. A letter that the code page lacks becomes a question mark or a
 * look-alike. */
KNL_API knl_status KNL_CALL knl_text_from_utf8(const char* utf8_text, char* text, int capacity, int* length);

/* == Handles == */

/* Closes a handle of any kind. Closing a device closes all that was made from it. It never waits, except for
 * a camera to stop, and, up to the device's `wait_limit_ms`, for a recorder's last frames and the queued
 * transfers of registered memory. */
KNL_API knl_status KNL_CALL knl_close(knl_handle handle);
/* Closes every handle of the process. */
KNL_API knl_status KNL_CALL knl_close_all(void);
/* How many are open. The limit is 1,048,576. */
KNL_API knl_status KNL_CALL knl_handle_count(int* count);
/* The address of the COM-layout interface behind a handle that is no call, recorder, stack or view, with one
 * reference for the caller to release. */
KNL_API knl_status KNL_CALL knl_get_interface(knl_handle handle, knl_uint64* address);
/* The reverse: a new handle, with a reference of its own, for the interface of an image or a table of that
 * device. With a `device` of 0, `address` is a device's. Nothing can check that it is an interface. */
KNL_API knl_status KNL_CALL knl_wrap_interface(knl_handle device, knl_uint64 address, knl_handle* handle);

/* == Devices == */

/* Texts of a device. */
#define KNL_DEVICE_SELECTOR 1 /* What opens it: "cuda:0". */
#define KNL_DEVICE_NAME 2
#define KNL_DEVICE_VENDOR 3
#define KNL_DEVICE_ARCHITECTURE 4
#define KNL_DEVICE_DRIVER 5

/* Numbers of a device. Memory is in bytes, and a group is CUDA's block. */
#define KNL_DEVICE_KIND 101 /* A KNL_DEVICE_KIND_ value. */
#define KNL_DEVICE_MEMORY 102
#define KNL_DEVICE_MAX_IMAGE_BYTES 103
#define KNL_DEVICE_CONSTANT_MEMORY 104
#define KNL_DEVICE_LOCAL_MEMORY 105
#define KNL_DEVICE_HAS_DOUBLES 106
#define KNL_DEVICE_HAS_GL_SHARING 107
#define KNL_DEVICE_MULTIPROCESSORS 108
#define KNL_DEVICE_MAX_GROUP_THREADS 109
#define KNL_DEVICE_MAX_GROUP_WIDTH 110
#define KNL_DEVICE_MAX_GROUP_HEIGHT 111
#define KNL_DEVICE_MAX_GROUP_DEPTH 112
#define KNL_DEVICE_MAX_GRID_WIDTH 113
#define KNL_DEVICE_MAX_GRID_HEIGHT 114
#define KNL_DEVICE_MAX_GRID_DEPTH 115

/* Kinds of device. */
#define KNL_DEVICE_KIND_CPU 1
#define KNL_DEVICE_KIND_INTEGRATED_GPU 2
#define KNL_DEVICE_KIND_DISCRETE_GPU 3

/* Flags of knl_device_open. */
#define KNL_OPEN_STAGE_GL 1 /* Pass GL objects through the host even where they could be shared. */
#define KNL_OPEN_ISOLATED 2 /* Run the driver in a worker process. A 32-bit host always does. */

/* The SDK's version, such as "0.2.0". */
KNL_API knl_status KNL_CALL knl_version(char* text, int capacity, int* length);
/* Counts absent backends too. */
KNL_API knl_status KNL_CALL knl_backend_count(int* count);
/* What its selectors start with: "cuda". */
KNL_API knl_status KNL_CALL knl_backend_name(int index, char* text, int capacity, int* length);
/* Why a backend has no devices, and what to install; empty if it has some. */
KNL_API knl_status KNL_CALL knl_backend_absence(int index, char* text, int capacity, int* length);
/* Adds a plug-in by its path, for good. */
KNL_API knl_status KNL_CALL knl_backend_load(const char* path);
/* The devices of all backends. The two functions below describe them without opening them. */
KNL_API knl_status KNL_CALL knl_device_list_count(int* count);
/* One of the texts of a device in the list. */
KNL_API knl_status KNL_CALL knl_device_list_text(int index, int what, char* text, int capacity, int* length);
/* One of the numbers of a device in the list. */
KNL_API knl_status KNL_CALL knl_device_list_number(int index, int what, knl_int64* value);
/* Opens "cuda:0", "opencl", "best", or "gl" for the device behind the current GL context. Null or empty is
 * KERNLIGHT_DEVICE if set, else "best". `wait_limit_ms` is the timeout of waits inside functions that take
 * none, such as staging a texture; 0 or KNL_FOREVER sets no limit. */
KNL_API knl_status KNL_CALL knl_device_open(const char* selector, int flags, int wait_limit_ms,
                                            knl_handle* device);
/* One of the texts of an open device. */
KNL_API knl_status KNL_CALL knl_device_text(knl_handle device, int what, char* text, int capacity,
                                            int* length);
/* One of the numbers of an open device. */
KNL_API knl_status KNL_CALL knl_device_number(knl_handle device, int what, knl_int64* value);
/* What the device holds at present, on itself and pinned on the host. */
KNL_API knl_status KNL_CALL knl_device_memory_use(knl_handle device, knl_int64* device_bytes,
                                                  knl_int64* pinned_bytes);
/* What the device's kernels have written with printf since it was last read, after a wait for them. Text that
 * does not fit stays for the next call. */
KNL_API knl_status KNL_CALL knl_device_printed(knl_handle device, int timeout_ms, char* text, int capacity,
                                               int* length);
/* Gives a lost, isolated device a new worker. Handles stay valid, but images and tables must be written
 * again before they are read. It does nothing to a device that is not lost. */
KNL_API knl_status KNL_CALL knl_device_recover(knl_handle device);
/* How long one launch or replay may run on an isolated device; 0 or KNL_FOREVER sets no limit. */
KNL_API knl_status KNL_CALL knl_device_set_time_limit(knl_handle device, int time_limit_ms);
/* The process id of an isolated device's worker; 0 for any other device. */
KNL_API knl_status KNL_CALL knl_device_worker(knl_handle device, knl_int64* process_id);

/* == Commands == */

/* Puts a camera's frame into an image, which follows its format and size. `channels` and `row_pitch` are as
 * for knl_upload. It waits for the queue, and so reports a kernel's failure as knl_wait does. Here and below,
 * `device` may also be one of its queues. 0 is the images' device, or with none the best one, which is
 * opened on first use and closed by knl_close_all. */
KNL_API knl_status KNL_CALL knl_upload_frame(knl_handle device, const void* data, knl_int64 bytes, int format,
                                             int width, int height, int channels, knl_int64 row_pitch,
                                             int timeout_ms, knl_handle* frame);
/* Queues an operation, a kernel's file or a chain, written as after `kernlight run`: "gaussian sigma=2".
 * `input` is its first input, or 0 for none; further ones may be files, as in dark=dark.tif. `output` is its
 * first image or table. An image that a command, a frame or a file made gets the size and format that lose
 * nothing, and any other keeps its own. State, such as that of running_mean, stays with the output. What was
 * compiled and read is kept until its file changes. docs/commands.md has the rest. */
KNL_API knl_status KNL_CALL knl_run(knl_handle device, const char* command, knl_handle input,
                                    knl_handle* output);
/* The same with several inputs and outputs. NAME=@1 in the command gives a parameter the second input, or the
 * second output if it is written. The others go to the remaining parameters in order. */
KNL_API knl_status KNL_CALL knl_run_many(knl_handle device, const char* command, const knl_handle* inputs,
                                         knl_int64 input_count, knl_handle* outputs, knl_int64 output_count);
/* Runs a command from one packed array to another, and returns when that is written. The width, height and
 * depth are the input's. The output must have the bytes of the result in `output_format`, to which values are
 * rounded and clipped. It may be the input. With no input, give 0 for its bytes and format. It is fastest if
 * all arrays lie in the device's pinned buffers; after a timeout, transfers to those may still be running. */
KNL_API knl_status KNL_CALL knl_run_array(knl_handle device, const char* command, int width, int height,
                                          int depth, const void* input, knl_int64 input_bytes,
                                          int input_format, void* output, knl_int64 output_bytes,
                                          int output_format, int timeout_ms);
/* The same with several arrays, placed as by knl_run_many. Each has an address, a size in bytes and a format.
 * The first `inputs` are the inputs, and the rest the outputs. In C, cast a pointer to size_t. */
KNL_API knl_status KNL_CALL knl_run_arrays(knl_handle device, const char* command, int width, int height,
                                           int depth, const knl_uint64* addresses, knl_int64 address_count,
                                           const knl_int64* sizes, knl_int64 size_count, const int* formats,
                                           knl_int64 format_count, int inputs, int timeout_ms);

/* == Cameras == */

/* Flags of knl_camera_open. */
#define KNL_CAMERA_KEEP_MOSAIC 1 /* A Bayer frame stays one grey image, and does not become a colour one. */

/* Texts of a camera. */
#define KNL_CAMERA_SOURCE 1 /* What opens it. */
#define KNL_CAMERA_VENDOR 2
#define KNL_CAMERA_MODEL 3
#define KNL_CAMERA_SERIAL 4
#define KNL_CAMERA_PROBLEM 5 /* In a list: why a plug-in failed. Else: what an incomplete frame lacked. */

/* Types of feature. */
#define KNL_FEATURE_TYPE_INTEGER 1
#define KNL_FEATURE_TYPE_REAL 2
#define KNL_FEATURE_TYPE_BOOLEAN 3
#define KNL_FEATURE_TYPE_CHOICE 4
#define KNL_FEATURE_TYPE_TEXT 5
#define KNL_FEATURE_TYPE_COMMAND 6 /* Setting it to anything executes it. */

/* Flags of a feature. */
#define KNL_FEATURE_FLAG_WRITABLE 1   /* It can be changed while the camera goes on as it is. */
#define KNL_FEATURE_FLAG_NEEDS_STOP 2 /* It shapes the frames, so setting it starts a running camera anew. */
#define KNL_FEATURE_FLAG_NO_VALUE 4   /* It cannot be read now. */
#define KNL_FEATURE_FLAG_ADVANCED 8   /* Few users need it. */

/* Texts of a feature. */
#define KNL_FEATURE_UNIT 1
#define KNL_FEATURE_CHOICES 2 /* Separated by '|'. */
#define KNL_FEATURE_CATEGORY 3
#define KNL_FEATURE_DESCRIPTION 4

/* Makes the process's list of the cameras on this computer and its USB ports. It sends nothing to a network.
 * An entry with a KNL_CAMERA_PROBLEM is a plug-in that could not search. */
KNL_API knl_status KNL_CALL knl_camera_list(int* count);
/* The same, with a broadcast on every network. Call it only when the user asks for that. */
KNL_API knl_status KNL_CALL knl_camera_list_network(int* count);
/* One of the texts of a camera in the latest list. */
KNL_API knl_status KNL_CALL knl_camera_list_text(int index, int what, char* text, int capacity, int* length);
/* Opens "simulated", "replay:FILE", "folder:PATH" or a source from the list, with or without "camera:" before
 * it, for frames on that device; 0 is as for knl_upload_frame. `buffers` is how many frames can wait to be
 * grabbed, from 2 to 65,536; 0 is 256 MiB of them, but from 4 to 64. docs/cameras.md is the guide. */
KNL_API knl_status KNL_CALL knl_camera_open(knl_handle device, const char* source, int buffers, int flags,
                                            knl_handle* camera);
/* One of the texts of an open camera. */
KNL_API knl_status KNL_CALL knl_camera_text(knl_handle camera, int what, char* text, int capacity,
                                            int* length);
/* Sets an integer, a real or a boolean by its GenICam name, such as "ExposureTime", or executes a command,
 * such as "TriggerSoftware". A value out of range is refused, with the range. */
KNL_API knl_status KNL_CALL knl_camera_set_number(knl_handle camera, const char* feature, double value);
/* Sets a feature of any type: "Mono12p", "2000", "true". */
KNL_API knl_status KNL_CALL knl_camera_set_text(knl_handle camera, const char* feature, const char* value);
/* The value of an integer, a real or a boolean. */
KNL_API knl_status KNL_CALL knl_camera_get_number(knl_handle camera, const char* feature, double* value);
/* The value of any feature but a command. */
KNL_API knl_status KNL_CALL knl_camera_get_text(knl_handle camera, const char* feature, char* text,
                                                int capacity, int* length);
/* How many features it has. */
KNL_API knl_status KNL_CALL knl_camera_feature_count(knl_handle camera, int* count);
/* A feature's name. */
KNL_API knl_status KNL_CALL knl_camera_feature_name(knl_handle camera, int index, char* text, int capacity,
                                                    int* length);
/* Its type, its flags and a number's range, as they are now. An `increment` of 0 allows any value. */
KNL_API knl_status KNL_CALL knl_camera_feature_info(knl_handle camera, const char* feature, int* type,
                                                    int* flags, double* minimum, double* maximum,
                                                    double* increment);
/* One of the texts of a feature. */
KNL_API knl_status KNL_CALL knl_camera_feature_text(knl_handle camera, const char* feature, int what,
                                                    char* text, int capacity, int* length);
/* The format and size of a grabbed frame, with the features as they are. A folder that has no file yet gives
 * KNL_ERROR_KIND_TIMEOUT. */
KNL_API knl_status KNL_CALL knl_camera_shape(knl_handle camera, int* format, int* width, int* height);
/* Starts it anew. Frames that were waiting count as lost. The first grab starts a camera by itself, so call
 * this only before a trigger, or to go on after a stop. */
KNL_API knl_status KNL_CALL knl_camera_start(knl_handle camera);
/* Takes no more frames. Those that wait can still be grabbed. */
KNL_API knl_status KNL_CALL knl_camera_stop(knl_handle camera);
/* Waits for the oldest whole frame, and queues its writing into an image, which follows its format and size.
 * Packed and Bayer formats are unpacked. It reports a kernel's failure as knl_wait does, perhaps some frames
 * later. After the last frame it fails with KNL_ERROR_KIND_ENDED, or with KNL_ERROR_KIND_UNAVAILABLE if the
 * camera has vanished: close it then, and open it again. After a timeout the camera goes on. */
KNL_API knl_status KNL_CALL knl_camera_grab(knl_handle camera, knl_handle queue, int timeout_ms,
                                            knl_handle* frame);
/* The same into packed memory, which has exactly the bytes of a frame of knl_camera_shape. */
KNL_API knl_status KNL_CALL knl_camera_grab_array(knl_handle camera, void* data, knl_int64 bytes,
                                                  int timeout_ms);
/* Of the frame that was last grabbed: the camera's number for it, its time since the first one after the
 * start, and how many frames were lost or incomplete just before it. */
KNL_API knl_status KNL_CALL knl_camera_frame_info(knl_handle camera, knl_int64* number, double* seconds,
                                                  knl_int64* missed);
/* Since it was opened. Each frame that the camera is known to have taken is in one of these. An incomplete
 * frame is never grabbed. */
KNL_API knl_status KNL_CALL knl_camera_counts(knl_handle camera, knl_int64* grabbed, knl_int64* waiting,
                                              knl_int64* lost, knl_int64* incomplete);

/* == Files == */

/* For `z`: all the slices of a channel and time point. */
#define KNL_ALL_SLICES (-1)

/* Reads a file of any type that the command line reads, with its slices and pixel size. `options` is null, or
 * has its options for reading: "--channel 1 --time 0". A file with several channels or time points needs that
 * choice. `device` is as for knl_run. `image` goes in and out as a `frame` does: set it to 0 once. */
KNL_API knl_status KNL_CALL knl_image_load(knl_handle device, const char* path, const char* options,
                                           knl_handle* image);
/* Waits for the queue, and writes the type of file that the path's ending names, with the pixel size. A value
 * that would be rounded or clipped is refused. A table is saved as .csv, in the unit of its pixel size. A
 * file of that name is replaced in one step, or after a failure is as it was. One that this process has read
 * and did not write needs --overwrite. `options` is null, or has that, --compress or --imagej-layout. */
KNL_API knl_status KNL_CALL knl_image_save(knl_handle image, knl_handle queue, const char* path,
                                           const char* options, int timeout_ms);
/* Sets the pixel size of an image, or of a new stack before its first plane. `unit` is nm, um, mm, cm or m.
 * A `z` of 0 is not known. Commands pass it on to their outputs, and an upload or a grab of a frame keeps it. */
KNL_API knl_status KNL_CALL knl_set_pixel_size(knl_handle handle, double x, double y, double z,
                                               const char* unit);
/* The pixel size of an image, a table or a stack, with the unit as the text, which may be left out. What is
 * not known is 0. */
KNL_API knl_status KNL_CALL knl_pixel_size(knl_handle handle, double* x, double* y, double* z, char* text,
                                           int capacity, int* length);
/* Opens a file of any size, to read it a plane at a time. The options are those of knl_image_load. */
KNL_API knl_status KNL_CALL knl_stack_open(knl_handle device, const char* path, const char* options,
                                           knl_handle* stack);
/* Its format and axes, and the seconds between its time points, or 0 if they are not known. */
KNL_API knl_status KNL_CALL knl_stack_shape(knl_handle stack, int* format, int* width, int* height,
                                            int* depth, int* channels, int* time_points,
                                            double* frame_interval);
/* A channel's name; empty if it has none. */
KNL_API knl_status KNL_CALL knl_stack_channel_name(knl_handle stack, int channel, char* text, int capacity,
                                                   int* length);
/* What the user should be told of the file, such as that planes are missing, one note on each line. */
KNL_API knl_status KNL_CALL knl_stack_notes(knl_handle stack, char* text, int capacity, int* length);
/* Reads a plane into memory, packed, in the stack's format. */
KNL_API knl_status KNL_CALL knl_stack_read(knl_handle stack, int channel, int z, int time, void* data,
                                           knl_int64 bytes);
/* Reads a plane, or KNL_ALL_SLICES, into an image, with the pixel size. */
KNL_API knl_status KNL_CALL knl_stack_read_frame(knl_handle stack, knl_handle queue, int channel, int z,
                                                 int time, int timeout_ms, knl_handle* frame);
/* Starts a file that is written a plane at a time: channel after channel, then z, then time. It gets its name
 * with its last plane. If it is closed before that, nothing is left of it, and the close says so. `options`
 * are those of knl_image_save. */
KNL_API knl_status KNL_CALL knl_stack_create(knl_handle device, const char* path, const char* options,
                                             int format, int width, int height, int depth, int channels,
                                             int time_points, knl_handle* stack);
/* Names a channel of a new stack, before its first plane. */
KNL_API knl_status KNL_CALL knl_stack_set_channel_name(knl_handle stack, int channel, const char* name);
/* Sets the time between its time points, likewise. */
KNL_API knl_status KNL_CALL knl_stack_set_frame_interval(knl_handle stack, double seconds);
/* Writes the next plane, or several, from packed memory in the stack's format. */
KNL_API knl_status KNL_CALL knl_stack_write(knl_handle stack, const void* data, knl_int64 bytes);
/* Waits for the queue, and writes the next plane, or all slices of a time point, from an image of the stack's
 * format. A stack with no pixel size takes that of its first image. Images whose pixel sizes differ
 * are refused. */
KNL_API knl_status KNL_CALL knl_stack_write_image(knl_handle stack, knl_handle queue, knl_handle image,
                                                  int timeout_ms);

/* == Images == */

/* Formats. */
#define KNL_FORMAT_R8 1
#define KNL_FORMAT_R16 2
#define KNL_FORMAT_R16I 3
#define KNL_FORMAT_R32U 4
#define KNL_FORMAT_R32I 5
#define KNL_FORMAT_R64I 6
#define KNL_FORMAT_R32F 7
#define KNL_FORMAT_R64F 8
#define KNL_FORMAT_RG32F 9
#define KNL_FORMAT_RGBA8 10
#define KNL_FORMAT_RGBA16 11
#define KNL_FORMAT_RGBA32F 12
#define KNL_FORMAT_BYTES 13 /* Untyped memory, for any pointer parameter. */

/* Access. */
#define KNL_READ_WRITE 0
#define KNL_READ_ONLY 1

/* An image of zeros. A frame has a depth of 1, and a plain array a height of 1 too. */
KNL_API knl_status KNL_CALL knl_image_create(knl_handle device, int format, int width, int height, int depth,
                                             knl_handle* image);
/* An image that shares a box of another's pixels. Use it to transfer, copy, fill or process a region. */
KNL_API knl_status KNL_CALL knl_image_view(knl_handle image, int x, int y, int z, int width, int height,
                                           int depth, int access, knl_handle* view);
/* Its format and size. */
KNL_API knl_status KNL_CALL knl_image_shape(knl_handle image, int* format, int* width, int* height,
                                            int* depth);
/* Its access; whether its pixels follow one another with no gaps; and the power of two that a pointer to it
 * is a multiple of, or 0 if no pointer parameter can take it. */
KNL_API knl_status KNL_CALL knl_image_storage(knl_handle image, int* access, int* packed, int* alignment);
/* Gives 1 if some of its pixels went with a lost device and have not been written since, else 0. */
KNL_API knl_status KNL_CALL knl_image_lost(knl_handle image, int* lost);
/* Gives 1 if the two share a pixel, else 0. */
KNL_API knl_status KNL_CALL knl_image_overlaps(knl_handle image, knl_handle other, int* overlaps);
/* Queues a copy from `source`, which has the same format and size and may be on another device. */
KNL_API knl_status KNL_CALL knl_image_copy(knl_handle image, knl_handle queue, knl_handle source);
/* Queues setting every pixel to one value for each channel, or to one for all. */
KNL_API knl_status KNL_CALL knl_image_fill(knl_handle image, knl_handle queue, const double* values,
                                           knl_int64 count);

/* == Transfers == */

/* Types of numbers. */
#define KNL_TYPE_NONE 0 /* In a transfer: the type of the image's channels. */
#define KNL_TYPE_I8 1
#define KNL_TYPE_U8 2
#define KNL_TYPE_I16 3
#define KNL_TYPE_U16 4
#define KNL_TYPE_I32 5
#define KNL_TYPE_U32 6
#define KNL_TYPE_I64 7
#define KNL_TYPE_U64 8
#define KNL_TYPE_F32 9
#define KNL_TYPE_F64 10

/* The order of a colour pixel's channels on the host. */
#define KNL_CHANNELS_SAME 0 /* As in the image: grey, or RGBA. */
#define KNL_CHANNELS_RGB 1  /* No alpha. An upload makes it opaque. */
#define KNL_CHANNELS_BGR 2  /* Likewise. */
#define KNL_CHANNELS_BGRA 3

/* Writes the image from memory of any layout. `type` is that of the image's channels, KNL_TYPE_U32 for whole
 * rgba8 pixels, or KNL_TYPE_F64, which is converted. `offset` is the bytes before the first pixel in memory,
 * as for a border. `row_pitch` and `slice_pitch` are the bytes from one to the next, or 0 for packed; with a
 * negative row pitch the bottom row comes first, as in a BMP. If all three are 0, `bytes` must be exactly the
 * image's. With no offset they must end with the last pixel or its padding, so a larger frame is refused. */
KNL_API knl_status KNL_CALL knl_upload(knl_handle image, knl_handle queue, const void* data, knl_int64 bytes,
                                       int type, int channels, knl_int64 offset, knl_int64 row_pitch,
                                       knl_int64 slice_pitch, int timeout_ms);
/* Waits for the queue, reporting a kernel's failure as knl_wait does, and reads the image into memory that is
 * laid out as for knl_upload. Borders and padding stay untouched. */
KNL_API knl_status KNL_CALL knl_download(knl_handle image, knl_handle queue, void* data, knl_int64 bytes,
                                         int type, int channels, knl_int64 offset, knl_int64 row_pitch,
                                         knl_int64 slice_pitch, int timeout_ms);
/* Writes an image of r8, rgba8 or bytes from a packed array. `count` is exactly the number of values, here
 * and below. */
KNL_API knl_status KNL_CALL knl_upload_u8(knl_handle image, knl_handle queue, const unsigned char* values,
                                          knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u8 writes. */
KNL_API knl_status KNL_CALL knl_download_u8(knl_handle image, knl_handle queue, unsigned char* values,
                                            knl_int64 count, int channels, int timeout_ms);
/* Writes an image of r16 or rgba16 from a packed array. */
KNL_API knl_status KNL_CALL knl_upload_u16(knl_handle image, knl_handle queue, const unsigned short* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u16 writes. */
KNL_API knl_status KNL_CALL knl_download_u16(knl_handle image, knl_handle queue, unsigned short* values,
                                             knl_int64 count, int channels, int timeout_ms);
/* Writes an image of r16i from a packed array. */
KNL_API knl_status KNL_CALL knl_upload_i16(knl_handle image, knl_handle queue, const short* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i16 writes. */
KNL_API knl_status KNL_CALL knl_download_i16(knl_handle image, knl_handle queue, short* values,
                                             knl_int64 count, int channels, int timeout_ms);
/* Writes an image of r32u from a packed array. It also takes rgba8 with one number for each pixel, which with
 * KNL_CHANNELS_BGRA is 0xAARRGGBB. */
KNL_API knl_status KNL_CALL knl_upload_u32(knl_handle image, knl_handle queue, const unsigned int* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_u32 writes. */
KNL_API knl_status KNL_CALL knl_download_u32(knl_handle image, knl_handle queue, unsigned int* values,
                                             knl_int64 count, int channels, int timeout_ms);
/* Writes an image of r32i from a packed array. */
KNL_API knl_status KNL_CALL knl_upload_i32(knl_handle image, knl_handle queue, const int* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i32 writes. */
KNL_API knl_status KNL_CALL knl_download_i32(knl_handle image, knl_handle queue, int* values, knl_int64 count,
                                             int channels, int timeout_ms);
/* Writes an image of r64i from a packed array. */
KNL_API knl_status KNL_CALL knl_upload_i64(knl_handle image, knl_handle queue, const knl_int64* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_i64 writes. */
KNL_API knl_status KNL_CALL knl_download_i64(knl_handle image, knl_handle queue, knl_int64* values,
                                             knl_int64 count, int channels, int timeout_ms);
/* Writes an image of r32f, rg32f or rgba32f from a packed array. */
KNL_API knl_status KNL_CALL knl_upload_f32(knl_handle image, knl_handle queue, const float* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_f32 writes. */
KNL_API knl_status KNL_CALL knl_download_f32(knl_handle image, knl_handle queue, float* values,
                                             knl_int64 count, int channels, int timeout_ms);
/* Writes an image of any format from a packed array, rounding and saturating. */
KNL_API knl_status KNL_CALL knl_upload_f64(knl_handle image, knl_handle queue, const double* values,
                                           knl_int64 count, int channels, int timeout_ms);
/* Waits for the queue, and reads what knl_upload_f64 writes. */
KNL_API knl_status KNL_CALL knl_download_f64(knl_handle image, knl_handle queue, double* values,
                                             knl_int64 count, int channels, int timeout_ms);

/* == Pinned host memory == */

/* A buffer of zeros, for transfers that run while the caller goes on. */
KNL_API knl_status KNL_CALL knl_buffer_create(knl_handle device, knl_int64 bytes, knl_handle* buffer);
/* Pins the caller's memory, which must stay where it is until the buffer or its device is closed. That waits
 * for its transfers, and a sequence that still has the buffer is refused from then on. A LabVIEW array does
 * not. */
KNL_API knl_status KNL_CALL knl_buffer_register(knl_handle device, void* data, knl_int64 bytes,
                                                knl_handle* buffer);
/* Where its memory is, until it is closed. In C, cast the address to size_t and then to a pointer. */
KNL_API knl_status KNL_CALL knl_buffer_memory(knl_handle buffer, knl_uint64* address, knl_int64* bytes);
/* Whether each transfer makes an extra copy, as registered memory does on an isolated device; and whether
 * the loss of the device cut a download short, so that knl_buffer_read and uploads fail. */
KNL_API knl_status KNL_CALL knl_buffer_state(knl_handle buffer, int* copied, int* lost);
/* Says that the host has written these bytes through the address, so that they no longer count as lost. */
KNL_API knl_status KNL_CALL knl_buffer_mark_written(knl_handle buffer, knl_int64 offset, knl_int64 bytes);
/* Copies into the buffer, for hosts that have no pointers. Wait for the buffer's transfers first. */
KNL_API knl_status KNL_CALL knl_buffer_write(knl_handle buffer, knl_int64 offset, const void* data,
                                             knl_int64 bytes);
/* Copies out of the buffer, likewise. */
KNL_API knl_status KNL_CALL knl_buffer_read(knl_handle buffer, knl_int64 offset, void* data, knl_int64 bytes);
/* Queues a write of the image from a buffer of its device, laid out as for knl_upload. A layout that converts
 * or is bottom-up makes the function wait. */
KNL_API knl_status KNL_CALL knl_upload_async(knl_handle image, knl_handle queue, knl_handle buffer, int type,
                                             int channels, knl_int64 offset, knl_int64 row_pitch,
                                             knl_int64 slice_pitch);
/* Queues a read of the image into a buffer, likewise. Call knl_wait before looking at it. */
KNL_API knl_status KNL_CALL knl_download_async(knl_handle image, knl_handle queue, knl_handle buffer,
                                               int type, int channels, knl_int64 offset, knl_int64 row_pitch,
                                               knl_int64 slice_pitch);

/* == Programs and operations == */

/* Flags of a program, with at most one language. With none, the name's ending tells it: .cu, .cuh, .ptx,
 * .cubin or .cl, and anything else is portable. */
#define KNL_PROGRAM_LAZY 1 /* Leave compiling, and so most errors, to each kernel's first use. */
#define KNL_PROGRAM_PORTABLE 256
#define KNL_PROGRAM_CUDA 512
#define KNL_PROGRAM_PTX 1024
#define KNL_PROGRAM_CUBIN 2048
#define KNL_PROGRAM_OPENCL 4096

/* Compiles a file. `options` is null, or has -DNAME, -DNAME=VALUE or -IFOLDER on each line. */
KNL_API knl_status KNL_CALL knl_program_load(knl_handle device, const char* path, const char* options,
                                             int flags, knl_handle* program);
/* Compiles source from memory. `name` stands in messages, and includes are looked for in its folder. */
KNL_API knl_status KNL_CALL knl_program_create(knl_handle device, const char* name, const char* source,
                                               knl_int64 bytes, const char* options, int flags,
                                               knl_handle* program);
/* How many kernels it has, and how many files it was made from. */
KNL_API knl_status KNL_CALL knl_program_counts(knl_handle program, int* kernels, int* files);
/* A kernel's name. */
KNL_API knl_status KNL_CALL knl_program_kernel_name(knl_handle program, int index, char* text, int capacity,
                                                    int* length);
/* The source's own name, and then those of the files that it includes. */
KNL_API knl_status KNL_CALL knl_program_file_name(knl_handle program, int index, char* text, int capacity,
                                                  int* length);
/* The compiler's warnings, one on each line. */
KNL_API knl_status KNL_CALL knl_program_warnings(knl_handle program, char* text, int capacity, int* length);
/* Queues a write to a CUDA __constant__ or __device__ variable. */
KNL_API knl_status KNL_CALL knl_program_write_constant(knl_handle program, knl_handle queue, const char* name,
                                                       knl_int64 offset, const void* data, knl_int64 bytes);
/* A kernel by its name in the source; null or empty asks for the only one. */
KNL_API knl_status KNL_CALL knl_program_kernel(knl_handle program, const char* name, knl_handle* kernel);
/* How many built-in operations there are. */
KNL_API knl_status KNL_CALL knl_operation_count(int* count);
/* An operation's name. */
KNL_API knl_status KNL_CALL knl_operation_name(int index, char* text, int capacity, int* length);
/* One line of help. */
KNL_API knl_status KNL_CALL knl_operation_summary(int index, char* text, int capacity, int* length);
/* A built-in operation, such as "gaussian", as a kernel. */
KNL_API knl_status KNL_CALL knl_operation_create(knl_handle device, const char* name, knl_handle* kernel);

/* == Chains == */

/* A saved chain of operations and kernels, as one kernel. */
KNL_API knl_status KNL_CALL knl_chain_load(knl_handle device, const char* path, knl_handle* kernel);
/* The same from JSON in memory. `name` stands in messages, and relative paths start from its folder. */
KNL_API knl_status KNL_CALL knl_chain_create(knl_handle device, const char* name, const char* json,
                                             knl_int64 bytes, knl_handle* kernel);
/* The chain of a call, with the call's numbers, arrays and texts as its defaults. */
KNL_API knl_status KNL_CALL knl_chain_with_defaults(knl_handle call, knl_handle* kernel);
/* Its JSON. */
KNL_API knl_status KNL_CALL knl_chain_json(knl_handle kernel, char* text, int capacity, int* length);
/* Writes its JSON to a file, with relative paths that lead to the same files from there. */
KNL_API knl_status KNL_CALL knl_chain_save(knl_handle kernel, const char* path);
/* The chain's own name, and then its kernels' files; empty past the last. */
KNL_API knl_status KNL_CALL knl_chain_file_name(knl_handle kernel, int index, char* text, int capacity,
                                                int* length);
/* The compiler's warnings about its kernels. */
KNL_API knl_status KNL_CALL knl_chain_warnings(knl_handle kernel, char* text, int capacity, int* length);

/* == Kernels == */

/* Flags of a kernel. */
#define KNL_KERNEL_RECORDABLE 1 /* It can be a step of a sequence. */
#define KNL_KERNEL_NATIVE 2     /* It computes its own indices, and takes knl_call_set_groups. */
#define KNL_KERNEL_SIZES_ONLY 4 /* PTX or a cubin: only its arguments' sizes can be checked. */

/* Kinds of parameter. */
#define KNL_PARAMETER_KIND_IMAGE 1
#define KNL_PARAMETER_KIND_NUMBER 2
#define KNL_PARAMETER_KIND_STRING 3
#define KNL_PARAMETER_KIND_CHOICE 4
#define KNL_PARAMETER_KIND_ARRAY 5
#define KNL_PARAMETER_KIND_TABLE 6
#define KNL_PARAMETER_KIND_STRUCT 7
#define KNL_PARAMETER_KIND_UNTYPED 8

/* Directions. */
#define KNL_DIRECTION_IN 1
#define KNL_DIRECTION_OUT 2
#define KNL_DIRECTION_IN_OUT 3

/* Flags of a parameter. */
#define KNL_PARAMETER_FLAG_OPTIONAL 1
#define KNL_PARAMETER_FLAG_HAS_DEFAULT 2
#define KNL_PARAMETER_FLAG_HAS_RANGE 4
#define KNL_PARAMETER_FLAG_ANY_SIZE 8
#define KNL_PARAMETER_FLAG_OVERWRITTEN 16 /* A user's output that gets a value at every pixel. */
#define KNL_PARAMETER_FLAG_ODD 32         /* An integer that must be odd. */
#define KNL_PARAMETER_FLAG_LABELS 64      /* An input whose values are the numbers of objects. */
#define KNL_PARAMETER_FLAG_TAKES_CELL 128 /* A number that takes knl_call_set_cell. */

/* Texts of a parameter. */
#define KNL_PARAMETER_TEXT_NAME 0
#define KNL_PARAMETER_TEXT_SUMMARY 1
#define KNL_PARAMETER_TEXT_DEFAULT 2
#define KNL_PARAMETER_TEXT_CHOICES 3     /* Separated by '|'. */
#define KNL_PARAMETER_TEXT_NEEDED_WITH 4 /* The choice that needs optional state, as in axis=time. */
#define KNL_PARAMETER_TEXT_CHANNEL 5     /* The channel of the source that a chain's input takes. */
#define KNL_PARAMETER_TEXT_EXAMPLE 6     /* A value to start from, where there is no default. */

/* Its name. */
KNL_API knl_status KNL_CALL knl_kernel_name(knl_handle kernel, char* text, int capacity, int* length);
/* How many parameters it has, and its flags. */
KNL_API knl_status KNL_CALL knl_kernel_info(knl_handle kernel, int* parameters, int* flags);
/* A parameter's position. */
KNL_API knl_status KNL_CALL knl_parameter_find(knl_handle kernel, const char* name, int* index);
/* `type` is that of a number, of an array's elements, or of the channels that an image must have. `count` is
 * an array's length (0: any), or the bytes of a struct or an untyped parameter. */
KNL_API knl_status KNL_CALL knl_parameter_info(knl_handle kernel, int index, int* kind, int* direction,
                                               int* type, int* flags, int* count);
/* A number's default and range, where its flags say that it has them. */
KNL_API knl_status KNL_CALL knl_parameter_values(knl_handle kernel, int index, double* default_value,
                                                 double* minimum, double* maximum);
/* One of the texts of a parameter. */
KNL_API knl_status KNL_CALL knl_parameter_text(knl_handle kernel, int index, int what, char* text,
                                               int capacity, int* length);

/* == Calls == */

/* Sampling of a CUDA texture object. 0 is the nearest pixel, clamped, in pixels and stored units. */
#define KNL_SAMPLING_LINEAR 1
#define KNL_SAMPLING_NORMALIZED_COORDINATES 2
#define KNL_SAMPLING_NORMALIZED_VALUES 4
#define KNL_SAMPLING_WRAP 16
#define KNL_SAMPLING_MIRROR 32
#define KNL_SAMPLING_BORDER 64

/* A call holds a kernel and its arguments, which stay set from one launch to the next. Two loops that share a
 * kernel each make their own. Below, `parameter` is a parameter's name, or its position in digits: "0" is the
 * first. An argument that does not suit is refused, and the earlier one stays. */
KNL_API knl_status KNL_CALL knl_call_create(knl_handle kernel, knl_handle* call);
/* An image, a view or a GL object. */
KNL_API knl_status KNL_CALL knl_call_set_image(knl_handle call, const char* parameter, knl_handle image);
/* A table, for a measurement. */
KNL_API knl_status KNL_CALL knl_call_set_table(knl_handle call, const char* parameter, knl_handle table);
/* A number of any type: it is rounded for a float, and must fit exactly for an integer. */
KNL_API knl_status KNL_CALL knl_call_set_number(knl_handle call, const char* parameter, double value);
/* An integer, also one that a double cannot hold. */
KNL_API knl_status KNL_CALL knl_call_set_integer(knl_handle call, const char* parameter, knl_int64 value);
/* A table's cell as a number, which never leaves the device. Each launch takes the value that the earlier work
 * of its queue left there. Rows count from 0, and the table need not have been written yet. */
KNL_API knl_status KNL_CALL knl_call_set_cell(knl_handle call, const char* parameter, knl_handle table,
                                              const char* column, knl_int64 row);
/* A string or a choice. Null is the empty string. */
KNL_API knl_status KNL_CALL knl_call_set_text(knl_handle call, const char* parameter, const char* value);
/* An array, or a vector such as float4, each element converted as by knl_call_set_number. */
KNL_API knl_status KNL_CALL knl_call_set_array(knl_handle call, const char* parameter, const double* values,
                                               knl_int64 count);
/* A native kernel's struct. */
KNL_API knl_status KNL_CALL knl_call_set_bytes(knl_handle call, const char* parameter, const void* data,
                                               knl_int64 bytes);
/* A number for PTX or a cubin, which do not tell its type. */
KNL_API knl_status KNL_CALL knl_call_set_typed(knl_handle call, const char* parameter, int type,
                                               double value);
/* An image as a CUDA texture object. */
KNL_API knl_status KNL_CALL knl_call_set_texture(knl_handle call, const char* parameter, knl_handle image,
                                                 int sampling);
/* An image as a CUDA surface object. Only PTX and cubins need this. */
KNL_API knl_status KNL_CALL knl_call_set_surface(knl_handle call, const char* parameter, knl_handle image);
/* A format and size that stand for an image in knl_call_output_shape and knl_call_prepare. */
KNL_API knl_status KNL_CALL knl_call_set_shape(knl_handle call, const char* parameter, int format, int width,
                                               int height, int depth);
/* Takes an argument back, so that the parameter has its default. */
KNL_API knl_status KNL_CALL knl_call_unset(knl_handle call, const char* parameter);
/* The pixels to run over. All zeros, as at first: those of the first writable image. */
KNL_API knl_status KNL_CALL knl_call_set_extent(knl_handle call, int width, int height, int depth);
/* For a native kernel: CUDA's block, grid and dynamic shared memory. Zeros leave each to Kernlight. */
KNL_API knl_status KNL_CALL knl_call_set_groups(knl_handle call, int group_width, int group_height,
                                                int group_depth, int grid_width, int grid_height,
                                                int grid_depth, int local_bytes);
/* The format and size that an output should have, once the inputs are set. */
KNL_API knl_status KNL_CALL knl_call_output_shape(knl_handle call, const char* parameter, int* format,
                                                  int* width, int* height, int* depth);
/* Creates such an image, and sets it as that argument. */
KNL_API knl_status KNL_CALL knl_call_create_output(knl_handle call, const char* parameter, knl_handle* image);
/* Tells the pixel size of an input, for knl_call_pixel_size. Use one unit for all inputs, and 0 for a side
 * that is not known. It stays when the input gets another image. */
KNL_API knl_status KNL_CALL knl_call_set_pixel_size(knl_handle call, const char* parameter, double x,
                                                    double y, double z);
/* The pixel size of an output image, or of the pixels that a table's lengths count, as it follows from the
 * inputs'. A side that is not known is 0. */
KNL_API knl_status KNL_CALL knl_call_pixel_size(knl_handle call, const char* parameter, double* x, double* y,
                                                double* z);
/* Checks the arguments and compiles for their formats, so that the first launch does not. */
KNL_API knl_status KNL_CALL knl_call_prepare(knl_handle call);
/* Checks the arguments and queues the work. If a check fails, nothing has run. */
KNL_API knl_status KNL_CALL knl_call_launch(knl_handle call, knl_handle queue);

/* == Tables == */

/* What a column counts in. Values that are read are in pixels, whatever the pixel size. */
#define KNL_UNIT_NONE 0
#define KNL_UNIT_X 1 /* Pixel widths. */
#define KNL_UNIT_Y 2 /* Pixel heights. */
#define KNL_UNIT_Z 3 /* Slices. */
#define KNL_UNIT_AREA 4
#define KNL_UNIT_VOLUME 5

/* A place for a measurement, which a launch gives its columns and rows. */
KNL_API knl_status KNL_CALL knl_table_create(knl_handle device, knl_handle* table);
/* How many columns and rows it has. */
KNL_API knl_status KNL_CALL knl_table_shape(knl_handle table, int* columns, knl_int64* rows);
/* A column's unit and name. */
KNL_API knl_status KNL_CALL knl_table_column(knl_handle table, int index, int* unit, char* text, int capacity,
                                             int* length);
/* Waits for the queue that the kernel ran on, and reads rows, one after another, into rows x columns values.
 */
KNL_API knl_status KNL_CALL knl_table_read(knl_handle table, knl_handle queue, knl_int64 first_row,
                                           knl_int64 rows, double* values, knl_int64 count, int timeout_ms);
/* The same for one cell, by its column's name. */
KNL_API knl_status KNL_CALL knl_table_value(knl_handle table, knl_handle queue, knl_int64 row,
                                            const char* column, double* value, int timeout_ms);

/* == Queues and events == */

/* Waits for a device's default queue, a queue, an event, or the closing of a view's window. Fails, once, with
 * KNL_ERROR_KIND_KERNEL if a kernel stored outside an image, and with KNL_ERROR_KIND_ABORTED if another
 * thread closes the handle. */
KNL_API knl_status KNL_CALL knl_wait(knl_handle handle, int timeout_ms);
/* A queue runs its work in order. Queues are ordered against each other only by events. */
KNL_API knl_status KNL_CALL knl_queue_create(knl_handle device, knl_handle* queue);
/* An image with undefined contents for intermediate results on that queue alone. Close it once its work is
 * queued: the queue hands its memory out again. */
KNL_API knl_status KNL_CALL knl_queue_borrow_image(knl_handle device, knl_handle queue, int format, int width,
                                                   int height, int depth, knl_handle* image);
/* Holds the queue's later work back until the event is reached. The caller does not wait. */
KNL_API knl_status KNL_CALL knl_queue_wait_for(knl_handle queue, knl_handle event);
/* An event marks a point in a queue's work. */
KNL_API knl_status KNL_CALL knl_event_create(knl_handle device, knl_handle* event);
/* Sets it to the point after the work given so far. */
KNL_API knl_status KNL_CALL knl_event_signal(knl_handle event, knl_handle queue);
/* Gives 1 if the point has been reached or was never set, else 0. */
KNL_API knl_status KNL_CALL knl_event_poll(knl_handle event, int* done);
/* The device's time between two events that have been reached. */
KNL_API knl_status KNL_CALL knl_event_elapsed(knl_handle start, knl_handle finish, double* milliseconds);

/* == Sequences == */

/* Steps that are checked once and replayed many times, faster than they can be launched. Each function that
 * adds one gives its index, unless `step` is null. GL objects, and layouts that convert or are bottom-up, are
 * refused. */
KNL_API knl_status KNL_CALL knl_sequence_create(knl_handle device, knl_handle* sequence);
/* A launch, with the arguments that the call has now. */
KNL_API knl_status KNL_CALL knl_sequence_add_call(knl_handle sequence, knl_handle call, int* step);
/* As knl_upload_async. */
KNL_API knl_status KNL_CALL knl_sequence_add_upload(knl_handle sequence, knl_handle image, knl_handle buffer,
                                                    knl_int64 offset, knl_int64 row_pitch,
                                                    knl_int64 slice_pitch, int* step);
/* As knl_download_async. */
KNL_API knl_status KNL_CALL knl_sequence_add_download(knl_handle sequence, knl_handle image,
                                                      knl_handle buffer, knl_int64 offset,
                                                      knl_int64 row_pitch, knl_int64 slice_pitch, int* step);
/* As knl_image_copy. */
KNL_API knl_status KNL_CALL knl_sequence_add_copy(knl_handle sequence, knl_handle image, knl_handle source,
                                                  int* step);
/* As knl_image_fill. */
KNL_API knl_status KNL_CALL knl_sequence_add_fill(knl_handle sequence, knl_handle image, const double* values,
                                                  knl_int64 count, int* step);
/* Gives one parameter of a launch the argument that it now has in the call that the step was added from. */
KNL_API knl_status KNL_CALL knl_sequence_update(knl_handle sequence, int step, knl_handle call,
                                                const char* parameter);
/* Puts an image, buffer or table in the place of another, in every step. */
KNL_API knl_status KNL_CALL knl_sequence_replace(knl_handle sequence, knl_handle current,
                                                 knl_handle replacement);
/* Queues the steps. */
KNL_API knl_status KNL_CALL knl_sequence_replay(knl_handle sequence, knl_handle queue);

/* == Recording == */

/* Flags of knl_recorder_create. */
#define KNL_RECORD_REPLACE 1 /* Replace a recording of that name. Otherwise it is refused. */

/* Appends frames to the file `path`, which ends in .npy or .tif, on a thread of its own. Their times go into
 * NAME.timestamps.csv beside it. After a crash or a full disk, what was written so far opens. `buffers` is
 * how many frames can wait for the disk, up to 65,536; 0 is 256 MiB of them, but from 4 to 256. A
 * `device` of 0 is as for knl_upload_frame. */
KNL_API knl_status KNL_CALL knl_recorder_create(knl_handle device, const char* path, int format, int width,
                                                int height, int buffers, int flags, knl_handle* recorder);
/* Copies a frame of the recording's format, with `offset` and `row_pitch` as for knl_upload. It never waits:
 * with no buffer free the frame is dropped, which is no failure, and `accepted` is 0 unless it is null.
 * `timestamp` is the caller's own, in any unit. Once writing has failed, this gives that failure. */
KNL_API knl_status KNL_CALL knl_recorder_add(knl_handle recorder, const void* data, knl_int64 bytes,
                                             knl_int64 offset, knl_int64 row_pitch, double timestamp,
                                             int* accepted);
/* The same for an image as the queue's earlier work leaves it. Later work on that queue may change it. */
KNL_API knl_status KNL_CALL knl_recorder_add_image(knl_handle recorder, knl_handle queue, knl_handle image,
                                                   double timestamp, int* accepted);
/* How many frames are in the file, are waiting for the disk, and were dropped. */
KNL_API knl_status KNL_CALL knl_recorder_counts(knl_handle recorder, knl_int64* written, knl_int64* waiting,
                                                knl_int64* dropped);
/* Takes no more frames, and waits until the files are complete and closed. Closing the handle does so too. */
KNL_API knl_status KNL_CALL knl_recorder_finish(knl_handle recorder, int timeout_ms);

/* == Live view == */

/* Flags of knl_view_open. */
#define KNL_VIEW_PICTURE_ONLY 1 /* No tool bar and no panels. */

/* Shapes, with the numbers that each takes, in image pixels. */
#define KNL_SHAPE_RECTANGLES 1 /* x, y, width, height: the outline of those pixels. */
#define KNL_SHAPE_LINES 2      /* x1, y1, x2, y2: from one pixel's centre to another's. */
#define KNL_SHAPE_POINTS 3     /* x, y: a cross on that pixel's centre. */

/* A window with zoom, levels, a histogram and colour maps, in a process of its own. `parent_window` is 0, or
 * an HWND or X11 window that the view fills and follows in size. `title` may be null. A `device` of 0 is as
 * for knl_upload_frame. Without its program or a display it fails with KNL_ERROR_KIND_UNAVAILABLE, and
 * without OpenGL 3.3 with KNL_ERROR_KIND_NO_GL_CONTEXT. No other function of a view waits for the window, or
 * fails because that is closed. knl_wait on a view waits until it is. */
KNL_API knl_status KNL_CALL knl_view_open(knl_handle device, knl_uint64 parent_window, const char* title,
                                          int flags, knl_handle* view);
/* Shows an image or volume of any device as the queue's earlier work leaves it. Later work on that queue may
 * change it, and it may be closed at once. Frames that come faster than 60 a second are passed over, but
 * never the last. `closed` is as for knl_view_state, and may be null. */
KNL_API knl_status KNL_CALL knl_view_show(knl_handle view, knl_handle queue, knl_handle image, int* closed);
/* Texts are plain, and have up to 1,024 bytes, here and below. */
KNL_API knl_status KNL_CALL knl_view_set_title(knl_handle view, const char* title);
/* The values that are drawn black and white. If they are equal, as at first, they follow the frames. */
KNL_API knl_status KNL_CALL knl_view_set_levels(knl_handle view, double low, double high);
/* A `map` of the operation colorize; at first "gray". */
KNL_API knl_status KNL_CALL knl_view_set_map(knl_handle view, const char* name);
/* The size of a pixel, for the scale bar and the picture's proportions. `z` is 0 if it is not known. With
 * three zeros, as at first, each image's own pixel size counts. */
KNL_API knl_status KNL_CALL knl_view_set_scale(knl_handle view, double x, double y, double z,
                                               const char* unit);
/* Draws shapes of one kind over the picture, in place of what that layer had, so no numbers empty it. Layers
 * are 0 to 4,095, with the higher on top, and hold 1,048,576 numbers together. `colour` is 0xRRGGBB. */
KNL_API knl_status KNL_CALL knl_view_draw(knl_handle view, int layer, int shape, const double* numbers,
                                          knl_int64 count, unsigned int colour);
/* Likewise a text, with its top left corner at that pixel's. */
KNL_API knl_status KNL_CALL knl_view_draw_text(knl_handle view, int layer, double x, double y,
                                               const char* label, unsigned int colour);
/* Empties all layers. */
KNL_API knl_status KNL_CALL knl_view_clear(knl_handle view);
/* `closed` is 1 once the user has closed the window, its parent is gone, or its process has died.
 * `on_screen` tells which of the frames shown was last painted, from 1, and `painted` how many were. */
KNL_API knl_status KNL_CALL knl_view_state(knl_handle view, int* closed, knl_int64* on_screen,
                                           knl_int64* painted);
/* Why the newest frame is not painted, or how the window's process died; otherwise empty. A text that does
 * not fit is cut. */
KNL_API knl_status KNL_CALL knl_view_problem(knl_handle view, char* text, int capacity, int* length);
/* The pixel under the mouse, and the value of its first channel. All are 0 while the mouse is elsewhere. */
KNL_API knl_status KNL_CALL knl_view_cursor(knl_handle view, int* inside, int* x, int* y, int* z,
                                            double* value);
/* The part of the user's rectangle that lies in the picture; all zeros if there is none. */
KNL_API knl_status KNL_CALL knl_view_rectangle(knl_handle view, int* x, int* y, int* width, int* height);

/* == OpenGL == */

/* Kinds of GL object. */
#define KNL_GL_TEXTURE_2D 1
#define KNL_GL_TEXTURE_3D 2
#define KNL_GL_BUFFER 3

/* A new GL object of zeros in the current context, which serves wherever an image does. Any function that
 * touches its pixels needs that context, or one that shares with it, to be current, and GL commands issued
 * afterwards see the result. It can be closed anywhere. Image row 0 is texture row 0. */
KNL_API knl_status KNL_CALL knl_gl_create(knl_handle device, int kind, int format, int width, int height,
                                          int depth, knl_handle* image);
/* The same for the caller's own 2D or 3D texture, which stays the caller's to delete. */
KNL_API knl_status KNL_CALL knl_gl_wrap_texture(knl_handle device, unsigned int gl_name, int access,
                                                knl_handle* image);
/* The same for the caller's own buffer, taken as packed pixels. */
KNL_API knl_status KNL_CALL knl_gl_wrap_buffer(knl_handle device, unsigned int gl_name, int format, int width,
                                               int height, int depth, int access, knl_handle* image);
/* `gl_name` is for glBindTexture or glBindBuffer. `shared` is 1 if the pixels stay on the GPU, and `in_place`
 * if kernels also work on the object itself. */
KNL_API knl_status KNL_CALL knl_gl_info(knl_handle image, int* kind, unsigned int* gl_name,
                                        unsigned int* internal_format, int* shared, int* in_place);
/* Why its pixels pass through the host; empty if they do not. */
KNL_API knl_status KNL_CALL knl_gl_staging_reason(knl_handle image, char* text, int capacity, int* length);
/* Registers the object afresh, after its GL name was given new storage. */
KNL_API knl_status KNL_CALL knl_gl_refresh(knl_handle image);

/* == CUDA == */

/* The CUcontext of a CUDA device and the CUstream of its queue, for the caller's own CUDA code. Another
 * backend's device is KNL_ERROR_KIND_NOT_SUPPORTED, here and below. */
KNL_API knl_status KNL_CALL knl_cuda_stream(knl_handle device, knl_handle queue, knl_uint64* context,
                                            knl_uint64* stream);
/* The CUdeviceptr of an image's first pixel, and its pitches in bytes. */
KNL_API knl_status KNL_CALL knl_cuda_memory(knl_handle image, knl_uint64* address, knl_int64* row_pitch,
                                            knl_int64* slice_pitch);
/* An image of packed pixels in the caller's device memory, which must stay valid until the image is closed
 * and its work is done. */
KNL_API knl_status KNL_CALL knl_cuda_wrap(knl_handle device, knl_uint64 address, int format, int width,
                                          int height, int depth, int access, knl_handle* image);

/* == One call for a first result == */

/* Oxy- and deoxyhaemoglobin maps from three colour planes and their references, all of one length. With
 * A_c = -log10(I_c / Iref_c) and the row-major 2x3 `matrix` m,
 *     oxy   = m[0] A_red + m[1] A_green + m[2] A_blue
 *     deoxy = m[3] A_red + m[4] A_green + m[5] A_blue.
 * An intensity that is zero, negative or below 1e-6 counts as 1e-6. One that is NaN makes both maps NaN.
 * The device and the arrays are as for knl_run_array. */
KNL_API knl_status KNL_CALL knl_oxy_deoxy(knl_handle device, const float* red, knl_int64 red_count,
                                          const float* green, knl_int64 green_count, const float* blue,
                                          knl_int64 blue_count, const float* red_reference,
                                          knl_int64 red_reference_count, const float* green_reference,
                                          knl_int64 green_reference_count, const float* blue_reference,
                                          knl_int64 blue_reference_count, const float* matrix,
                                          knl_int64 matrix_count, float* oxy, knl_int64 oxy_count,
                                          float* deoxy, knl_int64 deoxy_count, int timeout_ms);

/* == LabVIEW == */

/* The Reserve callback of a Call Library Function Node. Give all three callbacks to each node that has an
 * `instance` parameter, whose type is Instance Data Pointer. They return LabVIEW's codes: 0, or 1 for a
 * failure. */
KNL_API knl_status KNL_CALL knl_labview_reserve(void** instance);
/* The Unreserve callback: closes the handles that this node opened or owns, and no others. */
KNL_API knl_status KNL_CALL knl_labview_unreserve(void** instance);
/* The Abort callback: ends this node's knl_labview_wait. */
KNL_API knl_status KNL_CALL knl_labview_abort(void** instance);
/* As knl_device_open. The device, and all that is made from it, is closed when the VI stops or is aborted. */
KNL_API knl_status KNL_CALL knl_labview_device_open(void** instance, const char* selector, int flags,
                                                    int wait_limit_ms, knl_handle* device);
/* Has a handle closed when the VI stops. For what a VI makes from a device that outlives it. */
KNL_API knl_status KNL_CALL knl_labview_own(void** instance, knl_handle handle);
/* As knl_wait, but it ends with KNL_ERROR_KIND_ABORTED when the VI is aborted. */
KNL_API knl_status KNL_CALL knl_labview_wait(void** instance, knl_handle handle, int timeout_ms);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-use-using) */

#endif
