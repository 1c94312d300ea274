// The tie between a GL object and a device: shared memory, a bridge, or staging through the host.
#pragma once

#include "gl/bridge.hpp"
#include "transfers/host_pixels.hpp"

#include <mutex>

namespace kernlight::kit {

class GlLink : public std::enable_shared_from_this<GlLink> {
public:
    /// Each gives a view of the whole object.
    static View create(Device& device, GlKind kind, const ImageDesc& desc);
    static View wrap_texture(Device& device, gl::Name name, Access access);
    static View wrap_buffer(Device& device, gl::Name name, const ImageDesc& desc, Access access);

    GlLink(Device& device, Access access);

    InteropInfo info() const;
    GlKind kind() const { return kind_; }
    Storage storage() const { return storage_; }
    bool is_same_object(const GlLink& other) const;

    // The rest needs Device::gl_mutex.

    View refresh();
    /// Refuses a view of it if the context is not current, or if the object has changed.
    void check(const View& view) const;
    /// Null unless the device is isolated and shares it.
    GlBridge* bridge() const { return bridge_.get(); }
    /// Null if it is staged, or has a bridge.
    Memory* shared() const { return sharing_ ? sharing_->shared.get() : nullptr; }
    /// Around the use of a view of a shared object: copies it to its twin and back, if it has one.
    void copy_to_twin(const View& view) const;
    void copy_from_twin(const View& view) const;
    /// Copies a view of a staged object to packed device memory, and back.
    void pull(Queue& queue, const View& view, const Place& to, const Deadline& deadline);
    void push(Queue& queue, const View& view, const Place& from, const Deadline& deadline);

private:
    /// What must outlast the queued work.
    struct Claim final : Resource, gl::ShareGroup::Remains {
        std::shared_ptr<gl::ShareGroup> group = gl::ShareGroup::join(gl::current());

        ~Claim() override { group->leave(std::move(*this)); }
    };

    View attach(const gl::Api& api, const gl::Object& object);
    std::string share(const gl::Api& api);
    std::byte* host_copy();
    HostPixels layout_in_whole(const View& view) const;

    Device& device_;
    Access access_;
    std::shared_ptr<Claim> claim_;   ///< On the object, if it is the kit's own.
    std::shared_ptr<Claim> sharing_; ///< On the shared memory, and on the twin.
    std::unique_ptr<GlBridge> bridge_;
    gl::Object object_;
    gl::Object twin_;
    gl::Name name_ = 0;
    std::atomic<GlKind> kind_{};
    std::atomic<Storage> storage_{};
    mutable std::mutex info_mutex_;
    InteropInfo info_;
    std::vector<std::byte> host_copy_;
};

} // namespace kernlight::kit
