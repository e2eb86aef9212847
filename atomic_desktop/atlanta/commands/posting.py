"""Commands about the forum post: its narration, what it may tell, and marking it as posted."""

from dataclasses import dataclass

from atomic_desktop.atlanta.commands.base import AtlantaCommand
from atomic_desktop.atlanta.model.combat import Combat, Post
from atomic_desktop.atlanta.rules.draft import Draft
from atomic_desktop.atlanta.text.post import hidden_hits, next_post


@dataclass(frozen=True)
class Narrate(AtlantaCommand):
    text: str

    def label(self, state: Combat) -> str:
        return "Write the narration"

    def run(self, draft: Draft) -> None:
        if self.text != draft.state.narration:
            draft.set(narration=Combat(narration=self.text).narration)


@dataclass(frozen=True)
class TellHit(AtlantaCommand):
    """Let posts give the size of the hit that this Defend took, though the Danger stays hidden."""

    roll: int
    tell: bool = True

    def label(self, state: Combat) -> str:
        return f"{'Tell' if self.tell else 'Hide'} the size of a hit"

    def run(self, draft: Draft) -> None:
        if all(each.cause != self.roll for each in hidden_hits(draft.state)):
            draft.referee.reject("That roll took no hit from a hidden Danger")
        others = tuple(each for each in draft.state.told_hits if each != self.roll)
        draft.set(told_hits=(*others, self.roll) if self.tell else others)


@dataclass(frozen=True)
class MarkPosted(AtlantaCommand):
    copied: Post | None = None
    """The post as it was copied. If it has changed since, the command is refused."""

    def label(self, state: Combat) -> str:
        return "Mark as posted"

    def run(self, draft: Draft) -> None:
        post = next_post(draft.state)
        reason = "The post has changed since you copied it. Copy it again"
        draft.require(self.copied in (None, post), "stale_copy", reason)
        draft.set(posts=draft.state.posts.plus([post]), narration="")
        draft.log("posted", amount=len(draft.state.posts))
        draft.set(posted=len(draft.state.log))
