#pragma once

#include <QtGlobal>

#ifdef kernlight_qt_EXPORTS
#define KERNLIGHT_QT_API Q_DECL_EXPORT
#else
#define KERNLIGHT_QT_API Q_DECL_IMPORT
#endif
