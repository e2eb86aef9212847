"""Regions, taken apart and moved from one unit to another."""

from collections.abc import Iterable
from typing import cast

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QRegion, QTransform


def rectangles(region: QRegion) -> Iterable[QRect]:
    # PySide does not declare that a region holds rectangles.
    return cast("Iterable[QRect]", region)


def mapped(region: QRegion, transform: QTransform) -> QRegion:
    """The transformed region, rounded outwards, which `QTransform.map` does not do."""
    if transform.isIdentity():
        return QRegion(region)
    result = QRegion()
    for part in rectangles(region):
        result += transform.mapRect(QRectF(part)).toAlignedRect()
    return result
