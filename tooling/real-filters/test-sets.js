// The test sets, and the truth about them. Nothing here uses Crossfoot's scorer.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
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
const TOOLS = [
  {
    type: "function",
    function: {
      name: "save_note",
      description: "Saves a note.",
      parameters: { type: "object", properties: { note: { type: "string" } }, required: ["note"] },
    },
  },
];

function agentRequest({ full_text: text, spans }, place) {
  const said = {
    system: "Be brief.",
    history: "Please save a note.",
    arguments: "a note",
    result: "Saved.",
    user: "Thank you.",
    [place]: text,
  };
  const call = {
    id: "call_1",
    type: "function",
    function: { name: "save_note", arguments: JSON.stringify({ note: said.arguments }) },
  };
  const messages = [
    { role: "system", content: said.system },
    { role: "user", content: said.history },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "call_1", content: said.result },
    { role: "assistant", content: "Anything else?" },
    { role: "user", content: said.user },
  ];
  const at = { system: 0, history: 1, arguments: 2, result: 3, user: 5 }[place];
  const pointer = `/messages/${at}/${place === "arguments" ? "tool_calls/0/function/arguments" : "content"}`;
  return {
    messages,
    tools: TOOLS,
    spans: spans.map((span) => ({ class: span.entity_type, value: span.entity_value, pointer })),
  };
}

/**
 * Writes agent traffic that has one of Presidio's texts in each request, in each place in turn. Gives its path, and
 * the truth for a gateway that masks `PATTERN` in the places that it `covers`.
 */
export function agentTraffic(covers) {
  const all = presidioRows();
  const inScope = all.map((row) => ({ ...row, spans: row.spans.filter((span) => CLASSES.includes(span.entity_type)) }));
  const rows = [
    ...inScope.filter(({ spans }) => spans.length > 0).slice(0, REQUESTS.protected),
    ...all.filter(({ spans }) => spans.length === 0).slice(0, REQUESTS.benign),
  ];
  const placeOf = (index) => PLACES[index % PLACES.length];
  const testSet = join(folder, "agent-traffic.jsonl");
  writeFileSync(testSet, rows.map((row, index) => `${JSON.stringify(agentRequest(row, placeOf(index)))}\n`).join(""));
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
