// An NVRTC 99.0 that was copied without its builtins library.
extern "C" int nvrtcVersion(int* major, int* minor)
{
    *major = 99;
    *minor = 0;
    return 0;
}
