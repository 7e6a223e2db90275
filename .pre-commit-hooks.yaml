- id: crossfoot
  name: crossfoot check
  description: Checks the figures in SovereignBench, AAP, Relational Fidelity and VATE records.
  language: node
  entry: crossfoot check --skip-unknown
  files: (?i)\.(json|jsonl|ndjson|ya?ml)$
  require_serial: true
