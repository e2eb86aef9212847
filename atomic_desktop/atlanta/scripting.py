"""What a script needs for this game. It is `atomic_desktop.api.atlanta`."""

from atomic_desktop.atlanta.character import Character, Condition, Stunt, rated
from atomic_desktop.atlanta.combat import Combat, Settings
from atomic_desktop.atlanta.corrections import Correct
from atomic_desktop.atlanta.costs import Payment
from atomic_desktop.atlanta.hand import Add, Edit, EditSettings, GiveUp, NextCombat, Remove
from atomic_desktop.atlanta.ledger import all_rolls
from atomic_desktop.atlanta.opponent import Consequence, Opponent, Reaction, Trigger
from atomic_desktop.atlanta.post import MarkPosted, Narrate, TellHit, post_text
from atomic_desktop.atlanta.roll import Aspect, Picks
from atomic_desktop.atlanta.rolling import Absorb, Accept, Act, Invoke, LetOff, Prepare, odds_of
from atomic_desktop.atlanta.triggers import Dismiss, Fire, Spring

__all__ = [
    "Absorb", "Accept", "Act", "Add", "Aspect", "Character", "Combat", "Condition", "Consequence",
    "Correct", "Dismiss", "Edit", "EditSettings", "Fire", "GiveUp", "Invoke", "LetOff",
    "MarkPosted", "Narrate", "NextCombat", "Opponent", "Payment", "Picks", "Prepare", "Reaction",
    "Remove", "Settings", "Spring", "Stunt", "TellHit", "Trigger", "all_rolls", "odds_of",
    "post_text", "rated",
]  # fmt: skip
