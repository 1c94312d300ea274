#include "status.hpp"

#include "values.hpp"

#include <kernlight/support/text.hpp>

#include <limits>
#include <list>
#include <map>
#include <mutex>

namespace kernlight::c {

namespace {

struct KindOfFailure {
    Result result; ///< Result::ok where only the flat API has it.
    const char* text;
};

/// In the order of the KNL_ERROR_KIND_ values, from 1.
constexpr KindOfFailure kinds[] = {
    {Result::invalid_argument, "an argument was refused"},
    {Result::ok, "a handle was not valid"},
    {Result::not_found, "a name was not found"},
    {Result::not_supported, "the device cannot do that"},
    {Result::unavailable, "a plug-in, driver or library is missing"},
    {Result::out_of_memory, "memory ran out"},
    {Result::limit_exceeded, "a limit was passed"},
    {Result::file_error, "a file could not be read or written"},
    {Result::compile_error, "a kernel did not compile"},
    {Result::kernel_error, "a kernel stored outside an image"},
    {Result::no_gl_context, "the right GL context was not current"},
    {Result::bad_gl_object, "a GL object was unsupported, changed or deleted"},
    {Result::timeout, "a wait timed out"},
    {Result::ok, "a wait was aborted"},
    {Result::device_lost, "the device was lost"},
    {Result::time_limit, "work ran past its time limit"},
    {Result::contents_lost, "an image's pixels were lost"},
    {Result::failed, "a driver failed"},
    {Result::ok, "a camera had no more frames"},
};
static_assert(std::size(kinds) == KNL_ERROR_KIND_ENDED);

/// A status is -(ticket * kind_range + kind), so that the kind can be read off its last two digits.
constexpr int kind_range = 100;

int kind_of(Result result)
{
    if (result == Result::no_interface)
        return KNL_ERROR_KIND_NOT_SUPPORTED;
    for (int kind = 1; kind < KNL_ERROR_KIND_FAILED; ++kind)
        if (kinds[kind - 1].result == result)
            return kind;
    return KNL_ERROR_KIND_FAILED;
}

int kind_of(knl_status status)
{
    const int kind = -(status % kind_range);
    if (status != KNL_OK && (kind < 1 || kind > KNL_ERROR_KIND_ENDED))
        support::refuse(std::to_string(status) + " is not a status of Kernlight");
    return kind;
}

/// The latest messages. One that comes again keeps its status, so a loop that keeps failing in the same way
/// pushes no other loop's message out.
class Messages {
public:
    knl_status add(int kind, std::string text)
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = by_text_.find({kind, text}); known != by_text_.end()) {
            all_.splice(all_.end(), all_, known->second);
            return known->second->status;
        }
        if (all_.size() == capacity) {
            by_text_.erase({kind_of(all_.front().status), all_.front().text});
            all_.pop_front();
        }
        ticket_ = ticket_ % last_ticket + 1;
        const auto added = all_.insert(all_.end(), {-(ticket_ * kind_range + kind), std::move(text)});
        by_text_[{kind, added->text}] = added;
        return added->status;
    }

    std::string find(knl_status status)
    {
        const int kind = kind_of(status);
        if (kind == KNL_OK)
            return {};
        const std::scoped_lock lock(mutex_);
        for (auto message = all_.rbegin(); message != all_.rend(); ++message)
            if (message->status == status)
                return message->text;
        return std::string(kinds[kind - 1].text) + " (the whole message is no longer kept)";
    }

private:
    static constexpr std::size_t capacity = 4096;
    static constexpr int last_ticket = std::numeric_limits<int>::max() / kind_range - 1;

    struct Message {
        knl_status status;
        std::string text;
    };

    std::mutex mutex_;
    std::list<Message> all_; ///< The oldest first.
    std::map<std::pair<int, std::string_view>, std::list<Message>::iterator> by_text_;
    int ticket_ = 0;
};

Messages& messages()
{
    // Never destroyed, since the host's threads may outlive static destructors.
    static auto& all = *new Messages;
    return all;
}

} // namespace

knl_status report_exception(const char* function) noexcept
{
    const auto report = [&](int kind, std::string_view text) noexcept {
        constexpr std::size_t longest = 16384;
        try {
            std::string kept(std::min(text.size() + 1, longest), '\0');
            support::copy_text(kept, text);
            kept.resize(kept.find('\0'));
            return messages().add(kind, std::string(function) + ": " + kept);
        } catch (const std::exception&) {
            return -kind;
        }
    };
    try {
        throw;
    } catch (const Error& error) {
        return report(kind_of(error.code()), error.what());
    } catch (const OwnError& error) {
        return report(error.kind, error.what());
    } catch (const std::bad_alloc&) {
        return report(KNL_ERROR_KIND_OUT_OF_MEMORY, "the host is out of memory");
    } catch (const std::exception& error) {
        return report(KNL_ERROR_KIND_FAILED, error.what());
    } catch (...) {
        return report(KNL_ERROR_KIND_FAILED, "an exception of unknown type was thrown");
    }
}

} // namespace kernlight::c

using namespace kernlight::c;

knl_status knl_error_kind(knl_status status, int* kind)
{
    return guard(__func__, [&] { place(kind, "kind") = kind_of(status); });
}

knl_status knl_error_message(knl_status status, char* text, int capacity, int* length)
{
    return guard(__func__,
                 [&] { TextResult(text, capacity, length).put_what_fits(messages().find(status)); });
}
