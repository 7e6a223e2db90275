- id: crossfoot
  name: crossfoot check
  description: Checks the figures in SovereignBench, AAP, Relational Fidelity and VATE records.
  # Not `language: node`: that is a global install from git, in which npm races with its own build step and often fails.
  language: script
  entry: tooling/launcher/hook.js check --skip-unknown
  files: (?i)\.(json|jsonl|ndjson|ya?ml)$
  require_serial: true
