"""What both games share: dice, commands, questions, the log and the history."""
