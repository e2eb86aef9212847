"""A token's portrait, as the players may see it."""

from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.atomic.model.token import Token, base_name


def portrait_of(token: Token) -> Handout:
    """A copy's number is left off: it would tell how many more there are."""
    face = token.mask or token.sheet
    name = face.name if token.in_party else base_name(face.name)
    return Handout(picture=face.art, name=name, icon="" if face.art else face.icon or "account")
