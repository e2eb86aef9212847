"""Putting a character on the map, and the ghost that shows where it will land."""

from math import floor

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.commands.adventure.members import Rejoin, member_like
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.atomic.visibility.party_sight import watchers
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.core.macro import Macro
from atomic_desktop.core.text import listed
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.screen_marks import draw_tag, fill_spaces
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import add_tokens


class PlaceTool:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self._aim: Space | None = None
        self.ghost: TokenView | None = None
        """The preview of the token under the pointer."""
        self._others: list[TokenView] = []
        self._is_member = False
        context.canvas.overlays.append(self._paint)

    def add(self, *sheets: Character) -> None:
        """Adds tokens: a PC beside the party if any, and others in the middle of the view."""
        canvas, encounter = self._context.canvas, self._context.encounter
        board, (x, y) = encounter.board, canvas.to_map(QRectF(canvas.rect()).center())
        middle = min(max(floor(x), 0), board.width - 1), min(max(floor(y), 0), board.height - 1)
        party = next((token.space for token in watchers(encounter)), middle)
        additions = [self._addition(it, party if it.is_pc else middle, stays=True) for it in sheets]
        if sheets and self._perform(additions):
            canvas.ensure_visible(self._context.selected_tokens[0].body)

    def hover(self, sheet: Character, screen: QPointF, *others: Character) -> None:
        """Previews a drop, with `sheet` under the pointer and the others around it."""
        aim = self._under(sheet, screen)
        if aim != self._aim:
            self._aim, self.ghost, before = aim, None, self._context.encounter
            outcome = aim and resolve(
                before, Macro(tuple(self._addition(it, aim) for it in (sheet, *others)), "")
            )
            if isinstance(outcome, Done):
                members = {it.id for each in (sheet, *others) if (it := member_like(before, each))}
                tokens = outcome.state.tokens.values()
                new = (it for it in tokens if it.id not in before.tokens or it.id in members)
                self._is_member = bool(members)
                self.ghost, *self._others = map(token_view, new)
            self._context.canvas.update()

    def drop(self, sheet: Character, screen: QPointF, *others: Character, hidden: bool) -> None:
        self.cancel()
        if space := self._under(sheet, screen):
            self._context.canvas.setFocus()
            self._perform([self._addition(it, space, hidden=hidden) for it in (sheet, *others)])

    def _addition(
        self, sheet: Character, space: Space, *, hidden: bool = False, stays: bool = False
    ) -> AddToken | Rejoin:
        """A PC who is in the party already is brought here. With `stays`, one on this map stays."""
        encounter = self._context.encounter
        if member := member_like(encounter, sheet):
            return Rejoin((member.id,), None if stays and member.id in encounter.tokens else space)
        return AddToken(sheet, space, hidden=hidden)

    def _perform(self, additions: list[AddToken | Rejoin]) -> bool:
        context = self._context
        done = add_tokens(context, additions)
        members = [it for each in additions if isinstance(each, Rejoin) for it in each.members]
        if done and members:
            names = listed(context.encounter.tokens[each].name for each in members)
            context.noticed.emit(f"Already in the party, with the sheet as it is there: {names}")
        return done

    def cancel(self) -> None:
        self._aim = self.ghost = None
        self._context.canvas.update()

    def _under(self, sheet: Character, screen: QPointF) -> Space | None:
        canvas, board = self._context.canvas, self._context.encounter.board
        pixel = canvas.mapFromGlobal(screen)
        x, y = canvas.to_map(pixel)
        on_map = 0 <= x < board.width and 0 <= y < board.height
        if not (on_map and canvas.rect().contains(pixel.toPoint())):
            return None
        back = (sheet.size - 1) / 2
        return max(floor(x - back), 0), max(floor(y - back), 0)

    def _paint(self, painter: QPainter) -> None:
        if ghost := self.ghost:
            for each in (ghost, *self._others):
                body = each.body
                painter.save()
                fill_spaces(painter, body.spaces, GOLD)
                painter.setOpacity(0.8)
                draw_token(painter, each, QRectF(body.x, body.y, body.size, body.size))
                painter.restore()
            top = min(each.body.y for each in (ghost, *self._others))
            tag = f"{ghost.name} · Shift hides it"
            if self._is_member and not self._others:
                tag = f"{ghost.name} is in the party, and moves here"
            elif self._others:
                tag = f"{ghost.name} and {len(self._others)} more · Shift hides them"
            draw_tag(painter, (ghost.body.centre[0], top - 0.3), tag)
