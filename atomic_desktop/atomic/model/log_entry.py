"""The union of all events. They are data: `text.log` puts them into words when they are shown.

A new event goes into this union. The type check then fails until `text.log` words it and
`views.public_events` says what the players may know of it.
"""

from typing import Annotated

from pydantic import Discriminator

from atomic_desktop.atomic.model.events import (
    actions,
    battle,
    combat,
    gm,
    handouts,
    loot,
    movement,
    party,
)

BattleEvent = (
    battle.BattleStarted
    | battle.ReactionRolled
    | battle.RoundStarted
    | battle.TimePassed
    | battle.OrderChanged
    | battle.SideWon
    | battle.BattleEnded
    | battle.Pleaded
    | battle.ParleyCounted
    | battle.ParleyJudged
    | battle.ParleyBroken
)
MovementEvent = (
    movement.Walked
    | movement.Placed
    | movement.AltitudeChanged
    | movement.Pushed
    | movement.Carried
    | movement.LedgeReached
    | movement.Fell
    | movement.FellIntoChasm
    | movement.DoorSwung
)
CombatEvent = (
    combat.PowerUsed
    | combat.Attacked
    | combat.HpChanged
    | combat.EffectGained
    | combat.EffectEnded
    | combat.BonusHpKept
    | combat.WentDown
    | combat.ReviveChecked
    | combat.Woke
    | combat.Rested
)
ActionEvent = (
    actions.SkillChecked
    | actions.Aided
    | actions.Hid
    | actions.Searched
    | actions.Revealed
    | actions.TrapMet
    | actions.ItemHandled
    | actions.Spoke
    | loot.Handed
    | handouts.HandoutShown
)
GmEvent = (
    gm.StatusChanged
    | gm.SideChanged
    | gm.Renamed
    | gm.Removed
    | gm.Arrived
    | gm.Travelled
    | loot.LootEdited
    | gm.CopySetAside
    | gm.FileMerged
    | gm.SheetEdited
    | gm.HpEdited
    | gm.EffectEdited
    | gm.SpentEdited
    | gm.Reversed
    | gm.Overridden
    | gm.DiceRolled
    | gm.MarkerChanged
)
PartyEvent = party.GroupChecked | party.Levelled | party.AttendanceChanged
Entry = Annotated[
    BattleEvent | MovementEvent | CombatEvent | ActionEvent | PartyEvent | GmEvent,
    Discriminator("kind"),
]
