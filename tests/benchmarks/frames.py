"""Ends a timed gesture at its finished frame, without the pauses that idle timers would add."""

from PySide6.QtWidgets import QApplication


def sharpen(canvas):
    """Replaces what is stretched or left out, and repaints. Tiles out of view are left unmade."""
    if canvas.renderer.low_quality:
        for area in canvas.renderer.refine(canvas.rect()):
            if not canvas.renderer.low_quality:
                break
            canvas.update(area)
        QApplication.sendPostedEvents()
    assert not canvas.renderer.low_quality


def sharpen_both(room):
    """The GM's canvas, and the players' screen if it is open."""
    sharpen(room.canvas)
    if room.projector.feed:
        picture = room.screen.overlay_state.framebuffer
        if picture.renderer.low_quality:
            picture.flush()
            QApplication.sendPostedEvents()
