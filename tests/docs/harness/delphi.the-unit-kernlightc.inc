uses
  KernlightC;

var
  Device, Frame: TKnlHandle;
  Width, Height: Integer;
  Pixels: array of Word;
