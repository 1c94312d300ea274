// Shows a camera through an operation, a kernel or a chain, until the window is closed.
program live_loop;

{$IFDEF MSWINDOWS}{$APPTYPE CONSOLE}{$ENDIF}

uses
  KernlightC, Console;

procedure Main;
var
  View, Camera, Frame, Processed: TKnlHandle;
  Closed: Integer;
begin
  Frame := 0;
  Processed := 0;
  try
    Check(knl_view_open(0, 0, 'Camera', 0, View));
    Check(knl_camera_open(0, UTF8String(ParamStr(1)), 0, 0, Camera));
    repeat
      Check(knl_camera_grab(Camera, 0, 5000, Frame));
      Check(knl_run(0, UTF8String(ParamStr(2)), Frame, Processed));
      Check(knl_view_show(View, 0, Processed, Closed));
    until Closed <> 0;
  finally
    knl_close_all;
  end;
end;

begin
  Run(Main, 2, 'live_loop simulated "median size=3"');
end.
