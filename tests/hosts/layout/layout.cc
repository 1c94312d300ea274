// Prints what C++ makes of the facts that generator_test.py lists in facts.h; layout.dpr is its twin.
#include "slot.hpp"

#include <kernlight/abi/camera_driver.hpp>
#include <kernlight/compiler_log.hpp>
#include <kernlight/cuda.hpp>
#include <kernlight/imaging.hpp>
#include <kernlight/printing.hpp>

#include <cstdio>

using namespace kernlight;

template <class T>
void print(const char* name, T value)
{
    std::printf("%s %lld\n", name, static_cast<long long>(value));
}

template <class T>
long long digest(const T& value)
{
    long long sum = 0;
    for (std::size_t index = 0; index < sizeof(T); ++index)
        sum = (sum * 257 + reinterpret_cast<const unsigned char*>(&value)[index]) % 1000000007;
    return sum;
}

int main()
{
#include "facts.h"
}
