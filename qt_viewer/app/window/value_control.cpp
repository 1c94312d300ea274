#include "value_control.hpp"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSlider>

#include <cmath>

namespace kernlight::viewer {

namespace {

/// Between a slider's positions and a range. A wide one from zero up is logarithmic, since the sigmas and
/// sizes that people use lie at its start.
struct Scale {
    double low;
    double span;
    bool isWhole;
    int stride;

    bool isLogarithmic() const { return low >= 0 && span > 255; }
    int positions() const { return isWhole && span <= 255 ? static_cast<int>(span) / stride : 200; }
    int position(double value) const
    {
        const double above = std::clamp(value - low, 0.0, span);
        return qRound(positions() * (isLogarithmic() ? std::log1p(above) / std::log1p(span) : above / span));
    }
    double value(int position) const
    {
        const double share = static_cast<double>(position) / positions();
        const double above = isLogarithmic() ? std::expm1(share * std::log1p(span)) : share * span;
        const double digit =
            isWhole ? 1 : std::pow(10, std::floor(std::log10(isLogarithmic() ? 1 + above : span / 4)) - 2);
        return std::clamp(std::round((low + above) / digit) * digit, low, low + span);
    }
};

QString shortText(double value)
{
    return QString::number(value, 'g', 12);
}

} // namespace

QWidget* makeValueControl(const Parameter& parameter, const QJsonValue& value,
                          const std::function<void(const QJsonValue&)>& changed,
                          const std::function<void(const QString&)>& refused)
{
    const QString name = qt(parameter.name);
    const QString fallback = qt(parameter.default_text);
    const QString shown = value.isUndefined() ? fallback : valueText(value);
    const bool isWhole = !traits(parameter.type).is_real;
    const int stride = parameter.flags & ParameterInfo::odd ? 2 : 1;
    const bool isNumber = parameter.kind == ParameterKind::scalar;
    if (parameter.kind == ParameterKind::choice) {
        auto* box = new QComboBox;
        box->setObjectName(name);
        if (fallback.isEmpty() && (isOptional(parameter) || value.isUndefined()))
            box->addItem(isOptional(parameter) ? QObject::tr("automatic") : QString());
        for (const QString& choice : qt(parameter.choices).split('|'))
            box->addItem(choice, choice);
        box->setCurrentIndex(std::max(box->findData(shown), 0));
        QObject::connect(box, &QComboBox::activated, box, [=] {
            changed(box->currentData().isValid() ? box->currentData().toString()
                                                 : QJsonValue(QJsonValue::Undefined));
        });
        return box;
    }
    if (isNumber && isWhole && parameter.minimum == 0 && parameter.maximum == 1) {
        auto* box = new QCheckBox;
        box->setObjectName(name);
        box->setChecked(shown == "1");
        QObject::connect(box, &QCheckBox::toggled, box, [=](bool on) { changed(on ? 1 : 0); });
        return box;
    }

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 0, 0);
    auto* field = new QLineEdit(shown);
    field->setObjectName(name);
    field->setMaxLength(1 << 24);
    if (isNumber)
        field->setCursorPosition(0); // So that a long one shows its first digits, not its last.
    field->setPlaceholderText(!fallback.isEmpty()     ? fallback
                              : isOptional(parameter) ? QObject::tr("not set")
                              : isNumber || parameter.count == 0
                                  ? QObject::tr("needs a value")
                                  : QObject::tr("%1 numbers, with commas").arg(parameter.count));
    const Scale scale{parameter.minimum, parameter.maximum - parameter.minimum, isWhole, stride};
    QSlider* slider = isNumber && scale.span > 0 && scale.span <= 1e6 ? new QSlider(Qt::Horizontal) : nullptr;
    const auto take = [=](const QString& text, bool movesSlider) {
        field->setText(text); // Which marks it as unmodified.
        try {
            changed(text.trimmed().isEmpty() ? QJsonValue(QJsonValue::Undefined)
                                             : parseValue(parameter, text));
        } catch (const Error& error) {
            return refused(error.what());
        }
        if (slider && movesSlider) {
            const QSignalBlocker quiet(slider);
            slider->setValue(scale.position((text.isEmpty() ? fallback : text).toDouble()));
        }
    };
    QObject::connect(field, &QLineEdit::editingFinished, field, [=] {
        if (field->isModified())
            take(field->text(), true);
    });
    for (const int sign : isNumber ? QList{1, -1} : QList<int>()) {
        auto* nudge = new QAction(field);
        nudge->setShortcut(sign > 0 ? Qt::Key_Up : Qt::Key_Down);
        nudge->setShortcutContext(Qt::WidgetShortcut);
        field->addAction(nudge);
        QObject::connect(nudge, &QAction::triggered, field, [=] {
            const double now = field->text().toDouble();
            const double digit = isWhole    ? stride
                                 : now == 0 ? 0.1
                                            : std::pow(10, std::floor(std::log10(std::abs(now))) - 1);
            take(shortText(std::clamp(now + sign * digit, parameter.minimum, parameter.maximum)), true);
        });
    }
    if (slider) {
        slider->setObjectName(name + " slider");
        slider->setRange(0, scale.positions());
        slider->setValue(scale.position(shown.toDouble()));
        QObject::connect(slider, &QSlider::valueChanged, field,
                         [=](int position) { take(shortText(scale.value(position)), false); });
        layout->addWidget(slider, 1);
        field->setFixedWidth(8 * field->fontMetrics().horizontalAdvance('0'));
    }
    layout->addWidget(field);
    return row;
}

} // namespace kernlight::viewer
