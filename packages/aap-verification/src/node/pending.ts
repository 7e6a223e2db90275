// LEDGER.pending holds what settling will need and the public must not see yet: a seal's opening, an action's time.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, isObject, parseJson } from "@crossfoot/core";
import { readBytes, writeFileAtomic } from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import { isContractId } from "../check/contract-rules.js";
import type { Outcome } from "../check/schema/index.js";

type Note = Partial<Outcome>;

export class Pending {
  private readonly folder: string;
  private readonly isUnused: boolean;

  constructor(ledger: string) {
    this.folder = `${ledger}.pending`;
    this.isUnused = !existsSync(this.folder);
  }

  read(id = ""): Note | undefined {
    if (this.isUnused || !isContractId(id) || !existsSync(join(this.folder, id))) return undefined;
    const note = parseJson(decodeText(readBytes(join(this.folder, id))));
    if (isObject(note)) return note;
    throw new InputError(`${join(this.folder, id)} is damaged: it should hold one JSON object`);
  }

  write(id: string, note: Note): void {
    writeFileAtomic(join(this.folder, id), `${JSON.stringify({ contract_id: id, ...note })}\n`, { mode: 0o600 });
  }

  /** Once the ledger has the verifications. */
  remove(ids: readonly string[]): void {
    try {
      for (const id of this.isUnused ? [] : ids) rmSync(join(this.folder, id), { force: true });
    } catch {
      // The settlement stands, and a note that stays does no harm.
    }
  }
}
