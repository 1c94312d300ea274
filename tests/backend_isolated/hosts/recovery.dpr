// usage: kernlight-recovery-pascal faults.knl FOLDER_OF_THE_LIBRARIES
// A Pascal host, of 32 or 64 bits, loses an isolated device in both ways and goes on.
program recovery;

{$IFDEF MSWINDOWS}{$APPTYPE CONSOLE}{$ENDIF}

uses
  SysUtils, Kernlight;

var
  Device: TKnlDevice;

procedure Require(Holds: Boolean; const What: string);
begin
  if not Holds then
    raise Exception.Create(What);
end;

function Cell: TKnlImage;
begin
  Result := Device.CreateImage(TKnlFormat.R32i, 1);
end;

procedure Survive(const Name: string; const Values: array of TKnlValue; Code: HResult);
var
  Source, Target: TKnlImage;
  Scale: TKnlKernel;
  Pixels: array[0..1] of Single;
begin
  Source := Device.CreateImage(TKnlFormat.R32f, 2);
  Target := Device.CreateImage(TKnlFormat.R32f, 2);
  Scale := Device.LoadKernel(ParamStr(1), 'scale');
  try
    Device.LoadKernel(ParamStr(1), Name).Launch(Values);
    Device.Wait;
    Require(False, Name + ' did not fail');
  except
    on Failure: EKernlight do
      Require((Failure.Code = Code) and (Pos(Name + ':', Failure.Message) = 1), Failure.Message);
  end;
  Device.Recover;
  Device.SetTimeLimit(0);
  Require(Target.Info.Lost = 1, 'an image does not say that it is lost');
  Source.Fill([4]);
  Scale.Launch([Source, Target, 3]);
  Target.Download(Pixels);
  Require(Pixels[1] = 12, 'a pixel is wrong');
end;

begin
  LoadKernlight(ParamStr(2));
  Device := OpenDevice('opencl', KnlDeviceOptionsIsolated);
  if Device.Info.Kind <> TKnlDeviceKind.Cpu then
  begin
    Writeln('SKIPPED: a real fault can leave a GPU unusable for others');
    Halt(77);
  end;
  Survive('wild', [Cell, Cell, Int64(1) shl 46], KnlDeviceLost);
  Device.SetTimeLimit(100);
  Survive('endless', [Cell, Cell], KnlTimeLimit);
  Writeln('Passed, with ', 8 * SizeOf(Pointer), ' bits');
end.
