"""The settings, recent files and folders of whoever runs the app."""
