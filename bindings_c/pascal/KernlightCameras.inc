// Part of Kernlight.pas: cameras, through the flat C API.

function OpenCamera(const Device: TKnlDevice; const Source: string; Buffers: Integer;
    KeepMosaic: Boolean): TKnlCamera;
var
  Camera: TKnlCamera;
  Handle: UInt64;
begin
  Camera.Device := Device;
  Handle := HandleOf(Camera.Device, Camera.Held, nil);
  CheckStatus(Flat.CameraOpen(HandleOf(Camera.Device), PAnsiChar(UTF8String(Source)), Buffers, Ord(KeepMosaic),
      Handle));
  Camera.Raw := Taken(Camera.Held, Handle) as IKnlCamera;
  Result := Camera;
end;

function CameraHandle(const Camera: TKnlCamera): UInt64;
begin
  if Camera.Held = nil then
    RaiseUnassigned('TKnlCamera', 'OpenCamera');
  Result := (Camera.Held as THeld).Handle;
end;

procedure TKnlCamera.SetFeature(const Name: string; Value: Double);
begin
  CheckStatus(Flat.CameraSetNumber(CameraHandle(Self), PAnsiChar(UTF8String(Name)), Value));
end;

procedure TKnlCamera.SetFeature(const Name, Value: string);
begin
  CheckStatus(Flat.CameraSetText(CameraHandle(Self), PAnsiChar(UTF8String(Name)), PAnsiChar(UTF8String(Value))));
end;

function TKnlCamera.Feature(const Name: string): TKnlFeatureInfo;
begin
  CameraHandle(Self); // It refuses one that was never assigned.
  Result := KnlDefaultFeatureInfo;
  Check(Raw.FindFeature(UTF8String(Name), Result));
end;

procedure TKnlCamera.Start;
begin
  CheckStatus(Flat.CameraStart(CameraHandle(Self)));
end;

procedure TKnlCamera.Stop;
begin
  CheckStatus(Flat.CameraStop(CameraHandle(Self)));
end;

function TKnlCamera.Grab(var Frame: TKnlImage; TimeoutMs: Cardinal): Boolean;
const
  Ended = 19;
var
  Place: IInterface;
  Camera, Handle: UInt64;
  Status: Integer;
begin
  Camera := CameraHandle(Self);
  Place := Frame.Held;
  Handle := HandleOf(Device, Place, Pointer(Frame.Raw));
  Status := Flat.CameraGrab(Camera, 0, Integer(TimeoutMs), Handle);
  Result := KindOf(Status) <> Ended;
  if not Result then
    Exit;
  CheckStatus(Status);
  Frame.Raw := Taken(Place, Handle) as IKnlImage;
  Frame.Held := Place;
end;

procedure TKnlCamera.GetFrameInfo(out Number: Int64; out Seconds: Double);
begin
  CheckStatus(Flat.CameraFrameInfo(CameraHandle(Self), Number, Seconds, nil));
end;

procedure TKnlCamera.GetCounts(out Waiting, Lost, Incomplete: Int64);
begin
  CheckStatus(Flat.CameraCounts(CameraHandle(Self), nil, Waiting, Lost, Incomplete));
end;
