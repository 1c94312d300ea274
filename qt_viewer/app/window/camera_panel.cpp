#include "camera_panel.hpp"

#include "dialogs.hpp"
#include "value_control.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>

#include <limits>

namespace kernlight::viewer {

namespace {

/// In lines that leave room for the control. A form gives a label that wraps by itself too little height.
QString inShortLines(const QString& words)
{
    constexpr qsizetype lineLetters = 14;
    QStringList lines;
    for (const QString& word : words.split(' ')) {
        if (lines.isEmpty() || lines.last().size() + word.size() >= lineLetters)
            lines << word;
        else
            lines.last() += ' ' + word;
    }
    return lines.join('\n');
}

/// The features' indices, with each category where its first one stands.
std::vector<std::size_t> byCategory(const std::vector<FeatureInfo>& features)
{
    QStringList categories;
    for (const FeatureInfo& feature : features)
        categories << feature.category;
    categories.removeDuplicates();
    std::vector<std::size_t> order;
    for (const QString& category : std::as_const(categories))
        for (std::size_t index = 0; index < features.size(); ++index)
            if (category == features[index].category)
                order.push_back(index);
    return order;
}

/// "Exposure Time" for ExposureTime.
QString spacedName(QString name)
{
    static const QRegularExpression wordStart("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    return name.replace(wordStart, " ");
}

bool isNumber(const FeatureInfo& feature)
{
    return feature.type == FeatureType::integer || feature.type == FeatureType::real;
}

bool isSettable(const FeatureInfo& feature)
{
    return feature.flags & (FeatureInfo::writable | FeatureInfo::needs_stop);
}

QString unitOf(const FeatureInfo& feature)
{
    return QString(feature.unit) == "us" ? "µs" : feature.unit;
}

/// "8 to 4096, in steps of 8"
QString rangeOf(const FeatureInfo& feature)
{
    const auto number = [](double value) { return QString::number(value, 'g', 10); };
    const QString range = QObject::tr("%1 to %2 %3")
                              .arg(number(feature.minimum), number(feature.maximum), unitOf(feature))
                              .trimmed();
    return feature.type == FeatureType::integer && feature.increment > 1
               ? QObject::tr("%1, in steps of %2").arg(range, number(feature.increment))
               : range;
}

/// The camera itself checks a whole number, for which a slider would ignore the steps and restart the frames.
Parameter parameterFor(const FeatureInfo& feature)
{
    constexpr double widest = std::numeric_limits<double>::max();
    Parameter parameter{};
    parameter.name = feature.name;
    parameter.choices = feature.choices;
    parameter.kind = feature.type == FeatureType::choice ? ParameterKind::choice
                     : feature.type == FeatureType::text ? ParameterKind::string
                                                         : ParameterKind::scalar;
    parameter.type = feature.type == FeatureType::real ? Type::f64 : Type::i64;
    std::tie(parameter.minimum, parameter.maximum) =
        feature.type == FeatureType::boolean ? std::pair(0.0, 1.0)
        : feature.type == FeatureType::real  ? std::pair(feature.minimum, feature.maximum)
                                             : std::pair(-widest, widest);
    return parameter;
}

} // namespace

CameraPanel::CameraPanel(Workbench& bench)
    : bench_(bench), note_(plainLabel()), area_(new QScrollArea), showsAll_(new QCheckBox(tr("All features")))
{
    note_->setObjectName("camera refusal");
    note_->setWordWrap(true);
    note_->setStyleSheet("color: #d21e1e");
    note_->hide();
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    showsAll_->setObjectName("all features");
    showsAll_->setToolTip(tr("Also those that few users need"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 4);
    layout->addWidget(area_, 1);
    layout->addWidget(note_);
    layout->addWidget(showsAll_);
    connect(showsAll_, &QCheckBox::toggled, this, [this] {
        makeRows();
        refresh();
    });
    makeRows();
}

void CameraPanel::makeRows()
{
    if (QWidget* old = area_->takeWidget())
        old->deleteLater(); // One of its controls may be what called.
    rows_.clear();
    isStale_ = true;
    note_->hide();
    showsAll_->setVisible(features_ != nullptr);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(4, 4, 4, 4);
    if (!features_) {
        QLabel* hint = plainLabel(tr("No camera is open. Choose one in the Camera menu."));
        hint->setWordWrap(true);
        form->addRow(hint);
    }
    QString category;
    for (const std::size_t index : features_ ? byCategory(*features_) : std::vector<std::size_t>()) {
        const FeatureInfo& feature = (*features_)[index];
        if ((feature.flags & FeatureInfo::advanced) && !showsAll_->isChecked())
            continue;
        if (std::exchange(category, feature.category) != feature.category) {
            QLabel* heading = plainLabel(spacedName(category));
            heading->setStyleSheet("font-weight: bold");
            form->addRow(heading);
        }
        auto* holder = new QWidget;
        (new QVBoxLayout(holder))->setContentsMargins(0, 0, 0, 0);
        holder->layout()->setSpacing(0);
        QLabel* label = plainLabel(inShortLines(spacedName(feature.name)));
        form->addRow(label, holder);
        for (QWidget* widget : std::initializer_list<QWidget*>{label, holder})
            widget->setToolTip(plainTip(QString("%1: %2").arg(feature.name, feature.description)));
        rows_[feature.name] = {index, holder};
    }
    area_->setWidget(page);
}

QWidget* CameraPanel::makeControl(const FeatureInfo& feature)
{
    const QString name = feature.name;
    if (feature.type == FeatureType::command) {
        auto* button = new QPushButton(name == "TriggerSoftware" ? tr("Trigger") : tr("Run"));
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, name] { set(name, runCommand); });
        return button;
    }
    if (!isSettable(feature)) {
        QLabel* label = plainLabel(feature.text[0] ? feature.text + (' ' + unitOf(feature)) : QString());
        label->setObjectName(name);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        return label;
    }
    const bool isBoolean = feature.type == FeatureType::boolean;
    return makeValueControl(
        parameterFor(feature), isBoolean ? QJsonValue(feature.number != 0) : QJsonValue(feature.text),
        [=, this](const QJsonValue& value) {
            set(name, !isBoolean ? valueText(value) : value.toInt() ? "true" : "false");
        },
        [this](const QString& why) {
            note_->setText(why);
            note_->show();
        });
}

void CameraPanel::set(const QString& name, const QString& text)
{
    if (const auto row = rows_.find(name); row != rows_.end() && text != runCommand)
        row->second.value = text;
    bench_.setFeature({name, text}, [this](const QString& refusal) {
        note_->setText(refusal);
        note_->setVisible(!refusal.isEmpty());
        if (!refusal.isEmpty()) {
            isStale_ = true;
            refresh();
        }
    });
}

void CameraPanel::refresh()
{
    const CameraStatus& camera = bench_.report().camera;
    const bool wasOpen = features_ != nullptr;
    isStale_ = std::exchange(features_, camera.features) != camera.features || isStale_;
    if (std::exchange(opening_, camera.opening) != camera.opening || wasOpen != (features_ != nullptr))
        makeRows();
    // A slider that is held, or whose values are still being set, must not be made again.
    const bool remakes =
        !bench_.isSettingFeatures() && !QGuiApplication::mouseButtons() && std::exchange(isStale_, false);
    for (auto& [name, row] : rows_) {
        const FeatureInfo& feature = (*features_)[row.feature];
        row.holder->setEnabled(!bench_.isRecording() || !(feature.flags & FeatureInfo::needs_stop));
        if (!remakes)
            continue;
        const QString range = isNumber(feature) && isSettable(feature) ? rangeOf(feature) : QString();
        const QString shape = QString("%1 %2 %3").arg(isSettable(feature)).arg(range, feature.choices);
        const bool isSame = std::exchange(row.shape, shape) == shape;
        if (std::exchange(row.value, feature.text) == feature.text && isSame)
            continue;
        const bool hadFocus = row.holder->isAncestorOf(window()->focusWidget());
        for (QWidget* old : row.holder->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
            old->hide();
            old->deleteLater();
        }
        QWidget* control = makeControl(feature);
        row.holder->layout()->addWidget(control);
        control->show();
        if (!range.isEmpty()) {
            QLabel* limits = plainLabel(range);
            limits->setObjectName(name + " range");
            limits->setStyleSheet("color: #777777");
            limits->setWordWrap(true);
            row.holder->layout()->addWidget(limits);
        }
        if (QWidget* field = control->findChild<QLineEdit*>(); hadFocus)
            (field ? field : control)->setFocus();
    }
}

} // namespace kernlight::viewer
