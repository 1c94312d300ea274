uses
  KernlightC, Kernlight;

type
  // What the guide uses of the VCL's.
  TBitmap = class
    PixelFormat: (pf24bit, pf32bit);
    Width, Height: Integer;
    ScanLine: array of Pointer;
  end;

var
  Bitmap: TBitmap;
  Layout: TKnlHostLayout;
  Device: TKnlDevice;
  Picture, Frame, Smooth: TKnlImage;
  Camera: TKnlCamera;
  Gaussian: TKnlKernel;
  Arguments: TKnlArguments;
  Sequence: IKnlSequence;
  Step: Cardinal;
  Lowest: Pointer;
  Handle: TKnlHandle;
  Address: UInt64;
