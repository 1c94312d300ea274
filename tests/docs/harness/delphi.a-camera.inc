uses
  KernlightC;

var
  Device, Camera, Frame: TKnlHandle;
