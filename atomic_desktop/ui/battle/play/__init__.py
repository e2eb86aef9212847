"""Play mode: the order, the action bar and the tools of a fight."""
