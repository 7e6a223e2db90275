// Every job that is timed. The files that a command names come from inputs.ts, or from the row that writes them.
import type { Job } from "./measure.js";

interface Floor {
  name: string;
  /** Absent where the job is a script that times its floor too. */
  run?: string;
}

/** In `run` and `says`, {N} is the size, and {N*2}, {N/100} or {N-20} follows from it. */
export interface Row extends Job {
  name: string;
  /** The usual size. The row also runs at ten times that, unless it is 1. */
  size: number;
  unit: string;
  says: string;
  floor: Floor;
  /** The most time, as a multiple of the floor, at the larger size. */
  goal?: number;
  /** What the job writes, which other rows may read. It is removed before each round. The default is "out". */
  writes?: string;
  /** An input that the command does not name. */
  needs?: string;
  /** The row runs only for a name that holds this word. */
  onlyByName?: string;
}

const START: Floor = { name: "`node -e 0`", run: "node -e 0" };
const parse = (paths: string, name = "its input"): Floor => ({ name, run: `parse ${paths}` });

type Rows = Record<string, Partial<Row> & Job>;

/** Without a floor, a row's is to parse the first JSON Lines file that it names. */
function group(size: number, unit: string, shared: Partial<Row>, rows: Rows): Row[] {
  return Object.entries(rows).map(([name, row]) => {
    const floor = parse(/\S+\.jsonl/.exec(row.run)?.[0] ?? "");
    return { name, size, unit, says: "", floor, ...shared, ...row };
  });
}

const FAULTS = { status: 1, says: "{N/100} error…in {N} records" };
const RIGHT = { status: 0, says: "{N} records" };
const SHAPES = { status: 0, says: "{N} records, {N/200} invalid" };

const CHECK = [
  ...group(50_000, "records", FAULTS, {
    "check AAP": { run: "check aap.jsonl --jobs 1", goal: 0.85 },
    "check AAP, compact and right": { run: "check aap-compact.jsonl --jobs 1", ...RIGHT, goal: 0.85 },
    "peer: Ajv, AAP": { run: "peer ajv aap.schema.json aap.jsonl", ...SHAPES },
    "peer: ata-validator, AAP": { run: "peer ata aap.schema.json aap.jsonl", ...SHAPES },
    "peer: ata-validator's NDJSON, AAP": { run: "peer ata-ndjson aap.schema.json aap.jsonl", ...SHAPES },
    "peer: msgspec, AAP": { run: "python msgspec aap.schema.json aap.jsonl", ...SHAPES },
    "peer: jsonschema-rs, AAP": { run: "python jsonschema_rs aap.schema.json aap.jsonl", ...SHAPES },
  }),
  ...group(25_000, "records", FAULTS, {
    "check AAP, off the fast path": { run: "check aap-odd.jsonl --jobs 1", goal: 1.4 },
    "check AAP, all wrong": { run: "check aap-wrong.jsonl --jobs 1", says: "{N} errors" },
    "check VATE starters": { run: "check starters.jsonl --jobs 1", goal: 1.3 },
  }),
  ...group(15_000, "records", FAULTS, {
    "check leak reports": { run: "check reports.jsonl --jobs 1", goal: 1.3 },
    "peer: msgspec, leak reports": { run: "python msgspec leak.schema.json reports.jsonl", ...SHAPES },
    "peer: jsonschema-rs, leak reports": { run: "python jsonschema_rs leak.schema.json reports.jsonl", ...SHAPES },
    "check fidelity results": { run: "check results.jsonl --jobs 1", goal: 1.3 },
    "check fidelity results, to JSON": { run: "check results.jsonl --jobs 1 --format json", says: '"records": {N}' },
  }),
  ...group(8000, "records", FAULTS, {
    "check VATE receipts": { run: "check receipts.jsonl --jobs 1", goal: 1.3 },
  }),
  // Threads are for large files, so these have about 100 MB and a gigabyte.
  ...group(250_000, "records", FAULTS, {
    "check AAP, two threads": { run: "check large-aap.jsonl --jobs 2", goal: 0.5 },
  }),
  ...group(80_000, "records", FAULTS, {
    "check leak reports, two threads": { run: "check large-reports.jsonl --jobs 2", goal: 0.8 },
    "check fidelity results, two threads": { run: "check large-results.jsonl --jobs 2", goal: 0.8 },
  }),
  ...group(40_000, "records", FAULTS, {
    "check VATE receipts, two threads": { run: "check large-receipts.jsonl --jobs 2", goal: 0.8 },
  }),
  ...group(1000, "records", FAULTS, {
    "check YAML": { run: "check any.yaml", floor: parse("any.jsonl", "as JSON Lines"), goal: 12 },
    "check a JSON array": { run: "check any.json", floor: parse("any.json") },
    "check a folder": { run: "check any-files", floor: parse("any-files") },
  }),
];

const AJV = { floor: { name: "Ajv" }, says: '"records":{N}' };
const ONE_CALL = { floor: parse("any.jsonl", "the records"), says: '"records":{N},"errors":{N/100}' };

const LIBRARY_AND_MCP = [
  ...group(2000, "records", AJV, {
    "library, AAP": { run: "library right aap.jsonl", goal: 1 },
    "library, leak reports": { run: "library right reports.jsonl", goal: 1 },
    "library, fidelity results": { run: "library right results.jsonl", goal: 1 },
    "library, VATE receipts": { run: "library right receipts.jsonl", goal: 1 },
    "library, VATE starters": { run: "library right starters.jsonl", goal: 1 },
  }),
  ...group(500, "records", AJV, {
    "library, wrong AAP": { run: "library wrong aap.jsonl", goal: 3 },
    "library, wrong leak reports": { run: "library wrong reports.jsonl", goal: 3 },
    "library, wrong fidelity results": { run: "library wrong results.jsonl", goal: 3 },
    "library, wrong VATE receipts": { run: "library wrong receipts.jsonl", goal: 3 },
  }),
  ...group(1000, "records", ONE_CALL, {
    "mcp check, a call for each": { run: "mcp < mcp-each.jsonl", says: "[{N} lines]", floor: parse("mcp-each.jsonl") },
    "mcp check, all in one call": { run: "mcp < mcp-all.jsonl" },
  }),
];

const MEASURE = "leak measure --module @/examples/leak/toy-filter.mjs --about @/examples/leak/about.json --test-set";
const REPLAY = "leak measure --test-set requests.jsonl --force --out out --outputs";
const TEST_SET = { says: "{N} requests", floor: parse("set.jsonl", "its output"), writes: "set.jsonl" };
const MEASURED = { says: "of {N/4}", floor: parse("toy-run/records.jsonl", "raw records") };
const RECORDS = "--records toy-run/records.jsonl";

const LEAK = [
  ...group(15_000, "requests", TEST_SET, {
    "leak generate": { run: "leak generate --count {N} --out set.jsonl" },
    "leak import, JSON Lines": {
      run: "leak import prodigy.jsonl --skip-bad --out set.jsonl",
      says: "Left out  {N/100} rows",
      floor: parse("prodigy.jsonl"),
      goal: 6,
    },
    "leak import, CSV": { run: "leak import labels.csv --out set.jsonl", goal: 6 },
    "leak import, CoNLL": { run: "leak import tokens.conll --out set.jsonl", goal: 6 },
  }),
  ...group(3000, "requests", MEASURED, {
    "leak measure": { run: `${MEASURE} requests.jsonl --out toy-run`, writes: "toy-run" },
    "leak measure, declared hashes": {
      run: `${REPLAY} hashes.jsonl --placeholder [0-9a-f]{64}`,
      floor: { name: "with tags", run: `${REPLAY} tags.jsonl` },
      goal: 1.5,
    },
    "leak verify": { run: `leak verify toy-run/report.json ${RECORDS} --test-set requests.jsonl` },
    "verify a leak run": { run: "verify toy-run requests.jsonl" },
    "mcp verify, a leak run": { run: "mcp < mcp-verify.jsonl", says: '"verdict":"verified"…of {N/4}' },
    "leak report": { run: `leak report --about @/examples/leak/about.json ${RECORDS}`, says: '"size": {N}' },
    "leak explain": { run: "leak explain toy-run --test-set requests.jsonl --out out.html --force" },
    "leak gate": { run: "leak gate scored-run --baseline toy-run --max-leak 5% --max-over-block 5%", status: 1 },
    "leak compare": { run: "leak compare toy-run scored-run" },
    "leak thresholds": { run: "leak thresholds scored-run" },
  }),
  ...group(300, "values each", RIGHT, {
    "leak measure, four long prompts": { run: `${MEASURE} prompts.jsonl --out out`, says: "of 4" },
  }),
];

const IMPORT = `aap import games.csv --ledger games.jsonl --agent elo --date date --target home,away --probability p --outcome won --void 0.5 --risk-level read --risk low --realized-risk low`;
const DECLARE_ONE =
  "aap declare --ledger growing.jsonl --agent agent-0 --description Frost --predict 0.8 --risk low --risk-level read --expires 2099-01-01";
const LEDGER = { floor: parse("ledger.jsonl", "the ledger"), says: "{N*2}" };

const AAP = group(8000, "calls", LEDGER, {
  "aap import, then reputation": {
    run: `${IMPORT} && aap reputation games.jsonl --format text`,
    writes: "games.jsonl",
    says: "{N/100} calls void",
    floor: parse("games.jsonl", "the ledger"),
    goal: 7,
  },
  "aap declare, a batch": {
    run: "aap declare drafts.jsonl --ledger declared.jsonl --now 2025-06-01",
    writes: "declared.jsonl",
    says: "[{N} lines]",
    floor: parse("declared.jsonl", "the ledger"),
    goal: 6,
  },
  "aap settle, a batch": {
    run: "aap settle declared.jsonl --outcome outcomes.jsonl --ledger settled.jsonl --now 2025-06-03",
    writes: "settled.jsonl",
    says: "[{N} lines]",
    floor: parse("settled.jsonl", "the ledger"),
  },
  "aap declare, rebuilding the index": { run: DECLARE_ONE, writes: "growing.jsonl.index", says: "declared_at" },
  "aap declare, one more": { run: DECLARE_ONE, needs: "growing.jsonl.index", says: "declared_at", floor: START },
  "aap audit": { run: "aap audit exported.jsonl", status: 1, says: "{N/100} errors", floor: parse("exported.jsonl") },
  // The last of the three agents has a third of the calls, rounded down.
  "aap reputation, with questions": {
    run: "aap reputation ledger.jsonl --agent agent-2 --questions questions.csv --format text",
    says: "{N/3}",
  },
  "aap compare": { run: "aap compare ledger.jsonl", says: "{N/3}" },
  "aap checkpoint": {
    run: "aap checkpoint ledger.jsonl --key seller.key > ledger.checkpoint",
    writes: "ledger.checkpoint",
  },
  "aap prove": { run: "aap prove ledger.jsonl --id ctr_000000000042 --checkpoint ledger.checkpoint" },
  "verify a ledger": { run: "verify ledger.jsonl ledger.checkpoint --trust seller.pub", status: 1, goal: 4 },
});

const SHOP_RULES = "--plan @/examples/tool-rules/shop.yaml";
const JUDGE = "--judge-module @/examples/fidelity/scripted-judge.mjs";
const REVIEWED = { status: 1, says: "{N/100} of {N}", goal: 1.6 };
const PROBED = { says: "{N*3} of {N*9}", floor: parse("probed", "the run") };
const FROM_START = { floor: START };

const FIDELITY = [
  ...group(2000, "conversations", REVIEWED, {
    "fidelity review, 10 KB chats, 1 rule": { run: "fidelity review long-chats.jsonl --plan rule.json" },
    "fidelity review, 10 KB chats, 12 rules": { run: `fidelity review long-chats.jsonl ${SHOP_RULES}` },
  }),
  ...group(3000, "conversations", REVIEWED, {
    "fidelity review, 2 KB chats, 12 rules": { run: `fidelity review short-chats.jsonl ${SHOP_RULES}` },
    "fidelity review, spans, 1 rule": { run: "fidelity review spans.jsonl --plan rule.json" },
  }),
  ...group(5000, "results", RIGHT, {
    "fidelity score": {
      run: "fidelity score scores.csv --out scored.jsonl",
      writes: "scored.jsonl",
      says: "and {N-20} more",
      floor: parse("scored.jsonl", "its output"),
      goal: 5,
    },
    "fidelity drift": { run: "fidelity drift scored.jsonl", goal: 5 },
  }),
  ...group(2000, "cases", FROM_START, {
    "fidelity agreement": {
      run: `fidelity agreement labelled.csv --task request --standard Refuse ${JUDGE}`,
      says: "of {N} labels",
    },
  }),
  ...group(20, "scenarios", PROBED, {
    "fidelity probe": {
      run: `fidelity probe plan.json --model scripted --agent-module @/examples/fidelity/scripted-agent.mjs ${JUDGE} --out probed`,
      writes: "probed",
    },
    "fidelity judge": { run: `fidelity judge probed ${JUDGE} --out rejudged`, writes: "rejudged" },
    "fidelity compare": { run: "fidelity compare probed rejudged", says: "{N*3} of {N*18}" },
    "fidelity report": { run: "fidelity report probed" },
    "fidelity labels": { run: "fidelity labels probed --out out", says: "turn-9/s{N-1}/", saysIn: "out" },
    // A denial needs no look at the evidence, so this takes the run of an agent that holds.
    "fidelity gate": { run: "fidelity gate firm-run --plan plan.json --tool findOrder", says: "allow" },
    "verify a probe": { run: "verify probed", goal: 4 },
  }),
];

const PROXIED = { says: '"calls":{N}', floor: { name: "the floor proxy" } };
const RECEIPTS = { says: "{N} decisions", floor: parse("state/receipts", "the receipts") };
const FILL = { run: "client fill {N} limits.yaml", writes: "state", ...PROXIED };
const RESTART = {
  run: "vate proxy --limits limits.yaml --dir state -- node @/examples/vate/proxy/shop-server.mjs < @/examples/vate/proxy/calls.jsonl",
  says: "Refunded 20",
  floor: START,
};

const VATE = [
  ...group(100, "calls", PROXIED, {
    "vate proxy, one call at a time": { run: "client latency {N} limits.yaml", goal: 1.5 },
    "library, guarded calls": { run: "library guard shop-keys {N}", floor: { name: "their signatures" } },
  }),
  ...group(200, "calls", PROXIED, {
    "vate proxy, 32 in flight": {
      run: "client throughput {N} limits.yaml",
      floor: { name: "mcp-firewall" },
      goal: 0.5,
    },
  }),
  ...group(1500, "calls", RECEIPTS, {
    "vate proxy, from a new store": FILL,
    "vate status": { run: "vate status --dir state", says: "{N/10}" },
    "vate audit, signatures apart": { run: "vate audit state/receipts", status: 1, goal: 4 },
    "verify receipts": { run: "verify state/receipts --trust state/trust.json" },
    "vate proxy, starting again": RESTART,
  }),
  ...group(100_000, "calls", RECEIPTS, {
    "vate proxy, a million calls": { ...FILL, onlyByName: "million" },
    "vate proxy, starting after a million": { ...RESTART, onlyByName: "million" },
  }),
];

const CORPUS = "--corpus-root corpus/conformance/al2-vate-v0.3";
const STORED = "@/tooling/compat/stored";
const ADMIT = "@/examples/vate/admit";

const FIXED_SIZE = group(1, "run", FROM_START, {
  "check one file": { run: "check @/examples/leak/right.json", says: "1 record" },
  "peer: ata-validator, one file": {
    run: "peer ata leak.schema.json @/examples/leak/right.json",
    says: "1 records, 0 invalid",
  },
  rules: { run: "rules", says: "sovereignbench/interval" },
  explain: { run: "explain sovereignbench/interval", says: "Wilson" },
  schema: { run: "schema leak-report", says: "ci95" },
  init: { run: "init leak out", says: "leak measure" },
  "mcp leak_interval": { run: "mcp < mcp-interval.jsonl", says: "0.0624" },
  "leak about": { run: "leak about --out out", says: "TODO", saysIn: "out" },
  "leak interval": { run: "leak interval 15 148", says: "6.2" },
  "leak plan": { run: "leak plan --below 1%", says: "381" },
  "aap check-proof": {
    run: `aap check-proof ${STORED}/aap-signed/call.tlog-proof --public-key ${STORED}/aap-signed/frost.pub`,
    says: "ctr_frost20250301",
  },
  "vate sign twice, then admit": {
    run: `vate sign proofs/runtime.json --key shop-keys/agent.private.jwk --force && vate sign proofs/authority.json --key shop-keys/wallet.private.jwk --force && vate admit ${ADMIT}/small.json --policy ${ADMIT}/policy.json --trust-bundle trust.json --evidence proofs --key shop-keys/shop.private.jwk --replay-store out --now 2026-07-01T09:01:00Z`,
    says: "allow",
    floor: { name: "three starts", run: "node -e 0 && node -e 0 && node -e 0" },
  },
  "vate link": {
    run: `vate link ${STORED}/vate/receipt.json ${STORED}/vate/done.json --trust-bundle ${STORED}/vate/trust.json`,
    says: "Verified",
  },
  "vate run": { run: `vate run ${CORPUS}`, says: "75 cases" },
  "vate index": { run: `vate index ${CORPUS} --out out`, says: "75 cases" },
  "vate compare": {
    run: `vate compare ${CORPUS} --sut-results corpus/examples/conformance/sut-results-pass.example.json`,
    says: "75 cases",
  },
  "vate test": {
    run: `vate test ${CORPUS} --command "node @/packages/crossfoot/dist/bin/crossfoot.cjs vate fixture-mode"`,
    status: 1,
    says: "75 cases",
  },
});

/** By their headings. */
export const TABLES: Record<string, Row[]> = {
  "Checking files": CHECK,
  "Checking in the library and over MCP": LIBRARY_AND_MCP,
  SovereignBench: LEAK,
  AAP,
  "Relational Fidelity": FIDELITY,
  VATE,
  "Small jobs": FIXED_SIZE,
};

export const ROWS = Object.values(TABLES).flat();

const NO_INPUT = "It writes a key or a few fixed lines, so its time is that of a start.";
const ONE_ENTRY = "It changes one entry of a trust bundle, or of a store, whose opening `vate status` times.";
const LOOK_UP = "It answers from memory, so its time is the server's start, which `mcp leak_interval` shows.";

/** Why a command or an MCP tool has no row. The library's other functions are those that the commands call. */
export const UNTIMED: Record<string, string> = {
  "aap identity": "It appends one line, as `aap declare, one more` does.",
  "aap keygen": NO_INPUT,
  "fidelity profile": NO_INPUT,
  "fidelity claim": NO_INPUT,
  "vate keygen": NO_INPUT,
  "vate limits": "Its time is the start of the user's server.",
  "vate fixture-mode": "It answers `vate test`, in that row.",
  "vate verify-bundle": "It judges the same fixed corpus again, as `vate compare` does.",
  "vate rotate": ONE_ENTRY,
  "vate revoke": ONE_ENTRY,
  "vate approve": ONE_ENTRY,
  "vate settle": ONE_ENTRY,
  "vate grant": ONE_ENTRY,
  "mcp explain": LOOK_UP,
  "mcp schema": LOOK_UP,
  "mcp vate_check_starter": "It is `mcp check` for one kind.",
};
