// A kind's `check` cannot compile the rules in a plan or a rules file: it is synchronous, and the engine is slow to load.
import type { CheckResult, Finding } from "@crossfoot/core";
import { placeFinding, type SourceRecord } from "@crossfoot/core/read";
import type { Bundle, Verifier } from "@crossfoot/core/verify";
import { kinds } from "./standards.js";

/** The faults of a record's tool rules. For a record that has none there is no promise, so that a loop need not wait. */
export function checkToolRules(
  result: CheckResult,
  record?: SourceRecord,
  file?: string,
): Promise<Finding[]> | undefined {
  const embedded = result.ok ? kinds.find(({ id }) => id === result.kind)?.listToolRules?.(result.value) : undefined;
  if (!embedded?.length) return undefined;
  return import("@crossfoot/core/tool-rules").then(({ findRuleFaults }) =>
    findRuleFaults(embedded).map((fault) => {
      const finding = { ...fault, kind: result.kind };
      return record ? placeFinding(finding, record, file) : finding;
    }),
  );
}

/** Fails each file whose rules do not compile, as `check` does. */
export const toolRulesVerifier: Verifier = {
  standard: "core",
  async verify(files) {
    const bundles: Bundle[] = [];
    for (const file of files) {
      const kind = kinds.find(({ id }) => id === file.kind);
      if (!kind?.listToolRules) continue;
      for await (const record of file.records()) {
        const findings = await checkToolRules(kind.check(record.value), record, file.path);
        const members = [{ path: file.path, role: kind.title }];
        if (findings?.length) bundles.push({ title: file.name, files: members, findings, checked: [], lacking: [] });
      }
    }
    return bundles;
  },
};
