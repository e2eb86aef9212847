"""The loot that the party has come upon, as against what waits for them in another room."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.loot import Holder, lying_here
from atomic_desktop.atomic.visibility.party_sight import in_sight
from atomic_desktop.board.sight.line_of_effect import sees


def found_loot(encounter: Encounter) -> list[Holder]:
    """The dropped items, the beaten foes that the party has met, and the chests that it sees."""
    party = [it.body for it in encounter.tokens.values() if it.in_party and it.on_map]
    hidden = {chest.id for chest in encounter.chests if chest.hidden}
    lit = in_sight(encounter)

    def found(holder: Holder) -> bool:
        body, token = holder.body, holder.token
        if body is None or holder.id in hidden or (token and token.hiding):
            return False
        if holder.kind == "floor" or (token and (token.met or lit is None)):
            return True
        shown = lit is None or lit.has(body.space)
        return shown and any(sees(encounter.board, member, body) for member in party)

    return list(filter(found, lying_here(encounter))) if party else []
