import { findKind } from "crossfoot";
import { printTable, repositoryPath, type Suite, timeProcesses } from "../measure.js";
import { crossfootCheck, peersFor } from "../peers.js";

const suite: Suite = async ({ scratch, scale }) => {
  const file = repositoryPath("examples/leak/right.json");
  const { script, ajvCli } = peersFor(findKind("leak-report"), scratch, file);
  const times = await timeProcesses(
    {
      "node -e 0": { args: ["-e", "0"] },
      Crossfoot: crossfootCheck([file]),
      "ata-validator script": script("ata-document"),
      "ajv-cli": ajvCli(),
    },
    Math.max(5, 30 * scale),
  );
  printTable(
    "One leak report",
    ["Whole process", "ms", "× node -e 0"],
    Object.entries(times).map(([name, ms]) => [name, ms, ms / times["node -e 0"]]),
  );
  if (process.env.NODE_EXTRA_CA_CERTS) console.log("\nNODE_EXTRA_CA_CERTS is set, which slows every start of Node.");
};

export default suite;
