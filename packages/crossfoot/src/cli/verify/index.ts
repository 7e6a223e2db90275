import { exitStatus, InputError, summaryLines, toVerdict } from "@crossfoot/core";
import { printable } from "@crossfoot/core/report";
import { type BundleResult, describeVerdict, VERDICT_WORDS, type Verification } from "@crossfoot/core/verify";
import { verifyPaths } from "../../node/verify-paths.js";
import { timeArgument } from "../arguments.js";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";

/** The JSON report lists them all. */
const MOST_FILES_SHOWN = 30;

export default defineCommand({
  summary: "Give one verdict on records and the evidence sent with them",
  description:
    'Reads files and folders, finds what belongs together, and recomputes each record from its evidence. The verdict is "verified", "failed", or "consistent, but not verified" with the evidence that is missing. Only "verified" exits with 0.',
  operands: ["PATH…"],
  options: {
    trust: {
      value: "FILE",
      multiple: true,
      help: "a public key or trust bundle that you got from its owner; keys among the files are then not used",
    },
    now: { value: "TIME", help: "the present, for rules about the future (default: the clock)" },
    ...reportOptions,
    config: { value: "FILE", help: "read settings from this file; by default no config file is read" },
  },
  examples: ["crossfoot verify received/", "crossfoot verify received/ --trust acme.pub --strict"],
  async run(paths, values, io) {
    // The nearest config file may be the sender's, and could turn off the warnings about their records.
    const report = await openReport(values, io, { nearestConfig: false });
    const now = timeArgument("--now", values.now);
    const verification = await verifyPaths(paths, { trust: values.trust, rules: report.settings, now });
    const { verdict, bundles, files, findings, records } = verification;
    if (bundles.length === 0)
      throw new InputError(`nothing to verify: no record of a known kind is in ${paths.join(", ")}`);
    findings.forEach(report.add);
    const closing = [...new Set(bundles.flatMap(({ caveats }) => caveats)), describeVerdict(verification)];
    const inText = (values.format ?? "text") === "text";
    const notes = [...bundles.flatMap(linesOn), ...unusedLines(verification), ...(inText ? [] : closing)];
    const checked = files.filter(({ status }) => status !== "unused").length;
    const status = report.close({ files: checked, records }, { notes, data: { verdict, bundles, files } });
    // The verdict is the last thing that a person reads.
    if (inText) io.out(`\n${closing.map(printable).join("\n")}\n`);
    return status === 0 ? exitStatus(toVerdict(verdict)) : status;
  },
});

function linesOn({ title, verdict, files, checked, lacking, summary }: BundleResult): string[] {
  return [
    `${title}: ${VERDICT_WORDS[verdict].toLowerCase()}`,
    ...block(
      "files",
      files.map(({ path, role }) => `${path} (${role})`),
    ),
    ...block("checked", verdict === "failed" ? [] : checked),
    ...block("missing", verdict === "failed" ? [] : lacking),
    ...block("result", summary ? summaryLines(summary) : []),
    "",
  ];
}

function unusedLines({ files }: Verification): string[] {
  const unused = files.filter(({ status }) => status === "unused").map(({ path }) => path);
  return unused.length === 0 ? [] : ["Not part of any evidence, and not checked", ...block("files", unused), ""];
}

function block(label: string, items: readonly string[]): string[] {
  const more = items.length - MOST_FILES_SHOWN;
  const shown = more > 1 ? [...items.slice(0, MOST_FILES_SHOWN), `and ${more} more; --format json lists them`] : items;
  return shown.map((item, index) => `  ${(index === 0 ? label : "").padEnd(8)} ${item}`);
}
