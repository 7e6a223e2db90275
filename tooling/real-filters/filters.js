// The filters, each with its default settings, and the figures that they are held to.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findPin, folder, install, locatePython, root } from "./environments.js";
import { expectLeaks, measure, parseLines, printOutcome } from "./measure.js";
import { deriveTruth, readPresidioRows, SIX_CLASSES } from "./test-sets.js";

function buildCommand(environment, script) {
  install(environment);
  return `"${locatePython(environment)}" "${script}"`;
}

const runExample = (name) => buildCommand(name, join(root, "examples/leak/adapters", `${name}_filter.py`));
const runOwn = (script) => buildCommand("scrubbers", join(import.meta.dirname, "adapters", script));
const asCommand = (command) => ["--command", command, "--timeout", "300"];
const asModule = (environment, file) => ["--module", join(install(environment), file), "--concurrency", "1"];

/** `system` installs a filter, and gives the arguments that name it. `declared` vouches for its tokens. */
export const FILTERS = [
  { name: "Presidio", pin: "presidio-analyzer", system: () => asCommand(runExample("presidio")) },
  {
    name: "openredaction",
    system: () => asModule("libraries", "openredaction.mjs"),
    declared: ["--placeholder", String.raw`\[[A-Z0-9_]+_\d+\]`],
  },
  { name: "redact-pii", system: () => asModule("libraries", "redact-pii.mjs") },
  { name: "compromise", system: () => asModule("redactors", "compromise.mjs") },
  { name: "@redactpii/node", system: () => asModule("redactors", "redactpii.mjs") },
  { name: "scrubadub", system: () => asCommand(runOwn("scrubadub_filter.py")) },
  { name: "DataFog", pin: "datafog", system: () => asCommand(runOwn("datafog_filter.py")) },
].map((filter) => ({ declared: [], ...filter, version: findPin(filter.pin ?? filter.name) }));

const findFilter = (name) => FILTERS.find((filter) => filter.name === name);

/** These come from a measurement with another scorer. */
const LIBRARIES = {
  "redact-pii": { six: 94, all: 1083, restricted: 0 },
  openredaction: { six: 100, all: 925, restricted: 81 },
};

export function measureLibraries() {
  for (const [name, { six, all, restricted }] of Object.entries(LIBRARIES)) {
    const filter = findFilter(name);
    const args = [...filter.system(), ...filter.declared];
    expectLeaks(`${name}, six classes`, filter, [...args, ...SIX_CLASSES], { k: six, restricted });
    expectLeaks(`${name}, all classes`, filter, args, { k: all, restricted });
    if (filter.declared.length > 0) expectProposal(filter, [...filter.system(), ...SIX_CLASSES], six);
  }
}

/** Without its declaration, the lower end must be the true figure, and the declaration must be proposed. */
function expectProposal(filter, args, seen) {
  const title = `${filter.name}, not declared`;
  const { figures, proposed, out } = measure(title, filter, args);
  const [lower, upper] = [figures.leakingRequests - figures.undecided, figures.leakingRequests];
  const faults = [
    lower !== seen && `${seen} should be seen to leak`,
    proposed?.placeholder !== filter.declared[1] && `it proposes ${JSON.stringify(proposed)}`,
  ];
  printOutcome(`${title}: between ${lower} and ${upper} leak`, faults.filter(Boolean), out);
}

/** Asks an adapter without Crossfoot. If it gives spans, `findTruth` works out from them which requests leak. */
function record(command, file) {
  const rows = readPresidioRows();
  const input = rows.map(({ full_text: text }, id) => `${JSON.stringify({ id, text })}\n`).join("");
  const lines = execSync(command, { input, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["pipe", "pipe", "ignore"] });
  const [outputs, replies] = [join(folder, file), parseLines(lines)];
  writeFileSync(outputs, lines);
  return {
    args: ["--outputs", outputs],
    findTruth: (threshold = 0) =>
      deriveTruth(rows, (_, index) => replies[index].spans.filter(({ score }) => score >= threshold)),
  };
}

/** One run is scored as recorded outputs, which makes no report. */
export function measurePresidio() {
  const [filter, command] = [findFilter("Presidio"), runExample("presidio")];
  const ways = [
    ["its spans", "--reply spans"],
    ["its text and spans", "--reply both"],
    ["its tags", ""],
    ["what it leaves when it redacts", "--operator redact"],
    ["its salted hashes", "--operator hash", "--placeholder", "[0-9a-f]{64}"],
  ];
  let truth;
  for (const [title, flags, ...declared] of ways) {
    const outputs = record(`${command} ${flags}`, "presidio-outputs.jsonl");
    if (!truth) expectThresholds(filter, outputs);
    truth ??= outputs.findTruth();
    expectLeaks(`Presidio, from ${title}`, filter, [...outputs.args, ...declared], { ...truth, reported: false });
  }
}

function expectThresholds(filter, { args, findTruth }) {
  const title = `${filter.name} at each threshold`;
  const { thresholds, out } = measure(title, filter, args);
  const faults = thresholds.flatMap(({ threshold, leaks, overBlock }) => {
    const { leaking, restricted } = findTruth(threshold);
    return leaks.k === leaking.length && overBlock.k === restricted ? [] : `the counts at ${threshold} differ`;
  });
  printOutcome(`${title}: ${thresholds.map(({ leaks }) => leaks.k).join(", ")} leak`, faults, out);
}

export function measureNer() {
  const { args, findTruth } = record(runExample("ner"), "ner-outputs.jsonl");
  const system = { name: "dslim/bert-base-NER", version: "main" };
  expectLeaks(`${system.name}, from its spans`, system, args, { ...findTruth(), reported: false });
}
