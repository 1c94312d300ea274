/* usage: kernlight-recovery-c faults.knl
 * A C host, of 32 or 64 bits, loses an isolated device in both ways and goes on. */
#include <kernlight/kernlight_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { pixels = 1 << 19 };

static void require(int holds, const char* what)
{
    if (!holds) {
        printf("FAILED: %s\n", what);
        exit(1);
    }
}

static void expect(knl_status status, int kind, const char* words)
{
    char text[1024];
    knl_error_message(status, text, sizeof(text), NULL);
    require(-status % 100 == kind && strstr(text, words), status ? text : "a call did not fail");
}

static void ok(knl_status status)
{
    expect(status, KNL_OK, "");
}

static knl_handle new_image(knl_handle device, int format, int width)
{
    knl_handle image = 0;
    ok(knl_image_create(device, format, width, 1, 1, &image));
    return image;
}

static knl_handle new_call(knl_handle program, const char* name, knl_handle first, knl_handle second)
{
    knl_handle kernel = 0;
    knl_handle call = 0;
    ok(knl_program_kernel(program, name, &kernel));
    ok(knl_call_create(kernel, &call));
    ok(knl_call_set_image(call, "0", first));
    ok(knl_call_set_image(call, "1", second));
    return call;
}

/* The first device that is a CPU: a real fault can leave a GPU unusable for others. */
static knl_handle open_cpu(void)
{
    int count = 0;
    ok(knl_device_list_count(&count));
    for (int index = 0; index < count; ++index) {
        char selector[64];
        knl_int64 kind = 0;
        knl_handle device = 0;
        ok(knl_device_list_number(index, KNL_DEVICE_KIND, &kind));
        ok(knl_device_list_text(index, KNL_DEVICE_SELECTOR, selector, sizeof(selector), NULL));
        if (kind == KNL_DEVICE_KIND_CPU) {
            ok(knl_device_open(selector, sizeof(void*) == 4 ? 0 : KNL_OPEN_ISOLATED, 0, &device));
            return device;
        }
    }
    require(0, "no device is a CPU: install PoCL");
    return 0;
}

int main(int argc, char** argv)
{
    static float result[pixels];
    knl_handle program = 0;
    knl_handle frame = 0;
    knl_uint64 address = 0;
    require(argc == 2, "it needs the path of faults.knl");
    const knl_handle device = open_cpu();
    ok(knl_program_load(device, argv[1], "", 0, &program));
    ok(knl_buffer_create(device, sizeof(result), &frame));
    ok(knl_buffer_memory(frame, &address, NULL));
    for (int x = 0; x < pixels; ++x)
        ((float*)(size_t)address)[x] = (float)x; /* NOLINT(performance-no-int-to-ptr) */

    const knl_handle in = new_image(device, KNL_FORMAT_R32F, pixels);
    const knl_handle out = new_image(device, KNL_FORMAT_R32F, pixels);
    const knl_handle scale = new_call(program, "scale", in, out);
    for (int round = 0; round < 2; ++round) {
        const char* const name = round ? "endless" : "wild";
        const knl_handle bad = new_call(program, name, new_image(device, KNL_FORMAT_R32I, 1),
                                        new_image(device, KNL_FORMAT_R32I, 1));
        ok(round ? knl_device_set_time_limit(device, 100)
                 : knl_call_set_integer(bad, "far", (knl_int64)1 << 46));
        ok(knl_call_launch(bad, 0));
        expect(knl_wait(device, KNL_FOREVER), round ? KNL_ERROR_KIND_TIME_LIMIT : KNL_ERROR_KIND_DEVICE_LOST,
               name);
        ok(knl_device_recover(device));
        ok(knl_device_set_time_limit(device, KNL_FOREVER));

        int lost = 0;
        ok(knl_image_lost(out, &lost));
        require(lost, "an image does not say that it is lost");
        ok(knl_call_set_number(scale, "gain", round + 2));
        expect(knl_call_launch(scale, 0), KNL_ERROR_KIND_CONTENTS_LOST, "'in'");
        ok(knl_upload_async(in, 0, frame, 0, 0, 0, 0, 0));
        ok(knl_call_launch(scale, 0));
        ok(knl_download(out, 0, result, sizeof(result), 0, 0, 0, 0, 0, KNL_FOREVER));
        for (int x = 0; x < pixels; ++x)
            require(result[x] == (float)(x * (round + 2)), "a pixel is wrong");
    }
    ok(knl_close(device));
    printf("Passed, with %d bits\n", (int)(8 * sizeof(void*)));
    return 0;
}
