"""The keys, menu entries and buttons for all that a character can do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction

from atomic_desktop.atomic.commands.parley import Plead, parley_refusals
from atomic_desktop.atomic.commands.skills import speech_refusals
from atomic_desktop.atomic.commands.stances import TakeStance, battle_maneuver_refusals
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.powers import Maneuver
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import (
    MANEUVER_NAMES,
    Ability,
    abilities,
    ability_refusals,
)
from atomic_desktop.atomic.rules.action_costs import cost_refusals
from atomic_desktop.atomic.text.descriptions import effect_icon, power_text
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.action_bar import ActionBar
from atomic_desktop.ui.battle.play.dialogs.improvised_action import ImprovisedActionDialog
from atomic_desktop.ui.battle.play.dialogs.skill import SkillDialog
from atomic_desktop.ui.battle.play.dialogs.speech import SpeechDialog
from atomic_desktop.ui.battle.play.minor_actions import MinorActions
from atomic_desktop.ui.widgets.text import caption, tip

POWER_KEYS = "234567890QWU"
ITEM_KEYS = tuple(f"Alt+{number}" for number in range(1, 10))
_MANEUVERS: dict[Maneuver, tuple[str, str, str]] = {
    "knock_around": (
        "K",
        "Knock Around",
        "Body against Body: a hit pushes an adjacent enemy up to your Tier in Spaces.",
    ),
    "exploit_weakness": (
        "X",
        "Exploit",
        "Mind against Mind: a hit lowers the target’s Defenses by your Tier until your next turn.",
    ),
    "head_games": (
        "G",
        "Head Games",
        "Spirit against Spirit: a hit takes your Tier off its Attacks on others for a round.",
    ),
    "reckless_offense": (
        "R",
        "Reckless",
        "Gain your Tier in Attack and Speed, lose it in Defenses, then make an At-Will attack.",
    ),
    "careful_defense": (
        "C",
        "Careful",
        "Give up the Action to raise Defenses and Speed by your Tier until your next turn.",
    ),
    "parley": (
        "P",
        "Parley",
        "Roll your best Attack to talk an enemy down; more than half of your side must succeed.",
    ),
}
_BASIC = "An At-Will attack that hits when d20 + Attack meets the target’s Defense."
_COSTS = {"action": "Action", "free_action": "Free Action"}


class AbilityActions:
    """An action for each ability. A key stays with its place on the sheet, whatever is spent."""

    def __init__(
        self, context: BattleContext, bar: ActionBar, aim: Callable[[Use | Plead, QAction], object]
    ) -> None:
        self._context, self._bar, self._aim = context, bar, aim
        self._slots: dict[str, QAction] = {}
        self._named: list[Ability] = []
        self._slot("basic", "battle", "Basic Attack", "1", _BASIC)
        context.workspace.menu("battle.powers")
        for key, (shortcut, _, rule) in _MANEUVERS.items():
            self._slot(key, "battle.maneuvers", MANEUVER_NAMES[key], shortcut, rule)
        add = partial(context.workspace.action, "battle")
        self.skill = add(
            "skill_check",
            "Skill check…",
            self._check_skill,
            "S",
            help="d20 + skill against a number. Also Aid Another, hiding and searching.",
        )
        self.speak = add(
            "speak",
            "Speak…",
            self._speak,
            "V",
            help="A few words, or 15 seconds, are free. They show as a bubble.",
        )
        self.other = add(
            "other_action",
            "Other action…",
            self._improvise,
            "N",
            help="An attack that is on no sheet, by a character or by a trap.",
        )
        context.token_actions += [self.skill, self.speak]
        self.minor_actions = MinorActions(context)

    def _slot(self, key: str, menu: str, text: str, shortcut: str, rule: str = "") -> QAction:
        keys = [shortcut] if shortcut else []
        run = partial(self._choose, key)
        action = self._context.workspace.action(menu, f"ability.{key}", text, run, *keys, help=rule)
        # A key that answered a roll may still be down when the action has ended.
        action.setAutoRepeat(False)
        self._slots[key] = action
        return action

    def _slot_for(self, ability: Ability) -> QAction:
        if ability.key in self._slots:
            return self._slots[ability.key]
        index = ability.index
        if ability.source == "power":
            shortcut = POWER_KEYS[index : index + 1]
        else:
            shortcut = ITEM_KEYS[index] if index < len(ITEM_KEYS) else ""
        return self._slot(ability.key, "battle.powers", ability.key, shortcut)

    def show_chosen(self, chosen: QAction | None) -> None:
        for action in self._slots.values():
            # Only while it is chosen, or its menu entry would look like a setting.
            action.setChecked(False)
            action.setCheckable(action is chosen)
            action.setChecked(action is chosen)

    def _choose(self, key: str) -> None:
        actor, action = self._context.actor, self._slots[key]
        if actor is None:
            return
        if key in ("reckless_offense", "careful_defense"):
            reckless = key == "reckless_offense"
            stance = TakeStance(actor.id, "reckless_offense" if reckless else "careful_defense")
            self._context.session.perform(stance)
        else:
            self._aim(Plead(actor.id, 0) if key == "parley" else Use(actor.id, key), action)

    def refresh(self) -> None:
        context, encounter = self._context, self._context.encounter
        playing = context.mode == "play"
        actor = context.actor if playing else None
        known = abilities(actor, encounter.settings) if actor else []
        if known is not self._named:
            self._name_slots(actor, known)
        free = playing and not context.session.question
        for action in (self.skill, self.speak, *self._slots.values()):
            action.setEnabled(free and actor is not None)
        self.other.setEnabled(free)
        self.minor_actions.refresh(actor if free else None)
        usable, powers = dict.fromkeys(_MANEUVERS, False), []
        for ability in known if actor else ():
            can = bool(actor) and not (actor and ability_refusals(encounter, actor, ability))
            if ability.key in usable:
                usable[ability.key] = can
            elif actor:
                icon = ability.power.icon or effect_icon(ability.power.effects[0])
                powers.append((self._slots[ability.key], _name(actor, ability), icon, can))
        if actor:
            stance = not battle_maneuver_refusals(encounter, actor)
            usable["reckless_offense"] = usable["careful_defense"] = stance
            usable["parley"] = not parley_refusals(encounter, actor)
        acts = bool(actor and not cost_refusals(encounter, actor, "action"))
        speaks = bool(actor and not speech_refusals(encounter, actor, ""))
        self._bar.powers.fill(powers)
        self._bar.maneuvers.fill(
            [
                *((self._slots[key], _MANEUVERS[key][1], "", can) for key, can in usable.items()),
                (self.skill, "Skill", "", acts),
                (self.speak, "Speak", "", speaks),
                (self.other, "Other", "", True),
            ]
        )
        self._bar.show_budget(encounter, actor)

    def _name_slots(self, actor: Token | None, known: list[Ability]) -> None:
        self._named = known
        for ability in known if actor else ():
            action, power = self._slot_for(ability), ability.power
            rule = _BASIC if ability.key == "basic" else ""
            if ability.key in _MANEUVERS:
                rule = _MANEUVERS[ability.key][2]
            elif ability.source != "basic":
                use = "Item" if ability.source == "item" else "Once a battle"
                rule = f"{'At-Will' if ability.at_will else use}; takes the {_COSTS[ability.cost]}."
                action.setText(caption(power.name))
            key = action.shortcut().toString()
            heading = f"{power.name} ({key})" if key else power.name
            action.setToolTip(
                tip(f"{heading}\n{rule}\n{power.trait.title()} · {power_text(power)}")
            )
        keys = {ability.key for ability in known}
        for key, action in self._slots.items():
            action.setVisible(key in keys or ":" not in key)

    def _subject(self) -> Token | None:
        """The selected token, or else the acting one: skills and speech may come out of turn."""
        return next(iter(self._context.selected_tokens), self._context.actor)

    def _check_skill(self) -> None:
        if token := self._subject():
            SkillDialog(self._context, token).open()

    def _speak(self) -> None:
        if token := self._subject():
            SpeechDialog(self._context, token).open()

    def _improvise(self) -> None:
        ImprovisedActionDialog(self._context, lambda command: self._aim(command, self.other)).open()


def _name(actor: Token, ability: Ability) -> str:
    charges = actor.sheet.items[ability.index].charges if ability.source == "item" else None
    return ability.power.name if charges is None else f"{ability.power.name} ×{charges}"
