"""Makes the example adventure, Under Morrow Chapel, from the parts in morrow_chapel/.

Run it with the Python of the app's environment: `python packaging/dungeon.py`.
"""

from examples import FOLDER, after
from morrow_chapel import pictures
from morrow_chapel.crypt import crypt
from morrow_chapel.graveyard import graveyard
from morrow_chapel.journal import with_journal

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import picture_scene
from atomic_desktop.board.model.board import Picture
from atomic_desktop.core.log import Log
from atomic_desktop.files.encounter.archive import write_encounter


def _village() -> api.Encounter:
    width, height, scale = pictures.WIDTH, pictures.HEIGHT, 50
    picture = Picture(blob=pictures.village(), width=width, height=height, pixels_per_space=scale)
    board = api.Board(width=width // scale, height=height // scale, picture=picture)
    return picture_scene(api.Encounter(title="Tallow Mere", board=board))


def dungeon() -> api.Encounter:
    """It opens in the crypt, so that a fight is one door away."""
    made = crypt()
    for command in (
        api.AddScene(_village()),
        api.AddScene(graveyard()),
        api.MoveScene("Crypt", 2),
        api.InScene("Chapel", api.LinkEntrance("Lane", "Tallow Mere", both_ways=False)),
        api.LinkEntrance("Stair", "Chapel", "Stair"),
        api.LinkEntrance("Ladder", "Chapel", "Trapdoor"),
        api.InScene("Chapel", api.SetFog("sight")),
        api.SetFog("sight"),
    ):
        made = after(made, command)
    return with_journal(made).but(title="Under Morrow Chapel", log=Log())


if __name__ == "__main__":
    adventure = dungeon()
    write_encounter(adventure, FOLDER / f"{adventure.title}.atomic")
