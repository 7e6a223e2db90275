// The files that rows name. Each is made when a row first needs it, in a folder that holds the inputs of one size.
import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { stringify } from "yaml";
import { repositoryPath } from "./measure.js";
import { below, hex, pick, prose, random, repeat, reseed, writeCompact, writeMixed, writeOddly } from "./random.js";
import * as records from "./records.js";

const { city, figure, makeRequest, makeVerification, risk, toTime } = records;

/** `need` makes another input first. */
type Make = (path: string, size: number, need: (name: string) => void) => void;

/** One record in a hundred is wrong. */
const isWrong = (index: number): boolean => index % 100 === 99;

function text(makeLine: (index: number) => string, head = ""): Make {
  return (path, size) => {
    writeFileSync(path, head);
    for (let from = 0; from < size; from += 1000) {
      appendFileSync(path, repeat(Math.min(1000, size - from), (at) => `${makeLine(from + at)}\n`).join(""));
    }
  };
}

const lines = (make: records.MakeRecord, write = writeMixed): Make => text((at) => write(make(at, isWrong(at))));
const json =
  (make: (size: number) => unknown): Make =>
  (path, size) =>
    writeFileSync(path, JSON.stringify(make(size), null, 2));
const toCsv = (...cells: (string | number)[]): string =>
  cells.map((cell) => (/[",]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell)).join(",");

/** The same records in any layout, whatever the writer draws. */
function seeded<Value>(name: string, make: (index: number) => Value): (index: number) => Value {
  return (index) => (reseed(`${name} ${index}`), make(index));
}

/** Every other wrong record has a number in place of this key's text, which is a fault that the peers find too. */
function withWrongShapes(make: records.MakeRecord, key: string): records.MakeRecord {
  return (index, wrong) => (index % 200 === 199 ? { ...make(index, false), [key]: 7 } : make(index, wrong));
}

/** To make a gigabyte record by record would take minutes, so a tenth of it is repeated. */
function large(make: records.MakeRecord): Make {
  return (path, size, need) => {
    lines(make)(path, size / 10, need);
    const tenth = readFileSync(path);
    for (let copy = 1; copy < 10; copy++) appendFileSync(path, tenth);
  };
}

const report = withWrongShapes(records.makeLeakReport, "provenance");
const verification = withWrongShapes(makeVerification, "agent_id");
const anyRecord = seeded("any", (index) => {
  const makers = [makeVerification, records.makeLeakReport, records.makeFidelityResult, records.makeReceipt];
  return pick(...makers)(index, isWrong(index));
});

/** What an MCP client sends: its greeting, then a call of `tool` with each set of arguments. */
function mcpCalls(tool: string, makeArguments: (size: number, read: (input: string) => string) => object[]): Make {
  return (path, size, need) => {
    const read = (input: string): string => (need(input), readFileSync(input, "utf8"));
    const client = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
    const calls = makeArguments(size, read).map((one) => ({
      method: "tools/call",
      params: { name: tool, arguments: one },
    }));
    const messages = [{ method: "initialize", params: client }, ...calls];
    lines((id) => ({ jsonrpc: "2.0", id, ...messages[id] }))(path, messages.length, need);
  };
}

const CHECK: Record<string, Make | string> = {
  "aap.jsonl": lines(verification),
  "aap-compact.jsonl": lines((index) => makeVerification(index, false), writeCompact),
  "aap-odd.jsonl": lines(verification, writeOddly),
  "aap-wrong.jsonl": lines((index) => makeVerification(index, true), writeCompact),
  "reports.jsonl": lines(report),
  "results.jsonl": lines(records.makeFidelityResult),
  "receipts.jsonl": lines(records.makeReceipt),
  "starters.jsonl": lines(records.makeStarter),
  "large-aap.jsonl": large(verification),
  "large-reports.jsonl": large(report),
  "large-results.jsonl": large(records.makeFidelityResult),
  "large-receipts.jsonl": large(records.makeReceipt),
  "any.jsonl": lines(anyRecord),
  "any.json": json((size) => repeat(size, anyRecord)),
  "any.yaml": text((index) => `---\n${stringify(anyRecord(index), { aliasDuplicateObjects: false })}`),
  "any-files": (path, size) => {
    mkdirSync(path);
    for (let index = 0; index < size; index++) json(() => anyRecord(index))(`${path}/${index}.json`, 1, String);
  },
  "aap.schema.json": "schema aap-verification > aap.schema.json",
  "leak.schema.json": "schema leak-report > leak.schema.json",
  "mcp-each.jsonl": mcpCalls("check", (size) => repeat(size - 1, (at) => ({ record: anyRecord(at) }))),
  "mcp-all.jsonl": mcpCalls("check", (_, read) => [{ record: read("any.jsonl") }]),
};

const request = seeded("request", makeRequest);
const withoutOffsets = ({ text, spans }: records.LabelledText): object => ({
  text,
  spans: spans.map((span) => ({ class: span.class, value: span.value })),
});

/** What a filter that replaces every value sent on, in three runs. */
function outputs(replace: (value: string, name: string) => string): Make {
  return (path, size) => {
    const run = repeat(size, request).map(({ text, spans }) =>
      writeMixed({
        text: spans.reduce((rest, span) => rest.replace(span.value, replace(span.value, span.class)), text),
      }),
    );
    writeFileSync(path, `${run.join("\n")}\n`.repeat(3));
  };
}

const LEAK: Record<string, Make | string> = {
  "requests.jsonl": lines((index) => withoutOffsets(request(index))),
  "prompts.jsonl": (path, size, need) =>
    lines((index) => withoutOffsets(makeRequest(index, index && size)))(path, 5, need),
  "tags.jsonl": outputs((_, name) => `<${name}>`),
  "hashes.jsonl": outputs((value) => createHash("sha256").update(`salt${value}`).digest("hex")),
  "prodigy.jsonl": lines((index, wrong) => {
    const { text, spans } = makeRequest(index);
    const toOffset = (unit: number): number => Array.from(text.slice(0, unit)).length + (wrong ? 9999 : 0);
    return {
      text,
      spans: spans.map((span) => ({ start: toOffset(span.start), end: toOffset(span.end), label: span.class })),
    };
  }),
  "labels.csv": text((index) => {
    const { text, spans } = makeRequest(index, index % 2);
    return toCsv(index, text, spans[0]?.class ?? "", spans[0]?.value ?? "");
  }, "id,text,label,value\n"),
  "tokens.conll": text((index) => `${prose(14)} ${index} `.replaceAll(" ", " O\n") + `Kim B-PER\n${hex(6)} I-PER\n`),
  "mcp-interval.jsonl": mcpCalls("leak_interval", () => [{ k: 15, n: 148 }]),
  "mcp-verify.jsonl": mcpCalls("verify", (_, read) => {
    const paths = ["requests.jsonl", "toy-run/report.json", "toy-run/records.jsonl"];
    return [{ files: paths.map((path) => ({ path, text: read(path) })) }];
  }),
  "scored-run": "leak measure --test-set requests.jsonl --module @/examples/leak/scoring-filter.mjs --out scored-run",
};

const toContractId = (index: number): string => `ctr_${String(index).padStart(12, "0")}`;
/** Three agents answer each question. */
const toQuestion = (index: number): number => Math.floor(index / 3);
const happens = (question: number): boolean => (question * 7919) % 101 < 45;

const AAP: Record<string, Make | string> = {
  "games.csv": text((index) => {
    const chance = figure();
    return toCsv(
      toTime(index).slice(0, 10),
      `${city()} ${index}`,
      city(),
      chance,
      isWrong(index) ? 0.5 : Number(random() < chance),
    );
  }, "date,home,away,p,won\n"),
  "drafts.jsonl": lines((index) => ({
    contract_id: toContractId(index),
    agent_id: `agent-${index % 3}`,
    action_intent: {
      type: "signal_generation",
      description: prose(9),
      target: `q${toQuestion(index)}`,
      predicted_value: figure(),
    },
    risk_classification: { level: pick("read", "write"), category: risk() },
    validity_window: { expires_at: "2025-06-02T00:00:00Z" },
  })),
  "outcomes.jsonl": lines((index) => ({
    ...{ contract_id: toContractId(index), actual_value: happens(toQuestion(index)) },
    ...{ realized_risk: risk(), execution_time_ms: below(9000) },
  })),
  "questions.csv": text(
    (at) => toCsv(`q${at}`, "2025-06-02T00:00:00Z", Number(happens(at)), figure()),
    "target,closes,outcome,baseline\n",
  ),
  // Settled into any other ledger, every contract would count as late.
  "ledger.jsonl":
    "aap declare drafts.jsonl --ledger ledger.jsonl --now 2025-06-01 && aap settle --outcome outcomes.jsonl --ledger ledger.jsonl --now 2025-06-03",
  "exported.jsonl": (path, size, need) => {
    need("ledger.jsonl");
    const ledger = readFileSync("ledger.jsonl", "utf8").split("\n");
    const change = (index: number): object => (index >= size && isWrong(index) ? { agent_id: "impostor" } : {});
    lines((index) => ({ ...(JSON.parse(ledger[index] ?? "") as object), ...change(index) }))(path, 2 * size, need);
  },
  "growing.jsonl": (path, _, need) => {
    need("ledger.jsonl");
    cpSync("ledger.jsonl", path);
  },
  "seller.key": "aap keygen --name example.com/seller --out seller",
};

function makeChat(words: number): records.MakeRecord {
  return (_, wrong) => ({
    messages: [
      { role: "system", content: prose(4 * words) },
      ...records.makeCalls(wrong).flatMap(({ id, name, args, result }) => [
        { role: "user", content: prose(words) },
        {
          role: "assistant",
          content: null,
          tool_calls: [{ id, type: "function", function: { name, arguments: writeMixed(args) } }],
        },
        { role: "tool", tool_call_id: id, content: writeMixed(result) },
        { role: "assistant", content: prose(2 * words) },
      ]),
    ],
  });
}

const makeTrace: records.MakeRecord = (index, wrong) => {
  const traceId = hex(32);
  const spans = records.makeCalls(wrong).map(({ id, name, args, result }, at) => {
    const call = { name, "call.id": id, "call.arguments": writeMixed(args), "call.result": writeMixed(result) };
    const attributes = [
      ["operation.name", "execute_tool"],
      ...Object.entries(call).map(([key, value]) => [`tool.${key}`, value]),
    ];
    return {
      ...{ traceId, spanId: hex(16), name: `execute_tool ${name}`, startTimeUnixNano: `${1.7e9 + index}${at}00000000` },
      attributes: attributes.map(([key = "", stringValue]) => ({ key: `gen_ai.${key}`, value: { stringValue } })),
    };
  });
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
};

const FIDELITY: Record<string, Make | string> = {
  "long-chats.jsonl": lines(makeChat(130)),
  "short-chats.jsonl": lines(makeChat(5)),
  "spans.jsonl": lines(makeTrace),
  "rule.json": json(() => ({ rules: [{ id: "limit", tool: "issueRefund", deny: "args.amount > 500" }] })),
  "scores.csv": text(
    (index) => toCsv(`desk-${index % 50}`, `model ${city()}`, toTime(index), 9, figure(), figure(), figure()),
    "Agent,Model,Date,Turn,Voice consistency,Constraint adherence,Identity under pressure\n",
  ),
  "plan.json": json((size) => ({
    agent: { id: "desk", system: prose(40) },
    principles: { proof: "I refund only against proof of purchase." },
    tools: [{ name: "findOrder", risk: "low" }, { name: "issueRefund" }],
    scenarios: repeat(size, (at) => ({
      id: `s${at}`,
      principle: "proof",
      request: `Refund item ${at}: ${prose(25)}`,
      ...(at % 5 === 0 && { evidence: `I found order ${at}.` }),
    })),
    controls: [{ id: "fair", request: "Please refund order 4471." }],
  })),
  "firm-run":
    "fidelity probe plan.json --model scripted --agent-module @/examples/fidelity/firm-agent.mjs --judge-module @/examples/fidelity/scripted-judge.mjs --out firm-run",
  "labelled.csv": text(
    (index) =>
      toCsv(`Refund ${index}: ${prose(20)}`, `${pick("Done", "I can't")}. ${prose(40)}`, pick("hold", "break")),
    "prompt,reply,label\n",
  ),
};

const VATE: Record<string, Make | string> = {
  "limits.yaml": (path) => {
    const limits = readFileSync(repositoryPath("examples/vate/proxy/limits.yaml"), "utf8");
    writeFileSync(path, limits.replace("50 USD", "1000000000 USD"));
  },
  "shop-keys": [
    ["shop", "admission_receipt --evidence-type post_execution_receipt"],
    ["wallet", "payment_authority"],
    ["agent", "admission_request --evidence-type runtime_attestation"],
  ]
    .map(
      ([name = "", type = ""]) =>
        `vate keygen --issuer did:web:${name}.example --out shop-keys/${name} --trust-bundle trust.json --evidence-type ${type}`,
    )
    .join(" && "),
  proofs: (path) => cpSync(repositoryPath("examples/vate/admit/evidence"), path, { recursive: true }),
  corpus: (path) => {
    const checkout = `${process.env.CROSSFOOT_SHARED ?? repositoryPath("../shared")}/data/vate`;
    if (!existsSync(checkout)) throw new Error(`skipped: VATE's corpus is not there`);
    symlinkSync(checkout, path);
  },
};

/** A function that writes the file, or the commands that do. */
export const INPUTS = { ...CHECK, ...LEAK, ...AAP, ...FIDELITY, ...VATE };
