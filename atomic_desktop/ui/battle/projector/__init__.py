"""The GM's side of the players' screen."""
