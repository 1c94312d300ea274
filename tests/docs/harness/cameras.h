#include <kernlight/kernlight_c.h>

#include <stddef.h>

knl_handle device, recorder;
