// The table of handles. A function holds what it looked up, so another thread may close the handle meanwhile.
#pragma once

#include "values.hpp"

#include <kernlight/kernlight.hpp>

#include <memory>

namespace kernlight::c {

enum class Kind {
    device,
    image,
    buffer,
    program,
    kernel,
    call,
    table,
    queue,
    event,
    sequence,
    camera,
    recorder,
    stack,
    view
};

/// "image"
const char* name_of(Kind kind);

/// What the flat API keeps for a handle beside its object.
struct State {
    virtual ~State() = default;
    /// Runs once the handle is out of the table.
    virtual void on_close() {}
};

struct Entry {
    Kind kind;
    knl_handle device; ///< Whose closing closes this one. A device has its own handle here.
    Ref<IObject> object;
    std::shared_ptr<State> state;
};

/// Fails if the entry's device was closed meanwhile.
knl_handle add_handle(Entry entry);
/// Refuses a handle that is not open, or of none of those kinds; an empty list takes any. `name` is the
/// parameter's.
Entry find_handle(knl_handle handle, const char* name, std::initializer_list<Kind> kinds);
/// Gives an open handle another object and state, of the same kind and device.
void replace_handle(knl_handle handle, Entry entry);
bool is_open(knl_handle handle);
bool was_closed(knl_handle handle);
/// False if it was not open.
bool close_handle(knl_handle handle);

/// A handle's object, in the C++ layer's class.
template <class Wrapper, class Interface, Kind Which>
struct Found : Wrapper {
    static constexpr Kind kind = Which;

    Found() = default;
    Found(knl_handle handle, const char* name) : Found(find_handle(handle, name, {Which})) {}
    explicit Found(Entry entry)
        : Wrapper(Ref<Interface>::adopt(static_cast<Interface*>(entry.object.detach()))),
          device(entry.device), state(std::move(entry.state))
    {
    }

    using Wrapper::call;
    using Wrapper::fetch;
    using Wrapper::make;

    knl_handle device = 0;
    std::shared_ptr<State> state;
};

using FoundDevice = Found<Device, IDevice, Kind::device>;
using FoundImage = Found<Image, IImage, Kind::image>;
using FoundBuffer = Found<HostBuffer, IHostBuffer, Kind::buffer>;
using FoundProgram = Found<Program, IProgram, Kind::program>;
using FoundKernel = Found<Kernel, IKernel, Kind::kernel>;
using FoundTable = Found<Table, ITable, Kind::table>;
using FoundQueue = Found<Queue, IQueue, Kind::queue>;
using FoundEvent = Found<Event, IEvent, Kind::event>;
using FoundSequence = Found<Sequence, ISequence, Kind::sequence>;

/// A device stands for its default queue.
Queue queue_of(const Entry& entry);
/// Empty for 0, the default queue.
Queue queue_of(knl_handle queue);
std::vector<FoundBuffer> buffers_of(knl_handle device);

/// The place for a new handle, which is 0 until it is given one.
class HandleResult {
public:
    HandleResult(knl_handle* out, const char* name) : out_(place(out, name) = 0) {}

    template <class Wrapper>
    void put(Kind kind, knl_handle device, const Wrapper& object, std::shared_ptr<State> state = {}) const
    {
        out_ = add_handle({kind, device, Ref<IObject>(object.get()), std::move(state)});
    }

private:
    knl_handle& out_;
};

/// The body of a function that makes a handle from another. `make` takes the parent, and gives the object.
template <class Parent, class Make>
knl_status make_from(const char* function, knl_handle parent, Kind kind, knl_handle* out,
                     const Make& make) noexcept
{
    return guard(function, [&] {
        const HandleResult result(out, name_of(kind));
        const Parent found(parent, name_of(Parent::kind));
        result.put(kind, found.device, make(found));
    });
}

} // namespace kernlight::c
