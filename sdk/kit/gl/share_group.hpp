// The GL contexts that see the same objects.
#pragma once

#include "gl/api.hpp"

#include <kernlight/abi/interop.hpp>

#include <memory>
#include <vector>

namespace kernlight::kit::gl {

/// GL cannot be asked which contexts share, and a dead context's handle is used again. So each group gets a
/// shader whose source is a unique text: a context belongs to the group if it sees that text.
class ShareGroup {
public:
    /// The group of the current context, with one more user.
    static std::shared_ptr<ShareGroup> join(const Api& api);
    /// One user less, whose object, unless the name is 0, is deleted now or when the group is next current.
    void leave(GlKind kind, Name owned) noexcept;
    /// The current context's functions if it is of this group; else throws Result::no_gl_context.
    const Api& enter();

private:
    struct Orphan {
        GlKind kind;
        Name name;
    };

    bool is_current(const Api& api) const;
    void delete_orphans(const Api& api);

    Name marker_ = 0;
    std::string text_;
    std::size_t users_ = 0;
    std::vector<Orphan> orphans_;
};

} // namespace kernlight::kit::gl
