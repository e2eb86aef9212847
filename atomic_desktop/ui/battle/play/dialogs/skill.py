"""A skill check, Aid Another, hiding or searching, with the chance shown first."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QComboBox

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.skills import (
    AidAnother,
    Hide,
    Search,
    SkillCheck,
    difficulties,
    skill_chance,
    skill_parts,
)
from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Hiding, Token
from atomic_desktop.atomic.rules.perception import notices
from atomic_desktop.core.text import percent, signed
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.base import PlayDialog, number_box, token_box
from atomic_desktop.ui.battle.play.minor_actions import HIDE, SEARCH
from atomic_desktop.ui.widgets.text import button, label, named, row

_SKILLS: tuple[Skill, ...] = get_args(Skill)


class SkillDialog(PlayDialog):
    def __init__(self, context: BattleContext, token: Token) -> None:
        super().__init__(context, "Skill check", "Roll")
        tokens = [
            each for each in context.encounter.tokens.values() if each.on_map or each is token
        ]
        self.who = token_box("Who", tokens, token)
        self.skill = named(QComboBox(), "Skill")
        self.skill.addItems([skill.title() for skill in _SKILLS])
        self.number = number_box("Number", -99, 999, difficulties(token.sheet.level)["Medium"])
        self.aids = token_box("Aiding", tokens, None)
        self.aids.insertItem(0, "Nobody: it is their own check", 0)
        self.aids.setCurrentIndex(0)
        self.chance = label("", "strong", wrap=True)
        levels = [button(name, partial(self._set_level, name)) for name in difficulties(1)]
        self.form.addRow("Who", self.who)
        self.form.addRow("Skill", self.skill)
        self.form.addRow("Number", row(self.number, *levels, spacing=4))
        self.form.addRow("Aid Another", self.aids)
        self.form.addRow("", self.chance)
        hide = button("Hide", lambda: self._perform(Hide(self._token.id)), help=HIDE)
        search = button("Search", lambda: self._perform(Search(self._token.id)), help=SEARCH)
        self.hiding, self.finding = label("", "muted", wrap=True), label("", "muted", wrap=True)
        self.form.addRow(hide, self.hiding)
        self.form.addRow(search, self.finding)
        for box in (self.who, self.skill, self.aids):
            box.currentIndexChanged.connect(self._show_chance)
        self.number.valueChanged.connect(self._show_chance)
        self.skill.setFocus()
        self._show_chance()

    @property
    def _token(self) -> Token:
        return self.context.encounter.tokens[self.who.currentData()]

    def _set_level(self, name: str) -> None:
        self.number.setValue(difficulties(self._token.sheet.level)[name])

    def _show_chance(self) -> None:
        token, skill, own = (
            self._token,
            _SKILLS[self.skill.currentIndex()],
            not self.aids.currentData(),
        )
        chance = percent(skill_chance(token, skill, self.number.value(), aided=own))
        parts = ", ".join(f"{name} {signed(n)}" for name, n in skill_parts(token, skill, aided=own))
        self.chance.setText(f"{chance} to succeed, with {parts}")
        self.hiding.setText(_hiding(self.context.encounter, token))
        self.finding.setText(_finding(self.context.encounter, token))

    def _perform(self, command: AtomicCommand) -> None:
        self.close_to_map()
        self.context.session.perform(command)

    def submit(self) -> None:
        actor, ally = self._token.id, self.aids.currentData()
        skill, number = _SKILLS[self.skill.currentIndex()], self.number.value()
        self._perform(
            AidAnother(actor, ally, skill, number) if ally else SkillCheck(actor, skill, number)
        )


def _hiding(encounter: Encounter, token: Token) -> str:
    enemies = [each for each in encounter.tokens.values() if token.is_enemy(each) and each.standing]
    bonus = sum(amount for _, amount in skill_parts(token, "subterfuge"))
    for number in range(bonus + 1, bonus + 21):
        hidden = token.but(hiding=Hiding(number=number))
        if not any(notices(enemy, hidden) for enemy in enemies):
            return f"{percent(skill_chance(token, 'subterfuge', number))} that no enemy notices"
    return "0% that no enemy notices"


def _finding(encounter: Encounter, token: Token) -> str:
    chances = [
        f"{percent(skill_chance(token, 'perception', each.hiding.number))} to find {each.name}"
        for each in encounter.tokens.values()
        if each.hiding and each.hiding.number is not None and each.side != token.side
    ]
    return ", ".join(chances[:4]) or "No enemy has rolled to hide"
