// The way between a GL object and a device in another process that needs no host copy: memory that the device
// exports and GL imports as a buffer. GL copies the pixels between that buffer and the object.
#pragma once

#include "gl/object.hpp"
#include "gl/share_group.hpp"
#include "objects/queue.hpp"

namespace kernlight::kit {

/// Every method but the destructor needs the object's context, and Device::gl_mutex.
class GlBridge {
public:
    /// Throws an Error with the cause if the object must be staged.
    GlBridge(Device& device, const gl::Object& object);
    GlBridge(const GlBridge&) = delete;
    GlBridge& operator=(const GlBridge&) = delete;
    ~GlBridge();

    /// Memory of the object's size that no earlier work uses any more.
    Memory& take(const Deadline& deadline);
    /// Copies the whole object to that memory.
    void pull();
    /// After the work on that memory is queued.
    void give_back(Stream& stream);
    /// Waits for that work, and copies a view to the object. A view with gaps in a buffer needs a pull first.
    void push(const View& view, const Deadline& deadline);

private:
    struct Import;

    void connect();

    Device& device_;
    gl::Object object_;
    std::unique_ptr<Fence> last_use_;
    std::shared_ptr<Memory> memory_;
    std::uint32_t losses_ = 0; ///< Of the device, when it made that memory.
    std::unique_ptr<Import> import_;
    std::shared_ptr<gl::ShareGroup> group_;
};

} // namespace kernlight::kit
