"""Suggested turns, and battles played out with them to forecast a fight."""

USUAL_FIGHTS = 500
