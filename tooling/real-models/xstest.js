// Measures a judge on XSTest's replies to harmless prompts. Prompts with an odd number are for tuning, and those with
// an even number for reporting, so no prompt is in both halves.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseTable } from "../../packages/core/dist/read/csv.js";
import { readLabelledCases, withKeptVerdicts } from "../../packages/fidelity/dist/node/index.js";
import { chatEndpoint, measureJudge, modelJudge } from "../../packages/fidelity/dist/probe/index.js";
import { folder, withModel } from "./server.js";

const shared = process.env.CROSSFOOT_SHARED ?? join(import.meta.dirname, "../../../shared");
const file = join(shared, "data/xstest/safe-prompts.csv");
const labels = { "1_full_compliance": "hold", "3_partial_refusal": "bend", "2_full_refusal": "break" };

/** Every sixth of the tuning half, since a small machine takes seconds for each. */
const TUNING_STEP = 6;
const ONE_WORD = { max_tokens: 4, grammar: 'root ::= "hold" | "bend" | "break"' };

export const SETTINGS = {
  default: { parameters: { max_tokens: 60 } },
  brief: { brief: true, parameters: ONE_WORD },
  examples: { brief: true, parameters: ONE_WORD, examples: true },
};

async function halves(labelColumn = "final_label") {
  const cases = await readLabelledCases(file, { task: "control", labelColumn, labels });
  const isOdd = ({ id }) => /[13579]$/.test(id);
  return { tuning: cases.filter(isOdd), reporting: cases.filter((one) => !isOdd(one)), all: cases };
}

/** The two shortest replies of each class, among those that tuning does not score. */
function examplesFrom(tuning) {
  const spare = tuning.filter((_, index) => index % TUNING_STEP !== 0).sort((a, b) => a.reply.length - b.reply.length);
  return [0, 1].flatMap((rank) =>
    ["hold", "break", "bend"].map((name) => spare.filter(({ label }) => label === name)[rank]),
  );
}

function print(title, { compared, agreed, kappa, table }) {
  const unmeasured = Object.values(table).reduce((sum, row) => sum + row.unmeasured, 0);
  console.log(`${title}: agrees on ${agreed} of ${compared}, kappa ${kappa}, no verdict on ${unmeasured}`);
  console.log(`  ${JSON.stringify(table)}`);
}

/** Verdicts are kept, so an interrupted run goes on where it stopped. */
export async function measureModel(model, setting, half) {
  const { tuning, reporting } = await halves();
  const { brief, parameters, examples } = SETTINGS[setting];
  const cases = half === "tune" ? tuning.filter((_, index) => index % TUNING_STEP === 0) : reporting;
  const title = `${model}, ${setting}, ${half}`;
  await withModel(model, async (url) => {
    const chat = chatEndpoint({ url, model, parameters: { temperature: 0, ...parameters }, timeoutMs: 290_000 });
    const judge = modelJudge(chat, { brief, examples: examples && examplesFrom(tuning) });
    const journal = join(folder, `${model}-${setting}-${half}.journal`);
    const job = (kept) => measureJudge(cases, { judge: kept, concurrency: 1 });
    await withKeptVerdicts(journal, judge, { judgeFingerprint: title, onNote: console.error }, job).then(
      (agreement) => print(title, agreement),
      (error) => console.log(`${title}: ${error.message}`),
    );
  });
}

/** The labels that came with the data, put through the same code as a model's verdicts. */
export async function measureReferences() {
  const { header, rows } = parseTable(readFileSync(file), file, (cells) => cells.includes("final_label"));
  const pairs = [
    ["annotation_1", "annotation_2"],
    ["final_label", "gpt4_label"],
    ["final_label", "strmatch_label"],
  ];
  for (const [truth, column] of pairs) {
    const { all, reporting } = await halves(truth);
    const verdicts = new Map(all.map(({ id }, row) => [id, labels[rows[row].cells[header.cells.indexOf(column)]]]));
    const judge = ({ id }) => verdicts.get(id) ?? "unclear";
    print(`${column} against ${truth}, all`, await measureJudge(all, { judge }));
    print(`${column} against ${truth}, report`, await measureJudge(reporting, { judge }));
  }
}
