from matplotlib.figure import Figure

PANELS = {
    "answer": ("Request and answer", "Flask floor"),
    "streams": ("Four streams a table", "boardgame.io"),
}


def plot(results, path):
    figure = Figure(figsize=(9, 2.6), layout="constrained")
    for axes, (measure, (title, peer)) in zip(
        figure.subplots(1, 2, sharex=True), PANELS.items(), strict=True
    ):
        bars = {peer: "peer", "spades": "one_replica", "spades, seats\non two replicas": "two_replicas"}
        costs = [results[measure][name] for name in bars.values()]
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
    figure.axes[0].legend(frameon=False, loc="upper right")
    figure.savefig(path, dpi=110)
