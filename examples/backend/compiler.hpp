// From the front end's text to loaded code, through the system's C++ compiler.
#pragma once

#include "grid.hpp"

#include <driver/driver.hpp>

#include <dlfcn.h>

namespace example {

namespace kit = kernlight::kit;

/// dialect.h and runner.h.
extern const char dialect_text[], runner_text[];

struct Function final : kit::Function {
    std::unique_ptr<void, int (*)(void*)> library{nullptr, dlclose};
    Grid::Entry entry = nullptr;
    bool has_barriers = false;
};

/// Its first line about itself. Throws Result::unavailable if there is no compiler.
const std::string& compiler_version();
kit::Compiled compile(const std::string& text, bool load);

} // namespace example
