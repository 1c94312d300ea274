#include "gl/share_group.hpp"

#include <kernlight/cpp/handle.hpp>

#include <algorithm>
#include <array>
#include <mutex>

namespace kernlight::kit::gl {

namespace {

struct Groups {
    std::mutex mutex;
    std::vector<std::shared_ptr<ShareGroup>> all;
    std::uint64_t made = 0;
};

Groups& groups()
{
    static auto& list = *new Groups;
    return list;
}

} // namespace

std::shared_ptr<ShareGroup> ShareGroup::join(const Api& api)
{
    constexpr Enum vertex_shader = 0x8B31;
    api.require_version();
    Groups& list = groups();
    const std::scoped_lock lock(list.mutex);
    const auto found =
        std::ranges::find_if(list.all, [&](const auto& group) { return group->is_current(api); });
    std::shared_ptr<ShareGroup> group =
        found != list.all.end() ? *found : list.all.emplace_back(std::make_shared<ShareGroup>());
    if (group->marker_ == 0) {
        // The list's address tells this plug-in's markers from another's.
        group->text_ = "// Kernlight " + std::to_string(reinterpret_cast<std::uintptr_t>(&list)) + " " +
                       std::to_string(++list.made);
        group->marker_ = api.CreateShader(vertex_shader);
        const char* text = group->text_.c_str();
        api.ShaderSource(group->marker_, 1, &text, nullptr);
    }
    group->delete_orphans(api);
    group->orphans_.reserve(++group->users_); // So that leaving cannot fail.
    return group;
}

void ShareGroup::leave(Remains remains) noexcept
{
    Groups& list = groups();
    const std::scoped_lock lock(list.mutex);
    --users_;
    if (remains.shared || remains.owned != 0)
        orphans_.push_back(std::move(remains));
    const Api* api = find_current();
    if (!api || !is_current(*api))
        return;
    delete_orphans(*api);
    if (users_ == 0) {
        api->DeleteShader(marker_);
        std::erase_if(list.all, [&](const auto& group) { return group.get() == this; });
    }
}

const Api& ShareGroup::enter()
{
    const Api& api = current();
    if (!is_current(api))
        throw Error(Result::no_gl_context,
                    "the current GL context is not the one that this GL object was made in, "
                    "and does not share with it: make that one current");
    const std::scoped_lock lock(groups().mutex);
    delete_orphans(api);
    return api;
}

bool ShareGroup::is_current(const Api& api) const
{
    if (!api.IsShader || !api.IsShader(marker_))
        return false;
    std::array<char, 80> text{};
    api.GetShaderSource(marker_, text.size(), nullptr, text.data());
    return text_ == text.data();
}

void ShareGroup::delete_orphans(const Api& api)
{
    for (Remains& orphan : orphans_) {
        orphan.shared.reset();
        (orphan.kind == GlKind::buffer ? api.DeleteBuffers : api.DeleteTextures)(1, &orphan.owned);
    }
    orphans_.clear();
}

} // namespace kernlight::kit::gl
