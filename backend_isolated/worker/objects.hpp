// What the host has made in this worker, by the host's numbers.
#pragma once

#include "channel/protocol.hpp"

#include "driver/driver.hpp"

#include <unordered_map>

namespace kernlight::isolated {

struct MemoryTwin {
    std::shared_ptr<kit::Memory> memory;
    std::uint64_t bytes = 0; ///< What work may touch. A surface's driver checks that itself.
};

struct CodeTwin {
    std::shared_ptr<kit::Resource> owner;
    std::vector<kit::Function*> functions;
    kit::NativeProgram* program = nullptr; ///< If the owner is one, and these are its entries.
};

/// Requests add to it on any thread. Only the thread of the orders destroys, so what that finds stays valid.
class Objects {
public:
    template <class Twin>
    void add(Id id, Twin twin)
    {
        Any previous; // After a request that was repeated. Like all, it is destroyed outside the lock.
        const std::scoped_lock lock(mutex_);
        previous = std::exchange(objects_[id], std::move(twin));
    }

    /// Null if there is none of that kind.
    template <class Twin>
    Twin* find(Id id)
    {
        const std::scoped_lock lock(mutex_);
        const auto found = objects_.find(id);
        return found == objects_.end() ? nullptr : std::get_if<Twin>(&found->second);
    }

    template <class Twin>
    Twin& at(Id id)
    {
        Twin* const twin = find<Twin>(id);
        expect(twin != nullptr, "the number of no such object");
        return *twin;
    }

    void destroy(Id id)
    {
        decltype(objects_)::node_type gone;
        const std::scoped_lock lock(mutex_);
        gone = objects_.extract(id);
    }

private:
    using Any =
        std::variant<MemoryTwin, CodeTwin, std::unique_ptr<kit::Fence>, std::unique_ptr<kit::Replayer>>;

    std::mutex mutex_;
    std::unordered_map<Id, Any> objects_;
};

} // namespace kernlight::isolated
