/* live_loop [SOURCE [COMMAND]] shows a camera through an operation, a kernel or a chain, until the window is
 * closed. The README has this program too. */
/* clang-format off */
#include <kernlight/kernlight_c.h>
#include <stdio.h>

int main(int argc, char** argv)
{
    knl_handle view, camera, frame = 0, result = 0;
    char message[1024];
    int closed = 0;
    knl_status s = knl_view_open(0, 0, "Camera", 0, &view);
    if (!s) s = knl_camera_open(0, argc > 1 ? argv[1] : "simulated", 0, 0, &camera);
    while (!s && !closed) {
        s = knl_camera_grab(camera, 0, 5000, &frame);
        if (!s) s = knl_run(0, argc > 2 ? argv[2] : "median size=3", frame, &result);
        if (!s) s = knl_view_show(view, 0, result, &closed);
    }
    knl_error_message(s, message, sizeof message, NULL);
    fputs(message, stderr);
    knl_close_all();
    return s != KNL_OK;
}
