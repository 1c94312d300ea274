#include "stand_in.hpp"

#include <stdexcept>
#include <utility>

namespace stand_in {

namespace {

std::string name_of(Kind kind)
{
#define STAND_IN_NAME(name) #name,
    constexpr const char* names[] = {STAND_IN_KINDS(STAND_IN_NAME)};
    return names[static_cast<int>(kind)];
}

} // namespace

Driver& driver()
{
    static auto& state = *new Driver;
    return state;
}

std::string Driver::leaks() const
{
    std::string text = retains ? "primary context; " : "";
    if (context_stack != std::vector{hosts_context})
        text += "current context; ";
    for (const auto& [key, resource] : live)
        text += name_of(key.first) + "; ";
    return text;
}

CUresult Driver::call(std::string_view name, Role role, const std::function<CUresult()>& body)
{
    const bool chosen = failing.contains(calls.size()) || name == failing_name;
    // That wait is a part of the free.
    if (name == "cuStreamSynchronize" && !calls.empty() && calls.back().name == "cuMemFreeAsync")
        role = Role::release;
    calls.push_back({name, role});
    if (name == failing_name)
        failing_name = {};
    if (chosen && failure_sticks) {
        is_stuck = true;
        finished_ += std::exchange(queued_, {}).size();
    }
    if (name.starts_with("cuCtxPushCurrent"))
        push_failed_ = chosen;
    const bool fails = chosen || (is_stuck && role != Role::anywhere);
    try {
        const bool needs_context = role == Role::in_context ||
                                   (role == Role::release && !push_failed_ && name != "cuCtxPopCurrent_v2" &&
                                    !name.starts_with("cuDevicePrimaryCtx"));
        if (needs_context && (context_stack.back() != primary_context || retains == 0))
            throw std::logic_error("the device's context is not current");
        const CUresult result = fails && role != Role::release ? failure : body();
        return fails ? failure : result;
    } catch (const std::logic_error& error) {
        misuse += std::string(name) + ": " + error.what() + "; ";
        return CUDA_ERROR_INVALID_VALUE;
    }
}

std::uint64_t Driver::add(Kind kind, Resource resource, std::uint64_t handle)
{
    const Key key{kind, handle ? handle : ++handles_};
    if (resource.parent.second)
        at(resource.parent);
    if (!live.emplace(key, std::move(resource)).second)
        throw std::logic_error("that " + name_of(kind) + " exists already");
    return key.second;
}

Resource& Driver::at(const Key& key)
{
    const auto found = live.find(key);
    if (found == live.end())
        throw std::logic_error("there is no such " + name_of(key.first));
    return found->second;
}

void Driver::remove(const Key& key)
{
    const bool may_be_busy = key.first == Kind::stream || key.first == Kind::event;
    if (at(key).last_work > finished_ && !may_be_busy) {
        misuse += "a " + name_of(key.first) + " went while work used it; ";
        finish();
    }
    std::vector<Key> children;
    for (const auto& [other, resource] : live)
        if (resource.parent == key)
            children.push_back(other);
    for (const Key& child : children) {
        // Nothing can be unmapped after a sticky error.
        if (child.first < Kind::function && !(is_stuck && child.first == Kind::gl_mapping))
            misuse += "a " + name_of(key.first) + " went before its " + name_of(child.first) + "; ";
        remove(child);
    }
    live.erase(key);
}

Key Driver::holder(const void* start, std::size_t bytes) const
{
    for (const auto& [key, resource] : live) {
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(start) - reinterpret_cast<std::uintptr_t>(resource.data);
        if (!resource.data || offset >= resource.bytes)
            continue;
        if (bytes > resource.bytes - offset)
            throw std::logic_error("the range ends past its " + name_of(key.first));
        return key;
    }
    return {};
}

void Driver::enqueue(CUstream stream, const Work& work)
{
    const std::uint64_t number = finished_ + queued_.size() + 1;
    for (const Key& key : work.uses) {
        // An unmap is in order with the stream, so the work holds the registration and not the mapping.
        Resource& used = key.first == Kind::gl_mapping ? at(at(key).parent) : at(key);
        used.last_work = number;
        used.last_stream = stream;
    }
    at({Kind::stream, reinterpret_cast<std::uintptr_t>(stream)}).last_work = number;
    queued_.push_back(work.run);
    polls_ = 0;
}

void Driver::finish(std::uint64_t last_work)
{
    for (; finished_ < last_work && !queued_.empty(); ++finished_) {
        queued_.front()();
        queued_.pop_front();
    }
}

CUresult Driver::poll(std::uint64_t last_work)
{
    if (last_work > finished_ && ++polls_ < 3)
        return CUDA_ERROR_NOT_READY;
    finish(last_work);
    return CUDA_SUCCESS;
}

} // namespace stand_in
