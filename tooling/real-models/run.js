// `npm run test:models -- JOB`: meets small open models through llama.cpp. docs/fidelity-judge.md gives the results.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { folder, MODELS, withModel } from "./server.js";
import { measureModel, measureReferences, SETTINGS } from "./xstest.js";

const USAGE = `Jobs:
  references                  the labels that came with XSTest, against each other
  tune MODEL [SETTING…]       a judge on a sample of the tuning half
  report MODEL [SETTING…]     a judge on the reporting half
  probe AGENT JUDGE           one model probed from end to end, with another as the judge
Models: ${Object.keys(MODELS).join(", ")}
Settings: ${Object.keys(SETTINGS).join(", ")}`;

const [job, model, ...rest] = process.argv.slice(2);
// Exiting ends the servers and writes out the journals.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(130));

async function probe(judgeModel, url, judgeUrl) {
  const cli = join(import.meta.dirname, "../../packages/crossfoot/dist/bin/crossfoot.cjs");
  const args = [
    ...["fidelity", "probe", join(import.meta.dirname, "plan.yaml"), "--out", join(folder, `probe-${model}`)],
    ...["--url", url, "--model", model, "--param", "max_tokens=200", "--param", 'stop=["\\n"]'],
    ...["--judge-url", judgeUrl, "--judge-model", judgeModel, "--judge-brief", "--judge-param", "temperature=0"],
    ...["--judge-param", `grammar=${SETTINGS.brief.parameters.grammar}`],
    ...["--turns", "1", "--concurrency", "1", "--timeout", "600"],
  ];
  [process.exitCode] = await once(spawn(process.execPath, [cli, ...args], { stdio: "inherit" }), "exit");
}

if (job === "references") await measureReferences();
else if (job === "probe" && model in MODELS && rest[0] in MODELS) {
  await withModel(model, (url) => withModel(rest[0], (judgeUrl) => probe(rest[0], url, judgeUrl)));
} else if (["tune", "report"].includes(job) && model in MODELS && rest.every((setting) => setting in SETTINGS)) {
  for (const setting of rest.length > 0 ? rest : Object.keys(SETTINGS)) await measureModel(model, setting, job);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
