#include <kernlight/support/paths.hpp>

#include <chrono>

namespace kernlight::support {

namespace fs = std::filesystem;

bool is_absolute_path(const fs::path& path)
{
    return path.is_absolute();
}

fs::path absolute_path(const fs::path& path)
{
    std::error_code failure;
    const fs::path absolute = fs::absolute(path, failure);
    return failure ? path : absolute;
}

fs::path real_path(const fs::path& path)
{
    const fs::path absolute = absolute_path(path);
    std::error_code failure;
    fs::path real = fs::weakly_canonical(absolute, failure);
    // Once more, since `new/../link` loses its missing folder only in the first pass.
    if (!failure)
        real = fs::weakly_canonical(real, failure);
    return failure ? absolute.lexically_normal() : real;
}

fs::path comparable_path(const fs::path& path)
{
    return path;
}

fs::path path_from(const fs::path& folder, const fs::path& path)
{
    return folder / path;
}

fs::path path_between(const fs::path& folder, const fs::path& target)
{
    return target.lexically_proximate(folder);
}

bool is_folder(const fs::path& path)
{
    std::error_code absent;
    return fs::is_directory(path, absent);
}

std::error_code make_folders(const fs::path& folder)
{
    std::error_code failure;
    fs::create_directories(folder, failure);
    return failure;
}

std::error_code rename_over(const fs::path& from, const fs::path& to)
{
    std::error_code failure;
    fs::rename(from, to, failure);
    return failure;
}

std::error_code obstacle_to_renaming(const fs::path& /*file*/)
{
    return {};
}

std::int64_t write_time(const fs::path& file)
{
    std::error_code absent;
    return static_cast<std::int64_t>(fs::last_write_time(file, absent).time_since_epoch().count());
}

double unix_write_time(const fs::path& file)
{
    using Seconds = std::chrono::duration<double>;
    const Seconds age = fs::file_time_type::clock::now() - fs::last_write_time(file);
    return (Seconds(std::chrono::system_clock::now().time_since_epoch()) - age).count();
}

} // namespace kernlight::support
