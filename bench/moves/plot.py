from matplotlib.figure import Figure

PANELS = {"answer": "Request and answer", "sockets": "Four sockets a table"}
LABELS = {
    "boardgame_io": "boardgame.io",
    "flask_floor": "Flask floor",
    "one_replica": "spades",
    "two_replicas": "spades, seats\non two replicas",
}


def plot(results, path):
    figure = Figure(figsize=(9, 2.9), layout="constrained")
    for axes, (measure, title) in zip(figure.subplots(1, 2, sharex=True), PANELS.items(), strict=True):
        bars = {label: results[measure][name] for name, label in LABELS.items() if name in results[measure]}
        costs = list(bars.values())
        server = [cost["server_ms"] for cost in costs]
        axes.barh(list(bars), server, color="#1d5c45", label="server")
        ends = axes.barh(
            list(bars), [cost["redis_ms"] for cost in costs], left=server, color="#d9a441", label="Redis"
        )
        axes.bar_label(ends, [f"{cost.get('ratio', 1):.2f} ×" for cost in costs], padding=4)
        axes.set(title=title, xlabel="ms of CPU for a move")
        axes.margins(x=0.2)
        axes.invert_yaxis()
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[-1].legend(frameon=False, loc="upper right")
    figure.savefig(path, dpi=110)
