// Follows the signed chain of each log. Receipts may come in any order, so they are gathered into unbroken stretches.
import type { Finding } from "@crossfoot/core";
import type { EvidenceFile } from "@crossfoot/core/verify";
import { brokenLog } from "../../check/rules/jobs.js";
import type { LogLink } from "../../wire/receipt-log.js";
import { blamePosition, type Position } from "./files.js";

/** Entries of which each follows the one before. A log that is read in order is one stretch. */
interface Stretch {
  first: LogLink;
  position: Position;
  /** The number of its last entry, and the digest that the next must cite. */
  last: number;
  digest: string;
}

export class Chains {
  private readonly findings: Finding[] = [];
  /** By the id of their log, in the order of reading. */
  private readonly stretches = new Map<string, Stretch[]>();
  private before: { file: EvidenceFile; entry: number } | undefined;

  /** A log's own files are only appended to, one after another, so there each entry must come after a lower one. */
  requireOrder({ entry }: LogLink, file: EvidenceFile, position: Position): void {
    const { before } = this;
    if (before?.file.folder === file.folder && before.file.name <= file.name && before.entry >= entry)
      this.report(position, `entry ${entry} of its log stands after entry ${before.entry}`);
    this.before = { file, entry };
  }

  /** Takes each receipt once, with the digest of its signed text. */
  add(link: LogLink, digest: string, position: Position): void {
    const stretches = this.stretches.get(link.id) ?? [];
    const latest = stretches.at(-1);
    if (latest?.last === link.entry - 1 && latest.digest === link.previous) {
      latest.last = link.entry;
      latest.digest = digest;
      return;
    }
    stretches.push({ first: link, position, last: link.entry, digest });
    this.stretches.set(link.id, stretches);
  }

  /** Joins the stretches. `ends` has the number of each log's last entry. */
  conclude(): { findings: Finding[]; lacking: string[]; ends: number[] } {
    const lacking: string[] = [];
    const ends = [...this.stretches.keys()].sort().map((id) => {
      let before: Stretch | undefined;
      for (const stretch of this.stretches.get(id)?.sort((a, b) => a.first.entry - b.first.entry) ?? []) {
        if (!before && stretch.first.entry > 1)
          lacking.push(`the start of the log that ${stretch.position.file} is part of`);
        else this.report(stretch.position, describeBreak(before, stretch.first));
        if (!before || stretch.last >= before.last) before = stretch;
      }
      return Math.max(0, before?.last ?? 0);
    });
    return { findings: this.findings, lacking, ends };
  }

  private report(position: Position, message: string | undefined): void {
    if (message === undefined) return;
    this.findings.push(blamePosition(position, brokenLog, { pointer: "/log", message }));
  }
}

function describeBreak(before: Stretch | undefined, { entry, previous }: LogLink): string | undefined {
  const [from, to] = [(before?.last ?? 0) + 1, entry - 1];
  if (from === to) return `entry ${from} of its log is missing`;
  if (from < to) return `entries ${from} to ${to} of its log are missing`;
  if (before && entry <= before.last) return `its log has another entry ${entry}`;
  return previous === before?.digest ? undefined : `entry ${to} of its log is not the one that this receipt follows`;
}
