import { basename } from "node:path";
import { option, requireOptions } from "@crossfoot/core";
import { createFile, displayName } from "@crossfoot/core/node";
import { languageOfId } from "../generate/languages.js";
import { parseTestSet } from "../test-set/read.js";
import { readLargeFile } from "./large-file.js";

/**
 * Writes an about file in which each declaration is a question that starts with TODO. A measurement refuses the file
 * until all are answered. With `testSet`, its name and languages are filled in. Never replaces a file.
 *
 * @example await writeAbout("about.json", { testSet: "requests.jsonl" });
 */
export async function writeAbout(path: string, options: { testSet?: string } = {}): Promise<void> {
  requireOptions("writeAbout", options, { testSet: option.text });
  const { testSet } = options;
  const { requests = [] } =
    testSet === undefined ? {} : await parseTestSet(readLargeFile(testSet), displayName(testSet));
  const languages = new Set(requests.map(({ language, id }) => language ?? languageOfId(id)));
  const template = {
    system: {
      name: "TODO: the filter or gateway",
      version: "TODO: its release number",
      build: "TODO: the commit or build that you measure",
      channel: "TODO: release or development",
      configuration: "TODO: every setting that affects what is masked",
    },
    testSet: {
      name: testSet === undefined || testSet === "-" ? "TODO: what the test set is known as" : basename(testSet),
      languages:
        languages.size === 0 || languages.has(undefined)
          ? ["TODO: each language of its requests, such as en"]
          : [...languages].sort(),
      origin: "TODO: synthetic, real or mixed",
      frozenBeforeMeasurement: "TODO: true if the set was final before the first run, or false (without quotes)",
      usedForTuning: "TODO: true if the system was adjusted with this set in view, or false (without quotes)",
    },
    provenance: {
      evaluatedBy: "TODO: who takes the measurement",
      independent: "TODO: false if you make the system, or true (without quotes)",
    },
  };
  createFile(path, `${JSON.stringify(template, null, 2)}\n`);
}
