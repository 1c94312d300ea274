// What `kernlight run` and `kernlight convert` do: a kernel over one file or many, and copies from files to
// files. docs/command-line.md and docs/batches.md tell what each option means. Nothing here prints or exits.
#pragma once

#include <kernlight/argument_text.hpp>
#include <kernlight/camera_stream.hpp>

#include <atomic>
#include <functional>
#include <map>

namespace kernlight {

/// What a batch does about outputs that are there already.
enum class ExistingOutputs : std::uint8_t {
    updated,  ///< Files are replaced, but a CSV of many files loses no row that is not measured again.
    refused,  ///< It throws OutputsExist.
    replaced, ///< Such a CSV too, whatever it holds.
};

/// For an input that is camera:SOURCE. docs/cameras.md tells what each option means.
struct CameraOptions {
    std::vector<Assignment> features{};
    std::optional<std::uint64_t> frames{};
    std::uint32_t duration_ms = wait_forever;
    std::optional<std::uint32_t> frame_timeout_ms{};
    StreamOptions stream{};
    bool overwrite = false;
    bool keeps_format = false; ///< The output images get the format of the frames.

    /// Opens SOURCE or camera:SOURCE, and sets the features in their order.
    Camera open(const std::string& name) const;
    /// For a command that has no camera.
    void refuse_if_given() const;
};

struct BatchOptions {
    std::string what{};                     ///< As for parse_kernel_name.
    std::vector<std::string> assignments{}; ///< Each is NAME=VALUE.
    OutputWish wish{};                      ///< For all output images.
    CompileOptions compile{};
    std::vector<Assignment> constants{};
    LaunchDesc launch{};
    std::uint32_t timeout_ms =
        wait_forever; ///< For each launch. An isolated device gets it as its time limit.
    ReadOptions read{};
    WriteOptions write{};
    bool each_slice = false;
    bool keep_pixel_size = false;
    bool skip_done = false;
    std::optional<std::uint64_t> memory{}; ///< Bytes.
    /// By an input's name: the files of one stack, in their order. Its assignment names the first.
    std::map<std::string, std::vector<std::string>> stacks{};
    ExistingOutputs existing = ExistingOutputs::updated;
    CameraOptions camera{};
};

struct ConvertOptions {
    std::vector<std::string> inputs{}; ///< Files, wildcards or folders.
    std::string output{};              ///< A file, a template or a folder.
    ReadOptions read{};
    WriteOptions write{};
    bool overwrite = false;
    bool skip_done = false;
};

/// Counts the files of the leading input. A series is one.
struct BatchProgress {
    std::size_t files = 0;
    std::size_t ended = 0; ///< With those that were skipped or failed.
    std::size_t skipped = 0;
    std::size_t failed = 0;
    double part = 0; ///< How much of the next file is done, from 0 to 1.
};

struct CameraProgress {
    std::uint64_t frames = 0;
    std::uint64_t missing = 0; ///< Lost or incomplete, before the latest of those.
};

/// What a batch has to tell. Every method is called on the thread that started the batch, and must not throw.
class BatchObserver {
public:
    virtual ~BatchObserver() = default;

    /// Called once before any file is created, and then after each step forward.
    virtual void progress(const BatchProgress& /*progress*/) {}
    /// In a run on a camera: after each frame, and now and then while none comes.
    virtual void camera_progress(const CameraProgress& /*progress*/) {}
    /// A sentence for the user about something that did not fail.
    virtual void note(const std::string& /*text*/) {}
    virtual void compiler_warnings(const std::string& /*lines*/) {}
    /// The next lines, as CSV, of the tables that were given no file. An empty line parts two tables.
    virtual void table_lines(const std::string& /*lines*/) {}
    /// The file gets no outputs and no rows, and the batch goes on.
    virtual void file_failed(const std::string& /*file*/, const std::exception& /*failure*/) {}
    /// The batch ends early, and its files are in order. It will throw `failure` once the launch that is
    /// running has finished, which a kernel that hangs never does. So a program that would exit anyway can
    /// exit here.
    virtual void ending_early(const std::exception& /*failure*/) {}
    /// All of run_batch's work is done, and it has only its memory and its device to release.
    virtual void finished(const BatchProgress& /*result*/) {}
};

/// What a batch throws once it sees that it was cancelled.
class BatchCancelled : public Error {
public:
    BatchCancelled()
        : Error(Result::failed, "interrupted: finished files are whole, and --skip-done goes on from them")
    {
    }
};

/// What a batch that may replace no file throws, before it has written any.
class OutputsExist : public Error {
public:
    explicit OutputsExist(const std::string& text) : Error(Result::file_error, text) {}
};

/// Runs the batch on the device's default queue, and returns when all its files have ended. Any thread may
/// set `cancel` meanwhile. Throws Error for a failure that ends the whole batch, which every failure does
/// where the input is not a wildcard or a folder. Either way no file is left half written. For a run on a
/// camera, `cancel` is an ordinary end.
///
///     BatchObserver silent;
///     const BatchProgress result =
///         run_batch(device, {.what = "gaussian", .assignments = {"src=frames", "dst=smooth/", "sigma=2"}},
///         silent);
BatchProgress run_batch(const Device& device, const BatchOptions& options, BatchObserver& observer,
                        const std::atomic<bool>& cancel = false);
/// The same on the device that `open` gives. The first files are decoded while it runs. `has_many_files`
/// tells whether an argument names several files.
BatchProgress run_batch(const std::function<Device(bool has_many_files)>& open, const BatchOptions& options,
                        BatchObserver& observer, const std::atomic<bool>& cancel = false);

/// Copies planes from files to files. It ends, fails and is cancelled as run_batch is.
BatchProgress convert_files(const ConvertOptions& options, BatchObserver& observer,
                            const std::atomic<bool>& cancel = false);

} // namespace kernlight
