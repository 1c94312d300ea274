// The line across the top of a view that says why its picture is not the newest.
#pragma once

#include <QLabel>
#include <QVBoxLayout>

namespace kernlight::widgets {

class Banner : public QLabel {
public:
    /// Becomes all of the view's layout.
    explicit Banner(QWidget* view) : QLabel(view)
    {
        setTextFormat(Qt::PlainText);
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setAlignment(Qt::AlignCenter);
        setWordWrap(true);
        setMargin(8);
        hide();
        auto* column = new QVBoxLayout(view);
        column->setSizeConstraint(QLayout::SetNoConstraint);
        column->setContentsMargins({});
        column->addWidget(this);
        column->addStretch();
    }

    /// An empty text hides it. A busy device is not shown as a failure, since it may only be compiling.
    void tell(const QString& report)
    {
        if (report != text())
            setStyleSheet(report.startsWith("the device is busy") ? "background: #484848; color: white"
                                                                  : "background: #7a1f1f; color: white");
        setText(report);
        setVisible(!report.isEmpty());
    }
};

} // namespace kernlight::widgets
