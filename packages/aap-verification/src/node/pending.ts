// LEDGER.pending holds what settling will need and the public must not see yet: a seal's opening, an action's time.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, parseJson } from "@crossfoot/core";
import { readBytes, writeFileAtomic } from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import { isContractId } from "../check/contract-rules.js";
import type { Outcome, PendingNote } from "../check/schema/index.js";
import { pendingNoteShape } from "../generated/shapes.js";

export class Pending {
  private readonly folder: string;
  private readonly isUnused: boolean;
  private readonly wereRead: string[] = [];

  constructor(ledger: string) {
    this.folder = `${ledger}.pending`;
    this.isUnused = !existsSync(this.folder);
  }

  read(id = ""): PendingNote | undefined {
    const path = this.isUnused || !isContractId(id) ? "" : join(this.folder, id);
    if (path === "" || !existsSync(path)) return undefined;
    const note = parseJson(decodeText(readBytes(path)));
    if (!pendingNoteShape.fits(note)) throw new InputError(`${path} is damaged: it should hold a part of an outcome`);
    this.wereRead.push(path);
    return note;
  }

  /** The outcome, with what its contract's note adds to it. */
  complete(outcome: Outcome): Outcome {
    const note = this.read(outcome.contract_id);
    return note ? { ...note, ...outcome } : outcome;
  }

  write(id: string, note: PendingNote): void {
    writeFileAtomic(join(this.folder, id), `${JSON.stringify({ contract_id: id, ...note })}\n`, { mode: 0o600 });
  }

  /** Once the ledger has the verifications. */
  removeThoseRead(): void {
    try {
      for (const path of this.wereRead) rmSync(path, { force: true });
    } catch {
      // The settlement stands, and a note that stays does no harm.
    }
  }
}
