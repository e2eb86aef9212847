"""Puts the Atlanta Files workspace together: the table, and the post."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QStackedWidget, QToolButton, QWidget

from atomic_desktop.atlanta.commands.gm_edits import GiveUp, NextCombat
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.text.log import PUBLIC, worded
from atomic_desktop.atlanta.text.post import players_log
from atomic_desktop.core.log_line import Line, Tone
from atomic_desktop.ui.atlanta import editors, library
from atomic_desktop.ui.atlanta.cards.aspects import SceneAspects
from atomic_desktop.ui.atlanta.cards.base import CardColumn
from atomic_desktop.ui.atlanta.cards.character import CharacterCard
from atomic_desktop.ui.atlanta.cards.opponent import OpponentCard
from atomic_desktop.ui.atlanta.context import AtlantaContext, add_action
from atomic_desktop.ui.atlanta.post_page import PostPage
from atomic_desktop.ui.atlanta.roll.panel import RollPanel
from atomic_desktop.ui.atlanta.trigger_queue import TriggerQueue
from atomic_desktop.ui.atlanta.widgets.layouts import sort_tab_order
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.inline_edit import OverlayEditor
from atomic_desktop.ui.widgets.log_view import LogView
from atomic_desktop.ui.widgets.prompt import PromptBar
from atomic_desktop.ui.widgets.text import Elided, column, label, row, with_role
from atomic_desktop.ui.workspace import Workspace


def line_of(entry: Entry) -> Line:
    tone: Tone = "result" if entry.kind in PUBLIC or entry.roll else "gm"
    if entry.kind in ("result", "posted", "new_combat"):
        tone = "heading"
    elif entry.kind in ("settled", "corrected", "narration") and entry.undoes is None:
        tone = "action"
    elif entry.kind == "rolled":
        tone = "gm"
    dice = str(entry.roll.dice) if entry.roll else ""
    unbroken = dice.replace(" ", "\N{NO-BREAK SPACE}")
    text, detail = (each.replace(dice, unbroken) for each in worded(entry))
    return Line(text, detail, tone)


class AtlantaWorkspace(Workspace):
    menu_titles = Workspace.menu_titles | {"combat": "Combat", "post": "Post"}

    def __init__(self, session: Session[Combat]) -> None:
        super().__init__(session)
        self.context = context = AtlantaContext(self, session)
        self.players = CardColumn(
            context,
            "Players",
            Character(name="Character"),
            lambda: context.combat.characters,
            CharacterCard,
        )
        self.opponents = CardColumn(
            context,
            "Opponents",
            Opponent(name="Opponent"),
            lambda: context.combat.opponents,
            OpponentCard,
        )
        self.roll, self.queue, self.scene = (
            RollPanel(context),
            TriggerQueue(context),
            SceneAspects(context),
        )
        self.prompt, self.news = PromptBar(session), Elided()
        context.table_wanted.connect(partial(self.show_post, False))
        context.post_wanted.connect(self.show_post)
        context.told.connect(self.news.setText)
        session.changed.connect(self._on_session_changed)
        self.log = LogView(session, lambda combat: combat.log, line_of, players_log)
        self.log.menu_opening.connect(self._on_log_menu_opening)
        self._post: PostPage | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self._table_page())
        self.setCentralWidget(self._pages)
        self._add_commands()
        self.queue.refresh()

    @classmethod
    def empty(cls) -> "AtlantaWorkspace":
        return cls(Session(Combat()))

    def leave(self) -> None:
        """The post page goes too, since it holds the narration that is being typed."""
        for editor in self.findChildren(OverlayEditor):
            editor.cancel()
        self.show_post(False)
        super().leave()
        if post := self._post:
            self._post = None
            self._pages.removeWidget(post)
            post.deleteLater()

    def _table_page(self) -> QWidget:
        middle, right, page = QFrame(), QWidget(), QWidget()
        middle.setObjectName("middle")
        middle.setStyleSheet("#middle { border: solid palette(base); border-width: 0 3px }")
        below = column(self.prompt, self.queue.area, margin=8)
        steps = scrolling(column())
        steps.setWidget(self.roll)
        middle.setLayout(column(steps, below, spacing=0))
        scene = scrolling(column(self.scene, None))
        notes = column(scene, label("Log", "heading"), self.log, spacing=6, margin=6)
        notes.setStretch(0, 1)
        notes.setStretch(2, 2)
        right.setLayout(notes)
        columns = row(spacing=0)
        for part, share, least in (
            (self.players, 350, 320),
            (middle, 420, 340),
            (self.opponents, 320, 280),
            (right, 276, 200),
        ):
            part.setMinimumWidth(least)
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            columns.addWidget(part, share)
        page.setLayout(columns)
        return page

    @property
    def post(self) -> PostPage:
        if self._post is None:
            self._post = PostPage(self.context)
            self._pages.addWidget(self._post)
        return self._post

    def show_post(self, on: bool = True) -> None:
        self.session.cancel()
        self._pages.setCurrentIndex(self._pages.indexOf(self.post) if on else 0)
        self._modes[on].setChecked(True)
        (self.post.narration if on else self.roll).setFocus()

    def _add_commands(self) -> None:
        context, action, perform = self.context, self.action, self.session.perform
        for id, side, text in (
            ("add_character", self.players, "Add a character"),
            ("add_opponent", self.opponents, "Add an opponent"),
        ):
            action("combat", id, text, partial(self._on_table, side.add), icon="plus")
        action(
            "combat", "keep_characters", "Keep the characters in the library",
            lambda: library.keep(context, context.combat.characters.values()), icon="bookshelf",
            help="With their conditions and fate points, for a combat in another file",
        )  # fmt: skip
        action(
            "combat", "import_to_library", "Import to the library…",
            lambda: library.import_file(context),
            icon="import", help="A file of characters or of opponents",
        )  # fmt: skip
        for id, kind, text in (
            ("export_characters", Character, "Export characters…"),
            ("export_opponents", Opponent, "Export opponents…"),
        ):
            export = partial(library.export, context, kind)
            action("combat", id, text, export, icon="export", help="All those in the library")
        self.menu("combat").addSeparator()
        correct = action(
            "combat", "correct_roll", "Correct a roll…", lambda: editors.correct_roll(context),
            "Ctrl+R",
            icon="file-restore-outline", help="Change a past roll, and see what follows from it",
        )  # fmt: skip
        settings = action(
            "combat", "settings", "Settings…", lambda: editors.edit_settings(context),
            icon="cog-outline", help="The title, and how this table plays Defend and “target +2”",
        )  # fmt: skip
        self.menu("combat").addSeparator()
        give_up = action(
            "combat", "give_up", "Give up", lambda: perform(GiveUp()), icon="flag-outline",
            help="The players choose to stop, and lose",
        )  # fmt: skip
        self.session.changed.connect(lambda: give_up.setEnabled(not self.session.state.ending))
        give_up.setEnabled(not self.session.state.ending)
        action(
            "combat", "start_next_combat", "Start the next combat", lambda: perform(NextCombat()),
            help="The characters stay, with their conditions and fate points",
        )  # fmt: skip
        copy = action(
            "post", "copy_post", "Copy the post", self._copy, "Ctrl+Shift+C", icon="content-copy",
            help="What has happened since the last post, and the state of the fight",
        )  # fmt: skip
        action(
            "post",
            "mark_as_posted",
            "Mark as posted",
            self._mark,
            help="The next post starts from here",
        )
        self.menu("post").addSeparator()
        for id, text, run, help in self.log.commands:
            action("post", id, text, run, help=help)
        self._modes = [
            action(
                "view",
                "show_table",
                "Table",
                lambda: self.show_post(False),
                "Ctrl+1",
                checkable=True,
            ),
            action("view", "show_post", "Post", self.show_post, "Ctrl+2", checkable=True),
        ]
        group = QActionGroup(self)
        for mode in self._modes:
            self._tool(group.addAction(mode), "mode")
        self._modes[0].setChecked(True)
        self.toolbar.addSeparator()
        self.toolbar.addActions([self.undo, self.redo])
        self.news.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.news.setMinimumWidth(1)
        self.news.setContentsMargins(12, 0, 12, 0)
        self.toolbar.addWidget(self.news)
        for each in (settings, give_up, correct, copy):
            self._tool(each, "card").setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def _tool(self, action: QAction, role: str) -> QToolButton:
        tool = with_role(QToolButton(), role)
        tool.setDefaultAction(action)
        self.toolbar.addWidget(tool)
        return tool

    def _on_session_changed(self) -> None:
        if self.news.text():
            self.news.setText("")

    def _on_table(self, run: Callable[[], None]) -> None:
        self.show_post(False)
        run()

    def _copy(self) -> None:
        self.show_post()
        self.post.copy(latest=True)

    def _mark(self) -> None:
        self.show_post()
        self.post.mark_posted()

    def _on_log_menu_opening(self, menu: QMenu, index: int) -> None:
        roll = self.context.combat.log[index].cause
        if roll is not None and roll >= self.context.combat.began:
            add_action(menu, "Correct this roll…", lambda: editors.correct_roll(self.context, roll))

    def focusNextPrevChild(self, forward: bool) -> bool:
        sort_tab_order(self._pages)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            if self.session.pending:
                self.session.cancel()
            else:
                self.context.pick(character=None, opponent=None)
        elif event.key() == Qt.Key.Key_O and self.session.refusal:
            self.session.override()
        else:
            super().keyPressEvent(event)
