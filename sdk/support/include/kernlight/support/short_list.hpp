// A list with a fixed capacity, for paths that must neither allocate nor clear memory that they do not use.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>

namespace kernlight::support {

template <class T, std::size_t Capacity>
class ShortList {
public:
    ShortList() {} // NOLINT(modernize-use-equals-default): the union must stay unconstructed
    explicit ShortList(std::size_t count)
    {
        while (size_ < count)
            emplace_back();
    }
    ShortList(const ShortList&) = delete;
    ShortList& operator=(const ShortList&) = delete;
    ~ShortList() { std::destroy(begin(), end()); }

    template <class... Values>
    T& emplace_back(Values&&... values)
    {
        if (size_ == Capacity)
            throw std::length_error("a fixed-size list is full");
        T* item = new (end()) T{std::forward<Values>(values)...};
        ++size_;
        return *item;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }

private:
    union {
        T items_[Capacity];
    };
    std::size_t size_ = 0;
};

} // namespace kernlight::support
