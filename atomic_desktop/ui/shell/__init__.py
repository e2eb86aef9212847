"""The main window: opening, saving and recovering documents."""
