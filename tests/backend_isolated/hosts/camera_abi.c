// A camera fills the buffers of an isolated device, through the interfaces, in a host of 32 or 64 bits.
#include <kernlight/kernlight_abi.h>

#include <stdio.h>
#include <stdlib.h>

#define CALL(object, method, ...) check((object)->vtable->method((object), __VA_ARGS__))

static IKnlRuntime* runtime;

static void check(KnlResult result)
{
    if (result != KERNLIGHT_RESULT_OK) {
        puts(runtime->vtable->last_error(runtime));
        exit(1);
    }
}

/// Whether the next frame, after a trip through the image, is the camera's ramp.
static int is_ramp(IKnlCamera* camera, IKnlImage* image)
{
    IKnlCameraFrame* frame = NULL;
    IKnlHostBuffer* buffer = NULL;
    KnlFrameInfo info = KERNLIGHT_DEFAULT_FRAME_INFO;
    uint16_t pixels[3][5];
    CALL(camera, grab, 120000, &frame);
    CALL(frame, get_info, &info);
    CALL(frame, get_buffer, &buffer);
    CALL(image, upload_async, NULL, NULL, buffer, NULL);
    CALL(image, download, NULL, NULL, pixels, sizeof pixels, NULL, 120000);
    buffer->vtable->release(buffer);
    frame->vtable->release(frame);
    return info.missed == 0 && pixels[2][4] == 4 + 3 * 2 + 7 * info.number;
}

int main(void)
{
    KnlDeviceOptions options = KERNLIGHT_DEFAULT_DEVICE_OPTIONS;
    KnlImageDesc desc = KERNLIGHT_DEFAULT_IMAGE_DESC;
    IKnlDevice* device = NULL;
    IKnlImage* image = NULL;
    void* found = NULL;
    IKnlCamera* camera = NULL;
    if (kernlight_get_runtime(&runtime) != KERNLIGHT_RESULT_OK)
        return 1;
    options.flags = KERNLIGHT_DEVICE_OPTIONS_ISOLATED;
    CALL(runtime, open_device, "opencl", &options, &device);
    desc.format = KERNLIGHT_FORMAT_R16;
    desc.extent.width = 5;
    desc.extent.height = 3;
    CALL(device, create_image, &desc, &image);

    CALL(runtime, query, &kernlight_cameras_id, &found);
    IKnlCameras* cameras = found;
    CALL(cameras, open, "simulated", &camera);
    CALL(camera, set_number, "Width", 5);
    CALL(camera, set_number, "Height", 3);
    CALL(camera, set_text, "TestPattern", "Ramp");
    CALL(camera, set_text, "AcquisitionFrameRateEnable", "false");
    CALL(camera, start, device, 2, 0);
    int ramps = 0;
    while (ramps < 10 && is_ramp(camera, image))
        ++ramps;

    camera->vtable->release(camera);
    cameras->vtable->release(cameras);
    image->vtable->release(image);
    device->vtable->release(device);
    printf("%s, with %d bits\n", ramps == 10 ? "Passed" : "FAILED", (int)(8 * sizeof(void*)));
    return ramps != 10;
}
