#include "chain_inputs.hpp"

#include "source_files.hpp"

#include <kernlight/camera_region.hpp>

#include <QFileInfo>

#include <algorithm>

namespace kernlight::viewer {

bool ChainInputs::openFiles(const WiredChain& chain, const OpenOptions& options)
{
    std::map<QString, OpenFile> wanted;
    bool hasOpened = false;
    for (const InputFile& file : chain.files) {
        if (file.isSource())
            continue;
        OpenFile& open = files_[file.path];
        if (const QDateTime modified = QFileInfo(file.path).lastModified();
            !open.reader || modified != open.modified) {
            open = {modified, openReader(filesOf({file.path}), {}, options)};
            hasOpened = true;
        }
        wanted[file.path] = open;
    }
    files_ = std::move(wanted);
    return hasOpened;
}

bool ChainInputs::bind(const WiredChain& chain, const Selection& selection, const LiveFrame& frame)
{
    const Source* source = selection.source.get();
    const bool hasOpened = openFiles(chain, source ? source->options.open : OpenOptions());
    QJsonArray declared = chain.parameters;
    // A chain that reads nothing still has the source to show.
    if (chain.files.isEmpty() && declaration(declared, chain.input).isEmpty())
        declared.append(QJsonObject{{"name", chain.input}, {"kind", "input"}});

    std::vector<InputSource> inputs;
    readers_.clear();
    cameraInputs_.clear();
    for (const QJsonValue parameter : std::as_const(declared)) {
        const QString name = parameter["name"].toString();
        InputSource input{.name = name.toStdString(),
                          .channel = valueText(parameter["channel"]).toStdString()};
        if (const auto file = chain.files.find(name); file != chain.files.end()) {
            if (file->isSource() && !source)
                throw Error(Result::invalid_argument,
                            "'" + input.name + "' is a frame of the source's file: open a file");
            readers_[input.name] = file->isSource() ? source->reader : files_.at(file->path).reader;
            input.open.emplace(file->isSource() ? source->files.front() : file->path.toStdString(),
                               readers_[input.name]);
            input.planes = file->isSource() ? file->planesWithin(source->options.planes) : file->planes;
        } else if (name != chain.input && input.channel.empty()) {
            continue;
        } else if (!source) {
            if (!input.channel.empty() && input.channel != "0")
                throw Error(Result::invalid_argument, "the chain reads channel '" + input.channel +
                                                          "', but the camera has only 0: open a file");
            cameraInputs_ << name;
            continue;
        } else {
            readers_[input.name] = source->reader;
        }
        if (name == chain.input) {
            input.open.emplace(source->files.front(), source->reader);
            input.planes = source->options.planes;
        }
        // The set takes its first input for the source.
        inputs.insert(name == chain.input ? inputs.begin() : inputs.end(), std::move(input));
    }
    set_ = InputSet(inputs, {.pixel_size = selection.pixelSize});
    if (!selection.allSlices)
        set_.check_slices_match();
    sourceName_ = cameraInputs_.isEmpty() ? qt(inputs.front().name) : cameraInputs_.first();
    cameraFrame_ = source ? LiveFrame() : frame;
    const PixelSize scale = selection.pixelSize.value_or(PixelSize());
    cameraSpacing_ = {scale.x, scale.y, scale.z};
    if (!cameraInputs_.isEmpty())
        set_.assume_unit(scale.unit);
    return hasOpened;
}

void ChainInputs::checkProjection(const Reach& reach) const
{
    if (set_.axes().extent.depth > 1)
        return; // Whole volume is off, and the session says so.
    set_.check_projection(reach,
                          "set axis=time to project over time, or remove the step. If the frames are really "
                          "slices, open a copy made by kernlight convert IN OUT --slices-are z");
    if (!cameraInputs_.isEmpty() && (reach.flags & Reach::projects_one_slice))
        throw Error(Result::invalid_argument,
                    "the camera's frames have no slices to project: choose the axis time");
}

std::string ChainInputs::region() const
{
    if (!cameraInputs_.isEmpty())
        return cameraFrame_.region;
    return set_.leader() ? set_.leader()->stack.desc().camera_region : "";
}

void ChainInputs::checkRegion(const Parameter& parameter, const InputFile& file) const
{
    if (const auto open = files_.find(file.path); open != files_.end())
        check_camera_region("the " + parameter.name + " frame", open->second.reader->desc().camera_region,
                            region(), set_);
}

void ChainInputs::load(const RunPlanes& planes, InputImages& images) const
{
    std::erase_if(images, [&](const auto& entry) { return !set_.find(entry.first.toStdString()); });
    for (const InputSet::Input& input : set_.inputs())
        loadFile(input, planes, images[qt(input.name)]);
    for (const QString& name : cameraInputs_)
        images[name] = {
            cameraFrame_.image, {.spacing = cameraSpacing_, .flags = InputInfo::time_point}, {}, true};
    device_.wait();
}

void ChainInputs::loadFile(const InputSet::Input& input, const RunPlanes& planes, InputImage& loaded) const
{
    const StackDesc& desc = input.stack.desc();
    const bool isCut = planes.slices > 0 && desc.extent.depth > 1;
    const qint64 first = isCut ? planes.firstSlice : 0;
    const Extent extent{desc.extent.width, desc.extent.height, isCut ? planes.slices : desc.extent.depth};
    const PlaneIndex& origin = input.stack.origin();
    const decltype(loaded.contents) contents{readers_.at(input.name), input.channel_in_file(planes.channel),
                                             origin.z + first,
                                             origin.time + (desc.time_points > 1 ? planes.time : 0)};
    loaded.info = input.info;
    if (!loaded.image || loaded.isCameras || loaded.image.format() != desc.format ||
        loaded.image.extent() != extent) {
        loaded.isCameras = false;
        loaded.image = {}; // The device may have no room for both.
        loaded.image = device_.device().create_image(desc.format, extent);
    } else if (loaded.contents == contents) {
        return;
    }
    loaded.contents = {};
    std::vector<std::byte> plane(static_cast<std::size_t>(desc.plane_bytes()));
    for (qint64 z = 0; z < extent.depth && !device_.isStopping(); ++z) {
        input.read_plane({planes.channel, first + z, planes.time}, plane);
        loaded.image.slice(z).upload(plane, {.queue = device_.queue(), .timeout_ms = device_.timeLimitMs()});
    }
    loaded.contents = contents;
}

} // namespace kernlight::viewer
