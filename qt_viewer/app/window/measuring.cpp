#include "measuring.hpp"

#include "each_frame.hpp"
#include "object_link.hpp"
#include "picture_area.hpp"
#include "scale_dialog.hpp"
#include "tables_panel.hpp"

#include <QJsonArray>
#include <QMenu>

namespace kernlight::viewer {

namespace {

/// In the order of RegionShape::Kind, and of ComplexPart.
const QStringList shapeKeys{"rectangle", "ellipse", "polygon", "line"};
const QStringList complexKeys{"magnitude", "log_magnitude", "phase", "real", "imaginary"};

void raiseDockOf(const QWidget* panel)
{
    panel->parentWidget()->show();
    panel->parentWidget()->raise();
}

QJsonObject jsonOf(const RegionShape& region)
{
    QJsonArray points;
    for (const QPointF& point : region.points)
        points.append(QJsonArray{point.x(), point.y()});
    return {{"name", region.name},
            {"shape", shapeKeys[static_cast<int>(region.kind)]},
            {"points", points},
            {"colour", region.colour.name()}};
}

RegionShape regionOf(const QJsonValue& json)
{
    const qsizetype kind = shapeKeys.indexOf(json["shape"].toString());
    if (kind < 0)
        throw Error(Result::invalid_argument,
                    "a region's shape is one of " + shapeKeys.join(", ").toStdString());
    RegionShape region{
        static_cast<RegionShape::Kind>(kind), {}, json["name"].toString(), QColor(json["colour"].toString())};
    for (const QJsonValue point : json["points"].toArray())
        region.points << QPointF(point[0].toDouble(qQNaN()), point[1].toDouble(qQNaN()));
    return region;
}

} // namespace

Measuring::Measuring(Workbench& bench, PictureArea& picture)
    : QObject(&picture), regions(new RegionPanel), profile(new ProfilePanel), tables(new TablesPanel),
      bench_(bench), picture_(picture), set_(regions->regionSet()),
      link_(new ObjectLink(bench, picture, *tables, [this] { raiseDockOf(tables); })),
      allFrames_(new QAction(tr("Measure &All Frames"), this)), scale_(new QAction(tr("Set &Scale..."), this))
{
    profile->setRegionSet(set_);
    regions->setView(picture.view());
    profile->setView(picture.view());
    regions->addButton(allFrames_);
    allFrames_->setShortcut(Qt::Key_M);
    allFrames_->setToolTip(tr("Go through the file, and measure each region in every frame (M)"));
    connect(allFrames_, &QAction::triggered, this, &Measuring::measureAllFrames);
    connect(scale_, &QAction::triggered, this, &Measuring::setScale);
    for (int index = 0; QAction * action : drawActions()) {
        action->setShortcut(
            std::array{Qt::Key_R, Qt::Key_E, Qt::Key_G, Qt::Key_L}.at(static_cast<std::size_t>(index++)));
        connect(action, &QAction::triggered, this, [this, action] {
            picture_.volumeAction()->setChecked(false);
            picture_.view()->setFocus();
            raiseDockOf(action == profile->drawAction() ? static_cast<QWidget*>(profile) : regions);
        });
    }
    connect(set_.get(), &RegionSet::changed, this, [this] {
        editsAtLastTouch_ = bench_.job().version.edits;
        allFrames_->setEnabled(set_->current() >= 0 && frameCount(bench_) > 1);
    });
    // So that each frame that is played gets its row.
    picture.axes()->waitWhile([this] {
        return set_->current() >= 0 && (bench_.report().image.extent.depth == 1 || regions->isOverTime()) &&
               (!bench_.engine().after->flush(0) || regions->isMeasuring());
    });
    connect(regions, &RegionPanel::measured, picture.axes(), &AxisBar::refresh, Qt::QueuedConnection);
}

QList<QAction*> Measuring::drawActions() const
{
    using enum RegionShape::Kind;
    return {set_->drawAction(Rectangle), set_->drawAction(Ellipse), set_->drawAction(Polygon),
            set_->drawAction(Line)};
}

void Measuring::addActions(QMenu& view, QMenu& measure)
{
    view.addActions({picture_.outlinesAction(), link_->marksAction(), picture_.colourBarAction()});
    measure.addActions(drawActions());
    measure.addSeparator();
    QAction* undo = measure.addAction(tr("&Undo Region Edit"), set_.get(), &RegionSet::undo);
    QAction* redo = measure.addAction(tr("Re&do Region Edit"), set_.get(), &RegionSet::redo);
    QAction* clear = measure.addAction(tr("&Remove All Regions"), this, [this] { set_->setRegions({}); });
    connect(&measure, &QMenu::aboutToShow, this, [=, this] {
        undo->setEnabled(set_->canUndo());
        redo->setEnabled(set_->canRedo());
        clear->setEnabled(set_->current() >= 0);
    });
    measure.addSeparator();
    measure.addActions({allFrames_, scale_});
}

void Measuring::refresh(const QDir& saveFolder)
{
    const Report& report = bench_.report();
    tables->setTables(report.tables);
    tables->setFolder(saveFolder);
    link_->refresh();
    if (const bool isFile = report.source != nullptr; std::exchange(wasFile_, isFile) != isFile)
        regions->setHistoryLimit(isFile ? RegionPanel::maxHistory : 10'000);
    allFrames_->setEnabled(set_->current() >= 0 && frameCount(bench_) > 1);

    QStringList notes;
    if (picture_.compareAction()->isChecked() && picture_.compareAction()->isEnabled())
        notes << tr("Measures the After image, on both sides of the divider.");
    if (report.showsObjects && report.drawn.name != report.shown)
        notes << tr("Measures the image under the outlines.");
    for (ShapePanel* panel : QList<ShapePanel*>{regions, profile}) {
        panel->setNote(notes.join(' '));
        panel->setExportFolder(saveFolder.path());
    }
}

bool Measuring::edit(QKeySequence::StandardKey key)
{
    const bool isLatest = editsAtLastTouch_ == bench_.job().version.edits;
    if (key == QKeySequence::Undo && isLatest && set_->canUndo())
        set_->undo();
    else if (key == QKeySequence::Redo && isLatest && set_->canRedo())
        set_->redo();
    else
        return tables->edit(key);
    return true;
}

void Measuring::measureAllFrames()
{
    picture_.axes()->playAction()->setChecked(false);
    if (bench_.report().image.extent.depth > 1)
        regions->setOverTime(true);
    raiseDockOf(regions);
    forEachFrame(&picture_, bench_, tr("Measuring all frames"), [this] {
        if (frameCount(bench_) > RegionPanel::maxHistory)
            throw Error(Result::limit_exceeded,
                        "regions are measured in at most 100,000 frames: open a part of the file");
        if (regions->isMeasuring())
            return false;
        if (!regions->errorText().isEmpty())
            throw Error(Result::failed, regions->errorText().toStdString());
        return true;
    });
}

void Measuring::setScale()
{
    const Extent drawn = bench_.report().image.extent;
    const Extent source = bench_.report().input.extent;
    const bool isOnSource = drawn.width == source.width && drawn.height == source.height;
    askForScale(&picture_, bench_, isOnSource ? profile->line().length() : 0);
}

QJsonObject Measuring::state() const
{
    QJsonArray all;
    for (const RegionShape& region : set_->regions())
        all.append(jsonOf(region));
    return {{"regions", all},
            {"outlines", picture_.outlinesAction()->isChecked()},
            {"marks", link_->marksAction()->isChecked()},
            {"complex", complexKeys[static_cast<int>(bench_.job().look.complexPart)]},
            {"colour_bar", picture_.colourBarAction()->isChecked()}};
}

void Measuring::restore(const QJsonObject& state)
{
    Look look = bench_.job().look;
    look.outlines = state["outlines"].toBool();
    look.complexPart =
        static_cast<ComplexPart>(std::max<qsizetype>(complexKeys.indexOf(state["complex"].toString()), 0));
    bench_.setLook(look);
    picture_.refresh();
    link_->marksAction()->setChecked(state["marks"].toBool(true));
    picture_.colourBarAction()->setChecked(state["colour_bar"].toBool(true));
    QList<RegionShape> all;
    for (const QJsonValue json : state["regions"].toArray())
        all << regionOf(json);
    set_->setRegions(all);
}

} // namespace kernlight::viewer
