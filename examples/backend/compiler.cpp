#include "compiler.hpp"

#include <cache/disk_cache.hpp>

#include <fstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace example {

namespace fs = std::filesystem;
using kernlight::Error;
using kernlight::Result;
using Words = std::vector<std::string>;

namespace {

/// A temporary folder that only this user can enter.
struct Folder {
    Folder()
    {
        if (!mkdtemp(path.data()))
            throw Error(Result::file_error,
                        "cannot make " + path + ": " + std::generic_category().message(errno));
    }
    Folder(const Folder&) = delete;
    ~Folder()
    {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    std::string path = fs::temp_directory_path() / "kernlight-XXXXXX";
};

std::string read_file(const std::string& path)
{
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::string& path, const std::string& bytes)
{
    if (!(std::ofstream(path, std::ios::binary) << bytes).flush())
        throw Error(Result::file_error, "cannot write " + path);
}

kit::Compiled run_compiler(const Folder& folder, Words words)
{
    words.insert(words.begin(), "c++");
    std::vector<char*> arguments;
    for (std::string& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    char english[] = "LC_ALL=C"; // The kit looks for "error" and "warning" in the log.
    std::vector<char*> variables{english};
    for (char** variable = environ; *variable; ++variable)
        if (!std::string_view(*variable).starts_with("LC_ALL="))
            variables.push_back(*variable);
    variables.push_back(nullptr);

    const std::string log = folder.path + "/log";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int failure = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), variables.data());
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (!failure && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        failure = errno;
    if (failure)
        throw Error(Result::unavailable, "cannot run c++ (" + std::generic_category().message(failure) +
                                             "). It needs g++ or clang++ on the PATH under that name");
    return {status == 0, read_file(log), nullptr};
}

std::unique_ptr<Function> load_function(const std::string& path)
{
    auto function = std::make_unique<Function>();
    function->library.reset(dlopen(path.c_str(), RTLD_NOW));
    if (!function->library)
        throw Error(Result::unavailable, std::string("cannot load a compiled kernel: ") + dlerror());
    void* const plain = dlsym(function->library.get(), "knl_run");
    function->has_barriers = !plain;
    function->entry = reinterpret_cast<Grid::Entry>(
        plain ? plain : dlsym(function->library.get(), "knl_run_with_barriers"));
    function->max_threads = max_group_threads;
    return function;
}

} // namespace

const std::string& compiler_version()
{
    static const std::string version = [] {
        const std::string log = run_compiler({}, {"--version"}).log;
        return log.substr(0, log.find('\n'));
    }();
    return version;
}

kit::Compiled compile(const std::string& text, bool load)
{
    const std::string source = load ? text + runner_text : text;
    Words options{"-std=c++20", "-O2", "-fPIC", "-fwrapv", "-fno-strict-aliasing", "-Wno-narrowing"};
    // A kernel whose arrays would overrun its stack does not compile.
    const std::string too_large = "frame-larger-than=" + std::to_string(stack_bytes / 2);
    options.insert(options.end(),
                   {"-W" + too_large, "-Werror=" + too_large, load ? "-shared" : "-fsyntax-only"});
    Words key = options;
    key.insert(key.end(), {compiler_version(), source});

    const Folder folder;
    const std::string input = folder.path + "/kernel.cpp";
    const std::string output = folder.path + "/kernel.so";
    const kit::DiskCache cache;
    kit::Compiled result;
    if (const auto found = cache.find(key)) {
        result = {true, found->at(0), nullptr};
        write_file(output, found->at(1));
    } else {
        write_file(input, source);
        options.insert(options.end(), {input, "-o", output});
        result = run_compiler(folder, options);
        if (result.succeeded)
            cache.store(key, {result.log, read_file(output)});
    }
    if (result.succeeded && load)
        result.function = load_function(output);
    return result;
}

} // namespace example
