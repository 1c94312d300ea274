// What the built-in operations share: their arguments, checked under the operation's own names.
#pragma once

#include "sources.hpp"

#include <kernlight/support/kernel_base.hpp>

namespace kernlight::imaging {

class Operation : public support::KernelBase {
protected:
    using Call = support::Call;

    Operation(const Device& device, support::Signature signature, std::uint32_t flags);

    /// As embedded_program.
    Program program(std::string_view source, const std::string& file,
                    std::vector<std::string> options = {}) const;

    /// The size and format of an image argument, or of the descriptor that stands for one. Refuses another
    /// device's image, a read-only output and untyped memory.
    ImageDesc desc_of(const Call& call, std::uint32_t index) const;
    /// The same for the image that the operation runs over, which a launch's extent must not contradict.
    ImageDesc source_of(const Call& call, std::uint32_t index) const;
    /// ImageInfo::alignment of an image argument. A descriptor stands for a new image.
    static std::uint32_t alignment_of(const Call& call, std::uint32_t index);
    /// Whether two arguments, each checked by desc_of or left out, share a pixel.
    static bool overlap(const Call& call, std::uint32_t a, std::uint32_t b);
    Table table_of(const Call& call, std::uint32_t index) const;
    /// A launch's queue, also where the caller gave none.
    Queue queue_of(IQueue* queue) const;
    const Device& device() const { return device_; }
    /// Throws Result::not_supported on a device without doubles. `subject` is what needs them.
    void require_doubles(const std::string& subject) const;

    /// For an operation whose results are all tables.
    ImageDesc output_for(const Call& call, std::uint32_t index) override;
    Coverage coverage_of(std::uint32_t /*index*/) const override { return Coverage::whole; }

private:
    template <class Wrapper, class Interface>
    Wrapper own_object(const Call& call, std::uint32_t index) const;

    Device device_;
    bool has_doubles_;
};

} // namespace kernlight::imaging
