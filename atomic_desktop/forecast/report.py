"""A forecast as plain text."""

from atomic_desktop.core.text import counted
from atomic_desktop.forecast.statistics import CAVEAT, Forecast

_BAR = 40


def rounds_text(forecast: Forecast) -> str:
    low, usual, high = (forecast.rounds_at(share) for share in (0.1, 0.5, 0.9))
    if usual is None:
        return "No battle came to an end" if forecast.fights else ""
    if low == high:
        return f"Most take {counted(usual, 'round')}"
    return f"Half end by round {usual}; most take {low} to {high}"


def report(forecast: Forecast) -> str:
    results, lengths = forecast.results, forecast.lengths
    names = (*(token.name for token in forecast.cast), *(name for name, _, _ in results))
    wide, tallest = max(map(len, names)), max(lengths.values(), default=1)
    lines = [
        f"{counted(forecast.fights, 'battle')}, seed {forecast.seed}. In brackets: 95% confidence.",
        *(f"  {name:{wide}}  {chance}" for name, _, chance in results),
        "",
        rounds_text(forecast),
        *(f"  {n:3}  {'#' * -(-_BAR * count // tallest)} {count}" for n, count in lengths.items()),
    ]
    if forecast.fates:
        lines += ["", f"{'PCs':{wide + 2}}  {'goes down':22}{'dies':22}falls into a chasm"]
    for pc, down, dies, falls in forecast.fates:
        lines.append(f"  {pc.name:{wide}}  {down!s:22}{dies!s:22}{falls}")
    lines += ["", "Damage dealt in a battle"]
    for token, damage, thrown in forecast.dealt:
        pushes = f", and {thrown:.2f} pushed into a chasm" if thrown else ""
        lines.append(f"  {token.name:{wide}}  {damage:6.1f}{pushes}")
    return "\n".join((*lines, "", CAVEAT))
