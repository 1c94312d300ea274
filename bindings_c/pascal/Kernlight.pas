// Kernlight's interfaces for Delphi and Free Pascal; docs/delphi.md is the guide.
//
// The IKnl interfaces are the SDK's own, and return an HResult to give to Check. The TKnl records below do
// the everyday work on them, and raise EKernlight. Each holds its interface in Raw, so none needs freeing.
unit Kernlight;

{$IFDEF FPC}{$MODE DELPHI}{$ENDIF}
{$ALIGN 8}{$MINENUMSIZE 4}{$SCOPEDENUMS ON}{$TYPEDADDRESS OFF}{$EXTENDEDSYNTAX ON}
{$IF not Defined(MSWINDOWS) and (Defined(CPUI386) or Defined(CPUX86))}
  {$MESSAGE FATAL 'The interfaces are declared stdcall, which on x86 is right only on Windows'}
{$IFEND}

interface

uses
  SysUtils;

{$I KernlightAbi.inc}

const
  KnlWaitForever = $FFFFFFFF;

type
  // Its Message names the cause and the cure.
  EKernlight = class(Exception)
  public
    Code: HResult; // Such as KnlNotFound.
  end;

  // Transfers use the default queue. An array holds exactly the image's values, in the type of its channels
  // or as Double. For any other layout, give the memory's address and a TKnlHostLayout.
  TKnlImage = record
  private
    Held: IInterface; // Its pixel size and state, if a command or a file made it.
  public
    Raw: IKnlImage;
    function Info: TKnlImageInfo;
    // An image that shares these pixels.
    function View(X, Y, Width, Height: Int64; Z: Int64 = 0; Depth: Int64 = 1): TKnlImage;
    // One value for each channel, or one for all.
    procedure Fill(const Values: array of Double);
    procedure CopyFrom(const Source: TKnlImage);
    procedure Upload(const Values: array of Byte); overload;
    procedure Upload(const Values: array of Word); overload;
    procedure Upload(const Values: array of SmallInt); overload;
    procedure Upload(const Values: array of Cardinal); overload;
    procedure Upload(const Values: array of Integer); overload;
    procedure Upload(const Values: array of Int64); overload;
    procedure Upload(const Values: array of Single); overload;
    procedure Upload(const Values: array of Double); overload;
    procedure Upload(Data: Pointer; Bytes: UInt64; const Layout: TKnlHostLayout;
        TimeoutMs: Cardinal = KnlWaitForever); overload;
    procedure Download(var Values: array of Byte); overload;
    procedure Download(var Values: array of Word); overload;
    procedure Download(var Values: array of SmallInt); overload;
    procedure Download(var Values: array of Cardinal); overload;
    procedure Download(var Values: array of Integer); overload;
    procedure Download(var Values: array of Int64); overload;
    procedure Download(var Values: array of Single); overload;
    procedure Download(var Values: array of Double); overload;
    procedure Download(Data: Pointer; Bytes: UInt64; const Layout: TKnlHostLayout;
        TimeoutMs: Cardinal = KnlWaitForever); overload;
  end;

  TKnlTable = record
  private
    Held: IInterface;
  public
    Raw: IKnlTable;
    function RowCount: Int64;
    // Waits for the default queue.
    function Value(Row: Int64; const Column: string): Double;
  end;

  // What a kernel is given: an image, table, number or string, Numbers(...), CellOf(...), Named(...) or a
  // TKnlArgument.
  TKnlValue = record
  private
    Mark: string; // Empty until a value is assigned: only such fields start out cleared.
    Name: UTF8String;
    Argument: TKnlArgument;
    // These keep alive what Argument points to.
    Instance: IKnlObject;
    Text: UTF8String;
    Doubles: TArray<Double>;
    Singles: TArray<Single>;
    Integers: TArray<Int64>;
    function Suit(Wanted: TKnlType; out Number: Double): Boolean;
  public
    class operator Implicit(const Value: TKnlImage): TKnlValue;
    class operator Implicit(const Value: TKnlTable): TKnlValue;
    class operator Implicit(Value: Int64): TKnlValue;
    class operator Implicit(Value: Double): TKnlValue;
    class operator Implicit(const Value: string): TKnlValue;
    class operator Implicit(const Value: TKnlArgument): TKnlValue;
  end;

  // Values in the order of a kernel's parameters, for the methods that take Arguments and Count.
  TKnlArguments = record
  private
    Values: TArray<TKnlValue>;
    Items: TArray<TKnlArgument>;
  public
    function Data: PKnlArgument;
    function Count: Cardinal;
  end;

  TKnlKernel = record
    Raw: IKnlKernel;
    // Kernel.Launch([Frame, Smooth, 2.0]). A real number is rounded for a float parameter.
    procedure Launch(const Values: array of TKnlValue; const Queue: IKnlQueue = nil);
    // A new image of the size and format that this output should have for these inputs.
    function CreateOutput(const Parameter: string; const Values: array of TKnlValue): TKnlImage;
    function Bind(const Values: array of TKnlValue): TKnlArguments;
  end;

  TKnlDevice = record
  private
    Held: IInterface; // What its commands have compiled and read.
  public
    Raw: IKnlDevice;
    function Info: TKnlDeviceInfo;
    function CreateImage(Format: TKnlFormat; Width: Int64; Height: Int64 = 1; Depth: Int64 = 1): TKnlImage;
    function CreateTable: TKnlTable;
    // The caller's texture in the current GL context.
    function WrapGlTexture(GlName: Cardinal; Access: TKnlAccess = TKnlAccess.ReadWrite): TKnlImage;
    // Compiles a file. With no name, its only kernel.
    function LoadKernel(const Path: string; const Name: string = ''): TKnlKernel;
    // A built-in operation, such as 'gaussian'.
    function Operation(const Name: string): TKnlKernel;
    function LoadChain(const Path: string): TKnlKernel;
    // Queues a command, as docs/commands.md describes them: Run('gaussian sigma=2', [Frame], Smooth). An
    // output that was never assigned is made, and later calls reuse it.
    procedure Run(const Command: string; const Inputs: array of TKnlImage; var Output: TKnlImage); overload;
    procedure Run(const Command: string; const Inputs: array of TKnlImage; var Output: TKnlTable); overload;
    // An image file, with its pixel size. The options are the command line's, such as '--channel 1'.
    function Load(const Path: string; const Options: string = ''): TKnlImage;
    // The name's ending tells the type of file. A table is saved as .csv.
    procedure Save(const Image: TKnlImage; const Path: string; const Options: string = ''); overload;
    procedure Save(const Table: TKnlTable; const Path: string); overload;
    // Waits for the default queue.
    procedure Wait(TimeoutMs: Cardinal = KnlWaitForever);
    // For an isolated device, as IKnlIsolatedDevice describes them.
    procedure Recover;
    procedure SetTimeLimit(Milliseconds: Cardinal);
  end;

  // A camera whose frames go to a device; docs/cameras.md is the guide. It closes with its last variable.
  TKnlCamera = record
  private
    Held: IInterface;
    Device: TKnlDevice;
  public
    Raw: IKnlCamera; // For reading. Start, stop and set it only through the record.
    // By its GenICam name, such as 'ExposureTime'. Any value runs a command, such as 'TriggerSoftware'.
    procedure SetFeature(const Name: string; Value: Double); overload;
    procedure SetFeature(const Name, Value: string); overload;
    // Its value and its range, as they are now.
    function Feature(const Name: string): TKnlFeatureInfo;
    // Starts anew, and drops the waiting frames. The first Grab starts a camera by itself.
    procedure Start;
    procedure Stop;
    // Takes the oldest waiting frame, and is False after the last. A Frame that was never assigned is made,
    // and later calls reuse it. If none comes in time, it raises KnlTimeout.
    function Grab(var Frame: TKnlImage; TimeoutMs: Cardinal = KnlWaitForever): Boolean;
    // Of the latest grab: the camera's number for the frame, and its time since the first.
    procedure GetFrameInfo(out Number: Int64; out Seconds: Double);
    procedure GetCounts(out Waiting, Lost, Incomplete: Int64);
  end;

// Loads the libraries from a folder, for good; if it is empty, from where the system looks for libraries.
// Whatever needs them first does the latter. Call it before a second thread uses this unit.
procedure LoadKernlight(const Folder: string = '');
function KnlRuntime: IKnlRuntime;
function KnlOperations: IKnlOperations;
// 'cuda:0', 'opencl', 'best' or 'gl'. Empty is KERNLIGHT_DEVICE if set, else 'best'. A flag is
// KnlDeviceOptionsIsolated, for example.
function OpenDevice(const Selector: string = ''; Flags: Cardinal = 0): TKnlDevice;
// 'simulated', 'replay:FILE', 'folder:PATH' or another source. Buffers is how many frames can wait; 0 is the
// usual number.
function OpenCamera(const Device: TKnlDevice; const Source: string; Buffers: Integer = 0;
    KeepMosaic: Boolean = False): TKnlCamera;

// Raises EKernlight for a failure, with this thread's latest error text.
procedure Check(Code: HResult);
// A text that an interface returned, or that a record holds.
function KnlText(Text: PAnsiChar): string;

// An argument by its parameter's name, after those that go by position.
function Named(const Name: string; const Value: TKnlValue): TKnlValue;
// An array argument, or a vector such as float4.
function Numbers(const Values: array of Double): TKnlValue;
// A table's cell as a number, which never leaves the device. Rows count from 0.
function CellOf(const Table: TKnlTable; const Column: string; Row: Cardinal = 0): TKnlValue;

implementation

{$I KernlightLoader.inc}
{$I KernlightImages.inc}
{$I KernlightKernels.inc}

function DeviceOf(const Device: TKnlDevice): IKnlDevice;
begin
  Result := Device.Raw;
  if Result = nil then
    RaiseUnassigned('TKnlDevice', 'OpenDevice');
end;

{$I KernlightCommands.inc}
{$I KernlightCameras.inc}

function OpenDevice(const Selector: string; Flags: Cardinal): TKnlDevice;
var
  Options: TKnlDeviceOptions;
begin
  Options := KnlDefaultDeviceOptions;
  Options.Flags := Flags;
  Check(KnlRuntime.OpenDevice(UTF8String(Selector), @Options, Result.Raw));
  Hold(Result.Held, Pointer(Result.Raw), nil); // So that copies of the record share it.
end;

function IsolatedDeviceOf(const Device: TKnlDevice): IKnlIsolatedDevice;
begin
  if not Supports(DeviceOf(Device), IKnlIsolatedDevice, Result) then
    RaiseError(KnlNotSupported, 'the device is not isolated: open it with KnlDeviceOptionsIsolated');
end;

function TKnlDevice.Info: TKnlDeviceInfo;
begin
  Result := KnlDefaultDeviceInfo;
  Check(DeviceOf(Self).GetInfo(Result));
end;

function TKnlDevice.CreateImage(Format: TKnlFormat; Width, Height, Depth: Int64): TKnlImage;
var
  Desc: TKnlImageDesc;
begin
  Desc := KnlDefaultImageDesc;
  Desc.Format := Format;
  Desc.Extent := ExtentOf(Width, Height, Depth);
  Check(DeviceOf(Self).CreateImage(@Desc, Result.Raw));
  Result.Held := nil;
end;

function TKnlDevice.CreateTable: TKnlTable;
begin
  Check(DeviceOf(Self).CreateTable(Result.Raw));
  Result.Held := nil;
end;

function TKnlDevice.WrapGlTexture(GlName: Cardinal; Access: TKnlAccess): TKnlImage;
var
  Texture: IKnlInteropTexture;
begin
  Check(DeviceOf(Self).WrapGlTexture(GlName, Access, Texture));
  Result.Raw := Texture;
end;

function TKnlDevice.LoadKernel(const Path, Name: string): TKnlKernel;
var
  Compiled: IKnlProgram;
begin
  Check(DeviceOf(Self).LoadProgram(nil, UTF8String(Path), nil, 0, Compiled));
  Check(Compiled.GetKernel(UTF8String(Name), Result.Raw));
end;

function TKnlDevice.Operation(const Name: string): TKnlKernel;
begin
  Check(KnlOperations.Create(DeviceOf(Self), UTF8String(Name), Result.Raw));
end;

function TKnlDevice.LoadChain(const Path: string): TKnlKernel;
begin
  Check(KnlOperations.LoadChain(DeviceOf(Self), UTF8String(Path), Result.Raw));
end;

procedure TKnlDevice.Wait(TimeoutMs: Cardinal);
var
  Queue: IKnlQueue;
begin
  Check(DeviceOf(Self).GetDefaultQueue(Queue));
  Check(Queue.Wait(TimeoutMs));
end;

procedure TKnlDevice.Recover;
begin
  Check(IsolatedDeviceOf(Self).Recover);
end;

procedure TKnlDevice.SetTimeLimit(Milliseconds: Cardinal);
begin
  Check(IsolatedDeviceOf(Self).SetTimeLimit(Milliseconds));
end;

initialization
  FlatLock := TMultiReadExclusiveWriteSynchronizer.Create;

end.
