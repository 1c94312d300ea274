// The viewer's command line.
#pragma once

#include <kernlight/argument_text.hpp>
#include <kernlight/imaging.hpp>
#include <kernlight/stack_files.hpp>

#include <QStringList>

#include <iostream>
#include <optional>
#include <variant>

namespace kernlight::viewer {

struct Options {
    std::vector<std::string> files{}; ///< Or one camera:SOURCE. None: the simulated camera.
    OpenOptions open{};
    std::optional<KernelName> kernel{};
    std::vector<std::string> assignments{};
    OutputWish outputs{};
    std::string show{}; ///< Empty: the chain's result.
    std::string device{};
    std::optional<std::uint32_t> timeLimitMs{};
    bool inProcess = false;
    std::string screenshot{};
};

/// The options; or, having printed help or a usage error, the exit status.
std::variant<Options, int> parseOptions(int argc, const char* const* argv,
                                        std::ostream& mistakes = std::cerr);

/// The SOURCE of camera:SOURCE, if that is what the word is.
inline std::optional<QString> cameraNamed(const QString& word)
{
    const std::optional<std::string> source = camera_source(word.toStdString());
    return source ? std::optional(QString::fromStdString(*source)) : std::nullopt;
}

enum class FileKind { image, raw, chain, kernel, header, work };
inline constexpr char workSuffix[] = "kernlight";

/// By its extension.
inline FileKind kindOfFile(const QString& path)
{
    const auto isOneOf = [&](const QStringList& endings) {
        return endings.contains(path.section('.', -1), Qt::CaseInsensitive);
    };
    return is_chain_file(path.toStdString()) ? FileKind::chain
           : isOneOf({workSuffix})           ? FileKind::work
           : isOneOf({"knl", "cu", "cl"})    ? FileKind::kernel
           : isOneOf({"h", "hpp", "cuh"})    ? FileKind::header
           : isOneOf({"raw", "bin", "dat"})  ? FileKind::raw
                                             : FileKind::image;
}

} // namespace kernlight::viewer
