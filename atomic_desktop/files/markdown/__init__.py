"""The text of the journal: Markdown, and the blocks that it stands for."""
