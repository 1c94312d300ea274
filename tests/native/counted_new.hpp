// The program's global operator new is replaced by one that counts, except under a sanitizer, which has its
// own.
#pragma once

#include <cstddef>

namespace kernlight::test {

bool counts_allocations();
/// The calling thread's calls of operator new so far, from whichever library.
std::size_t allocation_count();

} // namespace kernlight::test
