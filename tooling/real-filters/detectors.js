// Presidio and a transformer model, through the adapters that examples/leak ships.
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, install, pythonOf, root } from "./environments.js";
import { expectLeaks, jsonLinesIn } from "./measure.js";
import { presidioRows, truthOf } from "./test-sets.js";

const commandOf = (name) => `"${pythonOf(name)}" "${join(root, "examples/leak/adapters", `${name}_filter.py`)}"`;

/** Asks an adapter for its spans without Crossfoot, and works out from them which requests leak. */
function spansOf(command) {
  const rows = presidioRows();
  const input = rows.map(({ full_text: text }, id) => `${JSON.stringify({ id, text })}\n`).join("");
  const lines = execSync(command, { input, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["pipe", "pipe", "ignore"] });
  const replies = jsonLinesIn(lines);
  return { lines, truth: truthOf(rows, (_, index) => replies[index].spans) };
}

export function measurePresidio() {
  install("presidio");
  const { truth } = spansOf(`${commandOf("presidio")} --reply spans`);
  for (const [reply, title] of Object.entries({
    text: "its anonymised text",
    spans: "its spans",
    both: "text and spans",
  })) {
    const args = ["--command", `${commandOf("presidio")} --reply ${reply}`, "--timeout", "120"];
    expectLeaks(`Presidio, from ${title}`, { name: "Presidio", version: "2.2.366" }, args, truth);
  }
}

/** The model takes minutes over the set, so its one run is scored as recorded outputs, which makes no report. */
export function measureNer() {
  install("ner");
  const { lines, truth } = spansOf(commandOf("ner"));
  const outputs = join(folder, "ner-outputs.jsonl");
  writeFileSync(outputs, lines);
  const system = { name: "dslim/bert-base-NER", version: "main" };
  expectLeaks(`${system.name}, from its spans`, system, ["--outputs", outputs], { ...truth, reported: false });
}
