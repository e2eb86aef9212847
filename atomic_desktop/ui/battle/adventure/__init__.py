"""The Adventure dock and menu: scenes, the party and the journal."""
