// Part of Kernlight.pas: commands and files, through the flat C API, which is loaded on first use.

var
  Flat: record
    Close: function(Handle: UInt64): Integer; cdecl;
    ErrorMessage: function(Status: Integer; Text: PAnsiChar; Capacity: Integer; Size: PInteger): Integer; cdecl;
    GetInterface: function(Handle: UInt64; out Address: UInt64): Integer; cdecl;
    WrapInterface: function(Device, Address: UInt64; out Handle: UInt64): Integer; cdecl;
    RunMany: function(Device: UInt64; Command: PAnsiChar; Inputs: Pointer; InputCount: Int64; var Output: UInt64;
        OutputCount: Int64): Integer; cdecl;
    ImageLoad: function(Device: UInt64; Path, Options: PAnsiChar; var Image: UInt64): Integer; cdecl;
    ImageSave: function(Image, Queue: UInt64; Path, Options: PAnsiChar; TimeoutMs: Integer): Integer; cdecl;
    CameraOpen: function(Device: UInt64; Source: PAnsiChar; Buffers, Flags: Integer; var Camera: UInt64): Integer;
        cdecl;
    CameraSetNumber: function(Camera: UInt64; Feature: PAnsiChar; Value: Double): Integer; cdecl;
    CameraSetText: function(Camera: UInt64; Feature, Value: PAnsiChar): Integer; cdecl;
    CameraStart: function(Camera: UInt64): Integer; cdecl;
    CameraStop: function(Camera: UInt64): Integer; cdecl;
    CameraGrab: function(Camera, Queue: UInt64; TimeoutMs: Integer; var Frame: UInt64): Integer; cdecl;
    CameraFrameInfo: function(Camera: UInt64; out Number: Int64; out Seconds: Double; Missed: Pointer): Integer;
        cdecl;
    CameraCounts: function(Camera: UInt64; Grabbed: Pointer; out Waiting, Lost, Incomplete: Int64): Integer; cdecl;
  end;
  FlatIsLoaded: Boolean;
  FlatLock: IReadWriteSync; // For the two above, and while a device gets its handle.

procedure LoadFlat;
const
  Name = 'kernlight_c';
begin
  LoadKernlight;
  @Flat.Close := FunctionOf(LoadedFolder, Name, 'knl_close');
  @Flat.ErrorMessage := FunctionOf(LoadedFolder, Name, 'knl_error_message');
  @Flat.GetInterface := FunctionOf(LoadedFolder, Name, 'knl_get_interface');
  @Flat.WrapInterface := FunctionOf(LoadedFolder, Name, 'knl_wrap_interface');
  @Flat.RunMany := FunctionOf(LoadedFolder, Name, 'knl_run_many');
  @Flat.ImageLoad := FunctionOf(LoadedFolder, Name, 'knl_image_load');
  @Flat.ImageSave := FunctionOf(LoadedFolder, Name, 'knl_image_save');
  @Flat.CameraOpen := FunctionOf(LoadedFolder, Name, 'knl_camera_open');
  @Flat.CameraSetNumber := FunctionOf(LoadedFolder, Name, 'knl_camera_set_number');
  @Flat.CameraSetText := FunctionOf(LoadedFolder, Name, 'knl_camera_set_text');
  @Flat.CameraStart := FunctionOf(LoadedFolder, Name, 'knl_camera_start');
  @Flat.CameraStop := FunctionOf(LoadedFolder, Name, 'knl_camera_stop');
  @Flat.CameraGrab := FunctionOf(LoadedFolder, Name, 'knl_camera_grab');
  @Flat.CameraFrameInfo := FunctionOf(LoadedFolder, Name, 'knl_camera_frame_info');
  @Flat.CameraCounts := FunctionOf(LoadedFolder, Name, 'knl_camera_counts');
  FlatIsLoaded := True;
end;

// One of the KNL_ERROR_KIND_ values of kernlight_c.h, or 0.
function KindOf(Status: Integer): Integer;
begin
  Result := (-Status) mod 100;
end;

procedure CheckStatus(Status: Integer);
const
  // By the KNL_ERROR_KIND_ values of kernlight_c.h.
  Codes: array[1..17] of HResult = (KnlInvalidArgument, KnlInvalidArgument, KnlNotFound, KnlNotSupported,
      KnlUnavailable, KnlOutOfMemory, KnlLimitExceeded, KnlFileError, KnlCompileError, KnlKernelError,
      KnlNoGlContext, KnlBadGlObject, KnlTimeout, KnlFailed, KnlDeviceLost, KnlTimeLimit, KnlContentsLost);
var
  Kind, Size: Integer;
  Text: TArray<AnsiChar>;
begin
  if Status = 0 then
    Exit;
  Size := 0;
  Flat.ErrorMessage(Status, nil, 0, @Size);
  SetLength(Text, Size + 1);
  Flat.ErrorMessage(Status, PAnsiChar(Text), Length(Text), nil);
  Kind := KindOf(Status);
  if Kind > High(Codes) then
    RaiseError(KnlFailed, KnlText(PAnsiChar(Text)));
  RaiseError(Codes[Kind], KnlText(PAnsiChar(Text)));
end;

type
  // A handle of the flat API, which keeps a device's compiled commands, or an image's pixel size and state.
  THeld = class(TInterfacedObject)
    Handle: UInt64;
    Instance: Pointer; // The interface behind it. A record's Raw may since have been given another.
    Device: IInterface; // Closing the device's handle would close this one.
    destructor Destroy; override;
  end;

destructor THeld.Destroy;
begin
  if Handle <> 0 then
    Flat.Close(Handle);
  inherited;
end;

// Leaves `Held` as it is if it belongs to `Raw`, and otherwise puts a new one there, with no handle yet.
function Hold(var Held: IInterface; Raw: Pointer; const Device: IInterface): THeld;
begin
  if (Held <> nil) and ((Held as THeld).Instance = Raw) then
    Exit(Held as THeld);
  Result := THeld.Create;
  Result.Instance := Raw;
  Result.Device := Device;
  Held := Result;
end;

function HandleOf(var Device: TKnlDevice): UInt64; overload;
var
  Held: THeld;
begin
  FlatLock.BeginWrite;
  try
    if not FlatIsLoaded then
      LoadFlat;
    Held := Hold(Device.Held, Pointer(DeviceOf(Device)), nil);
    if Held.Handle = 0 then
      CheckStatus(Flat.WrapInterface(0, NativeUInt(Held.Instance), Held.Handle));
    Result := Held.Handle;
  finally
    FlatLock.EndWrite;
  end;
end;

// Of an image or a table, and 0 for one that was never assigned. It is open for as long as `Held` is kept.
function HandleOf(var Device: TKnlDevice; var Held: IInterface; Raw: Pointer): UInt64; overload;
var
  Parent: UInt64;
  Own: THeld;
begin
  Parent := HandleOf(Device);
  Own := Hold(Held, Raw, Device.Held);
  if (Own.Handle = 0) and (Raw <> nil) then
    CheckStatus(Flat.WrapInterface(Parent, NativeUInt(Raw), Own.Handle));
  Result := Own.Handle;
end;

// Notes the handle that a call has given, and gives the object that is now behind it.
function Taken(const Held: IInterface; Handle: UInt64): IKnlObject;
var
  Address: UInt64;
  Made: IKnlObject;
begin
  (Held as THeld).Handle := Handle;
  CheckStatus(Flat.GetInterface(Handle, Address));
  Pointer(Made) := Pointer(NativeUInt(Address)); // It takes over the reference.
  (Held as THeld).Instance := Pointer(Made);
  Result := Made;
end;

// `Held` and `Raw` are the output's. `Wanted` is the interface that its record holds.
function RunCommand(var Device: TKnlDevice; const Command: string; const Inputs: array of TKnlImage;
    var Held: IInterface; Raw: Pointer; const Wanted: TGUID): IKnlObject;
var
  Kept: TArray<IInterface>;
  Handles: TArray<UInt64>;
  Place: IInterface;
  Output: UInt64;
  Index: Integer;
begin
  SetLength(Kept, Length(Inputs));
  SetLength(Handles, Length(Inputs));
  for Index := 0 to High(Inputs) do
  begin
    Kept[Index] := Inputs[Index].Held;
    Handles[Index] := HandleOf(Device, Kept[Index], Pointer(ImageOf(Inputs[Index])));
  end;
  Place := Held;
  Output := HandleOf(Device, Place, Raw);
  CheckStatus(Flat.RunMany(HandleOf(Device), PAnsiChar(UTF8String(Command)), Pointer(Handles), Length(Handles),
      Output, 1));
  if not Supports(Taken(Place, Output), Wanted, Result) then
    RaiseError(KnlInvalidArgument, Format('the output of ''%s'' needs the other of TKnlImage and TKnlTable: ' +
        'give that, or name another output, as in result=@0', [Command]));
  Held := Place;
end;

procedure TKnlDevice.Run(const Command: string; const Inputs: array of TKnlImage; var Output: TKnlImage);
begin
  Output.Raw := RunCommand(Self, Command, Inputs, Output.Held, Pointer(Output.Raw), IKnlImage) as IKnlImage;
end;

procedure TKnlDevice.Run(const Command: string; const Inputs: array of TKnlImage; var Output: TKnlTable);
begin
  Output.Raw := RunCommand(Self, Command, Inputs, Output.Held, Pointer(Output.Raw), IKnlTable) as IKnlTable;
end;

function TKnlDevice.Load(const Path, Options: string): TKnlImage;
var
  Place: IInterface;
  Handle: UInt64;
begin
  Handle := HandleOf(Self, Place, nil);
  CheckStatus(Flat.ImageLoad(HandleOf(Self), PAnsiChar(UTF8String(Path)), PAnsiChar(UTF8String(Options)), Handle));
  Result.Raw := Taken(Place, Handle) as IKnlImage;
  Result.Held := Place;
end;

procedure SaveObject(var Device: TKnlDevice; Held: IInterface; Raw: Pointer; const Path, Options: string);
const
  Forever = -1;
var
  Handle: UInt64;
begin
  Handle := HandleOf(Device, Held, Raw);
  CheckStatus(Flat.ImageSave(Handle, 0, PAnsiChar(UTF8String(Path)), PAnsiChar(UTF8String(Options)), Forever));
end;

procedure TKnlDevice.Save(const Image: TKnlImage; const Path, Options: string);
begin
  SaveObject(Self, Image.Held, Pointer(ImageOf(Image)), Path, Options);
end;

procedure TKnlDevice.Save(const Table: TKnlTable; const Path: string);
begin
  SaveObject(Self, Table.Held, Pointer(TableOf(Table)), Path, '');
end;
