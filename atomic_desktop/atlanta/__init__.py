"""The Atlanta Files: combat as a complex test, played by forum post."""
