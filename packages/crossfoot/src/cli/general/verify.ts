import { InputError, summaryLines, toVerdict } from "@crossfoot/core";
import { reserveHeap } from "@crossfoot/core/node";
import { type BundleResult, describeVerdict, VERDICT_WORDS, type Verification } from "@crossfoot/core/verify";
import { verifyPaths } from "../../node/verify-paths.js";
import { defineCommand } from "../command.js";
import { nowFlag, trustOption } from "../options.js";
import { openReport, verifyReportOptions } from "../report.js";

/** The JSON report lists them all. */
const MOST_FILES_SHOWN = 30;
/** Its lines and its JSON, with the copies that a reporter makes of them. */
const BYTES_TO_PRINT_A_BUNDLE = 15_000;

export default defineCommand({
  summary: "Give one verdict on records and the evidence sent with them",
  description:
    'Reads files, folders and zips, finds what belongs together, recomputes each record from its evidence, and says what the result is. The verdict is "verified", "failed", or "consistent, but not verified" with the evidence that is missing. Only "verified" exits with 0.',
  operands: ["PATH…"],
  options: {
    trust: trustOption,
    questions: { value: "FILE", help: "AAP: your own table of questions, with target, closes and outcome" },
    now: nowFlag,
    ...verifyReportOptions,
  },
  examples: ["crossfoot verify received/", "crossfoot verify received.zip --trust acme.pub --strict"],
  async run(paths, values, io) {
    const report = await openReport(values, io);
    const { trust, questions, now } = values;
    const onProgress = (path: string): void => io.progress(`Verifying ${path}`);
    const verification = await verifyPaths(paths, { trust, questions, rules: report.settings, now, onProgress });
    const { verdict, bundles, files, findings, records } = verification;
    if (bundles.length === 0) {
      const zip = files.find(({ path }) => /\.zip$/i.test(path));
      const hint = zip && `A zip is opened only if you name it, as in: crossfoot verify ${zip.path}`;
      throw new InputError(`nothing to verify: no record of a known kind is in ${paths.join(", ")}`, { hint });
    }
    reserveHeap(bundles.length * BYTES_TO_PRINT_A_BUNDLE, "last step");
    findings.forEach(report.add);
    const lines = [...bundles.flatMap(describeBundle), ...listUnused(verification)];
    return report.close(
      { files: files.filter(({ status }) => status !== "unused").length, records },
      {
        verdict: toVerdict(verdict),
        statement: describeVerdict(verification),
        notes: (values.format ?? "text") === "text" ? lines : lines.filter((line) => line !== ""),
        data: { verdict, bundles, files },
      },
    );
  },
});

function describeBundle({ title, verdict, files, checked, lacking, caveats, summary }: BundleResult): string[] {
  const roles = files.map(({ path, role }) => `${path} (${role})`);
  const failed = verdict === "failed";
  return [
    `${title}: ${VERDICT_WORDS[verdict].toLowerCase()}`,
    ...formatBlock("files", roles),
    ...formatBlock("checked", failed ? [] : checked),
    ...formatBlock("missing", failed ? [] : lacking),
    ...formatBlock("result", summary ? summaryLines(summary) : []),
    ...formatBlock("limits", failed ? [] : caveats),
    "",
  ];
}

function listUnused({ files }: Verification): string[] {
  const unused = files.filter(({ status }) => status === "unused").map(({ path }) => path);
  return unused.length === 0 ? [] : ["Not checked", ...formatBlock("files", unused), ""];
}

function formatBlock(label: string, items: readonly string[]): string[] {
  const more = items.length - MOST_FILES_SHOWN;
  const shown = more > 1 ? [...items.slice(0, MOST_FILES_SHOWN), `and ${more} more; --format json lists them`] : items;
  return shown.map((item, index) => `  ${(index === 0 ? label : "").padEnd(8)} ${item}`);
}
