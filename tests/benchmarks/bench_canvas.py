"""Frames of a 1080p canvas that shows a 64-megapixel picture, 10,000 walls and 300 tokens.

A frame is the input and the repaint that follows it, into the window's own backing store. The
stock QGraphicsScene has an item for the picture and for each wall and token, and zooms by the same
steps. Each of its frames is sharp. Our first frame stretches ready-made tiles, which is less work.
Our sharp frame adds the tiles and tokens at the new scale and a second repaint, but not the pause
in which the canvas waits for more of the zoom. No step finds its tiles in the cache.

The slowest first frame of each kind is the slowest median over five zooms, from the whole map to
the nearest. It takes turns with a second canvas that zooms on the whole map. A drag frame repaints
all of the window under a token that follows the pointer.

An edit is the editor's own function, `EditBoard` through the session, and the sharp repaint. Both
maps are at the same zoom, so an edit covers as many pixels on each.
"""

from collections.abc import Iterable
from itertools import chain, count, cycle
from random import Random

from PySide6.QtCore import QBuffer, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.editing.painting import brushed, paint
from atomic_desktop.board.editing.walls import draw_walls
from atomic_desktop.board.model.board import Board, Material, Picture
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.render.map.floors import floor_brush
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.workspace import Workspace
from tests.benchmarks.frames import sharpen
from tests.benchmarks.harness import Figure, timed

SPACES, PIXELS, SCREEN = 160, 50, (1920, 1080)


def figures() -> Iterable[Figure]:
    app = QApplication.instance() or QApplication(["bench", "-platform", "offscreen"])
    image = _picture()
    large, small = _context(_large(image)), _context(Encounter(board=Board(width=20, height=20)))
    canvas, stock = large.canvas, _stock(large.encounter, image)

    def frame(change):
        def run():
            change()
            # Only the repaint: the idle timers wait.
            app.sendPostedEvents()

        return run

    def zooming(zoom):
        factors = cycle([0.96] * 5 + [1 / 0.96] * 5)
        return frame(lambda: zoom(next(factors)))

    def finished(first_frame, canvas):
        return lambda: (first_frame(), sharpen(canvas))

    def stepping(zoom):
        # Through more scales than the tile cache keeps, and never to that of the overview.
        factors = chain([0.96], cycle([0.96] * 7 + [0.96**-7]))
        return frame(lambda: zoom(next(factors)))

    def zoom_stock(factor):
        stock.scale(factor, factor)
        stock.viewport().update()

    ours, theirs = stepping(canvas.zoom_by), stepping(zoom_stock)
    rival = "a stock QGraphicsScene’s sharp frame"
    first, baseline = timed(ours, theirs, repeat=24)
    name = "Zoom of the whole map, to a stretched first frame (unlike work)"
    yield Figure(name, first, rival, baseline, 1 / 4)
    for name, closer in (("of the whole map", 1), ("five times closer", 5)):
        canvas.zoom_by(closer)
        zoom_stock(closer)
        sharp, baseline = timed(finished(ours, canvas), theirs, repeat=24)
        name = f"Zoom {name}, to a sharp frame"
        yield Figure(name, sharp, rival, baseline, 1 / 2, known_gap=True)

    ghost, steps = large.view.tokens[0], count()

    def carry(painter):
        x, y = canvas.to_map(QPointF(600 + next(steps) % 500, 500))
        draw_token(painter, ghost, QRectF(x, y, 1, 1))

    worst, afar = {}, _context(large.encounter).canvas
    for zoom in (1, 2, 5, 12, 36):
        pans = cycle([QPointF(37, 23)] * 10 + [QPointF(-37, -23)] * 10)
        for kind, run in (
            ("zoom", zooming(canvas.zoom_by)),
            ("pan", frame(lambda pans=pans: canvas.pan_by(next(pans)))),
            ("drag", frame(canvas.update)),
        ):
            canvas.fit()
            canvas.zoom_by(zoom)
            canvas.flush()
            canvas.overlays[:] = [carry] if kind == "drag" else []
            seconds, whole = timed(run, zooming(afar.zoom_by), repeat=40)
            name = f"Slowest first frame of a {kind} (at {canvas.scale:g} pixels to a Space)"
            figure = Figure(name, seconds, "that of a zoom with the whole map", whole, 2)
            worst[kind] = max(worst.get(kind, figure), figure, key=lambda each: each.ratio)
    yield from worst.values()

    canvas.overlays.clear()
    canvas.fit()
    canvas.zoom_by(small.canvas.scale / canvas.scale)
    canvas.pan_by(small.canvas.to_screen((0, 0)) - canvas.to_screen((0, 0)))
    assert canvas.renderer.camera == small.canvas.renderer.camera
    canvas.flush()
    app.sendPostedEvents()

    def editing(table, edit):
        places = iter([(x, y) for y in range(1, 19, 3) for x in range(1, 16, 5)])

        def change():
            assert table.session.perform(EditBoard(edit(table.encounter.board, *next(places)), ""))

        return finished(frame(change), table.canvas)

    def wall(board, x, y):
        return draw_walls(board, [(x, y), (x + 3, y + 1)])

    def brush(board, x, y):
        return paint(board, "heights", brushed(board, (x + 0.5, y + 0.5), (x + 3.5, y + 1.5)), 2)

    for name, edit in (("wall", wall), ("brush stroke", brush)):
        there, here = timed(editing(large, edit), editing(small, edit), repeat=18)
        yield Figure(f"One more {name}", there, "the same on a 20 x 20 map", here, 3)
    for window in (stock, canvas, afar, small.canvas):
        window.close()


def _picture():
    image = QImage(SPACES * PIXELS, SPACES * PIXELS, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(PIXELS, PIXELS)
        painter.fillRect(0, 0, SPACES, SPACES, floor_brush(Material.FLAGSTONE, PIXELS))
    return image


def _large(image):
    dice, file = Random(1), QBuffer()
    image.save(file, "JPEG")
    blob = Blob.of(bytes(file.data().data()))
    mipmaps_of(blob).load()
    spaces = [(x, y) for x in range(SPACES) for y in range(SPACES)]
    walls = [
        Wall(x, y, *dice.choice([(x + 1, y), (x, y + 1)])) for x, y in dice.sample(spaces, 10_000)
    ]
    tokens = {
        n: Token(id=n, sheet=Character(name=f"Guard {n}"), space=space, hp=dice.randint(1, 20))
        for n, space in enumerate(dice.sample(spaces, 300), 1)
    }
    picture = Picture(blob=blob, width=8000, height=8000, pixels_per_space=PIXELS)
    board = Board(width=SPACES, height=SPACES, walls=Walls(walls), picture=picture)
    return Encounter(board=board, tokens=tokens, serial=300)


def _context(encounter):
    session = Session(encounter)
    workspace = Workspace(session)
    table = BattleContext(workspace, session)
    _show(table.canvas)
    table.canvas.flush()
    return table


def _stock(encounter, image):
    view = QGraphicsView()
    scene, pen = QGraphicsScene(view), QPen(Qt.GlobalColor.black, 6)
    scene.addPixmap(QPixmap.fromImage(image))
    for wall in encounter.board.walls:
        scene.addLine(*(PIXELS * each for each in wall[:4]), pen)
    for x, y in (token.space for token in encounter.tokens.values()):
        scene.addEllipse(x * PIXELS, y * PIXELS, PIXELS, PIXELS, pen, Qt.GlobalColor.red)
    view.setScene(scene)
    _show(view)
    view.fitInView(scene.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)
    return view


def _show(widget):
    widget.resize(*SCREEN)
    widget.show()
    QApplication.processEvents()
