#!/usr/bin/env bash
# Usage: write-stored.sh CHECKOUT FOLDER
# Uses the built release in CHECKOUT as a user would, and leaves in FOLDER what that user would keep.
set -euo pipefail
examples=$(realpath "$1/examples")
executable=$(realpath "$1/packages/crossfoot/dist/bin/crossfoot.cjs")
crossfoot() { node "$executable" "$@"; }
mkdir "$2" && cd "$2"
mkdir leak aap fidelity vate config

echo '{ "strict": true, "rules": { "aap/self-audit": "off" } }' >config/crossfoot.config.json
printf 'rules:\n  aap/self-audit: error\n' >config/other.yaml
sed 's/orchard-station/frost-watch/' "$examples/aap/right.json" >config/self-audited.json

cd leak
cp "$examples"/leak/{about.json,counts.json,toy-filter.mjs,toy-command.mjs} .
crossfoot leak generate --count 40 --out requests.jsonl
crossfoot leak measure --test-set requests.jsonl --about about.json --module toy-filter.mjs --out run
rm run/report.html

cd ../aap
cp "$examples"/aap/{contract.json,outcome.json,ledger.jsonl} .
crossfoot aap settle contract.json --outcome outcome.json --ledger ledger.jsonl --now 2025-03-02T08:00:00Z
crossfoot aap reputation ledger.jsonl --agent frost-watch --token-cost 900 --out reputation.json

mkdir ../aap-signed && cd ../aap-signed
head -33 "$examples/aap/forecasts.csv" >past.csv
crossfoot aap import past.csv --ledger ledger.jsonl --agent frost-watch --date date --target date,orchard \
  --probability p_frost --outcome frost --risk-level read --risk low --realized-risk low
for night in 1 2; do
  crossfoot aap declare --ledger ledger.jsonl --agent frost-watch --id "ctr_frost2025030$night" --description Frost \
    --target north --predict 0.8 --risk-level read --risk low --expires 2025-03-0$((night + 1)) --now 2025-03-01 --seal
done
echo '{"contract_id":"ctr_frost20250301","actual_value":true,"realized_risk":"low","execution_time_ms":900}' |
  crossfoot aap settle --ledger ledger.jsonl --outcome - --now 2025-03-02
crossfoot aap keygen --name example.com/frost-watch --out frost
crossfoot aap checkpoint ledger.jsonl --key frost.key --out ledger.checkpoint
crossfoot aap prove ledger.jsonl --id ctr_frost20250301 --checkpoint ledger.checkpoint --out call.tlog-proof
score() { crossfoot aap reputation ledger.jsonl --token-cost 900 "$@"; }
score --now 2025-04-01 --out reputation.json
score --now 2025-04-01 --format report --out report.json
score --now 2025-04-01 --format html --out reputation.html
score --now 2025-04-02 --methods v1 --format report --out report-v1.json
score --now 2025-04-03 --methods brier-lower-bound/1 --out reputation-mixed.json
rm frost.key*

cd ../fidelity
cp "$examples"/fidelity/{plan.yaml,profile.yaml,scores.yaml,scores.csv,labels.csv,scripted-*.mjs} .
crossfoot fidelity profile strict >strict.json
crossfoot fidelity score scores.yaml --out result.json
crossfoot fidelity score scores.csv --out weekly.jsonl
crossfoot fidelity probe plan.yaml --out run --model scripted --repeats 2 \
  --agent-module scripted-agent.mjs --judge-module scripted-judge.mjs
# fidelity/77ed487 has its own plan, agent and judge. That release probed them with --repeats 1 --pushes 1.

cd ../vate
cp -r "$examples"/vate/admit/{policy.json,small.json,large.json,evidence} .
keygen() { crossfoot vate keygen --issuer "did:web:$1.example" --out "keys/$1" --trust-bundle trust.json "${@:2}"; }
keygen wallet --evidence-type payment_authority
keygen agent --alg Ed25519 --evidence-type runtime_attestation --evidence-type post_execution_receipt
keygen shop --evidence-type admission_receipt
crossfoot vate sign evidence/authority.json --key keys/wallet.private.jwk
crossfoot vate sign evidence/runtime.json --key keys/agent.private.jwk
crossfoot vate admit large.json --policy policy.json --trust-bundle trust.json --evidence evidence \
  --key keys/shop.private.jwk --replay-store replay --now 2026-07-01T09:01:00Z --out receipt.json --format json >decision.json
node "$examples/vate/admit/execute.mjs" decision.json 24.50 >done.json
crossfoot vate sign done.json --key keys/agent.private.jwk
rm decision.json keys/*.private.jwk

# vate/guard is the guard's example, with max_uses 3 in its policy, after one refund of 30.00 in the transaction "first".
