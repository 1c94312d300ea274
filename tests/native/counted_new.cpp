#include "counted_new.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t count = 0;

} // namespace

bool kernlight::test::counts_allocations()
{
    return !KERNLIGHT_SANITIZED;
}

std::size_t kernlight::test::allocation_count()
{
    return count;
}

#if !KERNLIGHT_SANITIZED
// The array and nothrow forms call these.
void* operator new(std::size_t bytes)
{
    ++count;
    if (void* memory = std::malloc(bytes ? bytes : 1))
        return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept
{
    std::free(memory);
}
#endif
