"""Draws the ratios against ONNX Runtime. It needs matplotlib.

usage: bench/compare --json | python bench/chart.py docs/performance.svg
"""

import json
import sys

from matplotlib import pyplot

COLOURS = {"fp32": "#9ecae1", "int8": "#2171b5"}
PANELS = {"latency_ratio": "One sentence", "throughput_ratio": "Batches"}


def main() -> None:
    rows = [row for row in map(json.loads, sys.stdin) if row["peer"] == "onnxruntime"]
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nestner", "font.family": "sans-serif"})
    figure, panels = pyplot.subplots(1, 2, figsize=(8, 3.4), sharex=True, sharey=True, layout="constrained")
    names = [f"{row['network']} {row['precision']}" for row in rows]
    for panel, (key, title) in zip(panels, PANELS.items()):
        ratios = [row[key] for row in rows]
        spreads = [[abs(row[key + "_quartiles"][side] - row[key]) for row in rows] for side in (0, 1)]
        bars = panel.barh(names, ratios, xerr=spreads, color=[COLOURS[row["precision"]] for row in rows])
        panel.bar_label(bars, fmt="%.2fx", padding=4)
        panel.axvline(1, color="#555", linewidth=1, linestyle="--")
        panel.set_title(title)
        panel.margins(x=0.18)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.supxlabel("nestner's speed over ONNX Runtime's: median and quartiles", fontsize="medium")
    figure.savefig(sys.argv[1], metadata={"Date": None})


if __name__ == "__main__":
    main()
