"""Writes plot-path.svg and plot-none.svg. graph.svg is from: dot -Tsvg -O graph"""
import matplotlib.pyplot as plt
import numpy as np

plt.rcParams["svg.hashsalt"] = "kitty"
for kind in ("path", "none"):
    plt.rcParams["svg.fonttype"] = kind
    figure, (lines, bars, cells) = plt.subplots(1, 3, figsize=(6, 2.2), layout="constrained")
    x = np.linspace(0, 6, 13)
    lines.plot(x, np.sin(x), "o--", label=r"$\sin x^2$")
    lines.fill_between(x, np.cos(x), alpha=0.3)
    lines.set(ylabel="Height", xticks=[0, 6], yticks=[-1, 1])
    lines.legend()
    bars.bar(["a", "b"], [1, 3], hatch="/", edgecolor="black")
    bars.set(yticks=[])
    cells.imshow(np.arange(9).reshape(3, 3))
    cells.axis("off")
    figure.savefig(f"plot-{kind}.svg", metadata={"Date": None})
