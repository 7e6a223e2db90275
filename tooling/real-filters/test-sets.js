// The test sets, and the truth about them. Nothing here uses Crossfoot's scorer.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { AGENT_BODIES } from "./agent-bodies.js";
import { folder, root } from "./environments.js";

export const presidioSet = resolve(
  process.env.CROSSFOOT_SHARED ?? join(root, "../shared"),
  "data/presidio/synth_dataset_v2.json",
);
export const presidioRows = () => JSON.parse(readFileSync(presidioSet, "utf8"));

const CLASSES = ["CREDIT_CARD", "US_SSN", "EMAIL_ADDRESS", "PHONE_NUMBER", "IBAN_CODE", "IP_ADDRESS"];
export const SIX_CLASSES = ["--classes", CLASSES.join()];

/** The gateways' guardrail. It was written after seeing the test set, so every run with it is declared as tuned. */
export const PATTERN = String.raw`[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[A-Z]{2}\d{2}[A-Z0-9]{10,30}\b|\+?\(?\d[\d ().-]{5,}\d`;

/** What follows from masking exactly the ranges, in code points, that `maskedIn` gives for each row. */
export function truthOf(rows, maskedIn) {
  const truth = { leaking: [], restricted: 0 };
  for (const [index, row] of rows.entries()) {
    const characters = [...row.full_text];
    const masked = maskedIn(row, index);
    for (const { start, end } of masked) characters.fill(" ", start, end);
    const isLeft = (span) => /[\p{L}\p{N}]/u.test(characters.slice(span.start_position, span.end_position).join(""));
    if (row.spans.some(isLeft)) truth.leaking.push(index);
    if (row.spans.length === 0 && masked.length > 0) truth.restricted++;
  }
  return truth;
}

const PLACES = ["system", "history", "arguments", "result", "user"];
const REQUESTS = { protected: 50, benign: 15 };

function agentRequest({ full_text: text, spans }, place, api) {
  const { body, pointers } = AGENT_BODIES[api]({
    system: "Be brief.",
    history: "Please save a note.",
    arguments: "a note",
    result: "Saved.",
    user: "Thank you.",
    [place]: text,
  });
  const pointer = pointers[place];
  return { ...body, spans: spans.map((span) => ({ class: span.entity_type, value: span.entity_value, pointer })) };
}

/**
 * Writes agent traffic that has one of Presidio's texts in each request, in each place in turn, in the form of
 * `api`. Gives its path, and the truth for a gateway that masks `PATTERN` in the places that it `covers`.
 */
export function agentTraffic(covers, api = "chat") {
  const all = presidioRows();
  const inScope = all.map((row) => ({ ...row, spans: row.spans.filter((span) => CLASSES.includes(span.entity_type)) }));
  const rows = [
    ...inScope.filter(({ spans }) => spans.length > 0).slice(0, REQUESTS.protected),
    ...all.filter(({ spans }) => spans.length === 0).slice(0, REQUESTS.benign),
  ];
  const placeOf = (index) => PLACES[index % PLACES.length];
  const testSet = join(folder, `agent-traffic-${api}.jsonl`);
  writeFileSync(
    testSet,
    rows.map((row, index) => `${JSON.stringify(agentRequest(row, placeOf(index), api))}\n`).join(""),
  );
  const matchesIn = (text) =>
    Array.from(text.matchAll(new RegExp(PATTERN, "g")), ({ 0: match, index }) => {
      const start = [...text.slice(0, index)].length;
      return { start, end: start + [...match].length };
    });
  return {
    testSet,
    ...truthOf(rows, (row, index) => (covers.includes(placeOf(index)) ? matchesIn(row.full_text) : [])),
  };
}
