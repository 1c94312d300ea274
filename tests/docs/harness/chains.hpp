#include <kernlight/imaging.hpp>

using namespace kernlight;

Device device;
Image frame, detail;
Table table;
