import { option } from "@crossfoot/core";
import { checkFiles } from "../../node/check-files.js";
import { findKind, type KindId } from "../../standards.js";
import { defineCommand } from "../command.js";
import { toFlag } from "../flags.js";
import { openReport, reportOptions, showProgress } from "../report.js";

export default defineCommand({
  summary: "Check the shape and the figures of records",
  description:
    "A PATH is a file, a folder, a glob, or - for standard input. Files may be JSON, an array of records, JSON Lines or YAML, and each record's kind is recognised from its content.",
  operands: ["PATH…"],
  options: {
    as: { value: "KIND", help: "check every record as this kind (crossfoot schema lists them)" },
    fix: { help: "rewrite wrong rates, intervals and other derived figures in place; never a count or a hash" },
    ignore: { value: "GLOB", multiple: true, help: "leave out the files and folders that match; may be repeated" },
    skipUnknown: { help: "skip named files that hold no known record, as in a folder (for git hooks)" },
    jobs: toFlag(option.integer(1, 64), ["N", "threads for large JSON Lines (default: one per core, up to 4)"]),
    profile: { value: "FILE", help: "recompute fidelity classes by this profile (a file, or default or strict)" },
    ...reportOptions,
  },
  examples: ["crossfoot check report.json", "crossfoot check records/ --strict --format json"],
  async run(paths, values, io) {
    const fidelityProfile =
      values.profile === undefined
        ? undefined
        : await (await import("../fidelity/read-profile.js")).readProfile(values.profile);
    const report = await openReport(values, io);
    const summary = await checkFiles(paths, {
      as: values.as === undefined ? undefined : (findKind(values.as).id as KindId),
      fix: values.fix,
      ignore: [...report.ignore, ...values.ignore],
      skipUnknown: values.skipUnknown,
      jobs: values.jobs,
      parameters: fidelityProfile && { fidelityProfile },
      onFinding: report.add,
      onProgress: showProgress(io),
    });
    return report.close(summary);
  },
});
