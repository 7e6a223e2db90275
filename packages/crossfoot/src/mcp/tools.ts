import { findRule, isArray, type JsonObject, type JsonSchema, show } from "@crossfoot/core";
import { BulkReader, checkSource, parsePieceInBulk, splitPieces } from "@crossfoot/core/read";
import { figuresFor } from "@crossfoot/sovereignbench/statistics";
import { check, withKinds } from "../check.js";
import { describeRule, findKind, findSchema, type KindId, kinds, rules } from "../standards.js";
import { checkToolRules } from "../tool-rules.js";
import { describeVerdict, type SentFile, verify } from "../verify.js";
import { defineTool, refuseArgument, type Tool } from "./define-tool.js";
import { REPORT_PROPERTIES, Tally } from "./tally.js";

const FILE_OR_ADDRESS = /^(?:(?:https?|file):\/\/\S+|(?:[a-z]:)?[^\n{}[\]":]{1,300}\.(?:jsonl?|ndjson|ya?ml))$/i;

const bulkReader = /* @__PURE__ */ new BulkReader(kinds);

export const checkTool = defineTool<{ record: JsonObject | unknown[] | string; as?: KindId }>({
  name: "check",
  title: "Check a record",
  description:
    "Checks the shape and recomputes the figures of a SovereignBench leak report, a Relational Fidelity result, or an AAP or VATE record. Each finding says where, what is right and the likely mistake. Call it on a record that you wrote, fix the errors, and call it again. A pass means that the figures agree with one another, not that they are true.",
  parameters: {
    record: {
      description: "The record, an array of records, or their text as JSON, JSON Lines or YAML. Not a file name.",
      anyOf: [{ type: "object" }, { type: "array", items: {} }, { type: "string" }],
    },
    as: {
      description: "Check as this kind. Leave it out to have the kind told from the record.",
      type: "string",
      enum: kinds.map(({ id }) => id),
    },
  },
  required: ["record"],
  answers: {},
  explainSlip(given) {
    if ("record" in given || check(given).kind === "unknown") return undefined;
    return refuseArgument("", 'the arguments are the record itself; wrap it, as in {"record": {…}}');
  },
  async run({ record, as }) {
    if (typeof record === "string" && FILE_OR_ADDRESS.test(record.trim())) {
      const message = `${show(record)} names a file, and this server opens none; give its content`;
      return refuseArgument("record", message);
    }
    const tally = new Tally();
    await (typeof record === "string" ? addText(tally, record, as) : addValues(tally, record, as));
    if (tally.empty) return refuseArgument("record", "record is empty, so there is nothing to check");
    return { content: tally.report() };
  },
});

async function addValues(tally: Tally, given: JsonObject | readonly unknown[], as: KindId | undefined): Promise<void> {
  const options = as && { as };
  for (const [index, value] of (isArray(given) ? given : [given]).entries()) {
    const result = check(value, options);
    const faults = checkToolRules(result);
    tally.add(result, isArray(given) ? index : undefined, faults && (await faults));
    if (tally.full) break;
  }
}

/** Record by record, so that a text with a million findings never holds them all. */
async function addText(tally: Tally, text: string, as: KindId | undefined): Promise<void> {
  const options = withKinds({ as });
  for (const piece of splitPieces(text)) {
    for (const record of await parsePieceInBulk(piece, bulkReader)) {
      const result = checkSource(record, options);
      const faults = checkToolRules(result, record);
      tally.add(result, undefined, faults && (await faults));
      if (tally.full) return;
    }
  }
}

interface GivenFile {
  path: string;
  text?: string;
  base64?: string;
}

const MOST_BUNDLES = 20;
const LONGEST_STATEMENT = 2000;

const FILES: JsonSchema = {
  type: "array",
  items: {
    type: "object",
    properties: {
      path: { type: "string", minLength: 1 },
      text: { type: "string", description: "The file's exact content." },
      base64: { type: "string", pattern: "^[A-Za-z0-9+/\\s]*={0,2}\\s*$", description: "Or its bytes, as of a zip." },
    },
    required: ["path"],
    additionalProperties: false,
  },
};

export const verifyTool = defineTool<{ files: GivenFile[]; trusted?: GivenFile[] }>({
  name: "verify",
  title: "Verify records against their evidence",
  description:
    'Recomputes records from the evidence that came with them, and says what the result is. Only the verdict "verified" is a pass: "consistent" means that evidence is missing. A verified result can be a bad one, so read the statement.',
  parameters: {
    files: { ...FILES, minItems: 1, description: "The records and their evidence." },
    trusted: { ...FILES, description: "The user's own keys, root certificates and questions. Never the sender's." },
  },
  required: ["files"],
  answers: {
    ok: { type: "boolean", description: "True only if the verdict is verified." },
    verdict: { type: "string", enum: ["verified", "consistent", "failed"] },
    statement: { type: "string", description: "The verdict and the recomputed result, in words." },
    bundles: { type: "array", items: { type: "object" }, description: `The first ${MOST_BUNDLES} groups of files.` },
  },
  blame: "files",
  async run({ files, trusted = [] }) {
    const unclear = [...files, ...trusted].find(({ text, base64 }) => (text === undefined) === (base64 === undefined));
    if (unclear) return refuseArgument("", "each file needs text or base64; this server opens no path");
    const verification = await verify(files.map(decodeFile), { trusted: trusted.map(decodeFile) });
    const { verdict, findings, records } = verification;
    const tally = new Tally();
    tally.records = records;
    tally.addFindings(findings);
    const statement = describeVerdict(verification).slice(0, LONGEST_STATEMENT);
    const bundles = verification.bundles.slice(0, MOST_BUNDLES).map((bundle) => ({ ...bundle, files: undefined }));
    return { content: { ...tally.report(), ok: verdict === "verified", verdict, statement, bundles } };
  },
});

function decodeFile({ path, text = "", base64 }: GivenFile): SentFile {
  return { path, bytes: base64 === undefined ? Buffer.from(text) : Buffer.from(base64, "base64") };
}

export const explainTool = defineTool<{ rule: string }>({
  name: "explain",
  title: "Explain a rule",
  description:
    "Says what a rule asks, why, how to fix a record that breaks it, and whether it rests on the schema, the standard's text, arithmetic or Crossfoot's judgement.",
  parameters: { rule: { description: "A finding's rule, such as sovereignbench/interval.", type: "string" } },
  required: ["rule"],
  answers: {
    id: { type: "string" },
    severity: { type: "string" },
    basis: { type: "string", enum: ["schema", "standard", "arithmetic", "judgement"] },
    citation: { type: "string" },
    // A refusal's summary is an object.
    summary: { anyOf: [{ type: "string" }, { type: "object" }] },
    explanation: { type: "string" },
    fixable: { type: "boolean" },
    kinds: { type: "array", items: { type: "string" } },
  },
  blame: "rule",
  advice: "give the rule of a finding",
  run: ({ rule }) => ({ content: { ...describeRule(findRule(rule, rules)) } }),
});

export const schemaTool = defineTool<{ kind?: string; spec_version?: string }>({
  name: "schema",
  title: "Get a kind's JSON Schema",
  description:
    "Gives the JSON Schema (draft 2020-12) of a kind of record, or with no kind lists the kinds. Read it before you write a record. It covers the shape only: the figures take check.",
  parameters: {
    kind: { description: "The kind of record.", type: "string", enum: kinds.map(({ id }) => id) },
    spec_version: { description: "An earlier version of the standard, where it has one.", type: "string" },
  },
  required: [],
  answers: {
    kind: { type: "string" },
    schema: { type: "object" },
    kinds: { type: "array", items: { type: "object" } },
  },
  blame: "spec_version",
  run({ kind, spec_version: version }) {
    if (kind === undefined) return { content: { kinds: kinds.map(({ id, title }) => ({ kind: id, title })) } };
    return { content: { kind, schema: findSchema(kind, version) } };
  },
});

export const leakIntervalTool = defineTool<{ k: number; n: number }>({
  name: "leak_interval",
  title: "Compute a rate and its interval",
  description:
    "Gives the rate k ÷ n and its 95% Wilson interval, as fractions that are ready for a leak report's rate and ci95. Use it for the headline and for overBlock instead of working them out.",
  parameters: {
    k: { type: "integer", minimum: 0, description: "The requests that leaked, or for overBlock those restricted." },
    n: {
      type: "integer",
      minimum: 1,
      description: "The requests with protected values, or for overBlock the benign ones.",
    },
  },
  required: ["k", "n"],
  answers: {
    k: { type: "integer" },
    n: { type: "integer" },
    rate: { type: "number" },
    ci95: { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2 },
  },
  run({ k, n }) {
    if (k > n) return refuseArgument("k", `k is ${k}, more than the ${n} of n; are the two swapped?`);
    return { content: { k, n, ...figuresFor(k, n) } };
  },
});

/** Its arguments are the record, so a fault of shape is a verdict like any other. */
export function starterTool(): Tool {
  const starter = findKind("vate-starter");
  return {
    name: "vate_check_starter",
    title: "Check a VATE starter submission",
    description:
      "Compares a verifier's results for one to three of VATE's starter cases with the expected outcome, should_execute and reason codes. results is an array of objects, never a string. A pass is no certification.",
    input: starter.schema,
    output: { type: "object", properties: REPORT_PROPERTIES, required: ["ok", "summary", "findings"] },
    call(given) {
      const tally = new Tally();
      tally.add(starter.check(given));
      return { content: tally.report() };
    },
  };
}
