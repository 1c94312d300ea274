// Arguments for the random test, drawn by each parameter's name: mostly ones that work, and often not.
#pragma once

#include "api.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <random>

namespace kernlight::test::flat {

/// The handles that all threads use and close at will, by the name of a parameter that takes them.
class Scene {
public:
    explicit Scene(std::string folder) : folder_(std::move(folder)) {}

    /// Makes again whatever has been closed.
    void mend();
    knl_handle get(const std::string& name);
    void offer(const std::string& name, knl_handle handle);
    const std::string& folder() const { return folder_; }

private:
    std::string folder_;
    int recordings_ = 0;
    std::mutex mutex_;
    std::map<std::string, knl_handle> handles_;
};

/// One thread's source of arguments. A length never claims more than its array holds, which no function can
/// tell.
class Draw {
public:
    Draw(Scene& scene, unsigned seed) : scene_(scene), random_(seed) {}

    bool one_in(unsigned count) { return random_() % count == 0; }
    template <class T>
    T one_of(std::initializer_list<T> values)
    {
        return values.begin()[random_() % values.size()];
    }

    /// Starts a call, in which all arguments are meant to work, or any may be wrong.
    void begin(const std::string& function);
    /// Hands what the call made to the scene.
    void end(knl_status status);

    knl_handle handle(const std::string& name);
    knl_int64 number(const std::string& name);
    const char* text(const std::string& name);
    void* pointer(const std::string& name);

private:
    bool goes_wrong() { return hostile_ && one_in(3); }

    Scene& scene_;
    std::mt19937 random_;
    std::string function_;
    bool hostile_ = false;
    knl_int64 text_bytes_ = 0; ///< Of the latest source.
    std::deque<std::string> texts_;
    std::deque<std::pair<std::string, std::vector<std::uint64_t>>> arrays_;
    /// A buffer's memory is the caller's to keep from races, so threads share none.
    knl_handle buffer_ = 0;
    knl_handle buffer_device_ = 0;
    void* instance_ = nullptr;
};

} // namespace kernlight::test::flat
