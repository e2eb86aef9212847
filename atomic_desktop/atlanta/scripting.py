"""What a script needs for this game. It is `atomic_desktop.api.atlanta`."""

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.commands.gm_edits import (
    Add,
    Edit,
    EditSettings,
    GiveUp,
    NextCombat,
    Remove,
)
from atomic_desktop.atlanta.commands.posting import MarkPosted, Narrate, TellHit
from atomic_desktop.atlanta.commands.rolling import (
    Absorb,
    Accept,
    Act,
    Invoke,
    LetOff,
    Prepare,
    odds_of,
)
from atomic_desktop.atlanta.commands.triggers import Dismiss, Fire, Spring
from atomic_desktop.atlanta.model.character import Character, Condition, Stunt, rated
from atomic_desktop.atlanta.model.combat import Combat, Settings
from atomic_desktop.atlanta.model.ledger import all_rolls
from atomic_desktop.atlanta.model.opponent import Consequence, Opponent, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Aspect, Picks
from atomic_desktop.atlanta.rules.costs import Payment
from atomic_desktop.atlanta.text.post import post_text

__all__ = [
    "Absorb", "Accept", "Act", "Add", "Aspect", "Character", "Combat", "Condition", "Consequence",
    "Correct", "Dismiss", "Edit", "EditSettings", "Fire", "GiveUp", "Invoke", "LetOff",
    "MarkPosted", "Narrate", "NextCombat", "Opponent", "Payment", "Picks", "Prepare", "Reaction",
    "Remove", "Settings", "Spring", "Stunt", "TellHit", "Trigger", "all_rolls", "odds_of",
    "post_text", "rated",
]  # fmt: skip
