"""How a turn is chosen for whoever is acting."""
