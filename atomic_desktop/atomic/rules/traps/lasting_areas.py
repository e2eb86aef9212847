"""The area that a Power leaves behind."""

from atomic_desktop.atomic.model.events.area import area_of
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.use_plan import UsePlan


def leave_areas(draft: Draft, plan: UsePlan) -> None:
    """Marks each area of a use. They replace what the same Power of the same user left before."""
    power, user, turn = plan.ability.power, plan.user, draft.state.turn
    if not power.leaves:
        return
    # The name of the Power would give a masked user away.
    label = "Lasting area" if user.mask else power.name
    trait, battle = user.sheet.trait(power.trait), draft.state.battle
    acting = turn.token if turn else None
    counter = user.id if battle and battle.place_of(user.id) else acting
    markers = [
        each
        for each in draft.state.markers
        if not (each.trap and (each.trap.user, each.trap.power.name) == (user.id, power.name))
    ]
    for aim, spaces in plan.areas:
        xs, ys = zip(*spaces, strict=True)
        left, top = min(xs), min(ys)
        shape = area_of((x - left, y - top) for x, y in spaces)
        critical = min(power.critical, user.sheet.critical)
        trap = Trap(
            power=power.but(effects=aim.effects, leaves=None, enhances=None, critical=critical),
            attack=trait.attack,
            damage=trait.damage,
            healing=trait.healing,
            tier=user.sheet.tier,
            trigger=power.leaves.trigger,
            side=user.side,
            user=user.id,
        )
        marker = Marker(
            id=draft.next_serial(),
            label=label,
            space=(left, top),
            width=max(xs) - left + 1,
            height=max(ys) - top + 1,
            left=power.leaves.rounds,
            placed_in=counter,
            trap=trap,
            shape=shape if len(shape) > 1 else (),
        )
        markers.append(marker)
    draft.set(markers=tuple(markers))
