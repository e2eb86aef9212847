"""What a link in a page leads to, and following it."""

from collections.abc import Iterator

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from atomic_desktop.atomic.commands.initiative import JoinBattle, StartBattle, first_in, waiting
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.journal import Link
from atomic_desktop.atomic.model.scene import Scene
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.reaction import ReactionDialog
from atomic_desktop.ui.widgets.messages import ask


def tokens_in(encounter: Encounter, scene: Scene) -> list[Token]:
    """All in a scene but the party."""
    content = scene.stored.content if scene.stored else encounter
    return [token for token in content.tokens.values() if not token.in_party]


def link_choices(encounter: Encounter) -> Iterator[tuple[str, str, Link]]:
    """All that can be linked to: its words, what it is, and the link."""
    for page in encounter.pages:
        yield page_title(page), "Page", Link("page", page.id)
    for scene in encounter.scenes:
        yield scene_title(encounter, scene.id), "Scene", Link("scene", scene.id)
    for scene in sorted(encounter.scenes, key=lambda it: it.id != encounter.open_scene):
        for group, token in {it.group: it for it in tokens_in(encounter, scene)}.items():
            where = scene_title(encounter, scene.id)
            yield f"Fight {group or 'the foes'}", where, Link("fight", scene.id, token.id, group)


def _scene_of(encounter: Encounter, link: Link) -> Scene | None:
    return next((scene for scene in encounter.scenes if scene.id == link.id), None)


def _group_of(encounter: Encounter, scene: Scene, link: Link) -> list[Token]:
    tokens = tokens_in(encounter, scene)
    renamed = next((token.group for token in tokens if token.id == link.token), link.group)
    named = [token for token in tokens if token.group == link.group] if link.group else []
    return named or [token for token in tokens if token.group == renamed]


def describe(encounter: Encounter, address: str) -> str:
    """What a click would do, by today's names."""
    if (link := Link.parse(address)) is None:
        return address
    if link.kind == "page":
        page = encounter.page(link.id)
        return f"Open the page {page_title(page)}" if page else "That page has been deleted."
    if (scene := _scene_of(encounter, link)) is None:
        return "That scene has been deleted."
    if link.kind == "scene":
        return f"Look at {scene_title(encounter, scene.id)}. The party stays where it is."
    if group := _group_of(encounter, scene, link):
        return f"Start a fight with {group[0].group or 'the foes'}"
    return "Nobody of that group is left."


def follow(context: BattleContext, address: str) -> str:
    """Returns why that could not be done, if it could not."""
    link, encounter = Link.parse(address), context.session.state
    if link is None:
        return _offer_web(context, address)
    scene = _scene_of(encounter, link)
    if link.kind == "page" and encounter.page(link.id):
        context.page_wanted.emit(link.id)
    elif link.kind == "scene" and scene:
        context.open_scene(scene.id)
    elif link.kind == "fight" and scene and (group := _group_of(encounter, scene, link)):
        context.open_scene(scene.id)
        context.select(token.id for token in group)
        return _fight(context)
    else:
        return describe(encounter, address)
    return ""


def _fight(context: BattleContext) -> str:
    """Starts a battle with the selected tokens, or brings them into the running one."""
    encounter = context.session.state
    ready = tuple(token.id for token in waiting(encounter) if token.id in context.selection)
    if not encounter.party_is_here:
        return "The party is not in this scene. Take them here first."
    if not ready:
        return "They are in the fight already, or out of it."
    context.set_mode("play")
    fighting = ready if encounter.battle else tuple(dict.fromkeys(first_in(encounter) + ready))
    if any(encounter.tokens[each].side in encounter.settings.typed_sides for each in fighting):
        ReactionDialog(context, ready if encounter.battle else ()).open()
    else:
        command = JoinBattle(ready, "alike") if encounter.battle else StartBattle(fighting)
        context.session.perform(command)
    return ""


def _offer_web(context: BattleContext, address: str) -> str:
    url = QUrl(address)
    if url.scheme() not in ("http", "https") or not url.host():
        return f"Only links to the web can be opened, and this is {address}"
    # Without a user's name, which can pass for a host, and in the letters that the network sees.
    url.setAuthority(url.authority().rpartition("@")[2])
    shown = bytes(url.toEncoded().data()).decode()
    choices = {"Open it": lambda: QDesktopServices.openUrl(url)}
    ask(context.workspace, "Open this address in your browser?", shown, choices)
    return ""
