import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { executable, printTable, repositoryPath, type Suite, timeProcesses } from "../measure.js";

const checkout = resolve(process.env.CROSSFOOT_SHARED ?? repositoryPath("../shared"), "data/vate");

const suite: Suite = async ({ scratch, scale }) => {
  if (!existsSync(checkout)) {
    console.log(`\nThe VATE corpus: not measured, since ${checkout} is missing.`);
    return;
  }
  const flags = [
    "--corpus-root",
    join(checkout, "conformance/al2-vate-v0.3"),
    "--report",
    join(scratch, "report.json"),
    "--force",
  ];
  const results = join(checkout, "examples/conformance/sut-results-pass.example.json");
  const times = await timeProcesses(
    {
      "node -e 0": { args: ["-e", "0"] },
      "vate run": { args: [executable, "vate", "run", ...flags] },
      "vate compare": { args: [executable, "vate", "compare", ...flags, "--sut-results", results] },
    },
    Math.max(5, 30 * scale),
  );
  printTable(
    "The VATE corpus, with the report written",
    ["Whole process", "ms", "× node -e 0"],
    Object.entries(times).map(([name, ms]) => [name, ms, ms / times["node -e 0"]]),
  );
  if (process.env.NODE_EXTRA_CA_CERTS) console.log("\nNODE_EXTRA_CA_CERTS is set, which slows every start of Node.");
};

export default suite;
