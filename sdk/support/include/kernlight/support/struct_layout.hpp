// Where a kernel's compiler puts the numbers of a struct.
#pragma once

#include <kernlight/formats.hpp>

#include <algorithm>
#include <cstddef>

namespace kernlight::support {

/// Each field is aligned to its own size, and the whole is padded to its widest field.
class StructLayout {
public:
    /// Gives the offset of the next field, which is a number of that type.
    std::size_t add(Type field)
    {
        const std::size_t size = traits(field).bytes;
        const std::size_t offset = end_at_multiple_of(size);
        end_ = offset + size;
        widest_ = std::max(widest_, size);
        return offset;
    }
    std::size_t bytes() const { return end_at_multiple_of(widest_); }

private:
    std::size_t end_at_multiple_of(std::size_t step) const { return (end_ + step - 1) / step * step; }

    std::size_t end_ = 0;
    std::size_t widest_ = 1;
};

} // namespace kernlight::support
