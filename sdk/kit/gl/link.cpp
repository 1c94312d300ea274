#include "gl/link.hpp"

#include "objects/device.hpp"

#include <kernlight/support/extents.hpp>
#include <kernlight/support/text.hpp>

namespace kernlight::kit {

using namespace support;

GlLink::GlLink(Device& device, Access access)
    : device_(device), access_(checked_access(access)),
      claim_(device.lifetimes().adopt(std::make_unique<Claim>()))
{
    device.lifetimes().collect();
}

View GlLink::create(Device& device, GlKind kind, const ImageDesc& desc)
{
    const auto link = std::make_shared<GlLink>(device, Access::read_write);
    const gl::Api& api = gl::current();
    // GL in software would grant any size, and freeze the machine when the zeros are written.
    if (kind == GlKind::buffer && byte_count(desc) > device.info().max_image_bytes)
        throw Error(Result::out_of_memory,
                    "too little memory for a GL buffer of " + describe(desc) + " pixels");
    link->object_ = gl::create_object(api, kind, desc);
    link->claim_->kind = kind;
    link->claim_->owned = link->object_.name;
    gl::write_pixels(api, link->object_, {{}, desc.extent}, link->host_copy());
    link->host_copy_ = std::vector<std::byte>();
    return link->attach(api, link->object_);
}

View GlLink::wrap_texture(Device& device, gl::Name name, Access access)
{
    const auto link = std::make_shared<GlLink>(device, access);
    return link->attach(gl::current(), gl::inspect_texture(gl::current(), name));
}

View GlLink::wrap_buffer(Device& device, gl::Name name, const ImageDesc& desc, Access access)
{
    const auto link = std::make_shared<GlLink>(device, access);
    return link->attach(gl::current(), gl::inspect_buffer(gl::current(), name, desc));
}

InteropInfo GlLink::info() const
{
    const std::scoped_lock lock(info_mutex_);
    return info_;
}

bool GlLink::is_same_object(const GlLink& other) const
{
    return name_ == other.name_ && claim_->group == other.claim_->group &&
           (kind() == GlKind::buffer) == (other.kind() == GlKind::buffer);
}

View GlLink::refresh()
{
    const gl::Api& api = claim_->group->enter();
    const gl::Object fresh = kind() == GlKind::buffer ? gl::inspect_buffer(api, name_, object_.desc)
                                                      : gl::inspect_texture(api, name_);
    if (shared()) {
        // The old registration goes once its work is done, and before the name is registered again.
        sharing_.reset();
        device_.lifetimes().drain(device_.own_deadline());
    }
    return attach(api, fresh);
}

View GlLink::attach(const gl::Api& api, const gl::Object& object)
{
    object_ = object;
    if (name_ == 0)
        name_ = object.name;
    const std::string cause = share(api);
    kind_ = object.kind;
    storage_ = shared() ? shared()->storage : Storage::linear;

    InteropInfo info{.kind = object.kind,
                     .gl_name = object.name,
                     .gl_internal_format = object.texture_format ? object.texture_format->internal : 0,
                     .shared = shared() || bridge_,
                     .in_place = shared() && twin_.name == 0};
    if (!info.shared)
        copy_text(info.reason, cause + " (GL runs on " + api.renderer() + ", and kernels on " +
                                   device_.info().name + ", " + device_.info().selector + ")");
    const std::scoped_lock lock(info_mutex_);
    info_ = info;
    return {&device_,
            nullptr,
            shared_from_this(),
            object.desc.format,
            object.desc.extent,
            {{}, object.desc.extent},
            access_};
}

/// Shares the object if that can be done, and otherwise gives the cause.
std::string GlLink::share(const gl::Api& api)
{
    twin_ = {};
    bridge_.reset();
    if (object_.texture_format && !object_.texture_format->shareable)
        return "an RGB, sRGB or luminance texture cannot be shared; an RGBA or red one can";
    if (device_.options().flags & DeviceOptions::stage_gl)
        return "the device was opened with stage_gl";
    try {
        if (device_.context().is_remote()) {
            bridge_ = std::make_unique<GlBridge>(device_, object_);
            return {};
        }
        device_.context().require_gl_sharing();
        auto claim = std::make_unique<Claim>();
        gl::Object target = object_;
        if (object_.is_resizable_texture && claim_->owned == 0) {
            target = gl::create_object(api, object_.kind, object_.desc, object_.texture_format);
            claim->kind = target.kind;
            claim->owned = target.name;
        }
        claim->shared = device_.context().share_gl(target.kind, target.name, access_);
        twin_ = claim->owned ? target : gl::Object{};
        sharing_ = device_.lifetimes().adopt(std::move(claim));
        return {};
    } catch (const Error& error) {
        device_.context().check_alive();
        return error.what();
    }
}

void GlLink::copy_to_twin(const View& view) const
{
    if (twin_.name != 0)
        gl::copy_texels(gl::current(), twin_, object_, view.region);
}

void GlLink::copy_from_twin(const View& view) const
{
    if (twin_.name != 0)
        gl::copy_texels(gl::current(), object_, twin_, view.region);
}

void GlLink::check(const View& view) const
{
    const gl::Api& api = claim_->group->enter();
    if (view.whole != object_.desc.extent || view.format != object_.desc.format)
        throw Error(Result::bad_gl_object, "this view was made before " + object_.title() + " became " +
                                               describe(object_.desc) + ": make it again");
    if (!shared() && storage_ != Storage::linear)
        throw Error(Result::bad_gl_object,
                    object_.title() + " is not registered, since its refresh timed out: call refresh again");
    gl::check_unchanged(api, object_, twin_.name != 0);
}

std::byte* GlLink::host_copy()
{
    host_copy_.resize(static_cast<std::size_t>(byte_count(object_.desc)));
    return host_copy_.data();
}

HostPixels GlLink::layout_in_whole(const View& view) const
{
    const std::int64_t row = view.whole.width * view.pixel_bytes();
    const std::int64_t slice = row * view.whole.height;
    const auto& [x, y, z] = view.region.origin;
    const HostLayout layout{.offset =
                                static_cast<std::uint64_t>(z * slice + y * row + x * view.pixel_bytes()),
                            .row_pitch = row,
                            .slice_pitch = slice};
    return {view.desc(), &layout, byte_count(object_.desc), HostPixels::Fit::within};
}

void GlLink::pull(Queue& queue, const View& view, const Place& to, const Deadline& deadline)
{
    gl::read_pixels(gl::current(), object_, host_copy());
    device_.staging().upload({queue.stream(), to, view.desc(), layout_in_whole(view), deadline}, host_copy());
}

void GlLink::push(Queue& queue, const View& view, const Place& from, const Deadline& deadline)
{
    const gl::Api& api = gl::current();
    // GL cannot write a box of a buffer, so one with gaps is merged with the rest on the host.
    const bool merge = object_.kind == GlKind::buffer && !view.is_packed();
    if (merge)
        gl::read_pixels(api, object_, host_copy());
    const HostPixels layout =
        merge ? layout_in_whole(view)
              : HostPixels(view.desc(), nullptr, byte_count(view.desc()), HostPixels::Fit::exact);
    device_.staging().download({queue.stream(), from, view.desc(), layout, deadline}, host_copy());
    gl::write_pixels(api, object_, merge ? Region{{}, view.whole} : view.region, host_copy());
}

} // namespace kernlight::kit
