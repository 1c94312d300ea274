// Written by bindings_c/generate/generate.py from the C++ headers, whose spelling the comments keep. Do not
// edit it.

const
  // Outcome of a call, as an HRESULT: failures are negative.
  KnlOk = HResult($00000000);
  KnlNotSupported = HResult($80004001); // This backend or device cannot do it.
  KnlNoInterface = HResult($80004002); // `query` does not know the id.
  KnlFailed = HResult($80004005); // A driver failed for another reason.
  KnlOutOfMemory = HResult($8007000E); // The device stays usable.
  KnlInvalidArgument = HResult($80070057);
  KnlNotFound = HResult($80040201); // No such device, kernel or parameter.
  KnlUnavailable = HResult($80040202); // A plug-in, driver or library is missing.
  KnlFileError = HResult($80040203); // A file cannot be read or written.
  KnlCompileError = HResult($80040204); // Lines of `FILE:LINE: error: TEXT`.
  KnlKernelError = HResult($80040205); // A kernel's bad store was stopped.
  KnlNoGlContext = HResult($80040206); // None is current, or not the right one.
  KnlBadGlObject = HResult($80040207); // Unsupported, changed or deleted.
  KnlTimeout = HResult($80040208); // A wait gave up; the work goes on.
  KnlDeviceLost = HResult($80040209); // Sticky: later calls repeat it.
  KnlTimeLimit = HResult($8004020A); // Work ran too long. Sticky too.
  KnlContentsLost = HResult($8004020B); // Pixels did not survive a lost device.
  KnlLimitExceeded = HResult($8004020C); // Input is past a documented limit.

type
  IKnlObject = interface;
  IKnlHostBuffer = interface;
  IKnlImage = interface;
  IKnlTable = interface;
  IKnlCell = interface;
  IKnlTableCells = interface;
  IKnlCameraFrame = interface;
  IKnlCamera = interface;
  IKnlCameraList = interface;
  IKnlCameras = interface;
  IKnlCameraDriver = interface;
  IKnlCameraPlugIn = interface;
  IKnlDevice = interface;
  IKnlIsolatedDevice = interface;
  IKnlInteropTexture = interface;
  IKnlKernel = interface;
  IKnlProgram = interface;
  IKnlEvent = interface;
  IKnlQueue = interface;
  IKnlSequence = interface;
  IKnlBackend = interface;
  IKnlRuntime = interface;
  IKnlHost = interface;
  IKnlLaunchDescription = interface;
  IKnlSelfDescribing = interface;
  IKnlCudaDevice = interface;
  IKnlPrintLog = interface;
  IKnlCompilerLog = interface;
  IKnlOperations = interface;
  IKnlChain = interface;
  IKnlChainRun = interface;
  IKnlChainTools = interface;

  TKnlFormat = (
    None = 0,
    R8 = 1, // Unsigned, 8 bits.
    R16 = 2, // Unsigned, 16 bits.
    R16i = 3, // Signed, 16 bits.
    R32u = 4,
    R32i = 5,
    R64i = 6,
    R32f = 7,
    R64f = 8,
    Rg32f = 9,
    Rgba8 = 10,
    Rgba16 = 11,
    Rgba32f = 12,
    Bytes = 13 // Untyped memory, one byte a pixel. Binds to any pointer parameter.
  );

  // The type of a scalar, of an array's elements, or of a pixel's channels.
  TKnlType = (
    None = 0,
    I8 = 1,
    U8 = 2,
    I16 = 3,
    U16 = 4,
    I32 = 5,
    U32 = 6,
    I64 = 7,
    U64 = 8,
    F32 = 9,
    F64 = 10
  );

  TKnlAccess = (
    ReadWrite = 0,
    ReadOnly = 1 // Whatever would write it is refused.
  );

  // The order of a colour pixel's channels in host memory.
  TKnlChannels = (
    Same = 0, // As in the image.
    Rgb = 1, // No alpha. An upload makes it opaque: 255, 65535 or 1.0.
    Bgr = 2, // Likewise.
    Bgra = 3
  );

  // What a column counts in, so that a host which knows the pixel size can give physical units.
  TKnlUnit = (
    None = 0, // A count or a pixel value.
    X = 1, // Pixel widths.
    Y = 2, // Pixel heights.
    Z = 3, // Slices.
    Area = 4,
    Volume = 5
  );

  TKnlFeatureType = (
    Integer = 1,
    Real = 2,
    Boolean = 3,
    Choice = 4, // GenICam's enumeration.
    Text = 5,
    Command = 6 // It has no value: setting it to anything executes it.
  );

  // Where a search looks.
  TKnlCameraSearch = (
    Local = 0, // On this computer and its USB ports. Nothing is sent to a network.
    Network = 1 // There, and by a broadcast on every network. Only for when the user has asked for that.
  );

  TKnlFrameOutcome = (
    None = 0, // No frame yet. `problem` may say what it waits for.
    Whole = 1, // It is in `buffer`.
    Incomplete = 2, // `problem` says why.
    Lost = 3, // It was taken, and is in no buffer. A gap in the numbers says the same, but later.
    Ended = 4 // No more will come.
  );

  TKnlDeviceKind = (
    Cpu = 1,
    IntegratedGpu = 2,
    DiscreteGpu = 3
  );

  TKnlGlKind = (
    Texture2d = 1,
    Texture3d = 2,
    Buffer = 3
  );

  TKnlArgumentKind = (
    None = 0, // Not given: the parameter's default, if it has one or is optional.
    Object_ = 1, // An IImage, IInteropTexture or ITable in `object`.
    Scalar = 2, // Of `type`: signed in `integer`, unsigned in `natural`, f32 and f64 in `real`.
    String_ = 3, // `count` bytes at `data`, for a string or a choice.
    Array_ = 4, // `count` elements of `type` at `data`.
    ImageDesc = 5, // An ImageDesc at `data`, standing for an image in describe_output and prepare.
    Structure = 6, // `count` bytes at `data`, for a native kernel's struct or vector.
    Texture = 7, // An image in `object` as a CUDA texture object, with Sampling bits in `count`.
    Surface = 8, // An image in `object` as a CUDA surface object.
    Cell = 9 // An ICell in `object`, for a number with ParameterInfo::takes_cell.
  );

  TKnlParameterKind = (
    Image = 1,
    Scalar = 2,
    String_ = 3,
    Choice = 4,
    Array_ = 5,
    Table = 6,
    Structure = 7, // Of `count` bytes.
    // Of `count` bytes, in PTX or a cubin: a number, array or struct of that size, or for 8 bytes an image.
    Untyped = 8
  );

  TKnlDirection = (
    In_ = 1,
    Out_ = 2, // Written.
    InOut = 3 // State: its earlier contents matter.
  );

  TKnlParameterText = (
    Name = 0,
    Summary = 1, // One line of help; may be empty.
    DefaultValue = 2, // As a user would type it.
    Choices = 3, // Separated by '|'.
    // For optional state: the choice that makes it needed, as NAME=CHOICE, such as "axis=time".
    NeededWith = 4,
    // For a chain's input: the channel of the source that it takes, as a number from 0 or a name.
    Channel = 5,
    Example = 6 // For a value that has no default: one to start from, as a user would type it.
  );

  TKnlLanguage = (
    ByName = 0, // By the name's ending: .cu, .cuh, .ptx, .cubin or .cl; anything else is portable.
    Portable = 1,
    Cuda = 2,
    Ptx = 3,
    Cubin = 4,
    Opencl = 5
  );

  TKnlKernelOrigin = (
    BuiltIn = 1, // An operation of the imaging library.
    Portable = 2, // Source in the kernel language.
    Native = 3, // CUDA, PTX, a cubin or OpenCL C.
    Chain = 4
  );

  // What an image's values stand for.
  TKnlContent = (
    Intensities = 0,
    Mask = 1, // 0 is the background, and any other value is the foreground.
    Labels = 2, // 0 is the background, and each other value is one object.
    Complex = 3 // A real and an imaginary part.
  );

  // A stack that is too large can be cut along z into slabs, with a launch for each. This tells how the
  // slabs' results make up the result of the whole stack.
  TKnlJoin = (
    Slices = 0, // One after another: an image's slices, or a table's rows.
    Same = 1, // Each slab gives the whole result.
    Rows = 2, // Each slice gives one row of a single plane.
    Maximum = 3, // The greatest of the slabs' values at each pixel, or NaN if one of them is NaN.
    Minimum = 4, // The least, likewise.
    Sum = 5, // Their sum. Give the slabs an r64f output, so that nothing is rounded on the way.
    Mean = 6, // Their mean, weighted by the slabs' depths. Give the slabs an r64f output too.
    Merged = 7 // A table that ISelfDescribing::merge_tables puts together.
  );

  // A size in pixels. Each side is from 1 to max_extent.
  PKnlExtent = ^TKnlExtent;
  TKnlExtent = record
    Width: Int64;
    Height: Int64;
    Depth: Int64;
  end;

  PKnlPosition = ^TKnlPosition;
  TKnlPosition = record
    X: Int64;
    Y: Int64;
    Z: Int64;
  end;

  // A box of pixels, which must lie inside its image.
  PKnlRegion = ^TKnlRegion;
  TKnlRegion = record
    Origin: TKnlPosition;
    Extent: TKnlExtent;
  end;

  PKnlImageDesc = ^TKnlImageDesc;
  TKnlImageDesc = record
    Size: Cardinal;
    Format: TKnlFormat;
    Extent: TKnlExtent;
  end;

  // How pixels lie in a block of host memory. The defaults, or a null pointer: packed, and as in the image.
  // Ordinary memory with no `offset` must end with the last pixel, or with the padding of its row or slice,
  // so that a frame which is larger than the image is refused and not cropped.
  PKnlHostLayout = ^TKnlHostLayout;
  TKnlHostLayout = record
    Size: Cardinal;
    // What the host takes the channels to be; none: the image's type. Type::f64 is converted, to integers by
    // rounding to nearest even and saturating. Any other type than the image's is refused.
    Type_: TKnlType;
    Channels: TKnlChannels;
    Reserved: Cardinal;
    Offset: UInt64; // Bytes from the start of the block to the first pixel in memory.
    // Bytes from a row to the next; 0: packed. If negative, each slice is stored bottom row first, as in a
    // BMP, and `offset` is still that of the lowest address.
    RowPitch: Int64;
    SlicePitch: Int64; // Bytes from a slice to the next; 0: the rows of one slice.
  end;

  PKnlHostBufferInfo = ^TKnlHostBufferInfo;
  TKnlHostBufferInfo = record
    Size: Cardinal;
    // 1: each transfer makes an extra copy on the host, as with the caller's own memory on an isolated
    // device.
    Copied: Cardinal;
    // 1: the loss of the device cut a download short. An upload of those bytes fails with
    // Result::contents_lost until they are downloaded to again, or marked as written.
    Lost: Cardinal;
  end;

  PKnlImageInfo = ^TKnlImageInfo;
  TKnlImageInfo = record
    Size: Cardinal;
    Format: TKnlFormat;
    Extent: TKnlExtent;
    Access: TKnlAccess;
    Packed_: Cardinal; // 1 if the pixels follow one another with no gaps.
    // The largest power of two, up to 4096, that a pointer parameter's address would be a multiple of. 0 if
    // no pointer can take the image: it has gaps, or is a GL texture.
    Alignment: Cardinal;
    // 1: some of its pixels went with a lost device. Whatever reads those fails with Result::contents_lost,
    // until an upload, a fill, a copy or a kernel that has them as an output writes them again.
    Lost: Cardinal;
  end;

  PKnlColumn = ^TKnlColumn;
  TKnlColumn = record
    Name: array[0..59] of AnsiChar; // Zero-terminated.
    Unit_: TKnlUnit;
  end;

  // Texts end in a zero.
  PKnlCameraInfo = ^TKnlCameraInfo;
  TKnlCameraInfo = record
    Size: Cardinal;
    Flags: Cardinal;
    Source: array[0..2047] of AnsiChar; // What opens it: "simulated", "aravis:gige:192.168.0.5".
    Vendor: array[0..127] of AnsiChar;
    Model: array[0..127] of AnsiChar;
    Serial: array[0..127] of AnsiChar;
    // In a list: why the plug-in that `source` names could not be loaded or could not search. Else empty.
    Problem: array[0..1023] of AnsiChar;
  end;

  // A setting or a fact of a camera, as it is now. Setting one feature can change the value and the limits of
  // others. Texts end in a zero.
  PKnlFeatureInfo = ^TKnlFeatureInfo;
  TKnlFeatureInfo = record
    Size: Cardinal;
    Type_: TKnlFeatureType;
    Flags: Cardinal;
    Reserved: Cardinal;
    Number: Double; // The value of an integer or a real, and 0 or 1 for a boolean.
    Minimum: Double;
    Maximum: Double;
    Increment: Double; // A value is `minimum` and a whole number of these. 0: any.
    Name: array[0..127] of AnsiChar; // As in GenICam's naming convention (SFNC): "ExposureTime".
    Category: array[0..127] of AnsiChar; // "AcquisitionControl".
    Unit_: array[0..31] of AnsiChar; // "us".
    Text: array[0..1023] of AnsiChar; // The value, of any type, as ICamera::set_text takes it.
    Description: array[0..511] of AnsiChar;
    Choices: array[0..4095] of AnsiChar; // Those that can be chosen now: "Off|On".
  end;

  // How a frame's bytes lie in its buffer, from its first byte on. Texts end in a zero.
  PKnlFrameLayout = ^TKnlFrameLayout;
  TKnlFrameLayout = record
    Size: Cardinal;
    // Of the image that the bytes can be uploaded to as they are: r8 for a packed format, r8 or r16 for a
    // mosaic, rgba8 for RGB8.
    Format: TKnlFormat;
    Channels: TKnlChannels; // For HostLayout::channels.
    Bits: Cardinal; // Of a channel's value: 12 for Mono12, which lie in the low bits.
    Width: Int64; // In pixels.
    Height: Int64;
    // Bytes from a row to the next. 0 only if packed rows run on, so that some start within a byte or a pair.
    RowPitch: Int64;
    Bytes: UInt64; // Of a frame. Its buffer can be larger.
    // As in GenICam's pixel format naming convention (PFNC): "BayerRG12p".
    PixelFormat: array[0..31] of AnsiChar;
    // Empty, or for the operation `unpack`: "Mono10p", "Mono12p", "Mono10Packed" or "Mono12Packed".
    Packing: array[0..15] of AnsiChar;
    // Empty, or for the operation `demosaic`: "RGGB", "GRBG", "GBRG" or "BGGR".
    Mosaic: array[0..7] of AnsiChar;
  end;

  PKnlFrameInfo = ^TKnlFrameInfo;
  TKnlFrameInfo = record
    Size: Cardinal;
    Reserved: Cardinal;
    Number: UInt64; // The camera's number for it. It only rises, also where the camera's own counter wraps.
    Missed: UInt64; // How many frames were lost or incomplete since the last whole one, or since the start.
    TimestampNs: Int64; // By the camera's clock. 0 in every frame if it has none.
    ArrivalNs: Int64; // When the host had all of it, by ICameras::now_ns.
    // Since the first whole frame after the start: by the camera's clock, or else by their arrival.
    Seconds: Double;
  end;

  // Since the latest start. Each frame that the camera is known to have taken is whole, lost or incomplete.
  PKnlCameraCounts = ^TKnlCameraCounts;
  TKnlCameraCounts = record
    Size: Cardinal;
    Waiting: Cardinal; // Of the whole ones, those that have not been grabbed yet.
    Whole: UInt64;
    // It found no free buffer, or never arrived. The latter shows only in the next frame's number.
    Lost: UInt64;
    Incomplete: UInt64; // Parts were missing, or its file was unfit. It is never handed out.
    Problem: array[0..1023] of AnsiChar; // What was wrong with the latest incomplete one. Ends in a zero.
  end;

  PKnlDriverFrame = ^TKnlDriverFrame;
  TKnlDriverFrame = record
    Size: Cardinal;
    Outcome: TKnlFrameOutcome;
    Buffer: Cardinal; // The index of the buffer that the driver gives up, whatever the outcome.
    // How many numbers the camera's counter has before it wraps: 65536 for 16 bits, or 65535 if it skips 0 as
    // GigE Vision does. 0: it never wraps.
    NumberPeriod: Cardinal;
    Number: UInt64; // The camera's own, of a whole frame. Always 0 if it has no counter.
    TimestampNs: Int64; // Likewise.
    Problem: array[0..1023] of AnsiChar;
  end;

  // Properties and limits. A group is what CUDA calls a block and OpenCL a work-group. Texts end in a zero.
  PKnlDeviceInfo = ^TKnlDeviceInfo;
  TKnlDeviceInfo = record
    Size: Cardinal;
    Kind: TKnlDeviceKind;
    Memory: UInt64; // Bytes.
    MaxImageBytes: UInt64; // The largest single allocation.
    ConstantMemory: UInt64; // Bytes.
    LocalMemory: UInt64; // Bytes that a group can share.
    Flags: Cardinal;
    Multiprocessors: Cardinal;
    MaxGroupThreads: Cardinal;
    MaxGroupSize: array[0..2] of Cardinal; // Threads along x, y and z.
    MaxGridSize: array[0..2] of Cardinal; // Groups along x, y and z in one native launch.
    Reserved: Cardinal;
    Selector: array[0..63] of AnsiChar; // What opens it: "cuda:0".
    Name: array[0..255] of AnsiChar;
    Vendor: array[0..127] of AnsiChar;
    Architecture: array[0..63] of AnsiChar; // "sm_90", "OpenCL C 1.2".
    Driver: array[0..127] of AnsiChar; // Versions of the driver and the compiler.
  end;

  // Options of an open device. A null pointer gives the defaults.
  PKnlDeviceOptions = ^TKnlDeviceOptions;
  TKnlDeviceOptions = record
    Size: Cardinal;
    Flags: Cardinal;
    // The timeout of waits inside calls that take none, such as staging a texture. 0: no limit.
    WaitLimitMs: Cardinal;
  end;

  // What an open device holds at present, released objects that queued work still needs included.
  PKnlMemoryUse = ^TKnlMemoryUse;
  TKnlMemoryUse = record
    Size: Cardinal;
    Reserved: Cardinal;
    DeviceBytes: UInt64; // Images, and what queues keep for borrow_image.
    PinnedBytes: UInt64; // Host buffers, and those that transfers are staged in.
  end;

  PKnlInteropInfo = ^TKnlInteropInfo;
  TKnlInteropInfo = record
    Size: Cardinal;
    Kind: TKnlGlKind;
    GlName: Cardinal; // What to give to glBindTexture or glBindBuffer.
    GlInternalFormat: Cardinal; // Of a texture.
    Shared: Cardinal; // 1: the pixels stay on the GPU. 0: staged through the host.
    // 1: kernels work on the object itself. A shared texture that the caller made with glTexImage has 0, and
    // GL copies it to and from a twin, because NVIDIA's GL refuses glTexImage on a texture that CUDA holds.
    // For the fastest frames use glTexStorage or IDevice::create_gl_object.
    InPlace: Cardinal;
    Reason: array[0..487] of AnsiChar; // Why it is staged; empty if shared.
  end;

  // One argument. A number must suit its parameter: an integer goes wherever it fits exactly, a float goes
  // into a float or a double, and a double only into a double.
  PKnlArgument = ^TKnlArgument;
  TKnlArgument = record
    Kind: TKnlArgumentKind;
    Type_: TKnlType;
    Count: UInt64;
    case Integer of
      0: (Natural: UInt64);
      1: (Integer: Int64);
      2: (Real: Double);
      3: (Object_: Pointer);
      4: (Data: Pointer);
  end;

  PKnlParameterInfo = ^TKnlParameterInfo;
  TKnlParameterInfo = record
    Size: Cardinal;
    Kind: TKnlParameterKind;
    Direction: TKnlDirection;
    // Of a scalar or an array's elements, or the channel type that an image must have (none: any).
    Type_: TKnlType;
    Flags: Cardinal;
    Count: Cardinal; // An array's length (0: any), or as the kind says.
    DefaultValue: Double; // Of a scalar.
    Minimum: Double;
    Maximum: Double;
  end;

  PKnlKernelInfo = ^TKnlKernelInfo;
  TKnlKernelInfo = record
    Size: Cardinal;
    Flags: Cardinal;
    ParameterCount: Cardinal;
  end;

  // Options of a launch. A null pointer gives the defaults.
  PKnlLaunchDesc = ^TKnlLaunchDesc;
  TKnlLaunchDesc = record
    Size: Cardinal;
    LocalBytes: Cardinal; // For a native kernel: its dynamic shared memory, in bytes.
    // The pixels to run over. All zeros: those of the first writable image. A native kernel gets a thread for
    // each, rounded up to whole groups; axes whose indices it never reads are folded into the last that it
    // does.
    Extent: TKnlExtent;
    GroupSize: TKnlExtent; // For a native kernel: CUDA's block. All zeros: one that suits the extent.
    Groups: TKnlExtent; // For a native kernel: CUDA's grid, in place of an extent. It needs a group size.
  end;

  // Options of a compilation. A null pointer gives the defaults.
  PKnlProgramDesc = ^TKnlProgramDesc;
  TKnlProgramDesc = record
    Size: Cardinal;
    Flags: Cardinal;
    Language: TKnlLanguage; // One that the device's backend does not run is Result::not_supported.
  end;

  // The pixel size: the distance between pixel centres along each axis, or 0 where it is not known. The
  // caller chooses the unit, and uses the same one for all the images of a launch.
  PKnlSpacing = ^TKnlSpacing;
  TKnlSpacing = record
    X: Double;
    Y: Double;
    Z: Double;
  end;

  // What the caller knows about an input image, beyond its size and format.
  PKnlInputInfo = ^TKnlInputInfo;
  TKnlInputInfo = record
    Spacing: TKnlSpacing;
    Content: TKnlContent;
    Flags: Cardinal;
  end;

  // An image or a table that a launch writes.
  PKnlOutputInfo = ^TKnlOutputInfo;
  TKnlOutputInfo = record
    Size: Cardinal;
    Format: TKnlFormat; // None for a table, and for an optional image that was left out.
    Extent: TKnlExtent;
    Spacing: TKnlSpacing; // For a table, that of the pixels that its lengths count.
    Content: TKnlContent;
    Join: TKnlJoin;
    Flags: Cardinal;
    Reserved: Cardinal;
    // 0 if each pixel, or each place in a table, lies where it does in the first input. Otherwise they may
    // have moved, as by a flip, and the outputs of one launch that share this number have moved alike.
    Placement: Cardinal;
    Reserved2: Cardinal;
  end;

  // Which input pixels an output pixel depends on.
  PKnlReach = ^TKnlReach;
  TKnlReach = record
    Size: Cardinal;
    Flags: Cardinal;
    // How many pixels to each side of its own place. With 0 for all three the kernel is pointwise, so it
    // gives the same result on tiles of any shape.
    X: Cardinal;
    Y: Cardinal;
    Z: Cardinal;
    SlabOverlap: Cardinal; // The further slices that a slab needs on each side. Their results are dropped.
    // How many slices give one slice of the result. A slab's depth must be a multiple of it.
    SlabMultiple: Cardinal;
  end;

  // Where an image's pixels are in device memory.
  PKnlCudaMemory = ^TKnlCudaMemory;
  TKnlCudaMemory = record
    Size: Cardinal;
    Reserved: Cardinal;
    Pointer: UInt64; // A CUdeviceptr to the first pixel.
    RowPitch: Int64; // In bytes.
    SlicePitch: Int64;
  end;

  // An error or a warning about one line of the user's source. Texts end in a zero.
  PKnlCompilerMessage = ^TKnlCompilerMessage;
  TKnlCompilerMessage = record
    Size: Cardinal;
    Flags: Cardinal;
    Line: UInt64; // From 1.
    File_: array[0..2047] of AnsiChar; // As IProgram::file_name gives it.
    Text: array[0..1023] of AnsiChar;
  end;

  // IUnknown's three slots, and the way to a failure's text.
  IKnlObject = interface(IUnknown)
    ['{5B1F0C6E-2D7A-4E43-9A61-3C85E207B419}']
    // The text of the calling thread's latest failure, on whichever object. Valid until its next failure.
    function LastError: PAnsiChar; stdcall;
  end;

  // Pinned host memory, for transfers that run while the caller goes on.
  IKnlHostBuffer = interface(IKnlObject)
    ['{0E8C47D2-91B5-4A6F-B32E-74D9581AC6F0}']
    // The memory. Leave it alone while a queued transfer uses it.
    function Data: Pointer; stdcall;
    function ByteCount: UInt64; stdcall;
    function GetInfo(var Info: TKnlHostBufferInfo): HResult; stdcall;
    // Says that the host has written these bytes, so that they no longer count as lost.
    function MarkWritten(Offset: UInt64; Bytes: UInt64): HResult; stdcall;
  end;

  // 1D, 2D or 3D pixels on a device.
  IKnlImage = interface(IKnlObject)
    ['{A73D92B4-6C08-4F1D-85CB-1F469E307D52}']
    function GetDevice(out Made: IKnlDevice): HResult; stdcall;
    function GetInfo(var Info: TKnlImageInfo): HResult; stdcall;
    // An image that shares the pixels of a region. A view of a read-only image is read-only.
    function CreateView(Region: PKnlRegion; Access: TKnlAccess; out Made: IKnlImage): HResult; stdcall;
    // Sets `result` to 1 if the two images share a pixel, else to 0.
    function Overlaps(const Other: IKnlImage; out Result_: Cardinal): HResult; stdcall;
    // Writes a region from the `bytes` bytes at `data`, and is finished with them on return. With no pitch
    // and no offset, `bytes` must be exactly the region's size. After Result::timeout, which a large upload
    // behind slow work can meet, the region is partly written.
    function Upload(const Queue: IKnlQueue; Region: PKnlRegion; Data: Pointer; Bytes: UInt64;
        Layout: PKnlHostLayout; TimeoutMs: Cardinal): HResult; stdcall;
    // Waits for the queue's earlier work, and reads a region into the `bytes` bytes at `data`, which are
    // sized as for upload. Bytes between rows stay untouched. Fails as IQueue::wait does, and never touches
    // `data` after it returns.
    function Download(const Queue: IKnlQueue; Region: PKnlRegion; Data: Pointer; Bytes: UInt64;
        Layout: PKnlHostLayout; TimeoutMs: Cardinal): HResult; stdcall;
    // Queues a write of a region from a buffer of the same device. A layout that converts or is bottom-up
    // makes the call wait as `upload` does, up to DeviceOptions::wait_limit_ms.
    function UploadAsync(const Queue: IKnlQueue; Region: PKnlRegion; const Buffer: IKnlHostBuffer;
        Layout: PKnlHostLayout): HResult; stdcall;
    // Queues a read of a region into a buffer, likewise. Wait for the queue or an event before reading it.
    function DownloadAsync(const Queue: IKnlQueue; Region: PKnlRegion; const Buffer: IKnlHostBuffer;
        Layout: PKnlHostLayout): HResult; stdcall;
    // Queues a copy into a region from a region of `source`, of the same format and extent. The two may
    // overlap. A source on another device is read through the host, after the work in that device's default
    // queue, which the call waits for up to DeviceOptions::wait_limit_ms.
    function CopyFrom(const Queue: IKnlQueue; Region: PKnlRegion; const Source: IKnlImage;
        SourceRegion: PKnlRegion): HResult; stdcall;
    // Queues setting a region to one value for each channel, or to one for all. Values are rounded and
    // saturated as by a kernel's store.
    function Fill(const Queue: IKnlQueue; Region: PKnlRegion; Values: PDouble;
        Count: Cardinal): HResult; stdcall;
  end;

  // A measurement: named columns and any number of rows of doubles, kept on the device. A kernel's launch
  // gives it its shape. A new table has no columns and no rows.
  IKnlTable = interface(IKnlObject)
    ['{3C64E1A9-F852-47B0-A49D-620BC738F58E}']
    function GetDevice(out Made: IKnlDevice): HResult; stdcall;
    function GetShape(out Columns: Cardinal; out Rows: UInt64): HResult; stdcall;
    function GetColumn(Index: Cardinal; var Column: TKnlColumn): HResult; stdcall;
    // Reads `rows` rows from `first_row` on, row after row, into `count` = rows x columns values. Give the
    // queue that the kernel ran on. Waits and fails as IImage::download does.
    function Read(const Queue: IKnlQueue; FirstRow: UInt64; Rows: UInt64; Values: PDouble; Count: UInt64;
        TimeoutMs: Cardinal): HResult; stdcall;
    // For whoever implements IKernel: sets the shape, and gives the cells to write as an r64f image of
    // `column_count` x `rows`, or null for no rows. An unchanged shape keeps its image.
    function Define(Columns: PKnlColumn; ColumnCount: Cardinal; Rows: UInt64;
        out Cells: IKnlImage): HResult; stdcall;
  end;

  // One cell of a table, as a number for a later launch. The value stays on the device, and is read when that
  // launch runs, so give it the queue that wrote the table. An integer parameter gets it rounded to nearest
  // even. The launch is refused if the table then lacks the column or the row. A value that the parameter
  // would refuse from the host is reported by the queue's next wait, as a store outside an image is.
  IKnlCell = interface(IKnlObject)
    ['{8B47D2E5-3A91-4C08-976E-F125AD4C803B}']
    function GetTable(out Made: IKnlTable): HResult; stdcall;
    function Column: PAnsiChar; stdcall;
    // Counted from 0.
    function Row: UInt64; stdcall;
  end;

  // What a table has beside ITable, had by query.
  IKnlTableCells = interface(IKnlObject)
    ['{26F9A04C-E87D-4B35-A2C1-5B0D78E6931F}']
    // The table need not have that column or row yet.
    function CreateCell(const Column: UTF8String; Row: UInt64; out Made: IKnlCell): HResult; stdcall;
  end;

  // A whole frame in one of the ring's buffers. Its last release gives the buffer back to the camera, so keep
  // it until the uploads from that buffer have finished. It stays valid after its camera stops or is
  // released.
  IKnlCameraFrame = interface(IKnlObject)
    ['{6A41C9D7-0B3E-4F52-8E17-D4297BA063C5}']
    function GetInfo(var Info: TKnlFrameInfo): HResult; stdcall;
    function GetLayout(var Layout: TKnlFrameLayout): HResult; stdcall;
    // FrameLayout::bytes bytes, which must not be changed.
    function Data: Pointer; stdcall;
    // The pinned buffer that starts at `data`, for IImage::upload_async. Null if the start had no device.
    function GetBuffer(out Made: IKnlHostBuffer): HResult; stdcall;
  end;

  // An open camera. Its last release stops and closes it.
  IKnlCamera = interface(IKnlObject)
    ['{D2875E30-94AC-4B6D-A158-0CF36E924DB7}']
    function GetInfo(var Info: TKnlCameraInfo): HResult; stdcall;
    // The count, and the order, stay the same while it is open.
    function FeatureCount: Cardinal; stdcall;
    function GetFeature(Index: Cardinal; var Info: TKnlFeatureInfo): HResult; stdcall;
    // Result::not_found names the features there are.
    function FindFeature(const Name: UTF8String; var Info: TKnlFeatureInfo): HResult; stdcall;
    // Sets a feature of any type: "2000", "0.5", "true", "Mono12p". It executes a command, whatever the text.
    // Result::invalid_argument says which values it takes, or why it cannot be changed now. No integer is
    // rounded or clamped; a real is rounded to the feature's increment.
    function SetText(const Name: UTF8String; const Text: UTF8String): HResult; stdcall;
    // The same for an integer, a real, a boolean or a command.
    function SetNumber(const Name: UTF8String; Number: Double): HResult; stdcall;
    // Of the frames that it gives with its features as they are. Result::timeout while that is not known, as
    // for a folder with no file yet. Result::not_supported for a pixel format that Kernlight does not know.
    function GetLayout(var Layout: TKnlFrameLayout): HResult; stdcall;
    // Starts filling a new ring of `buffers` host buffers of `device`, from 2 to 65,536; 0 is 256 MiB of
    // them, but from 4 to 64. With a null device they are ordinary memory. It waits up to `timeout_ms` for
    // the layout to be known. Refused if it is started already; stop it first, also after its frames have
    // ended.
    function Start(const Device: IKnlDevice; Buffers: Cardinal; TimeoutMs: Cardinal): HResult; stdcall;
    // Takes no more frames; those that wait can still be grabbed. Does nothing if it is not started.
    function Stop: HResult; stdcall;
    // Takes the oldest waiting frame. After the last one, it gives null with Result::ok if the source has
    // ended or was stopped, which also ends a wait in another thread; or else the failure that ended it.
    // Result::timeout says whether the camera waits for a trigger, and leaves it running.
    function Grab(TimeoutMs: Cardinal; out Made: IKnlCameraFrame): HResult; stdcall;
    function GetCounts(var Counts: TKnlCameraCounts): HResult; stdcall;
  end;

  // What a search has found.
  IKnlCameraList = interface(IKnlObject)
    ['{19FB73A2-C865-4E0B-B74A-528DE1369C0F}']
    function Count: Cardinal; stdcall;
    function GetInfo(Index: Cardinal; var Info: TKnlCameraInfo): HResult; stdcall;
    // For plug-ins.
    function Add(Info: PKnlCameraInfo): HResult; stdcall;
  end;

  // Query IRuntime for it. Camera plug-ins are the files `kernlight_camera_NAME.so` or `.dll` in the folders
  // of KERNLIGHT_CAMERA_PATH, beside the core library, and in `kernlight/` there, but for the names that
  // KERNLIGHT_HIDE_CAMERAS lists between commas. They run in the host's process.
  IKnlCameras = interface(IKnlObject)
    ['{F04D28B6-71E9-43C7-95D3-AB601C8F274E}']
    // Loads every camera plug-in, and asks each for its cameras.
    function List(Search: TKnlCameraSearch; out Made: IKnlCameraList): HResult; stdcall;
    // Opens "NAME" or "NAME:ADDRESS", loading only the plug-in NAME: "simulated", "replay:FILE",
    // "folder:PATH", or a source from a list. It searches no network. Result::not_found names the plug-ins.
    function Open(const Source: UTF8String; out Made: IKnlCamera): HResult; stdcall;
    // The clock of FrameInfo::arrival_ns, which is chrono::steady_clock in the core library.
    function NowNs: Int64; stdcall;
  end;

  // One open camera. Its calls come one at a time, but for `wait_frame` and `queue_buffer`: between `start`
  // and `stop`, each of these can run at the same time as the other and as a call about features.
  IKnlCameraDriver = interface(IKnlObject)
    ['{4BE09A57-D312-47F8-86C4-39E50A7FB261}']
    // All but `source`.
    function GetInfo(var Info: TKnlCameraInfo): HResult; stdcall;
    // Empty after the last feature.
    function FeatureName(Index: Cardinal): PAnsiChar; stdcall;
    // It may leave `text` empty for a number or a boolean.
    function GetFeature(Index: Cardinal; var Info: TKnlFeatureInfo): HResult; stdcall;
    // A choice and a text are in `text`, and any other value is in `number`.
    function SetFeature(Index: Cardinal; Number: Double; const Text: UTF8String): HResult; stdcall;
    // Only `pixel_format`, `width` and `height`; `row_pitch` if rows are padded; and `bytes` if a buffer
    // needs room for more than the pixels. Result::timeout if it is not known yet. Not called while it is
    // started.
    function GetLayout(var Layout: TKnlFrameLayout): HResult; stdcall;
    // The `count` buffers have `bytes` bytes each, and are all the driver's to fill. `layout` is complete.
    function Start(Layout: PKnlFrameLayout; Buffers: PPointer; Count: Cardinal;
        Bytes: UInt64): HResult; stdcall;
    // Waits for the next frame. It may give FrameOutcome::none before the time is over.
    function WaitFrame(TimeoutMs: Cardinal; var Frame: TKnlDriverFrame): HResult; stdcall;
    // A buffer is the driver's to fill again.
    function QueueBuffer(Index: Cardinal): HResult; stdcall;
    // Follows each start that succeeded. It touches no buffer afterwards, even if it fails.
    function Stop: HResult; stdcall;
  end;

  IKnlCameraPlugIn = interface(IKnlObject)
    ['{A85C31E4-2F96-4D70-BC0B-7741D85E19A3}']
    // Adds its cameras, each with just its address, which may be empty, as `source`.
    function List(Search: TKnlCameraSearch; const Found: IKnlCameraList): HResult; stdcall;
    // `address` is what follows "NAME:" in the source, or empty.
    function Open(const Address: UTF8String; out Made: IKnlCameraDriver): HResult; stdcall;
  end;

  IKnlDevice = interface(IKnlObject)
    ['{4FA0D31C-87E9-4D24-B65F-983A71CD0E46}']
    function GetInfo(var Info: TKnlDeviceInfo): HResult; stdcall;
    function GetMemoryUse(var Use: TKnlMemoryUse): HResult; stdcall;
    // A packed image, all zeros. Fails with Result::invalid_argument for a side below 1,
    // Result::limit_exceeded for one above max_extent, and Result::out_of_memory.
    function CreateImage(Desc: PKnlImageDesc; out Made: IKnlImage): HResult; stdcall;
    function CreateTable(out Made: IKnlTable): HResult; stdcall;
    // Pinned memory, all zeros.
    function CreateHostBuffer(Bytes: UInt64; out Made: IKnlHostBuffer): HResult; stdcall;
    // Pins the caller's memory, which must stay valid until the buffer is released and its transfers done.
    function RegisterHostBuffer(Data: Pointer; Bytes: UInt64; out Made: IKnlHostBuffer): HResult; stdcall;
    // Compiles `bytes` bytes of source. `name` stands in error messages, and includes are looked for in its
    // folder. Each option is `-DNAME`, `-DNAME=VALUE` or `-IFOLDER`. Fails with Result::compile_error.
    function CreateProgram(Desc: PKnlProgramDesc; const Name: UTF8String; Source: Pointer; Bytes: UInt64;
        Options: PPAnsiChar; OptionCount: Cardinal; out Made: IKnlProgram): HResult; stdcall;
    // The same from a file; Result::file_error if it cannot be read.
    function LoadProgram(Desc: PKnlProgramDesc; const Path: UTF8String; Options: PPAnsiChar;
        OptionCount: Cardinal; out Made: IKnlProgram): HResult; stdcall;
    function GetDefaultQueue(out Made: IKnlQueue): HResult; stdcall;
    function CreateQueue(out Made: IKnlQueue): HResult; stdcall;
    function CreateEvent(out Made: IKnlEvent): HResult; stdcall;
    function CreateSequence(out Made: IKnlSequence): HResult; stdcall;
    // A new GL object, all zeros, in the current context (desktop OpenGL 3.2 or later), which is deleted with
    // its last reference and must not be given other storage. A texture has one level, nearest filtering and
    // clamped edges, and the internal format R8, R16, R16I, R32UI, R32I, R32F, RG32F, RGBA8, RGBA16 or
    // RGBA32F. The other formats fit only a buffer. Fails with Result::no_gl_context, not_supported,
    // limit_exceeded or out_of_memory.
    function CreateGlObject(Kind: TKnlGlKind; Desc: PKnlImageDesc;
        out Made: IKnlInteropTexture): HResult; stdcall;
    // The caller's 2D or 3D texture, with the size and format that GL gives it; RGB appears as RGBA. It stays
    // the caller's to delete. A depth, compressed, multisampled or incomplete texture, or one of another
    // target, is Result::bad_gl_object.
    function WrapGlTexture(GlName: Cardinal; Access: TKnlAccess;
        out Made: IKnlInteropTexture): HResult; stdcall;
    // The caller's buffer, whose first bytes are taken as packed pixels of that size and format.
    function WrapGlBuffer(GlName: Cardinal; Desc: PKnlImageDesc; Access: TKnlAccess;
        out Made: IKnlInteropTexture): HResult; stdcall;
  end;

  // Query an IDevice for it; only an isolated one has it. A kernel's fault or the worker's crash loses such a
  // device with Result::device_lost, and a passed time limit with Result::time_limit. Every call then fails
  // with that code and a text that names the kernel, until `recover`.
  IKnlIsolatedDevice = interface(IKnlObject)
    ['{72E9B045-3BD6-4A18-9F24-C16A8D57E03B}']
    // Gives a lost device a new worker, and does nothing to one that is not lost. Every object stays valid,
    // but images and tables have lost their contents: see ImageInfo::lost and HostBufferInfo::lost.
    function Recover: HResult; stdcall;
    // How long one launch, or one replay of a sequence, may run. 0, as at first: no limit.
    function SetTimeLimit(Milliseconds: Cardinal): HResult; stdcall;
    // The process id of the latest worker, for debuggers and profilers.
    function WorkerProcess: Cardinal; stdcall;
  end;

  // A GL texture (level 0) or buffer that serves wherever an image does, except in a sequence. Mapping and
  // ordering are done inside each call, so GL commands issued after a call see its result, and the call sees
  // those before. Image row 0 is texture row 0. A call that touches the pixels, of this image or of a view of
  // it, needs the object's GL context or one that shares with it to be current (else Result::no_gl_context),
  // and fails with Result::bad_gl_object if the object was resized, reformatted or deleted. It leaves the
  // caller's GL state as it was. A staged call waits for the queue, up to DeviceOptions::wait_limit_ms.
  // Release it anywhere. Without its context, or while its work is queued, the GL clean-up happens in a later
  // GL call of the device there. If the context is destroyed first, a shared object's memory stays taken.
  IKnlInteropTexture = interface(IKnlImage)
    ['{D9027F35-48EA-4C92-8F17-AB536DE4290C}']
    function GetInteropInfo(var Info: TKnlInteropInfo): HResult; stdcall;
    // Registers the object afresh. Call it after giving the GL name new storage: of the same size and format,
    // which GL cannot tell from the old, or of another, which a texture then takes on. Views made before a
    // change of size or format are refused from then on. Needs the context.
    function Refresh: HResult; stdcall;
  end;

  // A compiled function or a built-in operation. Immutable: every call takes all the arguments, in the order
  // of the parameters; those past `count` are not given.
  IKnlKernel = interface(IKnlObject)
    ['{68BE53C7-0A3F-45D8-927A-E51C84BF63D1}']
    function GetDevice(out Made: IKnlDevice): HResult; stdcall;
    function Name: PAnsiChar; stdcall;
    function GetInfo(var Info: TKnlKernelInfo): HResult; stdcall;
    function GetParameter(Index: Cardinal; var Info: TKnlParameterInfo): HResult; stdcall;
    // Empty if there is no such parameter or text.
    function ParameterText(Index: Cardinal; Text: TKnlParameterText): PAnsiChar; stdcall;
    // Result::not_found lists the parameters there are.
    function FindParameter(const Name: UTF8String; out Index: Cardinal): HResult; stdcall;
    // The size and format that the output image at `index` should have. Outputs need not be given.
    function DescribeOutput(Desc: PKnlLaunchDesc; Arguments: PKnlArgument; Count: Cardinal; Index: Cardinal;
        var Made: TKnlImageDesc): HResult; stdcall;
    // Checks the arguments and compiles for their formats, so that a launch with such images does not.
    function Prepare(Desc: PKnlLaunchDesc; Arguments: PKnlArgument; Count: Cardinal): HResult; stdcall;
    // Checks the arguments, copies them and queues the work. If a check fails, nothing has run and the text
    // names the parameter. The first launch for a set of formats compiles.
    function Launch(const Queue: IKnlQueue; Desc: PKnlLaunchDesc; Arguments: PKnlArgument;
        Count: Cardinal): HResult; stdcall;
  end;

  // The kernels of one source file.
  IKnlProgram = interface(IKnlObject)
    ['{F14A8D60-B7C3-4925-BE48-097F32A6DC95}']
    function KernelCount: Cardinal; stdcall;
    // Empty past the last.
    function KernelName(Index: Cardinal): PAnsiChar; stdcall;
    // A null or empty name asks for the only kernel. Result::not_found lists the kernels there are. A CUDA
    // kernel goes by its name in the source, with its namespaces where the name alone is ambiguous, and a
    // template with its arguments: "filters::scale<float>".
    function GetKernel(const Name: UTF8String; out Made: IKnlKernel): HResult; stdcall;
    // The source's own name at index 0, then the files it includes; empty past the last.
    function FileName(Index: Cardinal): PAnsiChar; stdcall;
    // The compiler's warnings, as lines of `FILE:LINE: warning: TEXT`.
    function Warnings: PAnsiChar; stdcall;
    // Queues a write of `bytes` bytes at `offset` in a CUDA `__constant__` or `__device__` variable, for all
    // the program's kernels, and is finished with `data` on return. Result::not_found if there is none such.
    function WriteConstant(const Queue: IKnlQueue; const Name: UTF8String; Offset: UInt64; Data: Pointer;
        Bytes: UInt64): HResult; stdcall;
  end;

  // A point in a queue's work, set by IQueue::signal. It can be signalled again; the latest signal counts.
  IKnlEvent = interface(IKnlObject)
    ['{27D5B9F8-E316-4B7C-81F4-5AC09B6E432D}']
    // Sets `done` to 1 if the point has been reached or was never set, else to 0.
    function Poll(out Done: Cardinal): HResult; stdcall;
    // Waits for the point. Fails as IQueue::wait does.
    function Wait(TimeoutMs: Cardinal): HResult; stdcall;
    // The device's time from `start` to this event. Both must have been signalled and reached.
    function MillisecondsSince(const Start: IKnlEvent; out Milliseconds: Double): HResult; stdcall;
  end;

  // Work that runs in the order it was given. Queues are ordered against each other only by events.
  IKnlQueue = interface(IKnlObject)
    ['{8492C60B-5FD1-4086-AC35-D7281E946BE3}']
    function GetDevice(out Made: IKnlDevice): HResult; stdcall;
    // Waits for the work given so far. Fails with Result::timeout, or, once, with Result::kernel_error if a
    // kernel stored outside an image since the last such report. The queue stays usable after both.
    function Wait(TimeoutMs: Cardinal): HResult; stdcall;
    // Sets an event of this device to the point after the work given so far.
    function Signal(const Event: IKnlEvent): HResult; stdcall;
    // Holds later work back until the event's present point is reached. The caller does not wait.
    function WaitFor(const Event: IKnlEvent): HResult; stdcall;
    // An image with undefined contents for intermediate results, to be used on this queue alone. Release it
    // as soon as its work is queued: the queue hands its memory out again, so a loop allocates nothing.
    function BorrowImage(Desc: PKnlImageDesc; out Made: IKnlImage): HResult; stdcall;
  end;

  // Steps that are checked once and replayed many times. Each add_ call takes what the like call of IKernel
  // or IImage takes, copies it, and gives the step's index through `step` unless that is null. Interop
  // textures, kernels that are not recordable, and layouts that convert or are bottom-up are refused. A call
  // that fails leaves the sequence as it was, and no change affects replays that are already queued.
  IKnlSequence = interface(IKnlObject)
    ['{BC3E7A41-19D4-4E58-970A-4EF6258CB17B}']
    function AddLaunch(const Kernel: IKnlKernel; Desc: PKnlLaunchDesc; Arguments: PKnlArgument;
        Count: Cardinal; out Step: Cardinal): HResult; stdcall;
    function AddUpload(const Image: IKnlImage; const Buffer: IKnlHostBuffer; Layout: PKnlHostLayout;
        out Step: Cardinal): HResult; stdcall;
    function AddDownload(const Image: IKnlImage; const Buffer: IKnlHostBuffer; Layout: PKnlHostLayout;
        out Step: Cardinal): HResult; stdcall;
    function AddCopy(const Image: IKnlImage; const Source: IKnlImage; out Step: Cardinal): HResult; stdcall;
    function AddFill(const Image: IKnlImage; Values: PDouble; Count: Cardinal;
        out Step: Cardinal): HResult; stdcall;
    // Changes one argument of a launch.
    function SetArgument(Step: Cardinal; Parameter: Cardinal; Argument: PKnlArgument): HResult; stdcall;
    // Puts an image, host buffer or table in the place of another, in every step. Result::not_found if no
    // step uses `current`.
    function Replace(const Current: IKnlObject; const Replacement: IKnlObject): HResult; stdcall;
    // Queues the steps. Replays share their intermediate images, so each runs after the one before, also on
    // another queue.
    function Replay(const Queue: IKnlQueue): HResult; stdcall;
  end;

  // One plug-in, such as CUDA or OpenCL.
  IKnlBackend = interface(IKnlObject)
    ['{91C7482E-D06B-43FA-8DE2-36B10F7954A8}']
    // What selectors start with: "cuda".
    function Name: PAnsiChar; stdcall;
    // At least 1. Otherwise fails with Result::unavailable, and the text says what is missing and how to get
    // it. The first call starts the driver.
    function GetDeviceCount(out Count: Cardinal): HResult; stdcall;
    // A device's properties, without opening it.
    function GetDeviceInfo(Index: Cardinal; var Info: TKnlDeviceInfo): HResult; stdcall;
    // The device behind the current GL context, or Result::not_found or Result::no_gl_context.
    function FindGlDevice(out Index: Cardinal): HResult; stdcall;
    // Each call gives a separate device, whose objects do not mix with another's.
    function OpenDevice(Index: Cardinal; Options: PKnlDeviceOptions; out Made: IKnlDevice): HResult; stdcall;
  end;

  // The process's list of backends: the files `kernlight_backend_NAME.so` or `.dll` in the folders of
  // KERNLIGHT_BACKEND_PATH or, if that is not set, beside the core library and in `kernlight/` there.
  IKnlRuntime = interface(IKnlObject)
    ['{E6351B97-7A4C-48E1-A083-C95D2712FE6A}']
    // The SDK's version, such as "0.2.0".
    function Version: PAnsiChar; stdcall;
    // Counts absent backends too, so that they can say why: "cuda", "opencl" and every file that failed.
    function BackendCount: Cardinal; stdcall;
    function GetBackend(Index: Cardinal; out Made: IKnlBackend): HResult; stdcall;
    // Loads a plug-in by its path, for good, and adds it to the list unless it is there. Fails with
    // Result::unavailable for a file that is missing, foreign, of another version or lacks a dependency, or
    // if another file has given a backend of that name, which has devices.
    function LoadBackend(const Path: UTF8String; out Made: IKnlBackend): HResult; stdcall;
    // Opens "BACKEND:INDEX"; "BACKEND", its best device; "best", CUDA before any other GPU before a CPU; or
    // "gl", the device behind the current GL context if it can share with GL, or else the best. Null or empty
    // is KERNLIGHT_DEVICE if set, else "best". Result::not_found lists the devices there are.
    function OpenDevice(const Selector: UTF8String; Options: PKnlDeviceOptions;
        out Made: IKnlDevice): HResult; stdcall;
  end;

  // What the core library does for plug-ins and for whoever implements IKernel. Query IRuntime for it.
  IKnlHost = interface(IKnlObject)
    ['{1D89F6A3-C42E-4671-9CB9-806CEA453F17}']
    // Copies `text` to where the calling thread's last_error finds it.
    procedure SetError(const Text: UTF8String); stdcall;
  end;

  // What one launch would do. It never changes.
  IKnlLaunchDescription = interface(IKnlObject)
    ['{9C27F4B1-6E08-4D53-A71B-48D03E95C62F}']
    // `index` is that of a parameter. One that the kernel only reads has the defaults of OutputInfo.
    function GetOutput(Index: Cardinal; var Info: TKnlOutputInfo): HResult; stdcall;
    function GetReach(var Reach: TKnlReach): HResult; stdcall;
    // Empty if the launch can be cut into slabs, with each input of one slice given whole to every slab.
    // Otherwise a sentence that says why not, with the cure if there is one.
    function SlabObstacle: PAnsiChar; stdcall;
  end;

  // What a kernel has beside IKernel, had by query. All of Kernlight's kernels have it. Of a kernel that
  // lacks it, assume that it drops the pixel size and cannot be cut.
  IKnlSelfDescribing = interface(IKnlObject)
    ['{41D8A6E3-B52C-4F97-8E60-1AF7930C5DB4}']
    function Origin: TKnlKernelOrigin; stdcall;
    // The heading that a built-in operation stands under in a menu, such as "Filters"; otherwise empty.
    function Group: PAnsiChar; stdcall;
    // One line of help; may be empty.
    function Summary: PAnsiChar; stdcall;
    // Describes a launch with these arguments, and runs nothing. Descriptors may stand for images, and
    // outputs may be left out, as in IKernel::describe_output. `inputs` is null, or has an entry for each of
    // the `count` arguments. Fails as describe_output does, and also if the inputs' pixel sizes contradict
    // each other where a measurement depends on them.
    function Describe(Desc: PKnlLaunchDesc; Arguments: PKnlArgument; Count: Cardinal; Inputs: PKnlInputInfo;
        out Made: IKnlLaunchDescription): HResult; stdcall;
    // For a table with Join::merged, which is the parameter at `index`: changes the `count` values of `whole`
    // into those that its slabs and the slab of `part` would have given together. The caller has added each
    // slab's first slice to its columns of Unit::z. Fails if the values do not tell the result.
    function MergeTables(Index: Cardinal; out Whole: Double; Part: PDouble; Count: UInt64): HResult; stdcall;
  end;

  // Query an IDevice for it. Handles and pointers are borrowed, and valid while their object lives.
  IKnlCudaDevice = interface(IKnlObject)
    ['{C85A26E4-74F0-4B39-93D6-1BE84A057C62}']
    // The device's primary context, which is also the one that CUDA's run-time API uses.
    function GetContext(out Context: Pointer): HResult; stdcall;
    // A queue's stream; null gives the default queue's. Work put into it is in order with the queue's, and
    // keeps released images alive as the queue's does.
    function GetStream(const Queue: IKnlQueue; out Stream: Pointer): HResult; stdcall;
    // Refuses a GL object, whose address holds only inside a call.
    function GetMemory(const Image: IKnlImage; var Memory: TKnlCudaMemory): HResult; stdcall;
    // An image of packed pixels in the caller's device memory, which must hold them all, be aligned to a
    // pixel, and stay valid until the image is released and its work done. It stays the caller's to free.
    function WrapMemory(Pointer: UInt64; Desc: PKnlImageDesc; Access: TKnlAccess;
        out Made: IKnlImage): HResult; stdcall;
  end;

  // Query an IDevice for it. The device keeps the text of 1,000 calls of printf, on all its queues together,
  // until that is read. A last line then says if there were more.
  IKnlPrintLog = interface(IKnlObject)
    ['{6F1B83D5-2AC7-4E90-B358-0D7CE4219A66}']
    // If a kernel with printf has been launched, waits for all the device's queues; a kernel's error stays
    // for the next wait. Sets `length` to the bytes of unread text. If that is less than `capacity`, copies
    // the text and a zero to `text`, and it counts as read. Otherwise it stays for the next call.
    function Read(TimeoutMs: Cardinal; out Text: AnsiChar; Capacity: UInt64;
        out Length: UInt64): HResult; stdcall;
  end;

  // Query an IDevice for it. The device keeps the last 200 messages of the calls that make a program or get a
  // kernel from one, also of those that a chain makes. An error that has no line is only in last_error.
  IKnlCompilerLog = interface(IKnlObject)
    ['{83D2A4F9-5C1E-4B07-A63B-92E84D701FC5}']
    // Takes the oldest message of the calling thread's calls. If there is none, its line is 0.
    function Take(var Message: TKnlCompilerMessage): HResult; stdcall;
  end;

  IKnlOperations = interface(IKnlObject)
    ['{72EB05D9-3B96-4AC7-8854-F32A60D79CB5}']
    function Count: Cardinal; stdcall;
    // Empty past the last.
    function Name(Index: Cardinal): PAnsiChar; stdcall;
    // One line of help; empty past the last.
    function Summary(Index: Cardinal): PAnsiChar; stdcall;
    // The operation, for that device. Result::not_found lists the operations there are.
    function Create(const Device: IKnlDevice; const Name: UTF8String; out Made: IKnlKernel): HResult; stdcall;
    // The chain that `bytes` bytes of JSON describe (docs/chains.md), as a kernel that also answers IChain.
    // `name` stands in error messages, and relative paths start from its folder. Fails with
    // Result::invalid_argument, with not_supported for a later version of the format, with limit_exceeded, or
    // as compiling a step's kernel does.
    function CreateChain(const Device: IKnlDevice; const Name: UTF8String; Text: Pointer; Bytes: UInt64;
        out Made: IKnlKernel): HResult; stdcall;
    // The same from a file; Result::file_error if it cannot be read.
    function LoadChain(const Device: IKnlDevice; const Path: UTF8String;
        out Made: IKnlKernel): HResult; stdcall;
  end;

  // What a chain has beside IKernel, had by query. A chain never changes: tuning gives another.
  IKnlChain = interface(IKnlObject)
    ['{D3A85C17-4E02-4B69-9F3D-71C80EA562BB}']
    // Its JSON. Relative paths in it start where those of the original did.
    function Json: PAnsiChar; stdcall;
    // The same chain, with these numbers, arrays and strings as its parameters' defaults. The arguments are
    // listed and checked as for a launch, but images, tables and those not given are passed over. Compiles
    // nothing.
    function WithDefaults(Arguments: PKnlArgument; Count: Cardinal; out Made: IKnlKernel): HResult; stdcall;
    // Writes the JSON, with relative paths changed to lead to the same files from there. An existing file is
    // replaced in one step, or after Result::file_error is as it was.
    function Save(const Path: UTF8String): HResult; stdcall;
    // The chain's own name at index 0, then its kernels' files and what they include; empty past the last.
    function FileName(Index: Cardinal): PAnsiChar; stdcall;
    // As IProgram::warnings, of all its kernels.
    function Warnings: PAnsiChar; stdcall;
  end;

  // Runs a chain one step at a time, as an editor needs to. It keeps every image, times each step, and runs
  // the steps before a faulty one. It creates all outputs, tables and state itself, and values are the
  // defaults in the chain's JSON. The results are those of launching the chain. One thread at a time uses it.
  IKnlChainRun = interface(IKnlObject)
    ['{E6B3092D-17FA-4C81-B942-5E0DA8731CF6}']
    // Takes a chain, or another version of it, as IOperations::create_chain does. Only the JSON's form is
    // checked: a step's fault is reported when that step is run. Forgets what set_kernel and set_image gave.
    function Load(const Name: UTF8String; Text: Pointer; Bytes: UInt64): HResult; stdcall;
    function StepCount: Cardinal; stdcall;
    // Gives the kernel of a step, counted from 0, so that it is not loaded from what the step names.
    function SetKernel(Step: Cardinal; const Kernel: IKnlKernel): HResult; stdcall;
    // Gives the image of an input, or the one that state starts as in place of zeros. It is never written.
    // `info` may be null.
    function SetImage(const Name: UTF8String; const Image: IKnlImage; Info: PKnlInputInfo): HResult; stdcall;
    // Goes to the first step, and lets go of the last run's images. Call it after load and the two above.
    function Start(Flags: Cardinal): HResult; stdcall;
    // The index of the step that run_step will run, which after a failure is the step that failed.
    function NextStep: Cardinal; stdcall;
    // Checks and compiles the next step, and queues it. A failure's text does not number the step.
    function RunStep: HResult; stdcall;
    // How long the device took for a step that has run. Wait for the queue first.
    function GetMilliseconds(Step: Cardinal; out Milliseconds: Double): HResult; stdcall;
    // An input, or an IImage or ITable that the steps so far have written, by its name in the chain.
    // Otherwise Result::not_found. The next run writes the same table, and may reuse an image's memory once
    // the caller has released it. `info` may be null.
    function GetResult(const Name: UTF8String; var Info: TKnlOutputInfo;
        out Made: IKnlObject): HResult; stdcall;
    // Of the steps so far, taken together.
    function GetReach(var Reach: TKnlReach): HResult; stdcall;
  end;

  // What an editor of chains needs, had by query from IOperations.
  IKnlChainTools = interface(IKnlObject)
    ['{2F95C7A8-D031-46BE-93C5-7B64E12A08DD}']
    // Loads what one step names. The text is the step's own JSON object, and `chain_name` is as in
    // create_chain. Gives an IKernel for an operation or a chain, and an IProgram for kernel source.
    function LoadStep(const Device: IKnlDevice; const ChainName: UTF8String; Text: Pointer; Bytes: UInt64;
        out Made: IKnlObject): HResult; stdcall;
    // A run with no chain yet, whose work goes to that queue.
    function CreateRun(const Queue: IKnlQueue; out Made: IKnlChainRun): HResult; stdcall;
    // Gives 1 if the chain in that file, or one inside it, has a step that is no built-in operation, and
    // otherwise 0. It needs no device. A chain that cannot be read gives 0, since loading it will fail.
    function HasUserCode(const Path: UTF8String; out Answer: Cardinal): HResult; stdcall;
  end;

const
  // The records' flags, and their defaults, which have Size set.
  KnlDefaultImageDesc: TKnlImageDesc = (Size: SizeOf(TKnlImageDesc); Format: TKnlFormat.None;
      Extent: (Width: 0; Height: 1; Depth: 1));
  KnlDefaultHostLayout: TKnlHostLayout = (Size: SizeOf(TKnlHostLayout); Type_: TKnlType.None;
      Channels: TKnlChannels.Same; Reserved: 0; Offset: 0; RowPitch: 0; SlicePitch: 0);
  KnlDefaultHostBufferInfo: TKnlHostBufferInfo = (Size: SizeOf(TKnlHostBufferInfo); Copied: 0; Lost: 0);
  KnlDefaultImageInfo: TKnlImageInfo = (Size: SizeOf(TKnlImageInfo); Format: TKnlFormat.None;
      Extent: (Width: 0; Height: 1; Depth: 1); Access: TKnlAccess.ReadWrite; Packed_: 0; Alignment: 0;
      Lost: 0);
  // Bit of `flags`: it waits for a free buffer instead of losing a frame, as a replay and a folder do.
  KnlCameraInfoWaits = 1;
  KnlDefaultCameraInfo: TKnlCameraInfo = (Size: SizeOf(TKnlCameraInfo); Flags: 0; Source: ''; Vendor: '';
      Model: ''; Serial: ''; Problem: '');
  KnlFeatureInfoWritable = 1; // Bits of `flags`. It can be changed now.
  // It shapes the frames, so it is not writable between ICamera::start and ICamera::stop.
  KnlFeatureInfoNeedsStop = 2;
  KnlFeatureInfoNoValue = 4; // It cannot be read now, so `number` and `text` are empty.
  KnlFeatureInfoAdvanced = 8; // Few users need it, so a panel may hide it at first.
  KnlDefaultFeatureInfo: TKnlFeatureInfo = (Size: SizeOf(TKnlFeatureInfo); Type_: TKnlFeatureType.Integer;
      Flags: 0; Reserved: 0; Number: 0; Minimum: 0; Maximum: 0; Increment: 0; Name: ''; Category: '';
      Unit_: ''; Text: ''; Description: ''; Choices: '');
  KnlDefaultFrameLayout: TKnlFrameLayout = (Size: SizeOf(TKnlFrameLayout); Format: TKnlFormat.None;
      Channels: TKnlChannels.Same; Bits: 0; Width: 0; Height: 0; RowPitch: 0; Bytes: 0; PixelFormat: '';
      Packing: ''; Mosaic: '');
  KnlDefaultFrameInfo: TKnlFrameInfo = (Size: SizeOf(TKnlFrameInfo); Reserved: 0; Number: 0; Missed: 0;
      TimestampNs: 0; ArrivalNs: 0; Seconds: 0);
  KnlDefaultCameraCounts: TKnlCameraCounts = (Size: SizeOf(TKnlCameraCounts); Waiting: 0; Whole: 0; Lost: 0;
      Incomplete: 0; Problem: '');
  KnlDriverFrameNoBuffer = 4294967295; // For `buffer`.
  KnlDefaultDriverFrame: TKnlDriverFrame = (Size: SizeOf(TKnlDriverFrame); Outcome: TKnlFrameOutcome.None;
      Buffer: 4294967295; NumberPeriod: 0; Number: 0; TimestampNs: 0; Problem: '');
  KnlDeviceInfoDoubles = 1; // Bits of `flags`. Kernels can use `double` and r64f images.
  KnlDeviceInfoGlSharing = 2; // It can share memory with a GL context on this device.
  // The system resets it if one launch runs for long: on Windows, for 2 s. KERNLIGHT_WATCHDOG=1 or 0
  // overrides what the driver says.
  KnlDeviceInfoWatchdog = 4;
  KnlDefaultDeviceInfo: TKnlDeviceInfo = (Size: SizeOf(TKnlDeviceInfo); Kind: TKnlDeviceKind.Cpu; Memory: 0;
      MaxImageBytes: 0; ConstantMemory: 0; LocalMemory: 0; Flags: 0; Multiprocessors: 0; MaxGroupThreads: 0;
      MaxGroupSize: (0, 0, 0); MaxGridSize: (0, 0, 0); Reserved: 0; Selector: ''; Name: ''; Vendor: '';
      Architecture: ''; Driver: '');
  // Bit of `flags`: stage GL objects through the host even where they could be shared.
  KnlDeviceOptionsStageGl = 1;
  // Bit of `flags`: run the driver in a worker process, so that a bad kernel cannot harm the host; see
  // IIsolatedDevice. It is implied in a 32-bit host, and by KERNLIGHT_ISOLATED=1.
  KnlDeviceOptionsIsolated = 2;
  KnlDefaultDeviceOptions: TKnlDeviceOptions = (Size: SizeOf(TKnlDeviceOptions); Flags: 0; WaitLimitMs: 0);
  KnlDefaultMemoryUse: TKnlMemoryUse = (Size: SizeOf(TKnlMemoryUse); Reserved: 0; DeviceBytes: 0;
      PinnedBytes: 0);
  KnlDefaultInteropInfo: TKnlInteropInfo = (Size: SizeOf(TKnlInteropInfo); Kind: TKnlGlKind.Texture2d;
      GlName: 0; GlInternalFormat: 0; Shared: 0; InPlace: 0; Reason: '');
  KnlSamplingLinear = 1; // Needs a float image, or normalized_values.
  KnlSamplingNormalizedCoordinates = 2;
  KnlSamplingNormalizedValues = 4; // 8- and 16-bit channels read as floats up to 1.
  // At most one of these three. Wrap and mirror need normalized_coordinates; border reads 0 outside.
  KnlSamplingWrap = 16;
  KnlSamplingMirror = 32;
  KnlSamplingBorder = 64;
  KnlParameterInfoOptional = 1; // Bits of `flags`. May be left out.
  KnlParameterInfoHasDefault = 2; // And then has ParameterText::default_value.
  KnlParameterInfoHasRange = 4; // Values outside minimum..maximum are refused.
  KnlParameterInfoAnySize = 8; // An image that need not have the launch's extent.
  // An output of a user's kernel or a chain that is known to get a value at every pixel, so that it need not
  // be cleared first. That holds for every output of a built-in operation, which does not set this.
  KnlParameterInfoOverwritten = 16;
  KnlParameterInfoOdd = 32; // An integer that must be odd, such as a window's side.
  KnlParameterInfoLabels = 64; // An input whose values are the numbers of objects.
  // A number that only the device needs, so that a table's cell can stand for it.
  KnlParameterInfoTakesCell = 128;
  KnlDefaultParameterInfo: TKnlParameterInfo = (Size: SizeOf(TKnlParameterInfo);
      Kind: TKnlParameterKind.Scalar; Direction: TKnlDirection.In_; Type_: TKnlType.None; Flags: 0; Count: 0;
      DefaultValue: 0; Minimum: 0; Maximum: 0);
  KnlKernelInfoRecordable = 1; // Bits of `flags`. It can be a step of a sequence.
  KnlKernelInfoNative = 2; // It computes its own indices, and takes all of LaunchDesc.
  KnlKernelInfoSizesOnly = 4; // Only its arguments' sizes can be checked.
  KnlDefaultKernelInfo: TKnlKernelInfo = (Size: SizeOf(TKnlKernelInfo); Flags: 0; ParameterCount: 0);
  KnlDefaultLaunchDesc: TKnlLaunchDesc = (Size: SizeOf(TKnlLaunchDesc); LocalBytes: 0;
      Extent: (Width: 0; Height: 0; Depth: 0); GroupSize: (Width: 0; Height: 0; Depth: 0);
      Groups: (Width: 0; Height: 0; Depth: 0));
  // Bit of `flags`: leave compiling, and so most errors, to each kernel's first use. For tested source.
  KnlProgramDescLazy = 1;
  KnlDefaultProgramDesc: TKnlProgramDesc = (Size: SizeOf(TKnlProgramDesc); Flags: 0;
      Language: TKnlLanguage.ByName);
  // Bit of `flags`: the image is one time point of a series, so the next launch gets another.
  KnlInputInfoTimePoint = 1;
  // Bit of `flags`: the user vouches that their own kernels, in a chain too, leave the pixel size as it is.
  KnlInputInfoKernelsKeepSpacing = 2;
  // Bit of `flags`: it sums up all the launches since its state was last zeros. So the last launch of a time
  // series gives the result of the series, and the state starts as zeros for each series.
  KnlOutputInfoOverTime = 1;
  KnlDefaultOutputInfo: TKnlOutputInfo = (Size: SizeOf(TKnlOutputInfo); Format: TKnlFormat.None;
      Extent: (Width: 0; Height: 1; Depth: 1); Spacing: (X: 0; Y: 0; Z: 0); Content: TKnlContent.Intensities;
      Join: TKnlJoin.Slices; Flags: 0; Reserved: 0; Placement: 0; Reserved2: 0);
  // For `x`, `y` or `z`: no limit is known, or the result depends on the pixel's place along that axis.
  KnlReachUnbounded = 4294967295;
  // Bit of `flags`: the launch projects along z an image of one slice, which leaves it as it is.
  KnlReachProjectsOneSlice = 1;
  KnlDefaultReach: TKnlReach = (Size: SizeOf(TKnlReach); Flags: 0; X: 4294967295; Y: 4294967295;
      Z: 4294967295; SlabOverlap: 0; SlabMultiple: 1);
  KnlDefaultCudaMemory: TKnlCudaMemory = (Size: SizeOf(TKnlCudaMemory); Reserved: 0; Pointer: 0; RowPitch: 0;
      SlicePitch: 0);
  KnlCompilerMessageWarning = 1; // Bit of `flags`.
  KnlDefaultCompilerMessage: TKnlCompilerMessage = (Size: SizeOf(TKnlCompilerMessage); Flags: 0; Line: 0;
      File_: ''; Text: '');
  // Bit of the flags of `start`: state goes on from the last run, where its size and format are the same.
  KnlIChainRunKeepState = 1;
