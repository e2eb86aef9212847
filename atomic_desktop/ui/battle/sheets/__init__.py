"""The editors for sheets, Powers, running effects and settings."""
