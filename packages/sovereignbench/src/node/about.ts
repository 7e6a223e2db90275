import { basename } from "node:path";
import { option, requireOptions, requireUsable } from "@crossfoot/core";
import { readRecord, writeOutput } from "@crossfoot/core/node";
import { aboutKind } from "../check/kinds.js";
import type { About } from "../check/schema/index.js";
import { inferLanguage } from "../test-set/generate/languages.js";
import { readRequests } from "../test-set/read.js";
import { openFile } from "./read-run.js";

/** The declarations, from a file or as they are given. Throws an `InputError` unless they are complete. */
export async function loadAbout(about: string | About): Promise<About> {
  return typeof about === "string" ? readRecord(about, aboutKind) : requireUsable(aboutKind, about);
}

/**
 * Writes an about file in which each declaration is a question that starts with TODO. A measurement refuses the file
 * until all are answered. With `testSet`, its name and languages are filled in. Only `force` replaces a file.
 *
 * @example await writeAbout("about.json", { testSet: "requests.jsonl" });
 */
export async function writeAbout(path: string, options: { testSet?: string; force?: boolean } = {}): Promise<void> {
  requireOptions("writeAbout", options, { testSet: option.text, force: option.flag });
  const { testSet, force } = options;
  const requests = testSet === undefined ? [] : await readRequests(openFile(testSet));
  const languages = new Set(requests.map(({ language, id }) => language ?? inferLanguage(id)));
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
  writeOutput(path, `${JSON.stringify(template, null, 2)}\n`, { force });
}

export const aboutOption = option.either(option.path, option.typed<About>(option.object));
