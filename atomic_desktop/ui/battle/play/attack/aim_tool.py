"""Choosing the targets of an attack, a Power or a Parley."""

from collections.abc import Callable, Collection
from dataclasses import replace
from math import floor

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.forced_movement import destinations
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.targeting import Picked, verdicts_around
from atomic_desktop.atomic.text.descriptions import effect_text
from atomic_desktop.board.model.spaces import Body, Point, Space
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.board.sight.line_of_effect import Verdict
from atomic_desktop.core.commands import resolve
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import counted, percent
from atomic_desktop.render.paint.colours import BLUE, GOLD, GREEN, RED
from atomic_desktop.render.paint.screen_marks import draw_tag, faded, fill_spaces
from atomic_desktop.ui.battle.canvas import overlays
from atomic_desktop.ui.battle.canvas.tool import Pointer, Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.attack.card import AttackCard
from atomic_desktop.ui.battle.play.attack.target_selection import TargetSelection
from atomic_desktop.ui.battle.play.popup_placement import area_of, beside, kept_in

_FARTHEST_TINT = 40


def corner_under(at: Point, side: int) -> Space:
    """The top left Space of a square whose middle is at the pointer."""
    return floor(at[0] - side / 2 + 0.5), floor(at[1] - side / 2 + 0.5)


class AimTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    part_of_action = True

    def __init__(
        self,
        context: BattleContext,
        card: AttackCard,
        command: Use | Plead,
        *,
        tint: bool,
        progressed: Callable[[], None],
    ) -> None:
        self._context, self._card, self._tint, self._progressed = context, card, tint, progressed
        self.aiming = TargetSelection.of(context.encounter, command)
        self.perform: Callable[[Use | Plead], object] = context.session.perform
        self._hovered: Picked | None = None
        self._pinned = False
        self.amending = False
        self._shown: int | None = None
        """The target that the GM turned the card to."""
        self._card_target: Body | None = None
        self._chances: list[tuple[Strike, str]] = []
        self._shapes: dict[Verdict, QPainterPath] = {}
        self._places: Collection[Space] = []
        self.preview = self.aiming.preview(context.encounter)

    def start(self, picks: tuple[Picked, ...] = ()) -> None:
        """Begins aiming. Any `picks` are held while the pointer goes to the card."""
        if picks:
            self._pinned = True
            self.aiming, self._hovered = replace(self.aiming, done=picks[:-1]), picks[-1]
        self._begin_aim()
        if (
            (pointer := self._context.canvas.pointer)
            and not picks
            and self._context.canvas.underMouse()
        ):
            self.hover(pointer)

    def _begin_aim(self) -> None:
        encounter, aim = self._context.encounter, self.aiming.aim
        user = self.aiming.preview(encounter).user
        self._shapes, self._places = {}, []
        if aim and user and aim.kind == "destination":
            self._places = destinations(encounter, user, aim.effects[0])
        elif aim and user and aim.targets.range and self._tint:
            reach = min(aim.targets.range, _FARTHEST_TINT)
            self._shapes = overlays.verdict_shapes(verdicts_around(encounter, user.body, reach))
        self._refresh()

    def revise(self, command: Use | Plead) -> None:
        self.aiming = replace(self.aiming, command=command)
        self._refresh(move_card=False)
        # What waits for a die or an override must not be the command as it was before.
        session, aimed = self._context.session, self.aiming.plus(self._hovered).aimed()
        pending = session.pending
        if pending and session.question and isinstance(pending.command, Use | Plead):
            session.perform(aimed.waiving(*pending.command.waived), pending.answers)
        else:
            session.cancel()

    @property
    def takes_digits(self) -> bool:
        """Whether a digit begins the table's roll, and is not the key of another ability."""
        chosen = self._pinned or bool(self.aiming.done) or self.aiming.chosen != Picked()
        return (chosen or self._points_at_a_target()) and self.typed_roll() is not None

    def _points_at_a_target(self) -> bool:
        """After a drag the pointer rests on the user, who is then no target."""
        user = self.preview.user
        if not (self._hovered and user):
            return False
        return any(
            user.is_enemy(it.target) and it.target.standing
            if it.hostile
            else user.is_ally(it.target) and it.target.id != user.id
            for it in self.preview.strikes
        )

    def typed_roll(self) -> Roll | None:
        """What the table would be asked first, if the aim were confirmed now."""
        session, command = self._context.session, self.aimed()
        if not (session.other_dice or session.state.settings.typed_sides):
            return None
        outcome = command and resolve(session.state, command)
        if isinstance(outcome, Roll) and outcome.typed != session.other_dice:
            return outcome
        return None

    def aimed(self) -> Use | Plead | None:
        """What Enter would perform, unless a choice is still to be made."""
        aiming = self.aiming.plus(self._hovered)
        unfinished = aiming.next_aim().aim or (aiming.aim and aiming.chosen == Picked())
        return None if unfinished else aiming.aimed()

    def show_target(self, token: int) -> None:
        self._shown = token
        self._refresh(move_card=False)

    def pick_of(self, token: Token) -> Picked | None:
        aim = self.aiming.aim
        if aim is None or aim.kind == "destination" or not token.on_map:
            return None
        if aim.kind == "creatures":
            return Picked((token.id,))
        side = aim.targets.count if aim.kind == "area" else 1
        return Picked(spaces=(corner_under(token.body.centre, side),))

    def _under(self, pointer: Pointer) -> Picked | None:
        aim, user = self.aiming.aim, self.preview.user
        if aim is None:
            return None
        if aim.kind == "creatures":
            # From above or below someone, it is the other one that is meant.
            here = self._context.tokens_at(pointer.space)
            others = (each for each in here if each.takes_room and user and each.id != user.id)
            token = next(others, None) or self._context.token_at(pointer.space)
            return Picked((token.id,)) if token else None
        size = user.sheet.size if user and aim.kind == "destination" else 1
        space = corner_under(pointer.at, aim.targets.count if aim.kind == "area" else size)
        return None if self._places and space not in self._places else Picked(spaces=(space,))

    def hover(self, pointer: Pointer) -> None:
        self.point_at(self._under(pointer))

    def hover_token(self, token: Token) -> None:
        self.point_at(self.pick_of(token))

    def click_token(self, token: Token) -> bool:
        if pick := self.pick_of(token):
            self.choose(pick)
        return True

    def point_at(self, pick: Picked | None) -> None:
        # The last target stays while the pointer crosses open floor, so the card can be reached.
        if pick is None:
            self.drop_unclicked()
        elif pick != self._hovered and not self._pinned and not self._context.session.question:
            self._hovered, self._shown = pick, None
            self._refresh()

    def drop_unclicked(self) -> None:
        """Forgets the target under the pointer, if others have been clicked."""
        held = self._pinned or self._context.session.pending
        if not held and self.aiming.chosen != Picked() and self._hovered:
            self._hovered = None
            self._refresh(move_card=False)

    def context_menu(self, pointer: Pointer) -> None:
        self._pinned = False if self._pinned else bool(self._hovered)
        self.hover(pointer)
        self._refresh(move_card=False)

    def press(self, pointer: Pointer) -> None:
        if (under := self._under(pointer)) or self.aiming.aim is None:
            self.choose(under)

    def choose(self, pick: Picked | None) -> None:
        if self._context.session.question:
            return
        self._hovered, more = pick, self.aiming.plus(pick)
        if more == self.aiming or not more.more_in_reach(self._context.encounter):
            self.confirm()
        else:
            self.aiming, self._pinned = more, False
            self._refresh()

    def confirm(self) -> None:
        aiming = self.aiming.plus(self._hovered)
        if self._context.session.question:
            return
        if aiming.aim and aiming.chosen == Picked():
            self._context.noticed.emit(f"Nothing is chosen yet. {self._instructions()}")
        elif aiming.next_aim().aim:
            self.aiming, self._hovered, self._pinned = aiming.next_aim(), None, False
            self._begin_aim()
        else:
            self._context.canvas.setFocus()
            self._refresh(move_card=False)
            self.perform(aiming.aimed())

    def key(self, event: QKeyEvent) -> bool:
        if self._context.session.question:
            return False
        match event.key():
            case Qt.Key.Key_Backspace:
                self.aiming, self._hovered, self._pinned = self.aiming.minus_last(), None, False
                self._context.session.cancel()
                self._begin_aim()
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.confirm()
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                self._cycle(1 if event.key() == Qt.Key.Key_Right else -1)
            case Qt.Key.Key_Down | Qt.Key.Key_Up if self._card.isVisible():
                self._card.enter_by_key()
            case Qt.Key.Key_Space if self.aiming.aim and not self.aiming.plus(self._hovered).full:
                self.aiming = self.aiming.plus(self._hovered)
                self._refresh()
            case Qt.Key.Key_Space | Qt.Key.Key_Down | Qt.Key.Key_Up:
                self._context.noticed.emit(self._instructions())
            case _:
                return False
        return True

    def _cycle(self, way: int) -> None:
        """Points at the next or the previous likely target, nearest first."""
        encounter, aim, user = self._context.encounter, self.aiming.aim, self.preview.user
        if aim is None or aim.kind == "destination":
            return
        tokens = [token for token in encounter.tokens.values() if token.on_map]
        if user:
            wanted = user.is_ally if aim.helpful else lambda t: user.is_enemy(t) and t.standing
            tokens = sorted(
                filter(wanted, tokens), key=lambda t: distance(encounter.board, user.body, t.body)
            )
        if picks := list(filter(None, map(self.pick_of, tokens))):
            at = picks.index(self._hovered) + way if self._hovered in picks else 0
            self._hovered, self._shown = picks[at % len(picks)], None
            self._refresh()
        else:
            self._context.noticed.emit("There is no likely target: click the one that you mean")

    def _refresh(self, *, move_card: bool = True) -> None:
        encounter, aiming = self._context.encounter, self.aiming.plus(self._hovered)
        self.preview = preview = aiming.preview(encounter)
        strikes = preview.strikes
        self._chances = [
            (s, percent(odds_of(encounter, s).hit) if s.rolled else "") for s in strikes
        ]
        pointed = (self._shown,) if self._shown else self._hovered.tokens if self._hovered else ()
        side = preview.user and preview.user.side
        shown = max(
            strikes,
            key=lambda s: (s.target.id in pointed, s.hostile, s.hostile and s.target.side != side),
            default=None,
        )
        waiting = aiming.aim and aiming.chosen == Picked()
        if shown and not waiting and not (aiming.aim and aiming.aim.kind == "destination"):
            more_aims = aiming.next_aim().aim is not None
            self._card.fill(encounter, aiming.command, preview, shown, more_aims=more_aims)
            self._card.show()
            self._place_card(shown.target.body, move_card)
        else:
            self._card.hide()
        self.hint = self._hint()
        self._context.canvas.update()
        self._context.previewed.emit(None if waiting else aiming.aimed())
        self._progressed()

    def _hint(self) -> str:
        """The hint, which names the effect if the Power has several choices of targets."""
        aim = self.aiming.aim
        choices = sum(each.kind != "destination" for each in self.aiming.aims)
        named = aim and choices > 1 and aim.kind != "destination"
        return (
            f"{effect_text(aim.effects[0])}: {self._instructions()}"
            if aim and named
            else self._instructions()
        )

    def _instructions(self) -> str:
        aim = self.aiming.aim
        if self._pinned and self.amending:
            return "Enter amends · a click aims it elsewhere · Esc cancels"
        if self._pinned:
            return "Aim held: Enter rolls · right-click lets go"
        if self.preview.refusal and not self._card.isVisible():
            return self.preview.refusal.reason
        if aim and self.aiming.plus(self._hovered).full and not self.amending and self.takes_digits:
            return "Type the roll and any damage, like 17 9 · ↓ for the ticks"
        if aim is None:
            return "Click or press Enter to use it · Esc cancels"
        if aim.kind in ("area", "destination"):
            what = "the area · right-click holds it" if aim.kind == "area" else "where to go first"
            return f"Click {what} · Esc cancels"
        noun = "Space" if aim.kind == "spaces" else "target"
        left = aim.targets.count - len(self.aiming.chosen.tokens + self.aiming.chosen.spaces)
        if aim.targets.count > 1:
            if left < aim.targets.count:
                return f"Click up to {left} more, or Enter · Backspace unpicks"
            return f"Click up to {counted(left, noun)}, then Enter"
        return f"Click a {noun}, or ← → and Enter · ↓ for the ticks"

    def _place_card(self, target: Body, move: bool) -> None:
        canvas, card, user = self._context.canvas, self._card, self.preview.user
        card.fit()
        self._card_target = target
        if not move:
            card.setGeometry(kept_in(canvas, card, card.x(), card.y()))
            return
        near = area_of(canvas, target)
        for space in self.preview.spaces:
            near |= area_of(canvas, Body(*space))
        lines = near | area_of(canvas, user.body) if user else near
        tokens = self._context.encounter.tokens.values()
        others = [area_of(canvas, token.body) for token in tokens if token.takes_room]
        card.setGeometry(beside(canvas, card, near, lines, others))

    def paint_under(self, painter: QPainter) -> None:
        overlays.draw_verdicts(painter, self._shapes)
        if self._places:
            fill_spaces(painter, self._places, BLUE)
        if self.preview.spaces:
            fill_spaces(
                painter, self.preview.spaces, faded(RED if self.preview.refusal else GOLD, 90)
            )

    def paint(self, painter: QPainter) -> None:
        user, several = self.preview.user, len(self._chances) > 1
        if user and user.space != self._context.encounter.tokens[user.id].space:
            overlays.draw_ghost(painter, user, user.space)
        for strike, _ in self._chances:
            chosen = strike.target.id in self.aiming.chosen.tokens
            colour = GOLD if chosen else RED if strike.hostile else GREEN
            overlays.draw_ring(painter, strike.target.body, colour)
            if strike.sight and not self.preview.spaces:
                overlays.draw_lines(painter, strike.sight)
                if not several:
                    bodies = (token.body for token in self._context.view.tokens)
                    overlays.name_lines(painter, strike.sight, bodies)
        if self._card_target and self._card.isVisible() and not self.preview.spaces:
            overlays.draw_leader(painter, self._card_target, self._card.geometry())
        for strike, chance in self._chances if several or self.aiming.chosen.tokens else ():
            body, mark = (
                strike.target.body,
                "✓ " if strike.target.id in self.aiming.chosen.tokens else "",
            )
            if text := f"{mark}{chance}".strip():
                draw_tag(painter, (body.centre[0], body.y - 0.1), text)
        if self.preview.refusal and self._hovered and self._hovered.spaces and not self._chances:
            x, y = self._hovered.spaces[0]
            draw_tag(painter, (x + 0.5, y - 0.3), self.preview.refusal.reason, RED)
