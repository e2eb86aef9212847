"""The typed events that a log is made of. `log_entry` joins them into one union."""
