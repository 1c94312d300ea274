#include "banners.hpp"

#include "dialogs.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace kernlight::viewer {

namespace {

constexpr int mostProblemLines = 4;
constexpr int mostProblemLetters = 600;
constexpr char errorStyle[] = "background: #fde0e0; color: #8a1010";
constexpr char warningStyle[] = "background: #fff3cd; color: #5c4400";

QString problemOf(const Document& document, const Report& report)
{
    if (report.isRetried)
        return {};
    for (const StepEntry& step : document.steps())
        if (const auto told = report.steps.find(step.id);
            report.error.isEmpty() && told != report.steps.end() && told->second.isStale && !step.isBypassed)
            return document.placeOf(step.id) + QObject::tr(", has errors. Its last good version is running.");
    return report.error;
}

QStringList cameraProblems(const CameraStatus& camera)
{
    QStringList lines;
    if (!camera.error.isEmpty())
        lines << camera.error << QObject::tr("Play opens the camera again.");
    if (const RecordingStatus& recording = camera.recording; !recording.error.isEmpty())
        lines << QObject::tr("The recording has stopped after %1 %2: %3")
                     .arg(recording.written)
                     .arg(recording.written == 1 ? QObject::tr("frame") : QObject::tr("frames"),
                          recording.error);
    return lines;
}

QLabel* makeBanner(const char* name)
{
    QLabel* label = plainLabel();
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setMargin(6);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void showBanner(QLabel& label, const QString& text, const char* style)
{
    if (text != label.text())
        label.setStyleSheet(style);
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

} // namespace

Banners::Banners(Workbench& bench)
    : bench_(bench), problem_(makeBanner("problem")), notice_(makeBanner("notice")),
      progress_(new QProgressBar), stop_(new QToolButton)
{
    progress_->setObjectName("progress");
    progress_->setFormat(tr("%v of %m time points"));
    stop_->setObjectName("stop");
    stop_->setText(tr("Stop"));
    connect(stop_, &QToolButton::clicked, this, [this] { bench_.stop(); });
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    grid->addWidget(problem_, 0, 0, 1, 2);
    grid->addWidget(notice_, 1, 0, 1, 2);
    grid->addWidget(progress_, 2, 0);
    grid->addWidget(stop_, 2, 1);
    refresh();
}

void Banners::refresh()
{
    const Report& report = bench_.report();
    QString problem = problemOf(bench_.document(), report);
    problem_->setToolTip(plainTip(problem));
    problem = problem.section('\n', 0, mostProblemLines - 1).left(mostProblemLetters);
    if (report.isLost && !problem.isEmpty())
        problem += tr("\nThe next save or change, or F5, runs the chain again.");
    QStringList problems = bench_.isCamera() ? cameraProblems(report.camera) : QStringList();
    const bool isError = !problems.isEmpty() || !report.error.isEmpty();
    if (!problem.isEmpty())
        problems << problem;
    showBanner(*problem_, problems.join('\n'), isError ? errorStyle : warningStyle);

    QStringList notices = bench_.notices();
    if (bench_.state() == WorkbenchState::stopped)
        notices << tr("Stopped after %1 of %2 time points. F5 starts again.")
                       .arg(report.progress.done)
                       .arg(report.progress.total);
    showBanner(*notice_, notices.join('\n'), warningStyle);

    const bool isGoing = !report.progress.isComplete() && bench_.state() != WorkbenchState::stopped;
    progress_->setMaximum(static_cast<int>(report.progress.total));
    progress_->setValue(static_cast<int>(report.progress.done));
    progress_->setVisible(isGoing);
    stop_->setVisible(isGoing);
}

} // namespace kernlight::viewer
