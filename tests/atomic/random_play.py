"""Maps, sheets, commands and answers from a seeded `Random`. Most commands make sense."""

from typing import get_args

from atomic_desktop.atomic.commands import (
    fog,
    gm_edits,
    initiative,
    items,
    movement,
    parley,
    party,
    setup,
    skills,
    turns,
)
from atomic_desktop.atomic.commands.adventure import (
    chests,
    group_check,
    journal,
    level_up,
    loot,
    members,
)
from atomic_desktop.atomic.commands.adventure.evenings import StartEvening
from atomic_desktop.atomic.commands.adventure.handouts import ShowHandout
from atomic_desktop.atomic.commands.adventure.place_party import PlaceParty
from atomic_desktop.atomic.commands.markers import ChangeMarker, PlaceMarker, RemoveMarker
from atomic_desktop.atomic.commands.reversal import Reverse
from atomic_desktop.atomic.commands.stances import Stance, TakeStance
from atomic_desktop.atomic.commands.travel import Arrive
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.character import MoveType, Rank, Trait
from atomic_desktop.atomic.model.encounter import Settings
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.atomic.model.modifiers import Ticks
from atomic_desktop.atomic.model.powers import (
    EffectKind,
    Item,
    LastingArea,
    Maneuver,
    ModifierType,
    Specialty,
    Trigger,
)
from atomic_desktop.atomic.model.token import Mask, Status
from atomic_desktop.atomic.rules.abilities import abilities
from atomic_desktop.atomic.rules.arrival import Arrival
from atomic_desktop.atomic.rules.forced_movement import Where
from atomic_desktop.atomic.rules.rounds import delayers
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.rules.traps.ready_made import TrapKind, ready_trap
from atomic_desktop.board.model.board import CHASM
from atomic_desktop.board.model.spaces import DIRECTIONS
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.questions import Choice, Offer
from tests.atomic.scenario import effect, power, sheet
from tests.board.maps import cluttered, square

TWO_WARDS = power(*(effect("bonus_hp", amount=amount, rounds=3) for amount in (9, 4)))
MILLION = 1_000_000


class RandomPlayer:
    """`wild` mixes in the largest and smallest values that the models allow."""

    def __init__(self, random, *, wild=False):
        self.random, self.wild = random, wild

    def one(self, *options):
        return self.random.choice(options)

    def of(self, literal):
        return self.random.choice(get_args(literal))

    def now_and_then(self, chance):
        return self.random.random() < chance

    def or_extreme(self, usual, *extremes):
        return self.one(*extremes) if self.wild and self.now_and_then(0.1) else usual

    def number(self, low, high):
        return self.or_extreme(self.random.randint(low, high), -MILLION, MILLION)

    def dice(self):
        return self.or_extreme(self.one("1d4", "2d6", "1d8+2", "3"), "1000d1000+999999", "-999999")

    def name(self):
        return self.or_extreme(self.one("Rat", "Rat 2", "Ogre", "Ann"), "", "é" * 200, " 9" * 100)

    def board(self):
        board = cluttered(self.random, self.one(8, 10))
        pit = self.one(CHASM, -2, -4)
        edge = {(x, y): pit for x in (0, 1) for y in range(board.height)}
        doors = board.doors[0], board.doors[1].but(kind="secret")
        return board.but(heights=board.heights.painted(edge), doors=doors)

    def effect(self):
        return effect(
            self.one("damage", "healing", "move_enemy", *get_args(EffectKind)),
            self.one("self", "creatures", "creatures", "creatures", "area", "spaces", "aura"),
            only_on_hit=self.now_and_then(0.2),
            count=self.or_extreme(self.random.randint(1, 3), 100),
            reach=self.or_extreme(self.random.randint(2, 8), 0, 500),
            who=self.one("all", "all", "allies", "enemies"),
            dice=self.dice(),
            amount=self.number(-2, 4),
            rounds=self.or_extreme(self.random.randint(0, 3), MILLION),
            type=self.of(ModifierType),
        )

    def power(self):
        return power(
            *(self.effect() for _ in range(self.one(1, 1, 2, 3))),
            name=self.name(),
            trait=self.one("body", "mind", "spirit"),
            at_will=self.now_and_then(0.7),
            critical=self.one(20, 18, 2),
            leaves=self.one(None, None, LastingArea(trigger=self.of(Trigger))),
        )

    def sheet(self, rank=None):
        trait = Trait(
            attack=self.number(0, 8),
            defense=self.number(5, 14),
            damage=self.number(0, 4),
            healing=self.number(0, 4),
        )
        more = Specialty(
            maneuver=self.of(Maneuver),
            creatures=self.or_extreme(1, 20),
            range=self.or_extreme(self.one(0, 1), 100),
            amount=self.or_extreme(1, 100),
        )
        return sheet(
            self.name(),
            rank=rank or self.of(Rank),
            level=self.or_extreme(self.random.randint(1, 12), 100),
            body=trait,
            mind=trait,
            full_hp=self.or_extreme(self.random.randint(10, 45), 1, MILLION),
            speed=self.or_extreme(self.random.randint(3, 6), 0, 500),
            move_types=self.or_extreme(("walk", self.of(MoveType)), (), ("swim",), ("fly",)),
            reaction=self.number(-2, 5),
            size=self.or_extreme(self.one(1, 1, 1, 1, 2, 2, 3), 20),
            skills={"subterfuge": self.number(0, 8), "perception": self.number(0, 4)},
            dying_rate=self.or_extreme(None, 0, MILLION),
            death_limit=self.or_extreme(None, 0, -MILLION),
            revived_hp=self.or_extreme(None, MILLION),
            powers=[self.power() for _ in range(self.one(1, 3))],
            items=[Item(power=self.power(), kind=self.one("magic", "disposable"))],
            specialties=[more] * self.or_extreme(self.one(0, 1), 9),
        )

    def settings(self):
        return Settings(
            alternate_diagonals=self.now_and_then(0.5),
            creature_cover=self.now_and_then(0.5),
            openings_give_cover=self.now_and_then(0.5),
            longer_knock_around=self.now_and_then(0.5),
            falling_dice=self.one(None, "1d6", self.dice()),
            revive_wakes_from=self.one(20, 12),
        )

    def answer(self, question):
        if isinstance(question, Where):
            falls = question.falls and self.now_and_then(0.8)
            return self.one(*sorted(question.falls if falls else question.options))
        if isinstance(question, Arrival):
            return tuple(map(self.random.randrange, (question.board.width, question.board.height)))
        if isinstance(question, Choice):
            return self.random.randrange(len(question.options))
        if isinstance(question, Offer):
            return self.one(question.dice, Dice())
        return self.random.randint(question.dice.lowest, question.dice.highest)

    def space(self, state, near=None):
        if near:
            return tuple(at + self.random.randint(-3, 3) for at in near.space)
        size = state.board.width
        inside = self.random.randrange(size), self.random.randrange(size)
        return self.or_extreme(inside, (-1, 0), (size, size), (MILLION, -MILLION))

    def use(self, state, actor):
        known = abilities(actor, state.settings)
        ability = self.one(*known, known[0], known[1])
        x, y = actor.space
        others = sorted(
            (token for token in state.tokens.values() if token is not actor),
            key=lambda t: (not t.standing, abs(t.space[0] - x) + abs(t.space[1] - y)),
        )
        picks = []
        for aim in (aim for aim in ability.aims if aim.picked):
            fit = [token for token in others if token.is_enemy(actor) == aim.harmful]
            targets = (fit if self.now_and_then(0.8) else others[::-1])[: aim.targets.count]
            spaces = [token.space for token in targets]
            if aim.kind == "destination":
                spaces = [self.space(state, actor)]
            picks.append(Picked(tuple(token.id for token in targets), tuple(spaces)))
        ticks = Ticks(gm_attack=self.one(0, 0, 3, -1), gm_defenses=self.one(0, 0, 1))
        return Use(actor.id, ability.key, tuple(picks), ticks, self.now_and_then(0.3))

    def in_turn(self, state):
        """Something that the acting character might do."""
        me = state.acting if state.acting and self.now_and_then(0.95) else self.token(state)
        other = self.token(state)
        enemy = self.token(state, lambda token: token.is_enemy(me) and token.standing)
        talks = state.battle and state.battle.parley and state.battle.parley.side == me.side
        wary = [each.id for each in delayers(state) if each.is_enemy(me)]
        if wary and self.now_and_then(0.6):
            # A Parley won and then broken while its listener delays is too rare to leave to luck.
            if talks:
                return Use(me.id, "basic", (Picked((wary[0],)),)).waiving("action", "range")
            return parley.Plead(me.id, wary[0], ticks=Ticks(gm_attack=3))
        if talks and state.turn and self.now_and_then(0.6):
            return parley.Plead(me.id, enemy.id, ticks=Ticks(gm_attack=3))
        if me.hp <= 0 and self.now_and_then(0.5):
            return turns.ReviveCheck()
        if not state.in_battle_time and self.now_and_then(0.4):
            group = tuple(token.id for token in state.tokens.values() if token.side == me.side)
            march = party.MoveParty(group, me.id, self.space(state))
            return self.one(march, march, party.Rest(group))
        if self.now_and_then(0.35):
            return self.use(state, me)
        dropped = [each.id for each in state.dropped] or [0]
        waits = [token.id for token in delayers(state)] or [other.id]
        return self.one(
            movement.Move(me.id, self.space(state, me)),
            movement.Move(me.id, self.space(state, enemy)),
            movement.Step(me.id, self.one(*DIRECTIONS)),
            movement.SetAltitude(me.id, self.or_extreme(self.one(0, 1, 3), -1, 500, 501)),
            TakeStance(me.id, self.of(Stance)),
            parley.Plead(me.id, enemy.id),
            turns.Delay(),
            turns.StepIn(self.one(*waits)),
            self.one(items.DropItem(me.id, 0), items.PickUp(me.id, self.one(*dropped))),
            self.one(
                skills.SkillCheck(me.id, "nature", self.number(5, 25)),
                skills.AidAnother(me.id, other.id, "nature", self.number(5, 25)),
                skills.Hide(me.id),
                skills.Search(me.id),
                skills.Speak(me.id, "word " * self.one(0, 3, 30)),
            ),
        )

    def token(self, state, suits=lambda _: True):
        tokens = list(state.tokens.values())
        return self.one(*(list(filter(suits, tokens)) or tokens))

    def about_the_journal(self, state, token):
        page = self.one(0, *(each.id for each in state.pages))
        new = journal.AddPage(self.name(), self.name(), at=self.one(None, self.space(state)))
        return self.one(
            new,
            journal.AddPages((new, new), self.one(None, journal.EditPage(page, text=""))),
            journal.EditPage(page, self.name(), self.name()),
            journal.MovePage(page, 0),
            journal.RemovePages((page,)),
            journal.PinPage(page, self.space(state), self.one(None, token)),
            journal.UnpinPage(page),
            journal.RollDice(Dice.parse("2d6+1"), self.name()),
        )

    def lay_trap(self, space):
        trap = ready_trap(self.of(TrapKind)).but(
            trigger=self.of(Trigger),
            notice=self.one(None, 5, 14),
            side=self.one("", "", "Party", "Foes"),
        )
        if self.now_and_then(0.4):
            trap = trap.but(power=self.power(), once=self.now_and_then(0.5))
        size = self.one(1, 2, 4), self.one(1, 3)
        return PlaceMarker("Trap", space, *size, self.now_and_then(0.7), trap=trap)

    def about_fog(self, state, tokens):
        area = (square(*self.space(state), *self.space(state)),)
        return self.one(
            fog.SetFog(self.one("none", "hand", "sight", "sight"), self.now_and_then(0.5)),
            fog.PaintFog(self.one(None, (area,), (area, ())), self.now_and_then(0.5)),
            fog.SetMask(tokens, self.one(None, Mask(name=self.name()))),
            self.one(
                ShowHandout(Handout.of_text(f"Read: {self.name()}"), self.name()), StartEvening()
            ),
            fog.SetSenses(tokens, self.number(0, 6), self.one(None, 0, 3)),
            fog.SetSecrecy(Secrecy(enemy_rolls=True, private=self.one("none", "next", "all"))),
            fog.FindDoor(self.one(*state.board.doors)),
        )

    def about_loot(self, state):
        box = self.one(*state.chests).id if state.chests else 0
        one, other = (self.one(None, box, self.token(state).id) for _ in range(2))
        return self.one(
            chests.PlaceChest(self.space(state), self.name(), self.now_and_then(0.2)),
            chests.ChangeChest(box, self.space(state), hidden=False),
            self.one(chests.RemoveChest(box), chests.RemoveLoot(one, (0,))),
            chests.AddLoot(one, f"{self.dice()} coins, {self.name()}"),
            loot.Give(one, other, (0,), self.number(0, 1)).waiving("turn", "range", "battle"),
            self.one(loot.TakeAll((one,)), loot.SplitCoins((one, box))).waiving("battle"),
        )

    def about_the_party(self, state):
        one = self.one(*state.party or state.tokens.values())
        away = tuple(state.elsewhere) or (one.id,)
        return self.one(
            group_check.GroupCheck("nature", self.number(5, 25)),
            level_up.LevelUp({one.id: level_up.next_level(one.sheet)}),
            self.one(members.MarkAbsent((one.id,)), members.LeaveParty(one.id)),
            members.Rejoin(away, self.one(None, one.space)),
            PlaceParty(),
        )

    def by_hand(self, state):
        """Something that the GM might do."""
        token, other = self.token(state), self.token(state)
        some = self.or_extreme((token.id,), (), (token.id, other.id, token.id), (MILLION,))
        waiting = tuple(each.id for each in initiative.waiting(state)) or some
        bearer = self.token(state, lambda each: each.effects)
        changes = [
            lambda: gm_edits.ChangeHp(some, self.one("+", "-", "=") + self.dice()),
            lambda: gm_edits.ChangeHp(some, self.one("=0", "=-1", "+20")),
            lambda: gm_edits.AddEffect(some, self.effect(), self.name(), self.one(None, other.id)),
            lambda: Use(None, TWO_WARDS, (Picked(some),)),
            lambda: gm_edits.SetStatus(some, self.one("fighting", self.of(Status))),
            lambda: gm_edits.SetSide(some, self.one("Party", "Foes", self.name())),
            lambda: gm_edits.SetGroup(some, self.name()),
            lambda: gm_edits.SetHidden(some, self.now_and_then(0.5)),
            lambda: gm_edits.SetSpent(token.id, self.one(0, 2), self.now_and_then(0.5)),
            lambda: setup.AddToken(self.sheet(), self.space(state)),
            lambda: setup.RemoveTokens(self.one(some, ((state.acting or token).id,))),
            lambda: setup.PlaceTokens({each: self.space(state) for each in some}),
            lambda: setup.EditSheet(token.id, self.sheet()),
            lambda: setup.EditSettings(self.settings(), self.name()),
            lambda: setup.EditBoard(self.board(), "Edit", self.one((0, 0), (0, 0), (2, -1))),
            lambda: movement.ToggleDoor(self.one(*state.board.doors)),
            lambda: initiative.JoinBattle(waiting, self.of(initiative.Sharing)),
            lambda: initiative.Reorder(some, self.one(None, other.id)),
            lambda: self.one(initiative.EndBattle(), turns.PassRound(), parley.JudgeParley(True)),
            lambda: Use(None, self.power(), (Picked(some, (other.space,)),) * 3, bonus=5),
            lambda: Arrive((token.but(hp=token.sheet.full_hp),), self.name()),
            lambda: PlaceMarker(self.name(), self.space(state), 2, 3, rounds=self.one(None, 0, 2)),
            lambda: self.lay_trap(self.space(state, state.acting or token)),
            lambda: self.about_fog(state, some),
            lambda: self.about_loot(state),
            lambda: self.about_the_party(state),
            lambda: self.about_fog(state, some),
        ]
        if harms := [
            at
            for at, entry in enumerate(state.log)
            if getattr(entry, "results", 0) or getattr(entry, "hp", 0)
        ]:
            changes.append(lambda: Reverse(self.one(*harms)))
        changes.append(lambda: self.about_the_journal(state, some))
        if state.markers:
            marker = self.one(*state.markers)
            changes.append(lambda: ChangeMarker(marker.but(space=self.space(state), left=1)))
            changes.append(lambda: RemoveMarker(marker.id))
        if bearer.effects:
            running = self.one(*bearer.effects)
            changed = running.edited(amount=self.number(-3, 3), left=self.one(1, 2))
            changes.append(lambda: gm_edits.ChangeEffect(bearer.id, changed))
            changes.append(lambda: gm_edits.EndEffect(bearer.id, running.id))
        return self.one(*changes)()
