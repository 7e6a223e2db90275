#!/usr/bin/env bash
# The step of action.yml. The first run of the launcher installs and builds, in the action's own folder.
set -euo pipefail

refuse() {
  echo "::error::$1"
  exit 2
}

[[ $INPUT_COMMAND == check || $INPUT_COMMAND == verify ]] || refuse "The input command must be check or verify."
case $INPUT_STRICT in
  true) operands=(--strict) ;;
  false) operands=() ;;
  *) refuse "The input strict must be true or false." ;;
esac
while read -r path; do
  [[ -z $path ]] || operands+=("--trust=$path")
done <<<"${INPUT_TRUST-}"
[[ -z ${INPUT_QUESTIONS-} ]] || operands+=("--questions=$INPUT_QUESTIONS")
operands+=(--)
while read -r path; do
  [[ -z $path ]] || operands+=("$path")
done <<<"$INPUT_PATHS"

status=0
report() {
  INIT_CWD=$PWD node "$GITHUB_ACTION_PATH/tooling/launcher/start.js" "$INPUT_COMMAND" --format "$1" "${operands[@]}" ||
    status=$(($? > status ? $? : status))
}

report github
report markdown >>"$GITHUB_STEP_SUMMARY"
if [[ -n $INPUT_SARIF_FILE ]]; then
  # Written last and elsewhere, so that a folder that is checked never holds half of it.
  sarif=$(mktemp)
  report sarif >"$sarif"
  mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
  mv -- "$sarif" "$INPUT_SARIF_FILE"
fi
exit "$status"
