"""The alert rules, the dashboard and the monitoring page name the metrics that the service really has."""

import re

from spades.monitoring import metrics
from tests.support.processes import ROOT

ALERTS = (ROOT / "deploy" / "prometheus" / "alerts.yaml").read_text()
DASHBOARD = (ROOT / "deploy" / "grafana" / "dashboard.json").read_text()
GUIDE = (ROOT / "docs" / "operations" / "monitoring.md").read_text()
EXPORTED = {
    family.name + ("_total" if family.type == "counter" else "")
    for family in (*metrics.registry().collect(), *metrics.GameCounts(dict).collect())
    if family.name.startswith("spades_")
}


def metrics_in(text):
    return {name.removesuffix("_bucket") for name in re.findall(r"\bspades_[a-z_]+", text)}


def test_every_metric_in_an_alert_or_on_the_dashboard_exists():
    assert metrics_in(ALERTS + DASHBOARD) - EXPORTED == set()


def test_the_guide_lists_exactly_the_metrics_that_exist():
    assert set(re.findall(r"^\| `(spades_\w+)`", GUIDE, re.MULTILINE)) == EXPORTED


def test_the_guide_lists_exactly_the_alerts_that_exist():
    assert re.findall(r"^\| `(Spades\w+)`", GUIDE, re.MULTILINE) == re.findall(r"alert: (\w+)", ALERTS)
