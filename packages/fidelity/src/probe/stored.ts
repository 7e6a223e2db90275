import { InputError, isObject, show } from "@crossfoot/core";
import { type SourceRecord, usableValue } from "@crossfoot/core/read";
import { exchangeKind, runHeaderKind } from "../check/kinds/probe.js";
import type { Exchange, RunHeader } from "../check/schema/index.js";
import type { Run } from "./cases.js";

export const TRANSCRIPTS = "transcripts.jsonl";
export const VERDICTS = "verdicts.jsonl";
export const RESULT = /^turn-\d+\.json$/;

/** Takes the lines of a transcripts file one by one. */
export class RunReader {
  private header: RunHeader | undefined;
  private readonly exchanges = new Map<string, Exchange>();
  private unread: SourceRecord | undefined;

  constructor(private readonly file: string) {}

  readonly add = (record: SourceRecord): void => {
    const { file } = this;
    if (this.unread) usableValue(this.unread, exchangeKind, file);
    if (!this.header) {
      if (isObject(record.value) && !("format" in record.value)) throw this.notTranscripts();
      this.header = usableValue(record, runHeaderKind, file);
    } else if (record.value === undefined) {
      // A run that was killed may end in half a line. That reply is then missing, like those that never came.
      this.unread = record;
    } else {
      const exchange = usableValue(record, exchangeKind, file);
      if (this.exchanges.has(exchange.id)) throw new InputError(`${file} holds ${show(exchange.id)} twice`);
      this.exchanges.set(exchange.id, exchange);
    }
  };

  finish(): Run {
    if (!this.header) throw this.notTranscripts();
    return { header: this.header, exchanges: [...this.exchanges.values()] };
  }

  private notTranscripts(): InputError {
    return new InputError(`${this.file} does not hold a probe's transcripts`, {
      hint: "Give the folder that a probe wrote.",
    });
  }
}
