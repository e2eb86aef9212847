"""Commands for the whole adventure."""
