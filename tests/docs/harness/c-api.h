#include <kernlight/kernlight_c.h>

#include <stddef.h>

knl_handle device, recorder;
knl_int64 bytes, written, dropped;
const void* pixels;
double camera_time;
int grab(const void**, knl_int64*, double*);
