name: Crossfoot
description: Checks the figures in SovereignBench, AAP, Relational Fidelity and VATE records.
branding:
  icon: check-square
  color: gray-dark

inputs:
  paths:
    description: The files, folders or globs to check, one to a line.
    required: true
  command:
    description: "`check` for records alone, or `verify` for records together with their evidence."
    default: check
  trust:
    description: For `verify`, the public keys, trust bundles and root certificates that you trust, one to a line.
    default: ""
  questions:
    description: For `verify`, your own table of AAP questions.
    default: ""
  strict:
    description: "`true` makes warnings fail too."
    default: "false"
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""

runs:
  using: composite
  steps:
    # Inputs go through the environment, so that none is read as shell code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/tooling/launcher/action.sh"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_TRUST: ${{ inputs.trust }}
        INPUT_QUESTIONS: ${{ inputs.questions }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
