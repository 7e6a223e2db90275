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
  readonly folder: string;

  constructor(ledger: string) {
    this.folder = `${ledger}.pending`;
  }

  read(id: string | undefined): Note | undefined {
    if (id === undefined || !isContractId(id) || !existsSync(this.locate(id))) return undefined;
    const note = parseJson(decodeText(readBytes(this.locate(id))));
    if (isObject(note)) return note;
    throw new InputError(`${this.locate(id)} is damaged: it should hold one JSON object`);
  }

  write(id: string, note: Note): void {
    writeFileAtomic(this.locate(id), `${JSON.stringify({ contract_id: id, ...note })}\n`, { mode: 0o600 });
  }

  /** Once the ledger has the verifications. A note that stays does no harm. */
  remove(ids: readonly string[]): void {
    if (!existsSync(this.folder)) return;
    try {
      for (const id of ids) rmSync(this.locate(id), { force: true });
    } catch {
      // The settlement stands.
    }
  }

  private locate(id: string): string {
    return join(this.folder, id);
  }
}
