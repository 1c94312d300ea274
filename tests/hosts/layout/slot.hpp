// A virtual method's position in its table, as the compiler has it.
#pragma once

#include <cstddef>
#include <cstring>

/// In the Itanium ABI, a pointer to a virtual method starts with its offset in the table, plus 1 on x86.
template <class Method>
std::size_t slot(Method method)
{
    std::size_t offset = 0;
    std::memcpy(&offset, &method, sizeof(offset));
    return offset / sizeof(void*);
}
