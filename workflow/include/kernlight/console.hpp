// How the programs print and end.
#pragma once

namespace kernlight {

/// On Windows, makes std::cout and std::cerr show UTF-8 in a console of any code page, which stays as it is.
/// A windowed program joins the console that started it. False if nobody would see what std::cerr is given.
bool use_utf8_console();

/// Has `handler` called, as a signal's handler is, when the terminal or console is closed. Windows then
/// leaves the program about five seconds. Call it after std::signal. Under nohup it does nothing.
void on_console_closed(void (*handler)(int signal));

/// Ends the process with no exit handler, since a driver's would wait for a kernel that may never end.
[[noreturn]] void end_at_once(int status);

} // namespace kernlight
