// The unit Kernlight.
unit InterfaceTests;

interface

// `Folder` holds units.knl, and can be written.
procedure TestInterfaces(const Folder, Libraries: string; HasFiles: Boolean);

implementation

uses
  SysUtils, Math, Kernlight, Expectations;

var
  Scratch: string;
  Device: TKnlDevice;
  Pixel: TKnlImage;
  MixUp: TKnlKernel;

function ValueOf(const Image: TKnlImage): Single;
var
  Values: array[0..0] of Single;
begin
  Image.Download(Values);
  Result := Values[0];
end;

function DeviceBytes: UInt64;
var
  Use: TKnlMemoryUse;
begin
  Device.Wait;
  Use := KnlDefaultMemoryUse;
  Check(Device.Raw.GetMemoryUse(Use));
  Result := Use.DeviceBytes;
end;

procedure LoadFromScratch; begin LoadKernlight(Scratch); end;
procedure OpenNoSuchDevice; begin OpenDevice('abacus'); end;
procedure LoadNoSuchFile; begin Device.LoadKernel(Scratch + 'absent.knl'); end;
procedure GiveAnImageForANumber; begin MixUp.Launch([Pixel, Numbers([1, 2]), Numbers([1, 2]), Pixel]); end;
procedure GiveAFractionForAnInteger; begin MixUp.Launch([Pixel, Numbers([1, 2]), Numbers([1, 2]), 2.5]); end;
procedure GiveFractionsForIntegers; begin MixUp.Launch([Pixel, Numbers([1, 2.5]), Numbers([1, 2])]); end;
procedure GiveOneTwice; begin MixUp.Launch([Pixel, Named('out', Pixel)]); end;
procedure GiveNoSuchParameter; begin MixUp.Launch([Named('minus', 1)]); end;
procedure GiveOneTooMany; begin MixUp.Launch([Pixel, Numbers([1, 2]), Numbers([1, 2]), 1, 1, 1]); end;
procedure ReadNoSuchColumn; begin Device.CreateTable.Value(0, 'mean'); end;

procedure DownloadFloatsAsIntegers;
var
  Values: array[0..0] of Integer;
begin
  Pixel.Download(Values);
end;

procedure DownloadTooMany;
var
  Values: array[0..1] of Single;
begin
  Pixel.Download(Values);
end;

procedure FailuresAreExceptions;
begin
  ExpectFailure(LoadFromScratch, KnlInvalidArgument, 'already loaded');
  ExpectFailure(OpenNoSuchDevice, KnlNotFound, 'abacus');
  ExpectFailure(LoadNoSuchFile, KnlFileError, Scratch + 'absent.knl');
  ExpectFailure(GiveAnImageForANumber, KnlInvalidArgument, '''plus''');
  ExpectFailure(GiveAFractionForAnInteger, KnlInvalidArgument, '''plus''');
  ExpectFailure(GiveFractionsForIntegers, KnlInvalidArgument, '''weights''');
  ExpectFailure(GiveOneTwice, KnlInvalidArgument, '''out'' was given twice');
  ExpectFailure(GiveNoSuchParameter, KnlNotFound, 'minus');
  ExpectFailure(GiveOneTooMany, KnlInvalidArgument, 'takes 5 arguments');
  ExpectFailure(ReadNoSuchColumn, KnlNotFound, 'no column ''mean''');
  ExpectFailure(DownloadFloatsAsIntegers, KnlInvalidArgument, 'r32f');
  ExpectFailure(DownloadTooMany, KnlInvalidArgument, 'bytes');
end;

procedure ArgumentsGoByPositionAndByName;
begin
  MixUp.Launch([Pixel, Numbers([2, 3]), Numbers([0.5, 0.25])]);
  Expect(ValueOf(Pixel) = 101.75, 'defaults');
  MixUp.Launch([Pixel, Numbers([2, -4]), Numbers([0.5, 0.25]), Named('times', 0.5), Named('plus', 7)]);
  Expect(ValueOf(Pixel) = 3.5, 'named arguments');
  Device.LoadKernel(Scratch + 'units.knl', 'divide').Launch([Pixel, 0]);
  Expect(IsInfinite(ValueOf(Pixel)), 'a kernel divides by zero');
end;

procedure OperationsMeasureAndPaint;
const
  Counts: array[0..5] of Word = (0, 10, 20, 30, 40, 60000);
var
  Image, Picture: TKnlImage;
  Table: TKnlTable;
  Colorize: TKnlKernel;
  Colours: array[0..7] of Byte;
  Reals: array[0..5] of Double;
begin
  Image := Device.CreateImage(TKnlFormat.R16, 3, 2);
  Image.Upload(Counts);
  Image.View(0, 0, 1, 1).Fill([20]);
  Image.View(1, 0, 1, 1).CopyFrom(Image.View(1, 1, 1, 1));
  Image.Download(Reals);
  Expect((Reals[0] = 20) and (Reals[1] = 40) and (Reals[5] = 60000), 'a fill and a copy of views');
  Table := Device.CreateTable;
  Device.Operation('statistics').Launch([Image, Table]);
  Expect((Table.RowCount = 1) and SameValue(Table.Value(0, 'mean'), 10025, 1e-6), 'the mean');
  Picture := Device.CreateImage(TKnlFormat.R8, 3, 2);
  Device.Operation('threshold').Launch([Image, Picture, CellOf(Table, 'mean')]);
  Picture.Download(Reals);
  Expect((Reals[1] = 0) and (Reals[5] = 255), 'the mean as a level');

  Image := Image.View(1, 1, 2, 1);
  Colorize := Device.Operation('colorize');
  Picture := Colorize.CreateOutput('dst', [Image]);
  Colorize.Launch([Image, Picture, 40, 60000, 'blue_white_red']);
  Picture.Download(Colours);
  Expect((Colours[0] = 0) and (Colours[2] = 255) and (Colours[4] = 255) and (Colours[6] = 0), 'blue and red');
end;

procedure IntegersOfEveryTypeArriveUnchanged;
const
  Shorts: array[0..1] of SmallInt = (-32768, 32767);
  Labels: array[0..1] of Cardinal = (1, 4294967295);
  Wholes: array[0..1] of Integer = (-2147483647, 5);
  Longs: array[0..1] of Int64 = (-9007199254740993, High(Int64));
var
  Image: TKnlImage;
  ShortsBack: array[0..1] of SmallInt;
  LabelsBack: array[0..1] of Cardinal;
  WholesBack: array[0..1] of Integer;
  LongsBack: array[0..1] of Int64;
begin
  Image := Device.CreateImage(TKnlFormat.R16i, 2);
  Image.Upload(Shorts);
  Image.Download(ShortsBack);
  Expect(CompareMem(@Shorts, @ShortsBack, SizeOf(Shorts)), 'r16i');
  Image := Device.CreateImage(TKnlFormat.R32u, 2);
  Image.Upload(Labels);
  Image.Download(LabelsBack);
  Expect(CompareMem(@Labels, @LabelsBack, SizeOf(Labels)), 'r32u');
  Image := Device.CreateImage(TKnlFormat.R32i, 2);
  Image.Upload(Wholes);
  Image.Download(WholesBack);
  Expect(CompareMem(@Wholes, @WholesBack, SizeOf(Wholes)), 'r32i');
  Image := Device.CreateImage(TKnlFormat.R64i, 2);
  Image.Upload(Longs);
  Image.Download(LongsBack);
  Expect(CompareMem(@Longs, @LongsBack, SizeOf(Longs)), 'r64i');
end;

procedure SequencesAndEventsTakeTheInterfacesAsTheyAre;
var
  Sequence: IKnlSequence;
  Queue: IKnlQueue;
  Event: IKnlEvent;
  Arguments: TKnlArguments;
  Step, Done: Cardinal;
begin
  Check(Device.Raw.CreateSequence(Sequence));
  Check(Device.Raw.CreateQueue(Queue));
  Check(Device.Raw.CreateEvent(Event));
  Arguments := MixUp.Bind([Pixel, Numbers([1, 1]), Numbers([4, 5]), 0]);
  Check(Sequence.AddLaunch(MixUp.Raw, nil, Arguments.Data, Arguments.Count, Step));
  Check(Sequence.Replay(Queue));
  Check(Queue.Signal(Event));
  Check(Event.Wait(KnlWaitForever));
  Check(Event.Poll(Done));
  Expect((Done = 1) and (ValueOf(Pixel) = 9), 'a replay');
end;

procedure FurtherInterfacesComeByQuery;
const
  Json: UTF8String = '{"version": 1, "parameters": [{"name": "dst", "kind": "output"}, {"name": "by"}], ' +
      '"steps": [{"file": "units.knl", "kernel": "divide", "arguments": {"out": "dst", "by": "by"}}]}';
var
  Chain: TKnlKernel;
  Cuda: IKnlCudaDevice;
  Memory: TKnlCudaMemory;
begin
  Check(KnlOperations.CreateChain(Device.Raw, UTF8String(Scratch + 'a.json'), Pointer(Json), Length(Json),
      Chain.Raw));
  Check((Chain.Raw as IKnlChain).Save(UTF8String(Scratch + 'saved.json')));
  Device.LoadChain(Scratch + 'saved.json').Launch([Pixel, 0.125]);
  Expect(ValueOf(Pixel) = 8, 'a saved chain');
  Expect(not Supports(MixUp.Raw, IKnlChain), 'a kernel is no chain');
  Expect(Pointer(Chain.Raw as IUnknown) = Pointer((Chain.Raw as IKnlChain) as IUnknown), 'one identity');

  Expect(Supports(Device.Raw, IKnlCudaDevice, Cuda) = (Pos('cuda', KnlText(Device.Info.Selector)) = 1),
      'only CUDA has its interface');
  if Cuda = nil then
    Exit;
  Memory := KnlDefaultCudaMemory;
  Check(Cuda.GetMemory(Pixel.Raw, Memory));
  Expect((Memory.Pointer <> 0) and (Memory.RowPitch = 4), 'an address on the device');
end;

procedure MakeAnImageAndFail;
var
  Image: TKnlImage;
begin
  Image := Device.CreateImage(TKnlFormat.R8, 1 shl 20);
  Expect(DeviceBytes >= 1 shl 20, 'the image is counted');
  MixUp.Launch([Image, Image]);
end;

procedure AnImageGoesWithItsLastVariable;
var
  Before: UInt64;
begin
  Before := DeviceBytes;
  ExpectFailure(MakeAnImageAndFail, KnlInvalidArgument, '''weights''');
  Expect(DeviceBytes = Before, 'the image is released, also by an exception');
end;

procedure RunNoSuchCommand; begin Device.Run('abacus', [Pixel], Pixel); end;
procedure LoadNoSuchImage; begin Device.Load(Scratch + 'absent.tif'); end;

procedure TakeATableAsAnImage;
var
  Image: TKnlImage;
begin
  Device.Run('statistics', [Pixel], Image);
end;

procedure CommandsReuseTheirOutputsAndKeepState;
var
  Mean, Own: TKnlImage;
  Table: TKnlTable;
  First: IKnlImage;
begin
  Pixel.Fill([8]);
  Device.Run('running_mean weight=0.25', [Pixel], Mean);
  First := Mean.Raw;
  Pixel.Fill([16]);
  Device.Run('running_mean weight=0.25', [Pixel], Mean);
  Expect((Mean.Raw = First) and (ValueOf(Mean) > 8) and (ValueOf(Mean) < 16), 'state stays with the output');
  Own := Device.CreateImage(TKnlFormat.R8, 1);
  Device.Run('formula "expr=a * b"', [Pixel, Pixel], Own);
  Device.Run('statistics', [Own], Table);
  Expect(Table.Value(0, 'mean') = 255, 'an image of your own keeps its format');
  ExpectFailure(RunNoSuchCommand, KnlNotFound, 'abacus');
  ExpectFailure(TakeATableAsAnImage, KnlInvalidArgument, 'TKnlTable');
end;

procedure ThePixelSizeGoesFromFileToFile;
var
  Cells, Halved: TKnlImage;
  Table: TKnlTable;
  Csv: TextFile;
  Line: string;
begin
  Device.Save(Pixel, Scratch + 'pixel.tif', '--overwrite');
  Cells := Device.Load(Scratch + 'pixel.tif', '--pixel-size 2um');
  Device.Run('formula expr=a/2', [Cells], Halved);
  Device.Save(Halved, Scratch + 'halved.tif');
  Device.Run('statistics', [Device.Load(Scratch + 'halved.tif')], Table);
  Device.Save(Table, Scratch + 'halved.csv');
  AssignFile(Csv, Scratch + 'halved.csv');
  Reset(Csv);
  Readln(Csv);
  Readln(Csv, Line);
  CloseFile(Csv);
  Expect(Pos('um,8,8,8,', Line) = 1, 'the unit and the values in ' + Line);
  ExpectFailure(LoadNoSuchImage, KnlFileError, 'absent.tif');
end;

procedure ExposeTooBriefly; begin OpenCamera(Device, 'simulated').SetFeature('ExposureTime', 1); end;

procedure StartNoCamera;
var
  Camera: TKnlCamera;
begin
  Camera.Start;
end;

procedure ACameraGivesItsFramesUntilTheyEnd;
var
  Camera: TKnlCamera;
  Frame: TKnlImage;
  Row: array[0..1] of Word;
  Count, Number, Waiting, Lost, Incomplete: Int64;
  Seconds: Double;
begin
  Camera := OpenCamera(Device, 'simulated');
  Camera.SetFeature('Width', 2);
  Camera.SetFeature('Height', 1);
  Camera.SetFeature('TestPattern', 'Ramp');
  Camera.SetFeature('AcquisitionMode', 'MultiFrame');
  Camera.SetFeature('AcquisitionFrameCount', 5);
  Camera.SetFeature('SimulatedLossEvery', 3);
  Expect(Camera.Feature('Width').Number = 2, 'a feature reads back');
  Camera.Start;
  Count := 0;
  while Camera.Grab(Frame) do
  begin
    Inc(Count);
    Camera.GetFrameInfo(Number, Seconds);
    Frame.Download(Row);
    Expect((Row[0] = 7 * Number) and (Row[1] = 7 * Number + 1), 'the ramp of that frame');
  end;
  Camera.Stop;
  Camera.GetCounts(Waiting, Lost, Incomplete);
  Expect((Count = 4) and (Waiting = 0) and (Lost = 1) and (Incomplete = 0), 'four frames, and one lost');
  ExpectFailure(ExposeTooBriefly, KnlInvalidArgument, 'from 10 to');
  ExpectFailure(StartNoCamera, KnlInvalidArgument, 'OpenCamera');
end;

procedure TestInterfaces(const Folder, Libraries: string; HasFiles: Boolean);
begin
  Scratch := IncludeTrailingPathDelimiter(ExpandFileName(Folder));
  ExpectFailure(LoadFromScratch, KnlUnavailable, Scratch);
  LoadKernlight(Libraries);
  Device := OpenDevice;
  Pixel := Device.CreateImage(TKnlFormat.R32f, 1);
  MixUp := Device.LoadKernel(Scratch + 'units.knl', 'mix_up');

  AnImageGoesWithItsLastVariable;
  FailuresAreExceptions;
  ArgumentsGoByPositionAndByName;
  OperationsMeasureAndPaint;
  IntegersOfEveryTypeArriveUnchanged;
  SequencesAndEventsTakeTheInterfacesAsTheyAre;
  FurtherInterfacesComeByQuery;
  CommandsReuseTheirOutputsAndKeepState;
  ACameraGivesItsFramesUntilTheyEnd;
  if HasFiles then
    ThePixelSizeGoesFromFileToFile;
  // With these goes the device's handle, which the flat API's test would count.
  Pixel := Default(TKnlImage);
  Device := Default(TKnlDevice);
end;

end.
