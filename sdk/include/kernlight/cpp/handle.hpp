// References and exceptions for the C++ layer.
#pragma once

#include "../abi/object.hpp"

#include <stdexcept>
#include <string>
#include <utility>

namespace kernlight {

/// What every call of the C++ layer throws.
class Error : public std::runtime_error {
public:
    Error(Result code, const std::string& text) : std::runtime_error(text), code_(code) {}
    Result code() const noexcept { return code_; }

private:
    Result code_;
};

/// Whether a call that failed so has lost its device, which then has to be recovered or opened again.
constexpr bool loses_device(Result code) noexcept
{
    return code == Result::device_lost || code == Result::time_limit;
}

/// Throws if a call on `object` failed.
inline void check(Result result, IObject* object)
{
    if (result != Result::ok)
        throw Error(result, object->last_error());
}

/// A counted reference to an interface.
template <class T>
class Ref {
public:
    Ref() = default;
    /// Takes a new reference.
    explicit Ref(T* object) noexcept : object_(object)
    {
        if (object_)
            object_->add_ref();
    }
    Ref(const Ref& other) noexcept : Ref(other.object_) {}
    Ref(Ref&& other) noexcept : object_(other.detach()) {}
    Ref& operator=(Ref other) noexcept
    {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Ref()
    {
        if (object_)
            object_->release();
    }

    /// Takes over a reference that the caller owns.
    static Ref adopt(T* object) noexcept
    {
        Ref result;
        result.object_ = object;
        return result;
    }
    /// Hands the reference to the caller.
    T* detach() noexcept { return std::exchange(object_, nullptr); }
    /// Empties itself, and gives the place for an out parameter.
    T** put() noexcept
    {
        *this = Ref();
        return &object_;
    }

    T* get() const noexcept { return object_; }
    T* operator->() const noexcept { return object_; }
    T& operator*() const noexcept { return *object_; }
    explicit operator bool() const noexcept { return object_ != nullptr; }

private:
    T* object_ = nullptr;
};

/// Another interface of an object; empty if it has none such.
template <class T>
Ref<T> query(IObject* object)
{
    void* found = nullptr;
    if (!object || object->query(&T::id, &found) != Result::ok)
        return {};
    return Ref<T>::adopt(static_cast<T*>(found));
}

/// Base of the C++ layer's classes. Copies refer to the same object; a default-constructed one is empty.
template <class T>
class Handle {
public:
    Handle() = default;
    explicit Handle(Ref<T> object) noexcept : object_(std::move(object)) {}

    /// The interface, without a new reference.
    T* get() const noexcept { return object_.get(); }
    explicit operator bool() const noexcept { return static_cast<bool>(object_); }

protected:
    T& self() const
    {
        if (!object_)
            throw Error(Result::invalid_argument, "an empty Kernlight object was used: create it first");
        return *object_;
    }

    template <class Method, class... Values>
    void call(Method method, Values... values) const
    {
        check((self().*method)(values...), get());
    }

    /// Calls a method whose last parameter receives a value.
    template <class Value, class Method, class... Values>
    Value fetch(Method method, Values... values) const
    {
        Value value{};
        call(method, values..., &value);
        return value;
    }

    /// Calls a method whose last parameter receives an object.
    template <class Interface, class Method, class... Values>
    Ref<Interface> make(Method method, Values... values) const
    {
        return Ref<Interface>::adopt(fetch<Interface*>(method, values...));
    }

private:
    Ref<T> object_;
};

} // namespace kernlight
