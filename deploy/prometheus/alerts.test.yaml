# promtool test rules alerts.test.yaml. A series has a value a minute: `0+60x9` starts at 0 and gains 60, nine times.
rule_files: [alerts.yaml]

tests:
  - name: a healthy service with a rare error and one failover raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="spades", instance="api-1"}', values: 1x10 0 1x49}
      - {series: 'spades_requests_total{route="/v1/games", status="201"}', values: 0+1000x60}
      - {series: 'spades_requests_total{route="/v1/games", status="503"}', values: 0+1x60}
      - {series: 'spades_requests_total{route="/readyz", status="503"}', values: 0+100x60}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="0.5"}', values: 0+999x60}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="1"}', values: 0+1000x60}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="+Inf"}', values: 0+1000x60}
      - {series: 'spades_store_errors_total{cause="connection"}', values: 0x10 40x50}
      - {series: 'spades_worker_swept_timestamp_seconds{instance="api-1"}', values: 0x60}
      - {series: 'spades_worker_swept_timestamp_seconds{instance="worker-1"}', values: 0+60x60}
      - {series: 'spades_due_lag_seconds{queue="urgent"}', values: 0x10 9 0x49}
      - {series: 'spades_due_lag_seconds{queue="idle"}', values: 30x60}
      - {series: 'spades_bot_fallbacks_total{cause="overrun"}', values: 0x10 1x50}
      - {series: spades_webhook_backlog, values: 3x60}
      - {series: 'spades_webhook_attempts_total{outcome="failed"}', values: 0x10 5x50}
      - {series: 'spades_webhook_attempts_total{outcome="delivered"}', values: 0+100x60}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 1h, exp_samples: []}

  - name: the API sheds load, and a record is damaged
    interval: 1m
    input_series:
      - {series: 'spades_requests_shed_total{kind="browsing"}', values: 0+50x20}
      - {series: 'spades_unreadable_records_total{cause="damaged"}', values: _x3 1x17}
    alert_rule_test:
      - alertname: SpadesShedding
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The API is overloaded, and refuses requests."}
      - alertname: SpadesDamagedRecord
        eval_time: 7m
        exp_alerts:
          - {exp_labels: {severity: warning}, exp_annotations: {summary: A stored record is damaged.}}

  - name: everything is down
    interval: 1m
    input_series:
      - {series: 'up{job="spades", instance="api-1"}', values: 0x10}
    alert_rule_test:
      - alertname: SpadesApiDown
        eval_time: 3m
        exp_alerts:
          - {exp_labels: {severity: critical}, exp_annotations: {summary: No API replica is answering.}}
      - alertname: SpadesTargetDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, job: spades, instance: api-1}
            exp_annotations: {summary: "api-1 can't be scraped."}
      - alertname: SpadesNoWorker
        eval_time: 4m
        exp_alerts: &no-worker
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No worker is running bots, clocks or webhooks."}

  - name: Redis is full, and the API is slow
    interval: 1m
    input_series:
      - {series: 'spades_requests_total{route="/v1/games", status="201"}', values: 0+97x20}
      - {series: 'spades_requests_total{route="/v1/games", status="503"}', values: 0+3x20}
      - {series: 'spades_store_errors_total{cause="full"}', values: 0+3x20}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="0.5"}', values: 0+95x20}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="1"}', values: 0+100x20}
      - {series: 'spades_request_seconds_bucket{route="/v1/games", le="+Inf"}', values: 0+100x20}
    alert_rule_test:
      - alertname: SpadesServerErrors
        eval_time: 7m
        exp_alerts:
          - {exp_labels: {severity: critical}, exp_annotations: {summary: Over 1% of requests get a 5xx.}}
      - alertname: SpadesRedisFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, cause: full}
            exp_annotations: {summary: "Redis calls keep failing: full."}
      - alertname: SpadesSlowRequests
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over 1% of requests take more than half a second.}

  - name: a worker falls behind, and then hangs
    interval: 1m
    input_series:
      - {series: 'spades_due_lag_seconds{queue="urgent"}', values: 5x20}
      - {series: 'spades_bot_fallbacks_total{cause="overrun"}', values: 0+2x20}
      - {series: spades_worker_swept_timestamp_seconds, values: 0+60x14 900x10}
    alert_rule_test:
      - alertname: SpadesBotsLate
        eval_time: 6m
        exp_alerts:
          - {exp_labels: {severity: warning}, exp_annotations: {summary: Players are waiting for bots or clocks.}}
      - alertname: SpadesExpertCovered
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, cause: overrun}
            exp_annotations: {summary: "The normal bot keeps covering for the expert: overrun."}
      - {alertname: SpadesNoWorker, eval_time: 15m, exp_alerts: []}
      - {alertname: SpadesNoWorker, eval_time: 19m, exp_alerts: *no-worker}

  - name: a first failure is seen and then forgotten, and a second is seen too
    interval: 1m
    input_series:
      - {series: 'spades_due_failures_total{queue="urgent"}', values: _x5 1x34 2x10}
    alert_rule_test:
      - alertname: SpadesWorkFailing
        eval_time: 6m
        exp_alerts: &work-failing
          - exp_labels: {severity: warning, queue: urgent}
            exp_annotations: {summary: Work in the urgent queue raised an error.}
      - {alertname: SpadesWorkFailing, eval_time: 30m, exp_alerts: []}
      - {alertname: SpadesWorkFailing, eval_time: 45m, exp_alerts: *work-failing}

  - name: a webhook receiver is down
    interval: 1m
    input_series:
      - {series: spades_webhook_backlog, values: 1x120}
      # At its slowest, a webhook is tried every ten minutes.
      - {series: 'spades_webhook_attempts_total{outcome="failed"}', values: 1x9 2x9 3x9 4x9 5x9}
      - {series: 'spades_webhook_attempts_total{outcome="abandoned"}', values: _x50 1x70}
    alert_rule_test:
      - alertname: SpadesWebhooksStuck
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Webhooks have been failing for half an hour.}
      - alertname: SpadesWebhooksAbandoned
        eval_time: 51m
        exp_alerts:
          - {exp_labels: {severity: warning}, exp_annotations: {summary: A webhook was given up.}}
      - {alertname: SpadesWebhooksAbandoned, eval_time: 2h, exp_alerts: []}
