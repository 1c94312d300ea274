// What the workbench asks of a camera, and what it does with the answers.
#include "workbench.hpp"

#include <kernlight/camera_recording.hpp>

#include <QFileInfo>

namespace kernlight::viewer {

namespace {

/// Ends the name of the flat frame that lets flat_field run while the user has taken only a dark one.
constexpr char noFlatName[] = "no_flat.tif";

} // namespace

void Workbench::takeCamera(const CameraChoice& choice)
{
    job_.camera = {choice, job_.camera.opening + 1, true, {}, {}, job_.camera.recordings};
}

void Workbench::openCamera(const QString& source)
{
    CameraChoice choice{source};
    choice.changePath(
        [](const QString& path) { return QDir::cleanPath(QFileInfo(path).absoluteFilePath()); });
    postOpening([=, this] {
        return [=, this] {
            const CameraChoice before = job_.camera.choice;
            takeSource({});
            takeCamera(before.source == choice.source ? before : choice);
            listener_.opened(sourceNames().first());
        };
    });
}

void Workbench::setCameraPlaying(bool playing)
{
    if ((!playing && isRecording()) || std::exchange(job_.camera.isPlaying, playing) == playing)
        return;
    if (playing && report_.camera.hasEnded)
        ++job_.camera.opening;
    if (!playing)
        job_.camera.averaging.reset();
    submitChange(false);
    listener_.changed(false);
}

void Workbench::setKeepsMosaic(bool keeps)
{
    if (isRecording() || std::exchange(job_.camera.choice.keepsMosaic, keeps) == keeps)
        return;
    ++job_.camera.opening;
    job_.camera.isPlaying = true;
    submitChange(true);
    listener_.changed(false);
}

void Workbench::setFeature(const FeatureValue& feature, const std::function<void(const QString&)>& done)
{
    const bool isCommand = feature.text == runCommand;
    if (featuresToSet_.size() > 1 && featuresToSet_.last().first.name == feature.name && !isCommand)
        featuresToSet_.removeLast();
    featuresToSet_.append({feature, done});
    if (featuresToSet_.size() == 1)
        sendFeature();
}

void Workbench::sendFeature()
{
    engine_.post([this, feature = featuresToSet_.first().first, opening = job_.camera.opening] {
        bool isKept = false;
        QString refusal;
        try {
            isKept = engine_.camera().set(feature.name, feature.text);
        } catch (const Error& error) {
            refusal = error.what();
        }
        return [=, this] {
            if (QList<FeatureValue>& kept = job_.camera.choice.features;
                isKept && opening == job_.camera.opening) {
                kept.removeIf([&](const FeatureValue& old) { return old.name == feature.name; });
                kept << feature;
            }
            const auto done = featuresToSet_.takeFirst().second;
            if (!featuresToSet_.isEmpty())
                sendFeature();
            done(refusal);
        };
    });
}

void Workbench::takeCorrection(const QString& input)
{
    job_.camera.averaging.reset();
    if (!input.isEmpty()) {
        if (!corrections_)
            corrections_.emplace();
        // Each has a folder of its own, since Undo goes back to the earlier ones.
        const QDir folder(corrections_->filePath(QString::number(++correctionsTaken_)));
        if (!corrections_->isValid() || !folder.mkpath("."))
            return listener_.failed(
                QObject::tr("Cannot make a temporary folder in %1.").arg(QDir::tempPath()));
        const QString flat = document().correctionInput("flat");
        const bool lacksFlat =
            input == "dark" && (flat.isEmpty() || document().files().value(flat).path.endsWith(noFlatName));
        job_.camera.averaging = std::make_shared<AveragingWish>(AveragingWish{
            input, folder.filePath(input + ".tif"), lacksFlat ? folder.filePath(noFlatName) : QString()});
        setCameraPlaying(true);
    }
    submit();
    listener_.changed(false);
}

void Workbench::useCorrection(const AveragingStatus& taken)
{
    const bool wereLocked = std::exchange(areLevelsLocked_, true);
    edit(Change::structure, [&](Document& document) {
        document.setCorrection(taken.wish->input, {taken.wish->path});
        if (!taken.wish->noFlatPath.isEmpty())
            document.setCorrection("flat", {taken.wish->noFlatPath});
    });
    areLevelsLocked_ = wereLocked;
    editsAtCorrection_ = job_.version.edits;
}

QString Workbench::correctionFile(const QString& input) const
{
    const QString path = document().files().value(document().correctionInput(input)).path;
    return path.endsWith(noFlatName) ? QString() : path;
}

void Workbench::copyInputFile(const QString& name, const QString& path)
{
    InputFile input = document().files().value(name);
    QFile file(std::exchange(input.path, QFileInfo(path).absoluteFilePath()));
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError)
        throw Error(Result::file_error,
                    ("cannot read '" + file.fileName() + "': " + file.errorString()).toStdString());
    writeFile(path, {bytes.data(), static_cast<std::size_t>(bytes.size())});
    // The pixels are the same, so the chain's version is too, and its state goes on.
    job_.document.setFileOfInput(name, input);
    ++structure_;
}

void Workbench::saveCorrection(const QString& input, const QString& path)
{
    refuseInputs({path});
    if (QFileInfo(path).suffix().toLower().left(3) !=
        QFileInfo(correctionFile(input)).suffix().toLower().left(3))
        throw Error(Result::invalid_argument, "the frame is saved as it is: end the name with ." +
                                                  QFileInfo(correctionFile(input)).suffix().toStdString());
    copyInputFile(document().correctionInput(input), path);
    listener_.changed(false);
}

void Workbench::keepCorrections(const QString& workPath)
{
    const QFileInfo work(workPath);
    for (const QString& name : document().files().keys()) {
        const QFileInfo file(document().files().value(name).path);
        if (!corrections_ || !file.filePath().startsWith(corrections_->path() + '/'))
            continue;
        const QString stem = work.dir().filePath(work.completeBaseName()) + '_';
        QString path = stem + file.fileName();
        for (int number = 2; QFileInfo::exists(path); ++number)
            path = stem + QString::number(number) + '_' + file.fileName();
        copyInputFile(name, path);
    }
    listener_.changed(false);
}

void Workbench::startRecording(const RecordingWish& wish)
{
    refuseInputs(wish.files());
    for (const QString& file : wish.files())
        refuse_input_of_camera(sourceNames().first().toStdString(), file.toStdString());
    job_.camera.averaging.reset();
    job_.camera.recording = std::make_shared<RecordingWish>(wish);
    ++job_.camera.recordings;
    if (wish.turnsToMosaic)
        setKeepsMosaic(true);
    recordedJob_ = job_;
    setCameraPlaying(true);
    submit();
    listener_.changed(false);
}

void Workbench::stopRecording()
{
    job_.camera.recording.reset();
    submit();
    listener_.changed(false);
}

bool Workbench::followCamera(const Job& job, const CameraStatus& status)
{
    CameraWish& wish = job_.camera;
    bool hasChanged = false;
    const bool hasEnded = status.hasEnded && status.opening == wish.opening;
    if (hasEnded)
        hasChanged = std::exchange(wish.isPlaying, false);

    const bool isOfRecording = recordedJob_ && job.camera.recordings == wish.recordings;
    if (isOfRecording && !status.recording.isActive) {
        job_.findsLevels = job_.findsLevels || (recordedJob_->version != job_.version && !areLevelsLocked_);
        wish.recording.reset();
        recordedJob_.reset();
        hasChanged = true;
    }
    if (const AveragingStatus& taken = status.averaging;
        wish.averaging && taken.wish == wish.averaging &&
        (taken.frames == framesToAverage || !taken.error.isEmpty())) {
        wish.averaging.reset();
        if (taken.error.isEmpty())
            useCorrection(taken);
        else
            listener_.failed(QObject::tr("No %1 frame was taken: %2.").arg(taken.wish->input, taken.error));
        hasChanged = true;
    }
    if (hasEnded)
        wish.averaging.reset();
    return hasChanged;
}

} // namespace kernlight::viewer
