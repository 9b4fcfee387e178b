# Scrape every API replica and worker under the job `spades`.
# docs/operations/monitoring.md says what to do for each alert.
groups:
  - name: spades
    rules:
      - alert: SpadesApiDown
        # Only the API counts requests, and a scrape is one.
        expr: absent(spades_requests_total)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: No API replica is answering.}

      - alert: SpadesTargetDown
        expr: up{job="spades"} == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} can't be scraped."}

      - alert: SpadesServerErrors
        expr: |
          sum(rate(spades_requests_total{route=~"/v1/.*", status=~"5.."}[5m]))
            / sum(rate(spades_requests_total{route=~"/v1/.*"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations: {summary: Over 1% of requests get a 5xx.}

      - alert: SpadesShedding
        expr: sum(rate(spades_requests_shed_total[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The API is overloaded, and refuses requests."}

      - alert: SpadesDamagedRecord
        expr: |
          sum(
            increase(spades_unreadable_records_total{cause="damaged"}[1h]) > 0
            or (spades_unreadable_records_total{cause="damaged"} unless spades_unreadable_records_total offset 1h)
          )
        labels: {severity: warning}
        annotations: {summary: A stored record is damaged.}

      - alert: SpadesSlowRequests
        expr: histogram_quantile(0.99, sum by (le) (rate(spades_request_seconds_bucket{route=~"/v1/.*"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over 1% of requests take more than half a second.}

      - alert: SpadesRedisFailing
        # A short window, so that one failover doesn't page anyone.
        expr: sum by (cause) (rate(spades_store_errors_total[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations: {summary: "Redis calls keep failing: {{ $labels.cause }}."}

      - alert: SpadesNoWorker
        # API replicas export this gauge too, as 0.
        expr: time() - (max(spades_worker_swept_timestamp_seconds) or vector(0)) > 60
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No worker is running bots, clocks or webhooks."}

      - alert: SpadesBotsLate
        expr: max(spades_due_lag_seconds{queue="urgent"}) > 2
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Players are waiting for bots or clocks.}

      - alert: SpadesWorkFailing
        # A series is born at 1, which increase() doesn't see.
        expr: |
          sum by (queue) (
            increase(spades_due_failures_total[15m]) > 0
            or (spades_due_failures_total unless spades_due_failures_total offset 15m)
          )
        labels: {severity: warning}
        annotations: {summary: "Work in the {{ $labels.queue }} queue raised an error."}

      - alert: SpadesExpertCovered
        expr: sum by (cause) (rate(spades_bot_fallbacks_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: "The normal bot keeps covering for the expert: {{ $labels.cause }}."}

      - alert: SpadesWebhooksStuck
        expr: max(spades_webhook_backlog) > 0 and sum(rate(spades_webhook_attempts_total{outcome="failed"}[15m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Webhooks have been failing for half an hour.}

      - alert: SpadesWebhooksAbandoned
        expr: |
          sum(
            increase(spades_webhook_attempts_total{outcome="abandoned"}[1h]) > 0
            or (spades_webhook_attempts_total{outcome="abandoned"} unless spades_webhook_attempts_total offset 1h)
          )
        labels: {severity: warning}
        annotations: {summary: A webhook was given up.}
