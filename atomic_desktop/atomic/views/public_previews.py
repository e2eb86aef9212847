"""Previews of moves and attacks for the players, while the GM is still aiming.

Each is planned again on the encounter as the players know it, so that no detour, Cover or Flanking
reveals someone whom they cannot see.
"""

from dataclasses import replace
from itertools import takewhile

from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use, attack
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.atomic.model.modifiers import COVERS, Modifier
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.occupancy import tokens_at
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.targeting import sight_between
from atomic_desktop.atomic.views.public_types import PublicAim, PublicCard, PublicPath
from atomic_desktop.atomic.visibility.disclosure import known_effects, public_name
from atomic_desktop.atomic.visibility.party_sight import (
    fog_view_of,
    known_in_full,
    remembered_board,
    unseen,
)
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.sight.line_of_effect import distance
from atomic_desktop.core.text import signed


@owned_cache(2)
def _as_known(encounter: Encounter) -> tuple[Encounter, FogView | None]:
    secret = unseen(encounter)
    tokens = {
        key: token.but(
            sheet=token.sheet.but(name=public_name(token)), effects=known_effects(encounter, token)
        )
        for key, token in encounter.tokens.items()
        if key not in secret
    }
    battle = encounter.battle
    if battle and battle.turn and battle.turn.token in secret:
        battle = None
    fog_view = fog_view_of(encounter)
    markers = tuple(
        each
        for each in encounter.markers
        if each.trap
        and not each.hidden
        and (not fog_view or any(map(fog_view.seen.has, each.spaces)))
    )
    board = remembered_board(encounter)
    return encounter.but(board=board, tokens=tokens, battle=battle, markers=markers), fog_view


def public_path(encounter: Encounter, mover: int, goal: Space) -> PublicPath | None:
    known, fog_view = _as_known(encounter)
    token = known.tokens.get(mover)
    if token is None or goal == token.space:
        return None
    plan = plan_move(known, token, goal)
    if plan.route is None:
        return None
    spaces = plan.route.spaces
    if not known_in_full(token):
        seen = tuple(takewhile(fog_view.seen.has, spaces)) if fog_view else spaces
        return PublicPath(mover, (token.space, *seen)) if seen else None
    # Even the first steps would point the way through ground that the party has not explored.
    if fog_view and not all(map(fog_view.explored.has, spaces)):
        return None
    return PublicPath(mover, (token.space, *spaces), plan.route.cost, plan.left)


def public_aim(encounter: Encounter, use: Use | Plead) -> PublicAim | None:
    known, fog_view = _as_known(encounter)
    if isinstance(use, Plead):
        if not known.tokens.keys() >= {use.actor, use.listener}:
            return None
        return PublicAim(
            cards=(_card(known, known.tokens[use.actor], "Parley", use.strike(known)),)
        )
    picks = tuple(
        replace(pick, tokens=tuple(key for key in pick.tokens if key in known.tokens))
        for pick in use.picks
    )
    plan = replace(use, picks=picks).plan(known) if use.actor in known.tokens else None
    if plan is None:
        return None
    name = "Attack" if plan.user.mask else plan.ability.power.name
    strikes = [strike for strike in plan.strikes if strike.hostile]
    lines = [line for strike in strikes if strike.sight for line in strike.sight.lines]
    # In a crowded area, lines would bury the tokens, so only the impeded ones are drawn.
    crowded = plan.spaces and len(strikes) > 1
    aim = PublicAim(
        tuple(space for space in plan.spaces if fog_view is None or fog_view.explored.has(space)),
        tuple(line for line in lines if line.impeded or not crowded),
        tuple(_card(known, plan.user, name, strike) for strike in strikes),
    )
    return aim if aim.spaces or aim.cards else None


def public_test(encounter: Encounter, a: Space, b: Space) -> PublicAim | None:
    """The line test between any two Spaces. Between two tokens, the card is a Basic Attack's."""
    known, fog_view = _as_known(encounter)
    own, other = (_standing_on(known, space) for space in (a, b))
    if own and other and own is not other:
        return public_aim(encounter, attack(own.id, other.id))
    if fog_view and not ((own or fog_view.explored.has(a)) and (other or fog_view.explored.has(b))):
        return None
    start, end = own.body if own else Body(*a), other.body if other else Body(*b)
    sight = sight_between(known, start, end)
    user, name = own.name if own else a, other.name if other else b
    card = PublicCard(user, "", name, sight.verdict, distance(known.board, start, end))
    return PublicAim((a, b), sight.lines, (card,))


def _standing_on(known: Encounter, space: Space) -> Token | None:
    return next((token for token in tokens_at(known, space) if token.on_map), None)


def _card(known: Encounter, user: Token, power: str, strike: Strike) -> PublicCard:
    target, trait = strike.target, strike.trait.title()
    told = {"attack": known_in_full(user), "defenses": known_in_full(target)}
    verdict = strike.sight.verdict if strike.sight else None
    if verdict == "clear" and any(m.counts and m.kind in COVERS for m in strike.modifiers):
        verdict = "cover"
    away = distance(known.board, user.body, target.body)
    aims = [effect.targets for effect in strike.effects]
    return PublicCard(
        user.name,
        power,
        target.name,
        verdict,
        away,
        f"{trait} Attack {signed(strike.attack_total)}" if told["attack"] else "",
        f"{trait} Defense {strike.defense_total}" if told["defenses"] else "",
        tuple(
            _modifier(modifier, told[modifier.on])
            for modifier in strike.modifiers
            if modifier.counts and modifier.on in told and (told[modifier.on] or _plain(modifier))
        ),
        odds_of(known, strike).hit if all(told.values()) else None,
        target.id,
        # An enemy's range is one of its numbers.
        told["attack"] and any(aim.kind == "creatures" and away > aim.range for aim in aims),
    )


def _plain(modifier: Modifier) -> bool:
    """Whether a modifier is one that anyone at the table can see, such as Cover."""
    return modifier.kind in (*COVERS, "flanking")


def _modifier(modifier: Modifier, numbers: bool) -> str:
    if not numbers:
        return modifier.label
    # An effect is named for its Power, whose user may be masked or unseen.
    label = "An effect" if modifier.kind == "effect" else modifier.label
    return f"{label} {signed(modifier.amount)}"
