rule_files: [../../../conf/prometheus-rules.yml]
tests:
  - name: critical alerts name their node, and a warning on many nodes is one alert
    interval: 1m
    input_series:
      - {series: 'coroner_alert_node_oom{job="nm", instance="a"}', values: "0 1 1 0"}
      - {series: 'coroner_alert_node_oom{job="nm", instance="b"}', values: "0x3"}
      - {series: 'coroner_alert_daemon_killed{job="nm", instance="b"}', values: "0 1 1 0"}
      - {series: 'coroner_alert_blind{job="nm", instance="a"}', values: "1x20"}
      - {series: 'coroner_alert_blind{job="nm", instance="b"}', values: "1x20"}
      - {series: 'coroner_alert_overcommit{job="nm", instance="a"}', values: "1x20"}
      - {series: 'coroner_alert_kill_storm{job="nm", instance="a"}', values: "1x20"}
      - {series: 'coroner_alert_timeline_unreachable{job="nm", instance="a"}', values: "1x20"}
      - {series: 'coroner_alert_timeline_refused{job="nm", instance="a"}', values: "1x20"}
    alert_rule_test:
      - eval_time: 1m
        alertname: CoronerNodeOutOfMemory
        exp_alerts:
          - exp_labels: {severity: critical, job: nm, instance: a}
            exp_annotations: {summary: "a, or a cgroup that its containers share, ran out of memory."}
      - {eval_time: 3m, alertname: CoronerNodeOutOfMemory, exp_alerts: []}
      - eval_time: 1m
        alertname: CoronerDaemonKilled
        exp_alerts:
          - exp_labels: {severity: critical, job: nm, instance: b}
            exp_annotations: {summary: "A process outside YARN's containers was killed for memory on b."}
      - eval_time: 5m
        alertname: CoronerBlind
        exp_alerts:
          - exp_labels: {severity: warning, job: nm}
            exp_annotations: {summary: "Coroner can't see the kernel's OOM kills on 2 node(s)."}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing", severity="warning"})
        eval_time: 16m
        exp_samples: [{labels: "{}", value: 5}]
  - name: a Coroner that has stopped alerts, and a NodeManager that is down is left to other rules
    interval: 1m
    input_series:
      - {series: 'coroner_last_tick_seconds{job="nm", instance="a"}', values: "0 60 stale"}
      - {series: 'up{job="nm", instance="a"}', values: "1x20"}
      - {series: 'coroner_last_tick_seconds{job="nm", instance="b"}', values: "0 60 stale"}
      - {series: 'up{job="nm", instance="b"}', values: "1 1 0x18"}
      - {series: 'coroner_last_tick_seconds{job="nm", instance="c"}', values: "0+60x20"}
      - {series: 'up{job="nm", instance="c"}', values: "1x20"}
      - {series: 'coroner_findings_dropped{job="nm", instance="c"}', values: "0+1x20"}
      - {series: 'coroner_events_dropped{job="nm", instance="c"}', values: "0x20"}
      - {series: 'coroner_threads_stopped{job="nm", instance="c"}', values: "0x20"}
      - {series: 'coroner_threads_stopped{job="nm", instance="d"}', values: "0 1x19"}
    alert_rule_test:
      - eval_time: 12m
        alertname: CoronerStalled
        exp_alerts:
          - exp_labels: {severity: warning, job: nm}
            exp_annotations: {summary: "The NodeManager runs, but Coroner has stopped, on 2 node(s)."}
      - eval_time: 12m
        alertname: CoronerLosingFindings
        exp_alerts:
          - exp_labels: {severity: warning, job: nm}
            exp_annotations: {summary: "Coroner is dropping findings, or can't store them, on 1 node(s)."}

  - name: memory pressure names its node at once
    interval: 15s
    input_series:
      - {series: 'coroner_alert_memory_pressure{job="nm", instance="a"}', values: "0 1"}
      - {series: 'coroner_alert_memory_pressure{job="nm", instance="b"}', values: "0 0"}
    alert_rule_test:
      - eval_time: 1m
        alertname: CoronerMemoryPressure
        exp_alerts:
          - exp_labels: {severity: warning, job: nm, instance: a}
            exp_annotations: {summary: "a is about to run out of memory. Run coroner top there."}
