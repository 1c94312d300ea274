// Loads the core library at run time, and scales five numbers on a device through the vtables alone. C99.
#include <kernlight/kernlight_abi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

// CALL(device, create_table, &table) calls a method, and ends the program with the error's text if it fails.
#define CALL(object, method, ...) check((object)->vtable->method(object, __VA_ARGS__), (IKnlObject*)(object))
#define RELEASE(object) (object)->vtable->release(object)

static const char source[] = "kernel void scale(const Image in, Image out, float gain)\n"
                             "{\n"
                             "    store(out, here(), gain * load(in, here()));\n"
                             "}\n";

static void require(int holds, const char* otherwise)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

static void check(KnlResult result, IKnlObject* object)
{
    require(result == KERNLIGHT_RESULT_OK, object->vtable->last_error(object));
}

static IKnlRuntime* load_runtime(void)
{
#ifdef _WIN32
    const HMODULE library = LoadLibraryA("kernlight.dll");
    const FARPROC symbol = library ? GetProcAddress(library, "kernlight_get_runtime") : NULL;
#else
    void* const library = dlopen("libkernlight.so.0", RTLD_NOW);
    void* const symbol = library ? dlsym(library, "kernlight_get_runtime") : NULL;
#endif
    require(symbol != NULL, "cannot load Kernlight's core library");
    // ISO C has no cast from a data pointer to a function pointer.
    KnlGetRuntimeFunction get_runtime;
    memcpy(&get_runtime, &symbol, sizeof get_runtime);
    IKnlRuntime* runtime;
    require(get_runtime(&runtime) == KERNLIGHT_RESULT_OK, "Kernlight could not start");
    return runtime;
}

int main(void)
{
    IKnlRuntime* runtime = load_runtime();
    IKnlDevice* device;
    KnlDeviceInfo info = KERNLIGHT_DEFAULT_DEVICE_INFO;
    CALL(runtime, open_device, NULL, NULL, &device);
    CALL(device, get_info, &info);

    const uint16_t counts[5] = {1, 2, 3, 4, 5};
    IKnlImage *in, *out;
    KnlImageDesc desc = KERNLIGHT_DEFAULT_IMAGE_DESC;
    desc.extent.width = 5;
    desc.format = KERNLIGHT_FORMAT_R16;
    CALL(device, create_image, &desc, &in);
    desc.format = KERNLIGHT_FORMAT_R32F;
    CALL(device, create_image, &desc, &out);
    CALL(in, upload, NULL, NULL, counts, sizeof counts, NULL, KERNLIGHT_WAIT_FOREVER);

    IKnlProgram* program;
    IKnlKernel* kernel;
    CALL(device, create_program, NULL, "scale.knl", source, strlen(source), NULL, 0, &program);
    CALL(program, get_kernel, "scale", &kernel);
    const KnlArgument arguments[3] = {
        {.kind = KERNLIGHT_ARGUMENT_KIND_OBJECT, .value.object = (IKnlObject*)in},
        {.kind = KERNLIGHT_ARGUMENT_KIND_OBJECT, .value.object = (IKnlObject*)out},
        {.kind = KERNLIGHT_ARGUMENT_KIND_SCALAR, .type = KERNLIGHT_TYPE_F32, .value.real = 1.5}};
    CALL(kernel, launch, NULL, NULL, arguments, 3);

    float scaled[5];
    CALL(out, download, NULL, NULL, scaled, sizeof scaled, NULL, KERNLIGHT_WAIT_FOREVER);
    printf("1.5 * {1..5} on %s =", info.selector);
    for (int index = 0; index < 5; ++index) {
        require(scaled[index] == 1.5F * (float)counts[index], "a result is wrong");
        printf(" %g", scaled[index]);
    }

    // A query gives another interface of the object, with a reference of its own, or says that there is none.
    void* found;
    require(out->vtable->query(out, &kernlight_table_id, &found) == KERNLIGHT_RESULT_NO_INTERFACE,
            "an image passed for a table");
    require(out->vtable->query(out, &kernlight_object_id, &found) == KERNLIGHT_RESULT_OK,
            "an image is no object");
    IKnlObject* object = found;

    // Objects keep alive what they were made from, so any order is right.
    RELEASE(runtime);
    RELEASE(device);
    RELEASE(program);
    RELEASE(kernel);
    RELEASE(in);
    RELEASE(out);
    printf("\nreferences left: %u\n", (unsigned)RELEASE(object));
    return 0;
}
