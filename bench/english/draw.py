"""Draws F1 against speed. It needs matplotlib.

usage: bench/compare --english --json | python bench/english/draw.py docs/english.svg
"""
import json
import sys

from matplotlib import pyplot, ticker

OURS, THEIRS = "#2171b5", "#888888"


def main() -> None:
    rows = list(map(json.loads, sys.stdin))
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nestner", "font.family": "sans-serif"})
    figure, panel = pyplot.subplots(figsize=(7.5, 3.6), layout="constrained")
    for row in rows:
        point = row["words a second"], (row["EWT"] + row["GUM"]) / 2
        colour = OURS if row["name"].startswith("nestner") else THEIRS
        panel.scatter(*point, color=colour, s=60)
        panel.annotate(row["name"], point, xytext=(0, 8), textcoords="offset points", ha="center", color=colour, size=9)
    panel.set_xscale("log")
    panel.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    panel.margins(x=0.16, y=0.16)
    panel.set_xlabel("words a second on one core, from raw text")
    panel.set_ylabel("F1, mean of EWT and GUM")
    panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[1], metadata={"Date": None})


if __name__ == "__main__":
    main()
