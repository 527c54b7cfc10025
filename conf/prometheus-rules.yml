# Coroner's alerts. Each node decides its own conditions, and docs/alerting.md has a runbook for each.
# Critical alerts and memory pressure name their node. Any other warning is one alert for each job, however many nodes have it.
groups:
  - name: coroner
    rules:
      # Hadoop's metrics have no labels of their own, so the cause is taken from the name.
      - record: coroner:deaths:total
        expr: label_replace({__name__=~"coroner_deaths_.+"}, "cause", "$1", "__name__", "coroner_deaths_(.+)")
      - record: coroner:alert
        expr: label_replace({__name__=~"coroner_alert_.+"}, "condition", "$1", "__name__", "coroner_alert_(.+)")

      - alert: CoronerNodeOutOfMemory
        expr: max by (job, instance) (coroner_alert_node_oom) == 1
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }}, or a cgroup that its containers share, ran out of memory."
      - alert: CoronerDaemonKilled
        expr: max by (job, instance) (coroner_alert_daemon_killed) == 1
        labels: {severity: critical}
        annotations:
          summary: "A process outside YARN's containers was killed for memory on {{ $labels.instance }}."

      - alert: CoronerMemoryPressure
        expr: max by (job, instance) (coroner_alert_memory_pressure) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is about to run out of memory. Run coroner top there."
      - alert: CoronerKillStorm
        expr: count by (job) (coroner_alert_kill_storm == 1)
        labels: {severity: warning}
        annotations:
          summary: "Containers of several applications are being killed for memory on {{ $value }} node(s)."
      - alert: CoronerOvercommit
        expr: count by (job) (coroner_alert_overcommit == 1)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "YARN may hand out more memory than is free for it on {{ $value }} node(s)."
      - alert: CoronerBlind
        expr: count by (job) (coroner_alert_blind == 1)
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Coroner can't see the kernel's OOM kills on {{ $value }} node(s)."
      - alert: CoronerTimelineUnreachable
        expr: count by (job) (coroner_alert_timeline_unreachable == 1)
        labels: {severity: warning}
        annotations:
          summary: "Findings are not reaching Timeline from {{ $value }} node(s)."
      - alert: CoronerTimelineRefused
        expr: count by (job) (coroner_alert_timeline_refused == 1)
        labels: {severity: warning}
        annotations:
          summary: "Another user's entities in Timeline block findings, or could forge them, on {{ $value }} node(s)."
      - alert: CoronerStalled
        expr: >-
          count by (job) ((time() - max_over_time(coroner_last_tick_seconds[1d]) > 300) and on (job, instance) up == 1
          or coroner_threads_stopped > 0)
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "The NodeManager runs, but Coroner has stopped, on {{ $value }} node(s)."
      - alert: CoronerLosingFindings
        expr: >-
          count by (job) (increase(coroner_findings_dropped[15m]) + increase(coroner_events_dropped[15m]) > 0
          or coroner_state_writable == 0)
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Coroner is dropping findings, or can't store them, on {{ $value }} node(s)."
