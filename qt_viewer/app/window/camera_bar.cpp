#include "camera_bar.hpp"

#include "dialogs.hpp"
#include "each_frame.hpp"

#include <kernlight/recorder.hpp>

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace kernlight::viewer {

namespace {

void showStatus(QLabel& label, const QString& text, bool isAlarming)
{
    label.setText(text);
    if (const QString style = isAlarming ? "color: #d21e1e" : ""; style != label.styleSheet())
        label.setStyleSheet(style);
}

QStringList existingFiles(QStringList files)
{
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

} // namespace

CameraBar::CameraBar(Workbench& bench, std::function<void()> beforeRecording)
    : bench_(bench), beforeRecording_(std::move(beforeRecording)), counts_(plainLabel()),
      activity_(plainLabel())
{
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(6, 2, 6, 2);
    lines->setSpacing(2);
    auto* row = new QHBoxLayout;
    lines->addLayout(row);
    const QString mean =
        tr("The mean of the next %1 frames then goes to the step flat_field.").arg(framesToAverage);
    dark_ = addButton(*row, "take dark", tr("Take &Dark"),
                      tr("First keep all light from the camera. ") + mean, [this] { take("dark"); });
    flat_ = addButton(*row, "take flat", tr("Take &Flat"),
                      tr("First show the camera an even, bright field. ") + mean, [this] { take("flat"); });
    dark_->setCheckable(true);
    flat_->setCheckable(true);
    row->addSpacing(12);
    recordRaw_ = addButton(*row, "record raw", tr("Record &Raw..."),
                           tr("Write every frame as the camera gives it"), [this] { record(true); });
    recordResult_ = addButton(*row, "record result", tr("Record R&esult..."),
                              tr("Write the image on show, and the chain's tables, for every frame"),
                              [this] { record(false); });
    stop_ = addButton(*row, "stop recording", tr("&Stop Recording"), tr("End the recording"),
                      [this] { bench_.stopRecording(); });
    stop_->setIconText(tr("Stop"));
    row->addSpacing(12);
    trigger_ = addButton(*row, "trigger", tr("&Trigger"), tr("Send a software trigger (T)"), [this] {
        bench_.setFeature({"TriggerSoftware", runCommand}, [this](const QString& refusal) {
            if (!refusal.isEmpty())
                showError(this, refusal);
        });
    });
    trigger_->setShortcut(Qt::Key_T);
    row->addStretch();
    keepMosaic_ = new QAction(tr("Keep Bayer &Mosaic"), this);
    keepMosaic_->setCheckable(true);
    connect(keepMosaic_, &QAction::triggered, this, [this](bool keeps) { bench_.setKeepsMosaic(keeps); });
    counts_->setObjectName("camera counts");
    activity_->setObjectName("camera activity");
    for (QLabel* label : {counts_, activity_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setWordWrap(true);
        lines->addWidget(label);
    }
}

QAction* CameraBar::addButton(QLayout& row, const char* name, const QString& text, const QString& tip,
                              const std::function<void()>& act)
{
    auto* action = new QAction(text, this);
    action->setToolTip(tip);
    connect(action, &QAction::triggered, this, act);
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setDefaultAction(action);
    row.addWidget(button);
    return action;
}

void CameraBar::addActionsTo(QMenu& menu)
{
    menu.addActions({dark_, flat_});
    for (const auto& [text, name] :
         {std::pair(tr("Save D&ark As..."), "dark"), {tr("Save F&lat As..."), "flat"}}) {
        QAction* save = menu.addAction(text, this, [this, input = name] { saveCorrection(input); });
        connect(&menu, &QMenu::aboutToShow, this,
                [this, save, input = name] { save->setEnabled(!bench_.correctionFile(input).isEmpty()); });
    }
    menu.addSeparator();
    menu.addActions({recordRaw_, recordResult_, stop_});
    menu.addSeparator();
    menu.addActions({keepMosaic_, trigger_});
}

void CameraBar::take(const QString& input)
{
    const std::shared_ptr<const AveragingWish> now = bench_.job().camera.averaging;
    bench_.takeCorrection(now && now->input == input ? QString() : input);
}

void CameraBar::saveCorrection(const QString& input)
{
    if (const QString path =
            askToSave(this, tr("Save the %1 Frame").arg(input == "dark" ? tr("Dark") : tr("Flat")),
                      "TIFF (*.tif *.tiff)", folder_.filePath(input + ".tif"));
        !path.isEmpty())
        reporting(this, [&] { bench_.saveCorrection(input, path); });
}

void CameraBar::record(bool isRaw)
{
    handleEventsUntil(
        [this] { return !bench_.isBehind(); }); // A new step has no tables until it has compiled.
    if (!isRaw && !bench_.report().error.isEmpty())
        return showError(this, tr("There is no result to record until the chain runs without an error."));
    const bool turnsToMosaic =
        isRaw && bench_.report().camera.isBayer() && !bench_.job().camera.choice.keepsMosaic &&
        !choose(
            this,
            tr("The colours on show are interpolated from the sensor's Bayer mosaic. To record the sensor's "
               "own "
               "values, the chain gets that grey mosaic too, until you untick Camera > Keep Bayer Mosaic."),
            tr("Record the &Colours"), tr("Record the &Mosaic"));
    QStringList tables;
    bool makesImage = isRaw;
    for (const StepResult& result : bench_.document().resultsOf(bench_.document().wire().steps)) {
        makesImage = makesImage || !result.isTable;
        if (result.isTable && !isRaw)
            tables << result.name;
    }
    const auto wishFor = [&](const QString& path) {
        return isRaw ? RecordingWish{.stack = path, .isRaw = true, .turnsToMosaic = turnsToMosaic}
                     : RecordingWish::ofResult(path, tables);
    };
    QStringList filters{tables.isEmpty() ? tr("Stacks (*.tif *.npy)")
                                         : tr("Stacks, with the tables beside them (*.tif *.npy)")};
    const bool isOnlyTables = !makesImage && !tables.isEmpty();
    if (!tables.isEmpty())
        filters.insert(isOnlyTables ? 0 : 1, tr("Only the tables (*.csv)"));
    QString path;
    for (int number = 1; path.isEmpty() || !existingFiles(wishFor(path).files()).isEmpty(); ++number)
        path = folder_.filePath(
            QString("%1_%2.%3").arg(isRaw ? "raw" : "result").arg(number).arg(isOnlyTables ? "csv" : "tif"));
    path = askToSave(this, isRaw ? tr("Record the Raw Frames") : tr("Record the Result"), filters.join(";;"),
                     path, false);
    if (path.isEmpty())
        return;
    folder_ = QFileInfo(path).dir();
    reporting(this, [&] {
        RecordingWish wish = wishFor(path);
        bench_.refuseInputs(wish.files());
        if (!wish.stack.isEmpty())
            Recorder::refuse_times_of_another_stack(wish.stack.toStdString());
        const QStringList old = existingFiles(wish.files());
        wish.replaces = !old.isEmpty();
        const QString question =
            tr("The recording would replace:\n%1").arg(QDir::toNativeSeparators(old.join('\n')));
        if (wish.replaces && !choose(this, question, tr("&Replace"), tr("Cancel")))
            return;
        beforeRecording_();
        bench_.startRecording(wish);
    });
}

QString CameraBar::activityText() const
{
    const CameraWish& wish = bench_.job().camera;
    const CameraStatus& camera = bench_.report().camera;
    QStringList sentences;
    if (const RecordingStatus& recording = camera.recording;
        recording.wish && (!wish.recording || wish.recording == recording.wish)) {
        const QString verb = !recording.isActive ? tr("Recorded")
                             : wish.recording    ? tr("Recording")
                                                 : tr("Finishing");
        const QString missed = tr(", %L1 lost by the camera").arg(recording.missed);
        sentences << tr("%1 %2: %3 written, %4 dropped%5.")
                         .arg(verb, QFileInfo(recording.wish->files().first()).fileName(),
                              QLocale().toString(recording.written), QLocale().toString(recording.dropped),
                              recording.missed > 0 ? missed : QString());
        if (!recording.isActive && recording.written == 0 && recording.wish->replaces)
            sentences << tr("The old file is unchanged.");
    }
    if (wish.averaging)
        sentences << tr("Taking the %1 frame: %2 of %3.")
                         .arg(wish.averaging->input)
                         .arg(camera.averaging.wish == wish.averaging ? camera.averaging.frames : 0)
                         .arg(framesToAverage);
    else if (const AveragingStatus& taken = camera.averaging;
             taken.wish && sentences.isEmpty() &&
             bench_.correctionFile(taken.wish->input) == taken.wish->path)
        sentences << tr("The %1 frame is taken, and flat_field has it.").arg(taken.wish->input);
    if (camera.hasEnded && camera.error.isEmpty())
        sentences << tr("The frames have ended. Play starts them again.");
    else if (wish.isPlaying && !camera.hasEnded)
        sentences << camera.waitText();
    return sentences.join(' ').trimmed();
}

void CameraBar::refresh()
{
    const CameraWish& wish = bench_.job().camera;
    const CameraStatus& camera = bench_.report().camera;
    setVisible(bench_.isCamera());
    for (QAction* action : {dark_, flat_, recordRaw_, recordResult_})
        action->setEnabled(bench_.isCamera() && !bench_.isRecording());
    dark_->setChecked(wish.averaging && wish.averaging->input == "dark");
    flat_->setChecked(wish.averaging && wish.averaging->input == "flat");
    keepMosaic_->setEnabled(bench_.isCamera() && !bench_.isRecording() && camera.isBayer());
    keepMosaic_->setChecked(wish.choice.keepsMosaic);
    stop_->setEnabled(wish.recording != nullptr);
    trigger_->setEnabled(bench_.isCamera() && wish.isPlaying && camera.valueOf("TriggerMode") == "On");

    QString counts = tr("Frames: %L1 processed, %L2 lost, %L3 incomplete")
                         .arg(camera.frames)
                         .arg(camera.lost)
                         .arg(camera.incomplete);
    if (camera.framesPerSecond > 0)
        counts +=
            tr(", %L1 a second").arg(camera.framesPerSecond, 0, 'f', camera.framesPerSecond < 100 ? 1 : 0);
    if (!camera.whyIncomplete.isEmpty())
        counts += tr(". The last incomplete one: %1").arg(camera.whyIncomplete);
    showStatus(*counts_, counts, camera.lost + camera.incomplete > 0);
    counts_->setToolTip(plainTip(tr("Frames are lost on the cable, or while the chain compiles "
                                    "or is too slow. An incomplete one is never used.")));
    showStatus(*activity_, activityText(), camera.recording.dropped + camera.recording.missed > 0);
}

} // namespace kernlight::viewer
