// How the program that facts.py writes prints the compiler's view of the headers.
#pragma once

#include "../hosts/layout/slot.hpp"

#include <kernlight/abi/object.hpp>

#include <cstdio>

using namespace kernlight;

template <class Number>
void print(Number number)
{
    std::printf("%lld", static_cast<long long>(number));
}

inline void print(const char* text)
{
    std::fputs(text, stdout);
}

inline void print(Result result)
{
    std::printf("0x%08X", static_cast<unsigned>(result));
}

inline void print(const Guid& id)
{
    std::printf("%08X-%04X-%04X", id.data1, id.data2, id.data3);
    for (int index = 0; index < 8; ++index)
        std::printf(index == 0 || index == 2 ? "-%02X" : "%02X", id.data4[index]);
}
