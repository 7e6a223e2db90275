import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateRequests } from "@crossfoot/sovereignbench/generate";
import { writeTestSet } from "@crossfoot/sovereignbench/node";
import { pathToFileURL } from "node:url";
import {
  executable,
  peakMemory,
  printTable,
  type Process,
  repositoryPath,
  type Suite,
  timeProcesses,
} from "../measure.js";

const TOY_FILTER = repositoryPath("examples/leak/toy-filter.mjs");
/** The toy filter without its rule for e-mail addresses, so that the gate has thousands of regressions to name. */
const WORSE_FILTER = `import filter from ${JSON.stringify(pathToFileURL(TOY_FILTER).href)};
export default (text) => filter(text.replaceAll("@", "\\0")).replaceAll("\\0", "@");`;

/** The toy filter is five regular expressions, so no measurement is quicker than this one. */
const suite: Suite = async ({ scratch, scale }) => {
  const count = 100_000 * scale;
  const [testSet, filter, before, after] = [
    join(scratch, "set.jsonl"),
    join(scratch, "worse.mjs"),
    join(scratch, "a"),
    join(scratch, "b"),
  ];
  writeTestSet(testSet, generateRequests({ count }));
  writeFileSync(filter, WORSE_FILTER);
  const leak = (...args: string[]): Process => ({ args: [executable, "leak", ...args] });
  const measure = (module: string, out: string): Process =>
    leak(
      "measure",
      "--test-set",
      testSet,
      "--about",
      repositoryPath("examples/leak/about.json"),
      "--module",
      module,
      "--out",
      out,
      "--force",
    );
  await timeProcesses({ worse: measure(filter, after) }, 1);
  const jobs = {
    "leak measure": measure(TOY_FILTER, before),
    "leak explain": leak("explain", before, "--test-set", testSet),
    "leak explain, with the page": leak(
      "explain",
      before,
      "--test-set",
      testSet,
      "--out",
      join(scratch, "leaks.html"),
      "--force",
    ),
    "leak gate, with ceilings": { ...leak("gate", before, "--max-leak", "5%", "--max-over-block", "10%"), status: 1 },
    "leak gate, with a baseline": { ...leak("gate", after, "--baseline", before), status: 1 },
  };
  const ms = await timeProcesses(jobs, 3);
  printTable(
    `${count.toLocaleString("en")} requests in three runs of the toy filter`,
    ["Job", "ms", "Times the measurement", "Peak MB"],
    (Object.keys(jobs) as (keyof typeof jobs)[]).map((name) => [
      name,
      ms[name],
      ms[name] / ms["leak measure"],
      peakMemory(jobs[name]),
    ]),
  );
};
export default suite;
