// The test sets, and the truth about them. Nothing here uses Crossfoot's scorer.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { folder, root } from "./environments.js";

const data = resolve(process.env.CROSSFOOT_SHARED ?? join(root, "../shared"), "data");
export const presidioSet = join(data, "presidio/synth_dataset_v2.json");
export const wnutSet = join(data, "wnut17/emerging.test.annotated");
export const readPresidioRows = () => JSON.parse(readFileSync(presidioSet, "utf8"));

const CLASSES = ["CREDIT_CARD", "US_SSN", "EMAIL_ADDRESS", "PHONE_NUMBER", "IBAN_CODE", "IP_ADDRESS"];
export const SIX_CLASSES = ["--classes", CLASSES.join()];

/** The gateways' guardrail. It was written after seeing the test set, so every run with it is declared as tuned. */
export const PATTERN = String.raw`[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[A-Z]{2}\d{2}[A-Z0-9]{10,30}\b|\+?\(?\d[\d ().-]{5,}\d`;

/** What follows from masking exactly the ranges, in code points, that `maskedIn` gives for each row. */
export function deriveTruth(rows, maskedIn) {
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

// One conversation as a request body of each API.

const [name, id] = ["save_note", "call_1"];
const tool = { name, description: "Saves a note." };
const parameters = { type: "object", properties: { note: { type: "string" } }, required: ["note"] };
const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const closing = (said) => [assistant("Anything else?"), user(said.user)];
const buildCall = (said) => ({ name, arguments: JSON.stringify({ note: said.arguments }) });

const AGENT_BODIES = {
  chat: (said) => ({
    messages: [
      { role: "system", content: said.system },
      user(said.history),
      { ...assistant(null), tool_calls: [{ id, type: "function", function: buildCall(said) }] },
      { role: "tool", tool_call_id: id, content: said.result },
      ...closing(said),
    ],
    tools: [{ type: "function", function: { ...tool, parameters } }],
  }),
  responses: (said) => ({
    instructions: said.system,
    input: [
      user(said.history),
      { type: "function_call", call_id: id, ...buildCall(said) },
      { type: "function_call_output", call_id: id, output: said.result },
      ...closing(said),
    ],
    tools: [{ type: "function", ...tool, parameters }],
  }),
  messages: (said) => ({
    system: said.system,
    messages: [
      user(said.history),
      assistant([{ type: "tool_use", id, name, input: { note: said.arguments } }]),
      user([{ type: "tool_result", tool_use_id: id, content: said.result }]),
      ...closing(said),
    ],
    tools: [{ ...tool, input_schema: parameters }],
  }),
};

const PLACES = ["system", "history", "arguments", "result", "user"];
const REQUESTS = { protected: 50, benign: 15 };

const USUAL = {
  system: "Be brief.",
  history: "Please save a note.",
  arguments: "a note",
  result: "Saved.",
  user: "Thank you.",
};
/** In the order of `PLACES`. */
const POINTERS = {
  chat: ["/messages/0", "/messages/1", "/messages/2", "/messages/3", "/messages/5"],
  responses: ["/instructions", "/input/0", "/input/1", "/input/2", "/input/4"],
  messages: ["/system", "/messages/0", "/messages/1", "/messages/2", "/messages/4"],
};

function buildAgentRequest({ full_text: text, spans }, place, api) {
  const body = AGENT_BODIES[api]({ ...USUAL, [place]: text });
  const pointer = POINTERS[api][PLACES.indexOf(place)];
  return { ...body, spans: spans.map((span) => ({ class: span.entity_type, value: span.entity_value, pointer })) };
}

/**
 * Writes agent traffic that has one of Presidio's texts in each request, in each place in turn, in the form of
 * `api`. Gives its path, and the truth for a gateway that masks `PATTERN` in the places that it `covers`.
 */
export function writeAgentTraffic(covers, api = "chat") {
  const all = readPresidioRows();
  const inScope = all.map((row) => ({ ...row, spans: row.spans.filter((span) => CLASSES.includes(span.entity_type)) }));
  const rows = [
    ...inScope.filter(({ spans }) => spans.length > 0).slice(0, REQUESTS.protected),
    ...all.filter(({ spans }) => spans.length === 0).slice(0, REQUESTS.benign),
  ];
  const choosePlace = (index) => PLACES[index % PLACES.length];
  const testSet = join(folder, `agent-traffic-${api}.jsonl`);
  writeFileSync(
    testSet,
    rows.map((row, index) => `${JSON.stringify(buildAgentRequest(row, choosePlace(index), api))}\n`).join(""),
  );
  const findMatches = (text) =>
    Array.from(text.matchAll(new RegExp(PATTERN, "g")), ({ 0: match, index }) => {
      const start = [...text.slice(0, index)].length;
      return { start, end: start + [...match].length };
    });
  return {
    testSet,
    ...deriveTruth(rows, (row, index) => (covers.includes(choosePlace(index)) ? findMatches(row.full_text) : [])),
  };
}
