"""Makes the Atlanta Files example that ships with the app. Run it from a checkout."""

from pathlib import Path

from atomic_desktop.atlanta.model.character import Character, Stunt, rated
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Opponent, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.files.encounter.archive import write_encounter

TITLE = "Last Train to Five Points"
FLAIR, FOCUS, FORCE, GUILE, HASTE, INTELLECT = range(6)


def characters() -> list[Character]:
    return [
        Character(
            name="Odessa Pike",
            icon="wizard-hat",
            scale="Supernatural",
            approaches=rated(1, 3, 2, 0, 1, 2),
            aspects=("Hedge Witch of Cabbagetown", "Owes the River a Favour"),
            stunts=(
                Stunt(
                    name="Salt and Iron",
                    text="+2 to Attack with Focus, with a pocketful of both. Twice a combat.",
                    bonus=2,
                    actions=("attack",),
                    approaches=(FOCUS,),
                    uses=2,
                ),
            ),
        ),
        Character(
            name="Marcus Bell",
            icon="shield-account",
            approaches=rated(0, 2, 3, 1, 2, 1),
            aspects=("Twenty Years a Transit Cop", "Nobody Gets Left Behind"),
            stunts=(
                Stunt(
                    name="Hold the Door",
                    text="+2 to Defend with Force when someone is behind him.",
                    bonus=2,
                    actions=("defend",),
                    approaches=(FORCE,),
                ),
            ),
        ),
        Character(
            name="June Okafor",
            icon="paw",
            scale="Supernatural",
            approaches=rated(1, 1, 2, 2, 3, 0),
            aspects=("Night Courier, Part-Time Coyote", "Cannot Leave a Dare Alone"),
            stunts=(
                Stunt(
                    name="First Bite",
                    text="+2 to one action with Haste in each combat.",
                    bonus=2,
                    actions=("overcome", "attack", "advantage"),
                    approaches=(HASTE,),
                    uses=1,
                ),
            ),
        ),
        Character(
            name="Dr. Lyle Tan",
            icon="book-open-page-variant",
            approaches=rated(1, 2, 0, 2, 1, 3),
            aspects=("Folklorist Without Tenure", "Has to Know How It Ends"),
            stunts=(
                Stunt(
                    name="I Wrote a Paper",
                    text="+2 to Create Advantage with Intellect against anything with a legend.",
                    bonus=2,
                    actions=("advantage",),
                    approaches=(INTELLECT,),
                ),
            ),
        ),
        Character(
            name="Sugar Raines",
            icon="saxophone",
            approaches=rated(3, 1, 1, 2, 2, 0),
            aspects=("Busker Who Played for the Dead", "Always One More Song"),
            stunts=(
                Stunt(
                    name="Showstopper",
                    text="+2 to one roll with Flair in each combat, if he can be heard.",
                    bonus=2,
                    approaches=(FLAIR,),
                    uses=1,
                ),
            ),
        ),
    ]


def opponents() -> list[Opponent]:
    whistle = Reaction(
        narration="The Conductor blows his whistle, and the train picks up speed.",
        stat="danger",
        aspect="Runaway Train",
    )
    ticket = Reaction(narration="He punches the ticket, bows, and is smoke.", leaves="fled")
    plating = Reaction(
        narration="The blow rings off a century of boiler plate.", negate=ALL, unless="power"
    )
    whispers = Reaction(narration="They know every word before it is spoken.", face=True)
    heel = Reaction(narration="The last hounds drop their heads and whine.", leaves="surrendered")
    return [
        Opponent(
            name="The Conductor",
            icon="ghost",
            scale="Otherworldly",
            toughness=3,
            power=3,
            tactics=2,
            danger=3,
            hidden=("toughness",),
            triggers=(
                Trigger(name="Full Steam", successes=2, reaction=whistle),
                Trigger(
                    name="Fare Paid",
                    kind="fiction",
                    cue="someone hands him a ticket from 1906",
                    reaction=ticket,
                ),
            ),
        ),
        Opponent(
            name="The Stoker",
            icon="fire",
            scale="Supernatural",
            toughness=3,
            power=2,
            tactics=1,
            danger=4,
            triggers=(Trigger(name="Boiler Plate", kind="approach", reaction=plating),),
        ),
        Opponent(
            name="Cinder Hounds",
            icon="dog-side",
            toughness=4,
            power=1,
            tactics=2,
            danger=2,
            consequence=Consequence(kind="raise", stat="power"),
            triggers=(Trigger(name="Brought to Heel", successes=3, reaction=heel),),
        ),
        Opponent(
            name="Lost Commuters",
            icon="account-group",
            toughness=2,
            power=2,
            tactics=1,
            danger=1,
            hidden=("power",),
            consequence=Consequence(kind="aspect", aspect="Cold to the Bone"),
            triggers=(
                Trigger(
                    name="Heard It All",
                    kind="approach",
                    approach="Guile",
                    action="attack",
                    reaction=whispers,
                ),
            ),
        ),
    ]


def example() -> Combat:
    return Combat(
        title=TITLE,
        characters=dict(enumerate(characters(), 1)),
        opponents=dict(enumerate(opponents(), 6)),
        aspects={
            10: Aspect(name="Flickering Lights", free_uses=1),
            11: Aspect(name="Narrow Aisle"),
            12: Aspect(name="Choking Coal Smoke", kind="bad", free_uses=1),
        },
        serial=12,
        narration=(
            "The last southbound train pulls in at 1:13, trailing coal smoke, which is odd for an "
            "electric line. The doors shut behind you. At the far end of the car a man in a "
            "brass-buttoned coat holds out his hand for your tickets."
        ),
    )


if __name__ == "__main__":
    folder = Path(__file__).parents[1] / "resources" / "examples"
    write_encounter(example(), folder / f"{TITLE}.atomic")
