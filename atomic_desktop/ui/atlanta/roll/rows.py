"""Rows about one roll, which the roll panel and the correction dialog share."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atlanta.commands.posting import TellHit
from atomic_desktop.atlanta.commands.rolling import odds_of
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.opponent import Consequence
from atomic_desktop.atlanta.model.outcomes import Result, options
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import OUTCOMES, PURPOSES, STATS
from atomic_desktop.atlanta.text.descriptions import (
    consequence_words,
    number,
    options_words,
    sentence,
    working,
)
from atomic_desktop.core.model import LONGEST_NAME, one_line
from atomic_desktop.core.numbers import whole
from atomic_desktop.core.text import signed
from atomic_desktop.ui.atlanta.context import AtlantaContext, entry
from atomic_desktop.ui.atlanta.widgets.bits import Bit, Typing
from atomic_desktop.ui.atlanta.widgets.panel import STRETCH, BitRow, line, text_line, words
from atomic_desktop.ui.widgets.forms.values import with_value
from atomic_desktop.ui.widgets.typed_text import too_long

ACTION_NAMES = {each: PURPOSES[each] for each in ("attack", "overcome", "advantage")}
_FOOTINGS = {"lower": "Outscaled", "equal": "Equal scale", "higher": "Higher scale"}


_COLOURS = {"fail": "bad", "tie": "muted", "succeed": "good", "style": "accent"}


def toggled(ticked: Iterable[int], at: int) -> tuple[int, ...]:
    return tuple(sorted(set(ticked) ^ {at}))


def tick_bit(text: str, on: bool, press: Callable[[], object], **more: Any) -> Bit:
    icon = "checkbox-marked" if on else "checkbox-blank-outline"
    return Bit(text, "chip", icon=icon, on=on, press=press, **more)


def switch(choices: Mapping[Any, str], value: Any, take: Callable[[Any], object]) -> list[Bit]:
    return [
        Bit(text, "button", on=each == value, grow=True, press=partial(take, each))
        for each, text in choices.items()
    ]


def approach_row(
    who: Character, slot: int | None, spends: bool, take: Callable[[int], object]
) -> BitRow:
    tiles = [
        Bit(
            signed(each.rating),
            "tile",
            note=each.name,
            name=each.name,
            grow=True,
            on=at == slot,
            struck=each.spent and spends,
            press=partial(take, at),
        )
        for at, each in enumerate(who.approaches)
    ]
    return BitRow(tiles, above=2, gap=3)


def stunt_row(
    who: Character, roll: FateRoll, ticked: tuple[int, ...], take: Callable[[Any], object]
) -> BitRow:
    ticks = []
    for at, stunt in enumerate(who.stunts):
        if stunt.fits(roll.purpose, roll.slot):
            text = stunt.name + (f" {signed(stunt.bonus)}" if stunt.bonus else "")
            text += "" if stunt.left is None else f" ({stunt.left} left)"
            on, press = at in ticked, partial(take, toggled(ticked, at))
            struck = stunt.left == 0 and not on
            ticks.append(tick_bit(text, on, press, name=stunt.name, help=stunt.text, struck=struck))
    return BitRow(ticks, above=2)


def number_bit(roll: FateRoll, field: str, name: str, take: Callable[[int], object]) -> Bit:
    value = getattr(roll, field)

    def typed(text: str) -> None:
        take(getattr(with_value(roll, field, whole(text)), field))

    shown = signed(value) if field == "extra" else number(value)
    typing = Typing(name, str(value), typed)
    return Bit(
        f"{name} {shown}", "chip", icon="pencil", name=name, help="Click to change", typing=typing
    )


def footing_bit(roll: FateRoll, take: Callable[[Any], object]) -> Bit:
    def menu(menu: QMenu) -> None:
        for footing, text in _FOOTINGS.items():
            entry(menu, text, partial(take, footing), footing == roll.footing)

    help = f"{roll.who}’s scale beside {roll.whom}’s. Click to change it for this roll"
    return Bit(
        _FOOTINGS[roll.footing], "chip", icon="menu-down", name="Scale", help=help, menu=menu
    )


def odds_rows(combat: Combat, roll: FateRoll) -> list[BitRow]:
    rows, stake = [], at_stake(combat, roll.cause, roll.stake)
    for outcome, chance in reversed(odds_of(roll).items()):
        does = options_words(options(roll.footing, roll.purpose, outcome), roll.purpose, stake)
        ways = f"{chance * 81} of 81"
        bit = Bit(
            f"{float(chance):.1%}".replace("100.0", "100"),
            "odds",
            note=f"{OUTCOMES[outcome]}\n{sentence(does)}",
            share=float(chance),
            colour=_COLOURS[outcome],
            grow=True,
            name=OUTCOMES[outcome],
            help=f"{ways} ways that the dice can fall",
        )
        rows.append(line(bit))
    return rows


def thrown_rows(roll: FateRoll) -> list[BitRow]:
    faces = str(roll.dice).split()
    dice = [Bit(face.replace("0", " ") if roll.dice.faces else face, "die") for face in faces]
    score = f"{number(roll.total)} against {number(roll.target)}"
    colour = _COLOURS[roll.outcome]
    return [
        line(*dice, STRETCH, Bit(score, "title"), above=6),
        words(OUTCOMES[roll.outcome], "big", colour=colour, name="Outcome"),
    ]


def working_row(roll: FateRoll, above: int = 0) -> BitRow:
    return words(sentence(working(roll)), above=above)


def tell_bit(context: AtlantaContext, text: str, defend: int) -> Bit:
    on = defend in context.combat.told_hits
    help = "The Danger stays hidden, but a player who knows the total can work it out"
    return tick_bit(text, on, partial(context.session.perform, TellHit(defend, not on)), help=help)


def name_fault(picks: Picks) -> str | None:
    reason = too_long(max(picks.threat, picks.boost, *picks.names, key=len), LONGEST_NAME)
    return reason and f"A name is too long. {reason}"


class PickFields:
    """What a result leaves to be named or decided."""

    def __init__(self, parent: QWidget, changed: Callable[[], object]) -> None:
        self._changed = changed
        self._picks = Picks()
        self.threat, self.first, self.second, self.boost = self.lines = [
            text_line(parent, name, hint)
            for name, hint in (
                ("Threat", "Name the threat that is removed"),
                ("Aspect", "Name the new aspect"),
                ("Second aspect", "Name the second aspect, if there are two"),
                ("Boost", "Name the boost, if you like"),
            )
        ]

    def load(self, picks: Picks) -> None:
        self._picks = picks
        first, second, *_ = *picks.names, "", ""
        for each, text in zip(self.lines, (picks.threat, first, second, picks.boost), strict=True):
            if each.text() != text:
                each.setText(text)

    def picks(self, choice: int | None = None) -> Picks:
        """Fit for a command only if `name_fault` finds none."""
        threat, first, second, boost = (one_line(each.text()) for each in self.lines)
        names = (first, second)[: 2 if second else bool(first)]
        return self._picks.but(choice=choice, names=names, boost=boost, threat=threat)

    def rows(self, combat: Combat, roll: FateRoll, results: Iterable[Result]) -> list[BitRow]:
        results, rows = list(results), []
        if any(each.threat for each in results):
            rows += self._threat_rows(combat, roll)
        aspects = max((len(each.aspects) for each in results), default=0)
        rows += [line(each) for each in (self.first, self.second)[:aspects]]
        if any(each.boost for each in results):
            rows.append(line(self.boost))
        if any(each.face for each in results):
            rows.append(line(self._consequence(combat.opponents[roll.opponent].consequence)))
        return rows

    def _set(self, **changes: Any) -> None:
        self._picks = self._picks.but(**changes)
        self._changed()

    def _threat_rows(self, combat: Combat, roll: FateRoll) -> list[BitRow]:
        picks = self._picks
        aspects = {at: each for at, each in combat.aspects.items() if each.kind == "bad"}
        if picks.ends not in aspects:
            self._picks = picks = picks.but(ends=None)
        ticks = [
            tick_bit(
                f"End {each.name}",
                at == picks.ends,
                partial(self._set, ends=None if at == picks.ends else at),
            )
            for at, each in aspects.items()
        ]

        def menu(menu: QMenu) -> None:
            for stat in (None, *STATS):
                text = f"{roll.whom}’s {stat.title()} −1" if stat else "No stat"
                entry(menu, text, partial(self._set, lowers=stat), stat == picks.lowers)

        lowers = f"Lowers {picks.lowers.title()} by 1" if picks.lowers else "Lowers no stat"
        stat = Bit(lowers, "chip", icon="menu-down", name="Lower a stat", menu=menu)
        self.threat.setEnabled(picks.ends is None)
        return [line(self.threat), line(*ticks, stat)]

    def _consequence(self, preset: Consequence) -> Bit:
        now = self._picks.consequence or preset

        def menu(menu: QMenu) -> None:
            others = [Consequence(), *(Consequence(kind="raise", stat=stat) for stat in STATS)]
            for each in dict.fromkeys([preset, *others, Consequence(kind="aspect")]):
                text = sentence(consequence_words(each))
                entry(menu, text, partial(self._set, consequence=each), each == now)

        text, help = f"Consequences: {consequence_words(now)}", "Click to change them this once"
        return Bit(text, "chip", icon="menu-down", name="Consequences", help=help, menu=menu)
