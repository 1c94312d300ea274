// Kernlight's flat API for Delphi and Free Pascal; docs/delphi.md is the guide.
// Written by bindings_c/generate/generate.py from kernlight_c.h. Do not edit it.
//
// These hold for every function:
// - It uses the C calling convention, and may be called from any thread, also at the same time as others.
// - It returns KNL_OK or a negative status. Give that status to knl_error_message or knl_error_kind, on any
//   thread. Statuses differ from one failure to the next, so compare their kinds.
// - A handle is valid until it, or the device that it came from, is closed. Any other number fails with
//   KNL_ERROR_KIND_BAD_HANDLE. A handle that a function gives is 0 after a failure.
// - An object lives on while another or queued work needs it, so handles can be closed in any order.
// - A `queue` of 0, or a device in its place, is the default queue. A `timeout_ms` of KNL_FOREVER never
//   passes, and 0 polls.
// - An array comes with its length: `count` in elements, `bytes` in bytes. The function is finished with it
//   on return.
// - Strings and paths are UTF-8, and end in a zero. A text comes back in `text`, which holds `capacity`
//   bytes, and its length without the zero in `length`. A capacity of 0 asks for the length alone, and one
//   that is too small fails.
// - Where a function gives several numbers, or a `length`, a null pointer leaves one out.
// - A `frame` or an `output` that is a handle goes in and out. Set it to 0 once, and give it back on each
//   turn of a loop: the first call makes an image, and later ones reuse it. After a failure it is as it was.
// - Indices count from 0. Row 0 is the top row.
//
// In Pascal:
// - Give each status to Check.
// - Any string can be passed as it is.
// - A function that takes numbers or a string with their count has an overload without the count. Use that:
//   the compiler checks an array's type, but takes @Values[0] for a pointer to anything.
// - A function that gives a text has an overload that returns it as a string, and raises EKernlightC.
// - Numbers come back in `out` parameters, which cannot be left out. A `frame` or an `output` is `var`:
//   set it to 0 first, since a local variable starts as anything.
// - A name that Pascal reserves, or cannot tell from a function's, ends in an underscore.
unit KernlightC;

{$IFDEF FPC}{$MODE DELPHI}{$ENDIF}
{$TYPEDADDRESS OFF}

interface

uses
  SysUtils;

const
  KernlightLibrary = {$IFDEF MSWINDOWS}'kernlight_c.dll'{$ELSE}'libkernlight_c.so'{$ENDIF};

type
  TKnlHandle = UInt64;
  PTKnlHandle = ^TKnlHandle;
  TKnlStatus = Integer;

  // What Check raises. Its Message names the cause and the cure.
  EKernlightC = class(Exception)
  public
    Kind: Integer; // One of the KNL_ERROR_KIND_ values.
  end;

// Raises EKernlightC unless the status is KNL_OK.
procedure Check(Status: TKnlStatus);

// == Errors ==

const
  KNL_OK = 0;
  KNL_FOREVER = -1;

  // Kinds of failure, as knl_error_kind gives them. A status never equals one.
  KNL_ERROR_KIND_INVALID_ARGUMENT = 1;
  KNL_ERROR_KIND_BAD_HANDLE = 2; // Zero, closed, made up, or of another kind.
  KNL_ERROR_KIND_NOT_FOUND = 3; // No such device, kernel, operation or parameter.
  KNL_ERROR_KIND_NOT_SUPPORTED = 4; // This backend or device cannot do it.
  KNL_ERROR_KIND_UNAVAILABLE = 5; // A plug-in, driver, library or camera is missing.
  KNL_ERROR_KIND_OUT_OF_MEMORY = 6; // The device stays usable.
  KNL_ERROR_KIND_LIMIT_EXCEEDED = 7; // Input is past a documented limit.
  KNL_ERROR_KIND_FILE = 8;
  KNL_ERROR_KIND_COMPILE = 9; // The message has lines of FILE:LINE: error: TEXT.
  KNL_ERROR_KIND_KERNEL = 10; // A kernel's store outside an image was stopped.
  KNL_ERROR_KIND_NO_GL_CONTEXT = 11; // None is current, or not the right one.
  KNL_ERROR_KIND_BAD_GL_OBJECT = 12; // Unsupported, changed or deleted.
  KNL_ERROR_KIND_TIMEOUT = 13; // A wait gave up; the work goes on.
  KNL_ERROR_KIND_ABORTED = 14; // A wait was ended by a close or by LabVIEW's abort.
  KNL_ERROR_KIND_DEVICE_LOST = 15; // It lasts until knl_device_recover. Closing still works.
  KNL_ERROR_KIND_TIME_LIMIT = 16; // Work was ended for running too long, which loses the device.
  KNL_ERROR_KIND_CONTENTS_LOST = 17; // Pixels did not survive a lost device.
  KNL_ERROR_KIND_FAILED = 18; // A driver failed for another reason.
  KNL_ERROR_KIND_ENDED = 19; // A camera has given its last frame.

// The kind of a status: KNL_OK or a KNL_ERROR_KIND_ value. It is also -status modulo 100.
function knl_error_kind(status: TKnlStatus; out kind: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_error_kind';
// What went wrong; empty for KNL_OK. A text that does not fit is cut, and that is no failure. The latest
// 4,096 different messages are kept; an older status gives a line about its kind.
function knl_error_message(status: TKnlStatus; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_error_message';
function knl_error_message(status: TKnlStatus): string; overload;

// == Text ==

// A string or path in Windows' ANSI code page, as LabVIEW and argv have them, in UTF-8. Elsewhere it is
// copied.
function knl_text_to_utf8(const system_text: UTF8String; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_text_to_utf8';
function knl_text_to_utf8(const system_text: UTF8String): string; overload;
// The other way, for showing a message. A letter that the code page lacks becomes a question mark or a
// look-alike.
function knl_text_from_utf8(const utf8_text: UTF8String; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_text_from_utf8';
function knl_text_from_utf8(const utf8_text: UTF8String): string; overload;

// == Handles ==

// Closes a handle of any kind. Closing a device closes all that was made from it. It never waits, except for
// a camera to stop, and, up to the device's `wait_limit_ms`, for a recorder's last frames and the queued
// transfers of registered memory.
function knl_close(handle: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_close';
// Closes every handle of the process.
function knl_close_all: TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_close_all';
// How many are open. The limit is 1,048,576.
function knl_handle_count(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_handle_count';
// The address of the COM-layout interface behind a handle that is no call, recorder, stack or view, with one
// reference for the caller to release.
function knl_get_interface(handle: TKnlHandle; out address: UInt64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_get_interface';
// The reverse: a new handle, with a reference of its own, for the interface of an image or a table of that
// device. With a `device` of 0, `address` is a device's. Nothing can check that it is an interface.
function knl_wrap_interface(device: TKnlHandle; address: UInt64; out handle: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_wrap_interface';

// == Devices ==

const
  // Texts of a device.
  KNL_DEVICE_SELECTOR = 1; // What opens it: "cuda:0".
  KNL_DEVICE_NAME = 2;
  KNL_DEVICE_VENDOR = 3;
  KNL_DEVICE_ARCHITECTURE = 4;
  KNL_DEVICE_DRIVER = 5;

  // Numbers of a device. Memory is in bytes, and a group is CUDA's block.
  KNL_DEVICE_KIND = 101; // A KNL_DEVICE_KIND_ value.
  KNL_DEVICE_MEMORY = 102;
  KNL_DEVICE_MAX_IMAGE_BYTES = 103;
  KNL_DEVICE_CONSTANT_MEMORY = 104;
  KNL_DEVICE_LOCAL_MEMORY = 105;
  KNL_DEVICE_HAS_DOUBLES = 106;
  KNL_DEVICE_HAS_GL_SHARING = 107;
  KNL_DEVICE_MULTIPROCESSORS = 108;
  KNL_DEVICE_MAX_GROUP_THREADS = 109;
  KNL_DEVICE_MAX_GROUP_WIDTH = 110;
  KNL_DEVICE_MAX_GROUP_HEIGHT = 111;
  KNL_DEVICE_MAX_GROUP_DEPTH = 112;
  KNL_DEVICE_MAX_GRID_WIDTH = 113;
  KNL_DEVICE_MAX_GRID_HEIGHT = 114;
  KNL_DEVICE_MAX_GRID_DEPTH = 115;

  // Kinds of device.
  KNL_DEVICE_KIND_CPU = 1;
  KNL_DEVICE_KIND_INTEGRATED_GPU = 2;
  KNL_DEVICE_KIND_DISCRETE_GPU = 3;

  // Flags of knl_device_open.
  KNL_OPEN_STAGE_GL = 1; // Pass GL objects through the host even where they could be shared.
  KNL_OPEN_ISOLATED = 2; // Run the driver in a worker process. A 32-bit host always does.

// The SDK's version, such as "0.2.0".
function knl_version(text: PAnsiChar; capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_version';
function knl_version: string; overload;
// Counts absent backends too.
function knl_backend_count(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_backend_count';
// What its selectors start with: "cuda".
function knl_backend_name(index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_backend_name';
function knl_backend_name(index: Integer): string; overload;
// Why a backend has no devices, and what to install; empty if it has some.
function knl_backend_absence(index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_backend_absence';
function knl_backend_absence(index: Integer): string; overload;
// Adds a plug-in by its path, for good.
function knl_backend_load(const path: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_backend_load';
// The devices of all backends. The two functions below describe them without opening them.
function knl_device_list_count(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_list_count';
// One of the texts of a device in the list.
function knl_device_list_text(index: Integer; what: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_device_list_text';
function knl_device_list_text(index: Integer; what: Integer): string; overload;
// One of the numbers of a device in the list.
function knl_device_list_number(index: Integer; what: Integer; out value: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_list_number';
// Opens "cuda:0", "opencl", "best", or "gl" for the device behind the current GL context. Null or empty is
// KERNLIGHT_DEVICE if set, else "best". `wait_limit_ms` is the timeout of waits inside functions that take
// none, such as staging a texture; 0 or KNL_FOREVER sets no limit.
function knl_device_open(const selector: UTF8String; flags: Integer; wait_limit_ms: Integer;
    out device: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_open';
// One of the texts of an open device.
function knl_device_text(device: TKnlHandle; what: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_device_text';
function knl_device_text(device: TKnlHandle; what: Integer): string; overload;
// One of the numbers of an open device.
function knl_device_number(device: TKnlHandle; what: Integer; out value: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_number';
// What the device holds at present, on itself and pinned on the host.
function knl_device_memory_use(device: TKnlHandle; out device_bytes: Int64;
    out pinned_bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_memory_use';
// What the device's kernels have written with printf since it was last read, after a wait for them. Text that
// does not fit stays for the next call.
function knl_device_printed(device: TKnlHandle; timeout_ms: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_device_printed';
function knl_device_printed(device: TKnlHandle; timeout_ms: Integer): string; overload;
// Gives a lost, isolated device a new worker. Handles stay valid, but images and tables must be written again
// before they are read. It does nothing to a device that is not lost.
function knl_device_recover(device: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_recover';
// How long one launch or replay may run on an isolated device; 0 or KNL_FOREVER sets no limit.
function knl_device_set_time_limit(device: TKnlHandle; time_limit_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_set_time_limit';
// The process id of an isolated device's worker; 0 for any other device.
function knl_device_worker(device: TKnlHandle; out process_id: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_device_worker';

// == Commands ==

// Puts a camera's frame into an image, which follows its format and size. `channels` and `row_pitch` are as
// for knl_upload. It waits for the queue, and so reports a kernel's failure as knl_wait does. Here and below,
// `device` may also be one of its queues. 0 is the images' device, or with none the best one, which is opened
// on first use and closed by knl_close_all.
function knl_upload_frame(device: TKnlHandle; data: Pointer; bytes: Int64; format: Integer; width: Integer;
    height: Integer; channels: Integer; row_pitch: Int64; timeout_ms: Integer;
    var frame: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_upload_frame';
// Queues an operation, a kernel's file or a chain, written as after `kernlight run`: "gaussian sigma=2".
// `input` is its first input, or 0 for none; further ones may be files, as in dark=dark.tif. `output` is its
// first image or table. An image that a command, a frame or a file made gets the size and format that lose
// nothing, and any other keeps its own. State, such as that of running_mean, stays with the output. What was
// compiled and read is kept until its file changes. docs/commands.md has the rest.
function knl_run(device: TKnlHandle; const command: UTF8String; input: TKnlHandle;
    var output: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_run';
// The same with several inputs and outputs. NAME=@1 in the command gives a parameter the second input, or the
// second output if it is written. The others go to the remaining parameters in order.
function knl_run_many(device: TKnlHandle; const command: UTF8String; inputs: PTKnlHandle; input_count: Int64;
    outputs: PTKnlHandle; output_count: Int64): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_run_many';
function knl_run_many(device: TKnlHandle; const command: UTF8String; const inputs: array of TKnlHandle;
    var outputs: array of TKnlHandle): TKnlStatus; overload;
// Runs a command from one packed array to another, and returns when that is written. The width, height and
// depth are the input's. The output must have the bytes of the result in `output_format`, to which values are
// rounded and clipped. It may be the input. With no input, give 0 for its bytes and format. It is fastest if
// all arrays lie in the device's pinned buffers; after a timeout, transfers to those may still be running.
function knl_run_array(device: TKnlHandle; const command: UTF8String; width: Integer; height: Integer;
    depth: Integer; input: Pointer; input_bytes: Int64; input_format: Integer; output: Pointer;
    output_bytes: Int64; output_format: Integer; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_run_array';
// The same with several arrays, placed as by knl_run_many. Each has an address, a size in bytes and a format.
// The first `inputs` are the inputs, and the rest the outputs. In C, cast a pointer to size_t.
function knl_run_arrays(device: TKnlHandle; const command: UTF8String; width: Integer; height: Integer;
    depth: Integer; addresses: PUInt64; address_count: Int64; sizes: PInt64; size_count: Int64;
    formats: PInteger; format_count: Int64; inputs: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_run_arrays';
function knl_run_arrays(device: TKnlHandle; const command: UTF8String; width: Integer; height: Integer;
    depth: Integer; const addresses: array of UInt64; const sizes: array of Int64;
    const formats: array of Integer; inputs: Integer; timeout_ms: Integer): TKnlStatus; overload;

// == Cameras ==

const
  // Flags of knl_camera_open.
  KNL_CAMERA_KEEP_MOSAIC = 1; // A Bayer frame stays one grey image, and does not become a colour one.

  // Texts of a camera.
  KNL_CAMERA_SOURCE = 1; // What opens it.
  KNL_CAMERA_VENDOR = 2;
  KNL_CAMERA_MODEL = 3;
  KNL_CAMERA_SERIAL = 4;
  KNL_CAMERA_PROBLEM = 5; // In a list: why a plug-in failed. Else: what an incomplete frame lacked.

  // Types of feature.
  KNL_FEATURE_TYPE_INTEGER = 1;
  KNL_FEATURE_TYPE_REAL = 2;
  KNL_FEATURE_TYPE_BOOLEAN = 3;
  KNL_FEATURE_TYPE_CHOICE = 4;
  KNL_FEATURE_TYPE_TEXT = 5;
  KNL_FEATURE_TYPE_COMMAND = 6; // Setting it to anything executes it.

  // Flags of a feature.
  KNL_FEATURE_FLAG_WRITABLE = 1; // It can be changed while the camera goes on as it is.
  KNL_FEATURE_FLAG_NEEDS_STOP = 2; // It shapes the frames, so setting it starts a running camera anew.
  KNL_FEATURE_FLAG_NO_VALUE = 4; // It cannot be read now.
  KNL_FEATURE_FLAG_ADVANCED = 8; // Few users need it.

  // Texts of a feature.
  KNL_FEATURE_UNIT = 1;
  KNL_FEATURE_CHOICES = 2; // Separated by '|'.
  KNL_FEATURE_CATEGORY = 3;
  KNL_FEATURE_DESCRIPTION = 4;

// Makes the process's list of the cameras on this computer and its USB ports. It sends nothing to a network.
// An entry with a KNL_CAMERA_PROBLEM is a plug-in that could not search.
function knl_camera_list(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_list';
// The same, with a broadcast on every network. Call it only when the user asks for that.
function knl_camera_list_network(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_list_network';
// One of the texts of a camera in the latest list.
function knl_camera_list_text(index: Integer; what: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_camera_list_text';
function knl_camera_list_text(index: Integer; what: Integer): string; overload;
// Opens "simulated", "replay:FILE", "folder:PATH" or a source from the list, with or without "camera:" before
// it, for frames on that device; 0 is as for knl_upload_frame. `buffers` is how many frames can wait to be
// grabbed, from 2 to 65,536; 0 is 256 MiB of them, but from 4 to 64. docs/cameras.md is the guide.
function knl_camera_open(device: TKnlHandle; const source: UTF8String; buffers: Integer; flags: Integer;
    out camera: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_open';
// One of the texts of an open camera.
function knl_camera_text(camera: TKnlHandle; what: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_camera_text';
function knl_camera_text(camera: TKnlHandle; what: Integer): string; overload;
// Sets an integer, a real or a boolean by its GenICam name, such as "ExposureTime", or executes a command,
// such as "TriggerSoftware". A value out of range is refused, with the range.
function knl_camera_set_number(camera: TKnlHandle; const feature: UTF8String; value: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_set_number';
// Sets a feature of any type: "Mono12p", "2000", "true".
function knl_camera_set_text(camera: TKnlHandle; const feature: UTF8String;
    const value: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_set_text';
// The value of an integer, a real or a boolean.
function knl_camera_get_number(camera: TKnlHandle; const feature: UTF8String; out value: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_get_number';
// The value of any feature but a command.
function knl_camera_get_text(camera: TKnlHandle; const feature: UTF8String; text: PAnsiChar;
    capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_camera_get_text';
function knl_camera_get_text(camera: TKnlHandle; const feature: UTF8String): string; overload;
// How many features it has.
function knl_camera_feature_count(camera: TKnlHandle; out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_feature_count';
// A feature's name.
function knl_camera_feature_name(camera: TKnlHandle; index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_camera_feature_name';
function knl_camera_feature_name(camera: TKnlHandle; index: Integer): string; overload;
// Its type, its flags and a number's range, as they are now. An `increment` of 0 allows any value.
function knl_camera_feature_info(camera: TKnlHandle; const feature: UTF8String; out type_: Integer;
    out flags: Integer; out minimum: Double; out maximum: Double; out increment: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_feature_info';
// One of the texts of a feature.
function knl_camera_feature_text(camera: TKnlHandle; const feature: UTF8String; what: Integer;
    text: PAnsiChar; capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_camera_feature_text';
function knl_camera_feature_text(camera: TKnlHandle; const feature: UTF8String;
    what: Integer): string; overload;
// The format and size of a grabbed frame, with the features as they are. A folder that has no file yet gives
// KNL_ERROR_KIND_TIMEOUT.
function knl_camera_shape(camera: TKnlHandle; out format: Integer; out width: Integer;
    out height: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_shape';
// Starts it anew. Frames that were waiting count as lost. The first grab starts a camera by itself, so call
// this only before a trigger, or to go on after a stop.
function knl_camera_start(camera: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_start';
// Takes no more frames. Those that wait can still be grabbed.
function knl_camera_stop(camera: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_stop';
// Waits for the oldest whole frame, and queues its writing into an image, which follows its format and size.
// Packed and Bayer formats are unpacked. It reports a kernel's failure as knl_wait does, perhaps some frames
// later. After the last frame it fails with KNL_ERROR_KIND_ENDED, or with KNL_ERROR_KIND_UNAVAILABLE if the
// camera has vanished: close it then, and open it again. After a timeout the camera goes on.
function knl_camera_grab(camera: TKnlHandle; queue: TKnlHandle; timeout_ms: Integer;
    var frame: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_grab';
// The same into packed memory, which has exactly the bytes of a frame of knl_camera_shape.
function knl_camera_grab_array(camera: TKnlHandle; data: Pointer; bytes: Int64;
    timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_grab_array';
// Of the frame that was last grabbed: the camera's number for it, its time since the first one after the
// start, and how many frames were lost or incomplete just before it.
function knl_camera_frame_info(camera: TKnlHandle; out number: Int64; out seconds: Double;
    out missed: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_frame_info';
// Since it was opened. Each frame that the camera is known to have taken is in one of these. An incomplete
// frame is never grabbed.
function knl_camera_counts(camera: TKnlHandle; out grabbed: Int64; out waiting: Int64; out lost: Int64;
    out incomplete: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_camera_counts';

// == Files ==

const
  // For `z`: all the slices of a channel and time point.
  KNL_ALL_SLICES = -1;

// Reads a file of any type that the command line reads, with its slices and pixel size. `options` is null, or
// has its options for reading: "--channel 1 --time 0". A file with several channels or time points needs that
// choice. `device` is as for knl_run. `image` goes in and out as a `frame` does: set it to 0 once.
function knl_image_load(device: TKnlHandle; const path: UTF8String; const options: UTF8String;
    var image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_load';
// Waits for the queue, and writes the type of file that the path's ending names, with the pixel size. A value
// that would be rounded or clipped is refused. A table is saved as .csv, in the unit of its pixel size. A
// file of that name is replaced in one step, or after a failure is as it was. One that this process has read
// and did not write needs --overwrite. `options` is null, or has that, --compress or --imagej-layout.
function knl_image_save(image: TKnlHandle; queue: TKnlHandle; const path: UTF8String;
    const options: UTF8String; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_save';
// Sets the pixel size of an image, or of a new stack before its first plane. `unit` is nm, um, mm, cm or m. A
// `z` of 0 is not known. Commands pass it on to their outputs, and an upload or a grab of a frame keeps it.
function knl_set_pixel_size(handle: TKnlHandle; x: Double; y: Double; z: Double;
    const unit_: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_set_pixel_size';
// The pixel size of an image, a table or a stack, with the unit as the text, which may be left out. What is
// not known is 0.
function knl_pixel_size(handle: TKnlHandle; out x: Double; out y: Double; out z: Double; text: PAnsiChar;
    capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_pixel_size';
function knl_pixel_size(handle: TKnlHandle; out x: Double; out y: Double; out z: Double): string; overload;
// Opens a file of any size, to read it a plane at a time. The options are those of knl_image_load.
function knl_stack_open(device: TKnlHandle; const path: UTF8String; const options: UTF8String;
    out stack: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_open';
// Its format and axes, and the seconds between its time points, or 0 if they are not known.
function knl_stack_shape(stack: TKnlHandle; out format: Integer; out width: Integer; out height: Integer;
    out depth: Integer; out channels: Integer; out time_points: Integer;
    out frame_interval: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_shape';
// A channel's name; empty if it has none.
function knl_stack_channel_name(stack: TKnlHandle; channel: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_stack_channel_name';
function knl_stack_channel_name(stack: TKnlHandle; channel: Integer): string; overload;
// What the user should be told of the file, such as that planes are missing, one note on each line.
function knl_stack_notes(stack: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_stack_notes';
function knl_stack_notes(stack: TKnlHandle): string; overload;
// Reads a plane into memory, packed, in the stack's format.
function knl_stack_read(stack: TKnlHandle; channel: Integer; z: Integer; time: Integer; data: Pointer;
    bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_read';
// Reads a plane, or KNL_ALL_SLICES, into an image, with the pixel size.
function knl_stack_read_frame(stack: TKnlHandle; queue: TKnlHandle; channel: Integer; z: Integer;
    time: Integer; timeout_ms: Integer; var frame: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_read_frame';
// Starts a file that is written a plane at a time: channel after channel, then z, then time. It gets its name
// with its last plane. If it is closed before that, nothing is left of it, and the close says so. `options`
// are those of knl_image_save.
function knl_stack_create(device: TKnlHandle; const path: UTF8String; const options: UTF8String;
    format: Integer; width: Integer; height: Integer; depth: Integer; channels: Integer; time_points: Integer;
    out stack: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_create';
// Names a channel of a new stack, before its first plane.
function knl_stack_set_channel_name(stack: TKnlHandle; channel: Integer; const name: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_set_channel_name';
// Sets the time between its time points, likewise.
function knl_stack_set_frame_interval(stack: TKnlHandle; seconds: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_set_frame_interval';
// Writes the next plane, or several, from packed memory in the stack's format.
function knl_stack_write(stack: TKnlHandle; data: Pointer; bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_write';
// Waits for the queue, and writes the next plane, or all slices of a time point, from an image of the stack's
// format. A stack with no pixel size takes that of its first image. Images whose pixel sizes differ are
// refused.
function knl_stack_write_image(stack: TKnlHandle; queue: TKnlHandle; image: TKnlHandle;
    timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_stack_write_image';

// == Images ==

const
  // Formats.
  KNL_FORMAT_R8 = 1;
  KNL_FORMAT_R16 = 2;
  KNL_FORMAT_R16I = 3;
  KNL_FORMAT_R32U = 4;
  KNL_FORMAT_R32I = 5;
  KNL_FORMAT_R64I = 6;
  KNL_FORMAT_R32F = 7;
  KNL_FORMAT_R64F = 8;
  KNL_FORMAT_RG32F = 9;
  KNL_FORMAT_RGBA8 = 10;
  KNL_FORMAT_RGBA16 = 11;
  KNL_FORMAT_RGBA32F = 12;
  KNL_FORMAT_BYTES = 13; // Untyped memory, for any pointer parameter.

  // Access.
  KNL_READ_WRITE = 0;
  KNL_READ_ONLY = 1;

// An image of zeros. A frame has a depth of 1, and a plain array a height of 1 too.
function knl_image_create(device: TKnlHandle; format: Integer; width: Integer; height: Integer;
    depth: Integer; out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_create';
// An image that shares a box of another's pixels. Use it to transfer, copy, fill or process a region.
function knl_image_view(image: TKnlHandle; x: Integer; y: Integer; z: Integer; width: Integer;
    height: Integer; depth: Integer; access: Integer; out view: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_view';
// Its format and size.
function knl_image_shape(image: TKnlHandle; out format: Integer; out width: Integer; out height: Integer;
    out depth: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_shape';
// Its access; whether its pixels follow one another with no gaps; and the power of two that a pointer to it
// is a multiple of, or 0 if no pointer parameter can take it.
function knl_image_storage(image: TKnlHandle; out access: Integer; out packed_: Integer;
    out alignment: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_storage';
// Gives 1 if some of its pixels went with a lost device and have not been written since, else 0.
function knl_image_lost(image: TKnlHandle; out lost: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_lost';
// Gives 1 if the two share a pixel, else 0.
function knl_image_overlaps(image: TKnlHandle; other: TKnlHandle; out overlaps: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_overlaps';
// Queues a copy from `source`, which has the same format and size and may be on another device.
function knl_image_copy(image: TKnlHandle; queue: TKnlHandle; source: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_image_copy';
// Queues setting every pixel to one value for each channel, or to one for all.
function knl_image_fill(image: TKnlHandle; queue: TKnlHandle; values: PDouble;
    count: Int64): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_image_fill';
function knl_image_fill(image: TKnlHandle; queue: TKnlHandle;
    const values: array of Double): TKnlStatus; overload;

// == Transfers ==

const
  // Types of numbers.
  KNL_TYPE_NONE = 0; // In a transfer: the type of the image's channels.
  KNL_TYPE_I8 = 1;
  KNL_TYPE_U8 = 2;
  KNL_TYPE_I16 = 3;
  KNL_TYPE_U16 = 4;
  KNL_TYPE_I32 = 5;
  KNL_TYPE_U32 = 6;
  KNL_TYPE_I64 = 7;
  KNL_TYPE_U64 = 8;
  KNL_TYPE_F32 = 9;
  KNL_TYPE_F64 = 10;

  // The order of a colour pixel's channels on the host.
  KNL_CHANNELS_SAME = 0; // As in the image: grey, or RGBA.
  KNL_CHANNELS_RGB = 1; // No alpha. An upload makes it opaque.
  KNL_CHANNELS_BGR = 2; // Likewise.
  KNL_CHANNELS_BGRA = 3;

// Writes the image from memory of any layout. `type` is that of the image's channels, KNL_TYPE_U32 for whole
// rgba8 pixels, or KNL_TYPE_F64, which is converted. `offset` is the bytes before the first pixel in memory,
// as for a border. `row_pitch` and `slice_pitch` are the bytes from one to the next, or 0 for packed; with a
// negative row pitch the bottom row comes first, as in a BMP. If all three are 0, `bytes` must be exactly the
// image's. With no offset they must end with the last pixel or its padding, so a larger frame is refused.
function knl_upload(image: TKnlHandle; queue: TKnlHandle; data: Pointer; bytes: Int64; type_: Integer;
    channels: Integer; offset: Int64; row_pitch: Int64; slice_pitch: Int64; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_upload';
// Waits for the queue, reporting a kernel's failure as knl_wait does, and reads the image into memory that is
// laid out as for knl_upload. Borders and padding stay untouched.
function knl_download(image: TKnlHandle; queue: TKnlHandle; data: Pointer; bytes: Int64; type_: Integer;
    channels: Integer; offset: Int64; row_pitch: Int64; slice_pitch: Int64; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_download';
// Writes an image of r8, rgba8 or bytes from a packed array. `count` is exactly the number of values, here
// and below.
function knl_upload_u8(image: TKnlHandle; queue: TKnlHandle; values: PByte; count: Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_u8';
function knl_upload_u8(image: TKnlHandle; queue: TKnlHandle; const values: array of Byte; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_u8 writes.
function knl_download_u8(image: TKnlHandle; queue: TKnlHandle; values: PByte; count: Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_u8';
function knl_download_u8(image: TKnlHandle; queue: TKnlHandle; var values: array of Byte; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r16 or rgba16 from a packed array.
function knl_upload_u16(image: TKnlHandle; queue: TKnlHandle; values: PWord; count: Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_u16';
function knl_upload_u16(image: TKnlHandle; queue: TKnlHandle; const values: array of Word; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_u16 writes.
function knl_download_u16(image: TKnlHandle; queue: TKnlHandle; values: PWord; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_u16';
function knl_download_u16(image: TKnlHandle; queue: TKnlHandle; var values: array of Word; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r16i from a packed array.
function knl_upload_i16(image: TKnlHandle; queue: TKnlHandle; values: PSmallInt; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_i16';
function knl_upload_i16(image: TKnlHandle; queue: TKnlHandle; const values: array of SmallInt;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_i16 writes.
function knl_download_i16(image: TKnlHandle; queue: TKnlHandle; values: PSmallInt; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_i16';
function knl_download_i16(image: TKnlHandle; queue: TKnlHandle; var values: array of SmallInt;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r32u from a packed array. It also takes rgba8 with one number for each pixel, which with
// KNL_CHANNELS_BGRA is 0xAARRGGBB.
function knl_upload_u32(image: TKnlHandle; queue: TKnlHandle; values: PCardinal; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_u32';
function knl_upload_u32(image: TKnlHandle; queue: TKnlHandle; const values: array of Cardinal;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_u32 writes.
function knl_download_u32(image: TKnlHandle; queue: TKnlHandle; values: PCardinal; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_u32';
function knl_download_u32(image: TKnlHandle; queue: TKnlHandle; var values: array of Cardinal;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r32i from a packed array.
function knl_upload_i32(image: TKnlHandle; queue: TKnlHandle; values: PInteger; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_i32';
function knl_upload_i32(image: TKnlHandle; queue: TKnlHandle; const values: array of Integer;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_i32 writes.
function knl_download_i32(image: TKnlHandle; queue: TKnlHandle; values: PInteger; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_i32';
function knl_download_i32(image: TKnlHandle; queue: TKnlHandle; var values: array of Integer;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r64i from a packed array.
function knl_upload_i64(image: TKnlHandle; queue: TKnlHandle; values: PInt64; count: Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_i64';
function knl_upload_i64(image: TKnlHandle; queue: TKnlHandle; const values: array of Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_i64 writes.
function knl_download_i64(image: TKnlHandle; queue: TKnlHandle; values: PInt64; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_i64';
function knl_download_i64(image: TKnlHandle; queue: TKnlHandle; var values: array of Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of r32f, rg32f or rgba32f from a packed array.
function knl_upload_f32(image: TKnlHandle; queue: TKnlHandle; values: PSingle; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_f32';
function knl_upload_f32(image: TKnlHandle; queue: TKnlHandle; const values: array of Single;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_f32 writes.
function knl_download_f32(image: TKnlHandle; queue: TKnlHandle; values: PSingle; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_f32';
function knl_download_f32(image: TKnlHandle; queue: TKnlHandle; var values: array of Single;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Writes an image of any format from a packed array, rounding and saturating.
function knl_upload_f64(image: TKnlHandle; queue: TKnlHandle; values: PDouble; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_upload_f64';
function knl_upload_f64(image: TKnlHandle; queue: TKnlHandle; const values: array of Double;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
// Waits for the queue, and reads what knl_upload_f64 writes.
function knl_download_f64(image: TKnlHandle; queue: TKnlHandle; values: PDouble; count: Int64;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_download_f64';
function knl_download_f64(image: TKnlHandle; queue: TKnlHandle; var values: array of Double;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;

// == Pinned host memory ==

// A buffer of zeros, for transfers that run while the caller goes on.
function knl_buffer_create(device: TKnlHandle; bytes: Int64; out buffer: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_create';
// Pins the caller's memory, which must stay where it is until the buffer or its device is closed. That waits
// for its transfers, and a sequence that still has the buffer is refused from then on. A LabVIEW array does
// not.
function knl_buffer_register(device: TKnlHandle; data: Pointer; bytes: Int64;
    out buffer: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_register';
// Where its memory is, until it is closed. In C, cast the address to size_t and then to a pointer.
function knl_buffer_memory(buffer: TKnlHandle; out address: UInt64; out bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_memory';
// Whether each transfer makes an extra copy, as registered memory does on an isolated device; and whether the
// loss of the device cut a download short, so that knl_buffer_read and uploads fail.
function knl_buffer_state(buffer: TKnlHandle; out copied: Integer; out lost: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_state';
// Says that the host has written these bytes through the address, so that they no longer count as lost.
function knl_buffer_mark_written(buffer: TKnlHandle; offset: Int64; bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_mark_written';
// Copies into the buffer, for hosts that have no pointers. Wait for the buffer's transfers first.
function knl_buffer_write(buffer: TKnlHandle; offset: Int64; data: Pointer; bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_write';
// Copies out of the buffer, likewise.
function knl_buffer_read(buffer: TKnlHandle; offset: Int64; data: Pointer; bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_buffer_read';
// Queues a write of the image from a buffer of its device, laid out as for knl_upload. A layout that converts
// or is bottom-up makes the function wait.
function knl_upload_async(image: TKnlHandle; queue: TKnlHandle; buffer: TKnlHandle; type_: Integer;
    channels: Integer; offset: Int64; row_pitch: Int64; slice_pitch: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_upload_async';
// Queues a read of the image into a buffer, likewise. Call knl_wait before looking at it.
function knl_download_async(image: TKnlHandle; queue: TKnlHandle; buffer: TKnlHandle; type_: Integer;
    channels: Integer; offset: Int64; row_pitch: Int64; slice_pitch: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_download_async';

// == Programs and operations ==

const
  // Flags of a program, with at most one language. With none, the name's ending tells it: .cu, .cuh, .ptx,
  // .cubin or .cl, and anything else is portable.
  KNL_PROGRAM_LAZY = 1; // Leave compiling, and so most errors, to each kernel's first use.
  KNL_PROGRAM_PORTABLE = 256;
  KNL_PROGRAM_CUDA = 512;
  KNL_PROGRAM_PTX = 1024;
  KNL_PROGRAM_CUBIN = 2048;
  KNL_PROGRAM_OPENCL = 4096;

// Compiles a file. `options` is null, or has -DNAME, -DNAME=VALUE or -IFOLDER on each line.
function knl_program_load(device: TKnlHandle; const path: UTF8String; const options: UTF8String;
    flags: Integer; out program_: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_program_load';
// Compiles source from memory. `name` stands in messages, and includes are looked for in its folder.
function knl_program_create(device: TKnlHandle; const name: UTF8String; const source: UTF8String;
    bytes: Int64; const options: UTF8String; flags: Integer; out program_: TKnlHandle): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_program_create';
function knl_program_create(device: TKnlHandle; const name: UTF8String; const source: UTF8String;
    const options: UTF8String; flags: Integer; out program_: TKnlHandle): TKnlStatus; overload;
// How many kernels it has, and how many files it was made from.
function knl_program_counts(program_: TKnlHandle; out kernels: Integer; out files: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_program_counts';
// A kernel's name.
function knl_program_kernel_name(program_: TKnlHandle; index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_program_kernel_name';
function knl_program_kernel_name(program_: TKnlHandle; index: Integer): string; overload;
// The source's own name, and then those of the files that it includes.
function knl_program_file_name(program_: TKnlHandle; index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_program_file_name';
function knl_program_file_name(program_: TKnlHandle; index: Integer): string; overload;
// The compiler's warnings, one on each line.
function knl_program_warnings(program_: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_program_warnings';
function knl_program_warnings(program_: TKnlHandle): string; overload;
// Queues a write to a CUDA __constant__ or __device__ variable.
function knl_program_write_constant(program_: TKnlHandle; queue: TKnlHandle; const name: UTF8String;
    offset: Int64; data: Pointer; bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_program_write_constant';
// A kernel by its name in the source; null or empty asks for the only one.
function knl_program_kernel(program_: TKnlHandle; const name: UTF8String; out kernel: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_program_kernel';
// How many built-in operations there are.
function knl_operation_count(out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_operation_count';
// An operation's name.
function knl_operation_name(index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_operation_name';
function knl_operation_name(index: Integer): string; overload;
// One line of help.
function knl_operation_summary(index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_operation_summary';
function knl_operation_summary(index: Integer): string; overload;
// A built-in operation, such as "gaussian", as a kernel.
function knl_operation_create(device: TKnlHandle; const name: UTF8String; out kernel: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_operation_create';

// == Chains ==

// A saved chain of operations and kernels, as one kernel.
function knl_chain_load(device: TKnlHandle; const path: UTF8String; out kernel: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_chain_load';
// The same from JSON in memory. `name` stands in messages, and relative paths start from its folder.
function knl_chain_create(device: TKnlHandle; const name: UTF8String; const json: UTF8String; bytes: Int64;
    out kernel: TKnlHandle): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_chain_create';
function knl_chain_create(device: TKnlHandle; const name: UTF8String; const json: UTF8String;
    out kernel: TKnlHandle): TKnlStatus; overload;
// The chain of a call, with the call's numbers, arrays and texts as its defaults.
function knl_chain_with_defaults(call: TKnlHandle; out kernel: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_chain_with_defaults';
// Its JSON.
function knl_chain_json(kernel: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_chain_json';
function knl_chain_json(kernel: TKnlHandle): string; overload;
// Writes its JSON to a file, with relative paths that lead to the same files from there.
function knl_chain_save(kernel: TKnlHandle; const path: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_chain_save';
// The chain's own name, and then its kernels' files; empty past the last.
function knl_chain_file_name(kernel: TKnlHandle; index: Integer; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_chain_file_name';
function knl_chain_file_name(kernel: TKnlHandle; index: Integer): string; overload;
// The compiler's warnings about its kernels.
function knl_chain_warnings(kernel: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_chain_warnings';
function knl_chain_warnings(kernel: TKnlHandle): string; overload;

// == Kernels ==

const
  // Flags of a kernel.
  KNL_KERNEL_RECORDABLE = 1; // It can be a step of a sequence.
  KNL_KERNEL_NATIVE = 2; // It computes its own indices, and takes knl_call_set_groups.
  KNL_KERNEL_SIZES_ONLY = 4; // PTX or a cubin: only its arguments' sizes can be checked.

  // Kinds of parameter.
  KNL_PARAMETER_KIND_IMAGE = 1;
  KNL_PARAMETER_KIND_NUMBER = 2;
  KNL_PARAMETER_KIND_STRING = 3;
  KNL_PARAMETER_KIND_CHOICE = 4;
  KNL_PARAMETER_KIND_ARRAY = 5;
  KNL_PARAMETER_KIND_TABLE = 6;
  KNL_PARAMETER_KIND_STRUCT = 7;
  KNL_PARAMETER_KIND_UNTYPED = 8;

  // Directions.
  KNL_DIRECTION_IN = 1;
  KNL_DIRECTION_OUT = 2;
  KNL_DIRECTION_IN_OUT = 3;

  // Flags of a parameter.
  KNL_PARAMETER_FLAG_OPTIONAL = 1;
  KNL_PARAMETER_FLAG_HAS_DEFAULT = 2;
  KNL_PARAMETER_FLAG_HAS_RANGE = 4;
  KNL_PARAMETER_FLAG_ANY_SIZE = 8;
  KNL_PARAMETER_FLAG_OVERWRITTEN = 16; // A user's output that gets a value at every pixel.
  KNL_PARAMETER_FLAG_ODD = 32; // An integer that must be odd.
  KNL_PARAMETER_FLAG_LABELS = 64; // An input whose values are the numbers of objects.
  KNL_PARAMETER_FLAG_TAKES_CELL = 128; // A number that takes knl_call_set_cell.

  // Texts of a parameter.
  KNL_PARAMETER_TEXT_NAME = 0;
  KNL_PARAMETER_TEXT_SUMMARY = 1;
  KNL_PARAMETER_TEXT_DEFAULT = 2;
  KNL_PARAMETER_TEXT_CHOICES = 3; // Separated by '|'.
  KNL_PARAMETER_TEXT_NEEDED_WITH = 4; // The choice that needs optional state, as in axis=time.
  KNL_PARAMETER_TEXT_CHANNEL = 5; // The channel of the source that a chain's input takes.
  KNL_PARAMETER_TEXT_EXAMPLE = 6; // A value to start from, where there is no default.

// Its name.
function knl_kernel_name(kernel: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_kernel_name';
function knl_kernel_name(kernel: TKnlHandle): string; overload;
// How many parameters it has, and its flags.
function knl_kernel_info(kernel: TKnlHandle; out parameters: Integer; out flags: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_kernel_info';
// A parameter's position.
function knl_parameter_find(kernel: TKnlHandle; const name: UTF8String; out index: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_parameter_find';
// `type` is that of a number, of an array's elements, or of the channels that an image must have. `count` is
// an array's length (0: any), or the bytes of a struct or an untyped parameter.
function knl_parameter_info(kernel: TKnlHandle; index: Integer; out kind: Integer; out direction: Integer;
    out type_: Integer; out flags: Integer; out count: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_parameter_info';
// A number's default and range, where its flags say that it has them.
function knl_parameter_values(kernel: TKnlHandle; index: Integer; out default_value: Double;
    out minimum: Double; out maximum: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_parameter_values';
// One of the texts of a parameter.
function knl_parameter_text(kernel: TKnlHandle; index: Integer; what: Integer; text: PAnsiChar;
    capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_parameter_text';
function knl_parameter_text(kernel: TKnlHandle; index: Integer; what: Integer): string; overload;

// == Calls ==

const
  // Sampling of a CUDA texture object. 0 is the nearest pixel, clamped, in pixels and stored units.
  KNL_SAMPLING_LINEAR = 1;
  KNL_SAMPLING_NORMALIZED_COORDINATES = 2;
  KNL_SAMPLING_NORMALIZED_VALUES = 4;
  KNL_SAMPLING_WRAP = 16;
  KNL_SAMPLING_MIRROR = 32;
  KNL_SAMPLING_BORDER = 64;

// A call holds a kernel and its arguments, which stay set from one launch to the next. Two loops that share a
// kernel each make their own. Below, `parameter` is a parameter's name, or its position in digits: "0" is the
// first. An argument that does not suit is refused, and the earlier one stays.
function knl_call_create(kernel: TKnlHandle; out call: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_create';
// An image, a view or a GL object.
function knl_call_set_image(call: TKnlHandle; const parameter: UTF8String; image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_image';
// A table, for a measurement.
function knl_call_set_table(call: TKnlHandle; const parameter: UTF8String; table: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_table';
// A number of any type: it is rounded for a float, and must fit exactly for an integer.
function knl_call_set_number(call: TKnlHandle; const parameter: UTF8String; value: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_number';
// An integer, also one that a double cannot hold.
function knl_call_set_integer(call: TKnlHandle; const parameter: UTF8String; value: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_integer';
// A table's cell as a number, which never leaves the device. Each launch takes the value that the earlier
// work of its queue left there. Rows count from 0, and the table need not have been written yet.
function knl_call_set_cell(call: TKnlHandle; const parameter: UTF8String; table: TKnlHandle;
    const column: UTF8String; row: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_cell';
// A string or a choice. Null is the empty string.
function knl_call_set_text(call: TKnlHandle; const parameter: UTF8String;
    const value: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_text';
// An array, or a vector such as float4, each element converted as by knl_call_set_number.
function knl_call_set_array(call: TKnlHandle; const parameter: UTF8String; values: PDouble;
    count: Int64): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_call_set_array';
function knl_call_set_array(call: TKnlHandle; const parameter: UTF8String;
    const values: array of Double): TKnlStatus; overload;
// A native kernel's struct.
function knl_call_set_bytes(call: TKnlHandle; const parameter: UTF8String; data: Pointer;
    bytes: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_bytes';
// A number for PTX or a cubin, which do not tell its type.
function knl_call_set_typed(call: TKnlHandle; const parameter: UTF8String; type_: Integer;
    value: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_typed';
// An image as a CUDA texture object.
function knl_call_set_texture(call: TKnlHandle; const parameter: UTF8String; image: TKnlHandle;
    sampling: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_texture';
// An image as a CUDA surface object. Only PTX and cubins need this.
function knl_call_set_surface(call: TKnlHandle; const parameter: UTF8String; image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_surface';
// A format and size that stand for an image in knl_call_output_shape and knl_call_prepare.
function knl_call_set_shape(call: TKnlHandle; const parameter: UTF8String; format: Integer; width: Integer;
    height: Integer; depth: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_shape';
// Takes an argument back, so that the parameter has its default.
function knl_call_unset(call: TKnlHandle; const parameter: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_unset';
// The pixels to run over. All zeros, as at first: those of the first writable image.
function knl_call_set_extent(call: TKnlHandle; width: Integer; height: Integer; depth: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_extent';
// For a native kernel: CUDA's block, grid and dynamic shared memory. Zeros leave each to Kernlight.
function knl_call_set_groups(call: TKnlHandle; group_width: Integer; group_height: Integer;
    group_depth: Integer; grid_width: Integer; grid_height: Integer; grid_depth: Integer;
    local_bytes: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_groups';
// The format and size that an output should have, once the inputs are set.
function knl_call_output_shape(call: TKnlHandle; const parameter: UTF8String; out format: Integer;
    out width: Integer; out height: Integer; out depth: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_output_shape';
// Creates such an image, and sets it as that argument.
function knl_call_create_output(call: TKnlHandle; const parameter: UTF8String;
    out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_create_output';
// Tells the pixel size of an input, for knl_call_pixel_size. Use one unit for all inputs, and 0 for a side
// that is not known. It stays when the input gets another image.
function knl_call_set_pixel_size(call: TKnlHandle; const parameter: UTF8String; x: Double; y: Double;
    z: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_set_pixel_size';
// The pixel size of an output image, or of the pixels that a table's lengths count, as it follows from the
// inputs'. A side that is not known is 0.
function knl_call_pixel_size(call: TKnlHandle; const parameter: UTF8String; out x: Double; out y: Double;
    out z: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_pixel_size';
// Checks the arguments and compiles for their formats, so that the first launch does not.
function knl_call_prepare(call: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_prepare';
// Checks the arguments and queues the work. If a check fails, nothing has run.
function knl_call_launch(call: TKnlHandle; queue: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_call_launch';

// == Tables ==

const
  // What a column counts in. Values that are read are in pixels, whatever the pixel size.
  KNL_UNIT_NONE = 0;
  KNL_UNIT_X = 1; // Pixel widths.
  KNL_UNIT_Y = 2; // Pixel heights.
  KNL_UNIT_Z = 3; // Slices.
  KNL_UNIT_AREA = 4;
  KNL_UNIT_VOLUME = 5;

// A place for a measurement, which a launch gives its columns and rows.
function knl_table_create(device: TKnlHandle; out table: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_table_create';
// How many columns and rows it has.
function knl_table_shape(table: TKnlHandle; out columns: Integer; out rows: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_table_shape';
// A column's unit and name.
function knl_table_column(table: TKnlHandle; index: Integer; out unit_: Integer; text: PAnsiChar;
    capacity: Integer; out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_table_column';
function knl_table_column(table: TKnlHandle; index: Integer; out unit_: Integer): string; overload;
// Waits for the queue that the kernel ran on, and reads rows, one after another, into rows x columns values.
function knl_table_read(table: TKnlHandle; queue: TKnlHandle; first_row: Int64; rows: Int64; values: PDouble;
    count: Int64; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_table_read';
function knl_table_read(table: TKnlHandle; queue: TKnlHandle; first_row: Int64; rows: Int64;
    var values: array of Double; timeout_ms: Integer): TKnlStatus; overload;
// The same for one cell, by its column's name.
function knl_table_value(table: TKnlHandle; queue: TKnlHandle; row: Int64; const column: UTF8String;
    out value: Double; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_table_value';

// == Queues and events ==

// Waits for a device's default queue, a queue, an event, or the closing of a view's window. Fails, once, with
// KNL_ERROR_KIND_KERNEL if a kernel stored outside an image, and with KNL_ERROR_KIND_ABORTED if another
// thread closes the handle.
function knl_wait(handle: TKnlHandle; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_wait';
// A queue runs its work in order. Queues are ordered against each other only by events.
function knl_queue_create(device: TKnlHandle; out queue: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_queue_create';
// An image with undefined contents for intermediate results on that queue alone. Close it once its work is
// queued: the queue hands its memory out again.
function knl_queue_borrow_image(device: TKnlHandle; queue: TKnlHandle; format: Integer; width: Integer;
    height: Integer; depth: Integer; out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_queue_borrow_image';
// Holds the queue's later work back until the event is reached. The caller does not wait.
function knl_queue_wait_for(queue: TKnlHandle; event: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_queue_wait_for';
// An event marks a point in a queue's work.
function knl_event_create(device: TKnlHandle; out event: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_event_create';
// Sets it to the point after the work given so far.
function knl_event_signal(event: TKnlHandle; queue: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_event_signal';
// Gives 1 if the point has been reached or was never set, else 0.
function knl_event_poll(event: TKnlHandle; out done: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_event_poll';
// The device's time between two events that have been reached.
function knl_event_elapsed(start: TKnlHandle; finish: TKnlHandle; out milliseconds: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_event_elapsed';

// == Sequences ==

// Steps that are checked once and replayed many times, faster than they can be launched. Each function that
// adds one gives its index, unless `step` is null. GL objects, and layouts that convert or are bottom-up, are
// refused.
function knl_sequence_create(device: TKnlHandle; out sequence: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_create';
// A launch, with the arguments that the call has now.
function knl_sequence_add_call(sequence: TKnlHandle; call: TKnlHandle; out step: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_add_call';
// As knl_upload_async.
function knl_sequence_add_upload(sequence: TKnlHandle; image: TKnlHandle; buffer: TKnlHandle; offset: Int64;
    row_pitch: Int64; slice_pitch: Int64; out step: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_add_upload';
// As knl_download_async.
function knl_sequence_add_download(sequence: TKnlHandle; image: TKnlHandle; buffer: TKnlHandle; offset: Int64;
    row_pitch: Int64; slice_pitch: Int64; out step: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_add_download';
// As knl_image_copy.
function knl_sequence_add_copy(sequence: TKnlHandle; image: TKnlHandle; source: TKnlHandle;
    out step: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_add_copy';
// As knl_image_fill.
function knl_sequence_add_fill(sequence: TKnlHandle; image: TKnlHandle; values: PDouble; count: Int64;
    out step: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_sequence_add_fill';
function knl_sequence_add_fill(sequence: TKnlHandle; image: TKnlHandle; const values: array of Double;
    out step: Integer): TKnlStatus; overload;
// Gives one parameter of a launch the argument that it now has in the call that the step was added from.
function knl_sequence_update(sequence: TKnlHandle; step: Integer; call: TKnlHandle;
    const parameter: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_update';
// Puts an image, buffer or table in the place of another, in every step.
function knl_sequence_replace(sequence: TKnlHandle; current: TKnlHandle; replacement: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_replace';
// Queues the steps.
function knl_sequence_replay(sequence: TKnlHandle; queue: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_sequence_replay';

// == Recording ==

const
  // Flags of knl_recorder_create.
  KNL_RECORD_REPLACE = 1; // Replace a recording of that name. Otherwise it is refused.

// Appends frames to the file `path`, which ends in .npy or .tif, on a thread of its own. Their times go into
// NAME.timestamps.csv beside it. After a crash or a full disk, what was written so far opens. `buffers` is
// how many frames can wait for the disk, up to 65,536; 0 is 256 MiB of them, but from 4 to 256. A `device` of
// 0 is as for knl_upload_frame.
function knl_recorder_create(device: TKnlHandle; const path: UTF8String; format: Integer; width: Integer;
    height: Integer; buffers: Integer; flags: Integer; out recorder: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_recorder_create';
// Copies a frame of the recording's format, with `offset` and `row_pitch` as for knl_upload. It never waits:
// with no buffer free the frame is dropped, which is no failure, and `accepted` is 0 unless it is null.
// `timestamp` is the caller's own, in any unit. Once writing has failed, this gives that failure.
function knl_recorder_add(recorder: TKnlHandle; data: Pointer; bytes: Int64; offset: Int64; row_pitch: Int64;
    timestamp: Double; out accepted: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_recorder_add';
// The same for an image as the queue's earlier work leaves it. Later work on that queue may change it.
function knl_recorder_add_image(recorder: TKnlHandle; queue: TKnlHandle; image: TKnlHandle; timestamp: Double;
    out accepted: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_recorder_add_image';
// How many frames are in the file, are waiting for the disk, and were dropped.
function knl_recorder_counts(recorder: TKnlHandle; out written: Int64; out waiting: Int64;
    out dropped: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_recorder_counts';
// Takes no more frames, and waits until the files are complete and closed. Closing the handle does so too.
function knl_recorder_finish(recorder: TKnlHandle; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_recorder_finish';

// == Live view ==

const
  // Flags of knl_view_open.
  KNL_VIEW_PICTURE_ONLY = 1; // No tool bar and no panels.

  // Shapes, with the numbers that each takes, in image pixels.
  KNL_SHAPE_RECTANGLES = 1; // x, y, width, height: the outline of those pixels.
  KNL_SHAPE_LINES = 2; // x1, y1, x2, y2: from one pixel's centre to another's.
  KNL_SHAPE_POINTS = 3; // x, y: a cross on that pixel's centre.

// A window with zoom, levels, a histogram and colour maps, in a process of its own. `parent_window` is 0, or
// an HWND or X11 window that the view fills and follows in size. `title` may be null. A `device` of 0 is as
// for knl_upload_frame. Without its program or a display it fails with KNL_ERROR_KIND_UNAVAILABLE, and
// without OpenGL 3.3 with KNL_ERROR_KIND_NO_GL_CONTEXT. No other function of a view waits for the window, or
// fails because that is closed. knl_wait on a view waits until it is.
function knl_view_open(device: TKnlHandle; parent_window: UInt64; const title: UTF8String; flags: Integer;
    out view: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_open';
// Shows an image or volume of any device as the queue's earlier work leaves it. Later work on that queue may
// change it, and it may be closed at once. Frames that come faster than 60 a second are passed over, but
// never the last. `closed` is as for knl_view_state, and may be null.
function knl_view_show(view: TKnlHandle; queue: TKnlHandle; image: TKnlHandle;
    out closed: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_show';
// Texts are plain, and have up to 1,024 bytes, here and below.
function knl_view_set_title(view: TKnlHandle; const title: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_set_title';
// The values that are drawn black and white. If they are equal, as at first, they follow the frames.
function knl_view_set_levels(view: TKnlHandle; low: Double; high: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_set_levels';
// A `map` of the operation colorize; at first "gray".
function knl_view_set_map(view: TKnlHandle; const name: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_set_map';
// The size of a pixel, for the scale bar and the picture's proportions. `z` is 0 if it is not known. With
// three zeros, as at first, each image's own pixel size counts.
function knl_view_set_scale(view: TKnlHandle; x: Double; y: Double; z: Double;
    const unit_: UTF8String): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_set_scale';
// Draws shapes of one kind over the picture, in place of what that layer had, so no numbers empty it. Layers
// are 0 to 4,095, with the higher on top, and hold 1,048,576 numbers together. `colour` is 0xRRGGBB.
function knl_view_draw(view: TKnlHandle; layer: Integer; shape: Integer; numbers: PDouble; count: Int64;
    colour: Cardinal): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_view_draw';
function knl_view_draw(view: TKnlHandle; layer: Integer; shape: Integer; const numbers: array of Double;
    colour: Cardinal): TKnlStatus; overload;
// Likewise a text, with its top left corner at that pixel's.
function knl_view_draw_text(view: TKnlHandle; layer: Integer; x: Double; y: Double; const label_: UTF8String;
    colour: Cardinal): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_draw_text';
// Empties all layers.
function knl_view_clear(view: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_clear';
// `closed` is 1 once the user has closed the window, its parent is gone, or its process has died. `on_screen`
// tells which of the frames shown was last painted, from 1, and `painted` how many were.
function knl_view_state(view: TKnlHandle; out closed: Integer; out on_screen: Int64;
    out painted: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_state';
// Why the newest frame is not painted, or how the window's process died; otherwise empty. A text that does
// not fit is cut.
function knl_view_problem(view: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_view_problem';
function knl_view_problem(view: TKnlHandle): string; overload;
// The pixel under the mouse, and the value of its first channel. All are 0 while the mouse is elsewhere.
function knl_view_cursor(view: TKnlHandle; out inside: Integer; out x: Integer; out y: Integer;
    out z: Integer; out value: Double): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_cursor';
// The part of the user's rectangle that lies in the picture; all zeros if there is none.
function knl_view_rectangle(view: TKnlHandle; out x: Integer; out y: Integer; out width: Integer;
    out height: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_view_rectangle';

// == OpenGL ==

const
  // Kinds of GL object.
  KNL_GL_TEXTURE_2D = 1;
  KNL_GL_TEXTURE_3D = 2;
  KNL_GL_BUFFER = 3;

// A new GL object of zeros in the current context, which serves wherever an image does. Any function that
// touches its pixels needs that context, or one that shares with it, to be current, and GL commands issued
// afterwards see the result. It can be closed anywhere. Image row 0 is texture row 0.
function knl_gl_create(device: TKnlHandle; kind: Integer; format: Integer; width: Integer; height: Integer;
    depth: Integer; out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_gl_create';
// The same for the caller's own 2D or 3D texture, which stays the caller's to delete.
function knl_gl_wrap_texture(device: TKnlHandle; gl_name: Cardinal; access: Integer;
    out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_gl_wrap_texture';
// The same for the caller's own buffer, taken as packed pixels.
function knl_gl_wrap_buffer(device: TKnlHandle; gl_name: Cardinal; format: Integer; width: Integer;
    height: Integer; depth: Integer; access: Integer; out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_gl_wrap_buffer';
// `gl_name` is for glBindTexture or glBindBuffer. `shared` is 1 if the pixels stay on the GPU, and `in_place`
// if kernels also work on the object itself.
function knl_gl_info(image: TKnlHandle; out kind: Integer; out gl_name: Cardinal;
    out internal_format: Cardinal; out shared: Integer; out in_place: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_gl_info';
// Why its pixels pass through the host; empty if they do not.
function knl_gl_staging_reason(image: TKnlHandle; text: PAnsiChar; capacity: Integer;
    out length: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_gl_staging_reason';
function knl_gl_staging_reason(image: TKnlHandle): string; overload;
// Registers the object afresh, after its GL name was given new storage.
function knl_gl_refresh(image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_gl_refresh';

// == CUDA ==

// The CUcontext of a CUDA device and the CUstream of its queue, for the caller's own CUDA code. Another
// backend's device is KNL_ERROR_KIND_NOT_SUPPORTED, here and below.
function knl_cuda_stream(device: TKnlHandle; queue: TKnlHandle; out context: UInt64;
    out stream: UInt64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_cuda_stream';
// The CUdeviceptr of an image's first pixel, and its pitches in bytes.
function knl_cuda_memory(image: TKnlHandle; out address: UInt64; out row_pitch: Int64;
    out slice_pitch: Int64): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_cuda_memory';
// An image of packed pixels in the caller's device memory, which must stay valid until the image is closed
// and its work is done.
function knl_cuda_wrap(device: TKnlHandle; address: UInt64; format: Integer; width: Integer; height: Integer;
    depth: Integer; access: Integer; out image: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_cuda_wrap';

// == One call for a first result ==

// Oxy- and deoxyhaemoglobin maps from three colour planes and their references, all of one length. With A_c =
// -log10(I_c / Iref_c) and the row-major 2x3 `matrix` m, oxy = m[0] A_red + m[1] A_green + m[2] A_blue deoxy
// = m[3] A_red + m[4] A_green + m[5] A_blue. An intensity that is zero, negative or below 1e-6 counts as
// 1e-6. One that is NaN makes both maps NaN. The device and the arrays are as for knl_run_array.
function knl_oxy_deoxy(device: TKnlHandle; red: PSingle; red_count: Int64; green: PSingle; green_count: Int64;
    blue: PSingle; blue_count: Int64; red_reference: PSingle; red_reference_count: Int64;
    green_reference: PSingle; green_reference_count: Int64; blue_reference: PSingle;
    blue_reference_count: Int64; matrix: PSingle; matrix_count: Int64; oxy: PSingle; oxy_count: Int64;
    deoxy: PSingle; deoxy_count: Int64; timeout_ms: Integer): TKnlStatus; overload;
    cdecl; external KernlightLibrary name 'knl_oxy_deoxy';
function knl_oxy_deoxy(device: TKnlHandle; const red: array of Single; const green: array of Single;
    const blue: array of Single; const red_reference: array of Single; const green_reference: array of Single;
    const blue_reference: array of Single; const matrix: array of Single; var oxy: array of Single;
    var deoxy: array of Single; timeout_ms: Integer): TKnlStatus; overload;

// == LabVIEW ==

// The Reserve callback of a Call Library Function Node. Give all three callbacks to each node that has an
// `instance` parameter, whose type is Instance Data Pointer. They return LabVIEW's codes: 0, or 1 for a
// failure.
function knl_labview_reserve(var instance: Pointer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_reserve';
// The Unreserve callback: closes the handles that this node opened or owns, and no others.
function knl_labview_unreserve(var instance: Pointer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_unreserve';
// The Abort callback: ends this node's knl_labview_wait.
function knl_labview_abort(var instance: Pointer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_abort';
// As knl_device_open. The device, and all that is made from it, is closed when the VI stops or is aborted.
function knl_labview_device_open(var instance: Pointer; const selector: UTF8String; flags: Integer;
    wait_limit_ms: Integer; out device: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_device_open';
// Has a handle closed when the VI stops. For what a VI makes from a device that outlives it.
function knl_labview_own(var instance: Pointer; handle: TKnlHandle): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_own';
// As knl_wait, but it ends with KNL_ERROR_KIND_ABORTED when the VI is aborted.
function knl_labview_wait(var instance: Pointer; handle: TKnlHandle; timeout_ms: Integer): TKnlStatus;
    cdecl; external KernlightLibrary name 'knl_labview_wait';

implementation

procedure Check(Status: TKnlStatus);
var
  Failure: EKernlightC;
begin
  if Status = KNL_OK then
    Exit;
  Failure := EKernlightC.Create(knl_error_message(Status));
  knl_error_kind(Status, Failure.Kind);
  raise Failure;
end;

function knl_error_message(status: TKnlStatus): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_error_message(status, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_error_message(status, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_text_to_utf8(const system_text: UTF8String): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_text_to_utf8(system_text, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_text_to_utf8(system_text, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_text_from_utf8(const utf8_text: UTF8String): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_text_from_utf8(utf8_text, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_text_from_utf8(utf8_text, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_version: string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_version(nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_version(PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_backend_name(index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_backend_name(index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_backend_name(index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_backend_absence(index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_backend_absence(index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_backend_absence(index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_device_list_text(index: Integer; what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_device_list_text(index, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_device_list_text(index, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_device_text(device: TKnlHandle; what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_device_text(device, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_device_text(device, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_device_printed(device: TKnlHandle; timeout_ms: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_device_printed(device, timeout_ms, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_device_printed(device, timeout_ms, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_run_many(device: TKnlHandle; const command: UTF8String; const inputs: array of TKnlHandle;
    var outputs: array of TKnlHandle): TKnlStatus; overload;
begin
  Result := knl_run_many(device, command, @inputs, Length(inputs), @outputs, Length(outputs));
end;

function knl_run_arrays(device: TKnlHandle; const command: UTF8String; width: Integer; height: Integer;
    depth: Integer; const addresses: array of UInt64; const sizes: array of Int64;
    const formats: array of Integer; inputs: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_run_arrays(device, command, width, height, depth, @addresses, Length(addresses), @sizes,
      Length(sizes), @formats, Length(formats), inputs, timeout_ms);
end;

function knl_camera_list_text(index: Integer; what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_camera_list_text(index, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_camera_list_text(index, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_camera_text(camera: TKnlHandle; what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_camera_text(camera, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_camera_text(camera, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_camera_get_text(camera: TKnlHandle; const feature: UTF8String): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_camera_get_text(camera, feature, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_camera_get_text(camera, feature, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_camera_feature_name(camera: TKnlHandle; index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_camera_feature_name(camera, index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_camera_feature_name(camera, index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_camera_feature_text(camera: TKnlHandle; const feature: UTF8String;
    what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_camera_feature_text(camera, feature, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_camera_feature_text(camera, feature, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_pixel_size(handle: TKnlHandle; out x: Double; out y: Double; out z: Double): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_pixel_size(handle, x, y, z, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_pixel_size(handle, x, y, z, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_stack_channel_name(stack: TKnlHandle; channel: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_stack_channel_name(stack, channel, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_stack_channel_name(stack, channel, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_stack_notes(stack: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_stack_notes(stack, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_stack_notes(stack, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_image_fill(image: TKnlHandle; queue: TKnlHandle;
    const values: array of Double): TKnlStatus; overload;
begin
  Result := knl_image_fill(image, queue, @values, Length(values));
end;

function knl_upload_u8(image: TKnlHandle; queue: TKnlHandle; const values: array of Byte; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_u8(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_u8(image: TKnlHandle; queue: TKnlHandle; var values: array of Byte; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_u8(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_u16(image: TKnlHandle; queue: TKnlHandle; const values: array of Word; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_u16(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_u16(image: TKnlHandle; queue: TKnlHandle; var values: array of Word; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_u16(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_i16(image: TKnlHandle; queue: TKnlHandle; const values: array of SmallInt;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_i16(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_i16(image: TKnlHandle; queue: TKnlHandle; var values: array of SmallInt;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_i16(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_u32(image: TKnlHandle; queue: TKnlHandle; const values: array of Cardinal;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_u32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_u32(image: TKnlHandle; queue: TKnlHandle; var values: array of Cardinal;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_u32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_i32(image: TKnlHandle; queue: TKnlHandle; const values: array of Integer;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_i32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_i32(image: TKnlHandle; queue: TKnlHandle; var values: array of Integer;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_i32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_i64(image: TKnlHandle; queue: TKnlHandle; const values: array of Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_i64(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_i64(image: TKnlHandle; queue: TKnlHandle; var values: array of Int64; channels: Integer;
    timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_i64(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_f32(image: TKnlHandle; queue: TKnlHandle; const values: array of Single;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_f32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_f32(image: TKnlHandle; queue: TKnlHandle; var values: array of Single;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_f32(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_upload_f64(image: TKnlHandle; queue: TKnlHandle; const values: array of Double;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_upload_f64(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_download_f64(image: TKnlHandle; queue: TKnlHandle; var values: array of Double;
    channels: Integer; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_download_f64(image, queue, @values, Length(values), channels, timeout_ms);
end;

function knl_program_create(device: TKnlHandle; const name: UTF8String; const source: UTF8String;
    const options: UTF8String; flags: Integer; out program_: TKnlHandle): TKnlStatus; overload;
begin
  Result := knl_program_create(device, name, source, Length(source), options, flags, program_);
end;

function knl_program_kernel_name(program_: TKnlHandle; index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_program_kernel_name(program_, index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_program_kernel_name(program_, index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_program_file_name(program_: TKnlHandle; index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_program_file_name(program_, index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_program_file_name(program_, index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_program_warnings(program_: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_program_warnings(program_, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_program_warnings(program_, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_operation_name(index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_operation_name(index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_operation_name(index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_operation_summary(index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_operation_summary(index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_operation_summary(index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_chain_create(device: TKnlHandle; const name: UTF8String; const json: UTF8String;
    out kernel: TKnlHandle): TKnlStatus; overload;
begin
  Result := knl_chain_create(device, name, json, Length(json), kernel);
end;

function knl_chain_json(kernel: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_chain_json(kernel, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_chain_json(kernel, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_chain_file_name(kernel: TKnlHandle; index: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_chain_file_name(kernel, index, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_chain_file_name(kernel, index, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_chain_warnings(kernel: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_chain_warnings(kernel, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_chain_warnings(kernel, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_kernel_name(kernel: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_kernel_name(kernel, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_kernel_name(kernel, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_parameter_text(kernel: TKnlHandle; index: Integer; what: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_parameter_text(kernel, index, what, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_parameter_text(kernel, index, what, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_call_set_array(call: TKnlHandle; const parameter: UTF8String;
    const values: array of Double): TKnlStatus; overload;
begin
  Result := knl_call_set_array(call, parameter, @values, Length(values));
end;

function knl_table_column(table: TKnlHandle; index: Integer; out unit_: Integer): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_table_column(table, index, unit_, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_table_column(table, index, unit_, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_table_read(table: TKnlHandle; queue: TKnlHandle; first_row: Int64; rows: Int64;
    var values: array of Double; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_table_read(table, queue, first_row, rows, @values, Length(values), timeout_ms);
end;

function knl_sequence_add_fill(sequence: TKnlHandle; image: TKnlHandle; const values: array of Double;
    out step: Integer): TKnlStatus; overload;
begin
  Result := knl_sequence_add_fill(sequence, image, @values, Length(values), step);
end;

function knl_view_draw(view: TKnlHandle; layer: Integer; shape: Integer; const numbers: array of Double;
    colour: Cardinal): TKnlStatus; overload;
begin
  Result := knl_view_draw(view, layer, shape, @numbers, Length(numbers), colour);
end;

function knl_view_problem(view: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_view_problem(view, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_view_problem(view, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_gl_staging_reason(image: TKnlHandle): string; overload;
var
  Buffer: UTF8String;
  Size: Integer;
begin
  Check(knl_gl_staging_reason(image, nil, 0, Size));
  SetLength(Buffer, Size + 1);
  Check(knl_gl_staging_reason(image, PAnsiChar(Buffer), Size + 1, Size));
  Result := string(Copy(Buffer, 1, Size));
end;

function knl_oxy_deoxy(device: TKnlHandle; const red: array of Single; const green: array of Single;
    const blue: array of Single; const red_reference: array of Single; const green_reference: array of Single;
    const blue_reference: array of Single; const matrix: array of Single; var oxy: array of Single;
    var deoxy: array of Single; timeout_ms: Integer): TKnlStatus; overload;
begin
  Result := knl_oxy_deoxy(device, @red, Length(red), @green, Length(green), @blue, Length(blue),
      @red_reference, Length(red_reference), @green_reference, Length(green_reference), @blue_reference,
      Length(blue_reference), @matrix, Length(matrix), @oxy, Length(oxy), @deoxy, Length(deoxy), timeout_ms);
end;

end.
