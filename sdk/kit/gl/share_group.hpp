// The GL contexts that see the same objects.
#pragma once

#include "driver/stream.hpp"
#include "gl/api.hpp"

#include <kernlight/abi/interop.hpp>

#include <memory>
#include <vector>

namespace kernlight::kit::gl {

/// GL cannot be asked which contexts share, and a dead context's handle is used again. So each group gets a
/// shader whose source is a unique text: a context belongs to the group if it sees that text.
class ShareGroup {
public:
    /// What can be undone only while a context of the group is current.
    struct Remains {
        std::unique_ptr<Memory> shared;
        GlKind kind{};
        Name owned = 0; ///< An object to delete, unless 0.
    };

    /// The group of the current context, with one more user.
    static std::shared_ptr<ShareGroup> join(const Api& api);
    /// One user less, whose remains go now or when the group is next current.
    void leave(Remains remains) noexcept;
    /// The current context's functions if it is of this group; else throws Result::no_gl_context.
    const Api& enter();

private:
    bool is_current(const Api& api) const;
    void delete_orphans(const Api& api);

    Name marker_ = 0;
    std::string text_;
    std::size_t users_ = 0;
    std::vector<Remains> orphans_;
};

} // namespace kernlight::kit::gl
