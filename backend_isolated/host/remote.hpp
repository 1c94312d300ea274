#pragma once

#include "host/context.hpp"

namespace kernlight::isolated {

/// An object's twin in the worker. A new worker gets it when it is first used there, so recovery takes no
/// longer with many objects.
class Remote {
public:
    using Make = std::function<void(Worker&, Id)>;

    /// With no `make`, the worker makes it by itself.
    explicit Remote(Context& context, Make make = {}) : context_(context), make_(std::move(make)) {}
    Remote(const Remote&) = delete;
    Remote& operator=(const Remote&) = delete;
    ~Remote();

    Context& context() const { return context_; }
    Id id_in(Worker& worker);
    /// For a twin that was made without `make`.
    void adopt(const Worker& worker, Id id);

private:
    Context& context_;
    Make make_;
    Id id_ = context_.new_ids();
    std::atomic<std::uint32_t> worker_{0};
    std::mutex making_;
};

} // namespace kernlight::isolated
