"""Forms that edit a frozen model, and refuse bad values where they are typed."""
