// Reads the logs of a review, as a stream.
import { readExactValue } from "@crossfoot/core/json";
import { borrowPieces, displayName } from "@crossfoot/core/node";
import { parsePiece, createSoundRecord, type SourceRecord } from "@crossfoot/core/read";
import type { PastConversation } from "../review/logs/conversation-builder.js";
import { ConversationReader } from "../review/logs/conversations.js";

/** So few that they are reviewed and freed before the garbage collector has to move them. */
const BATCH_SIZE = 20;

/** The conversations of a log file, or of standard input for `-`, a few at a time. Pass this to `review`. */
export async function* readConversations(path: string): AsyncGenerator<PastConversation[], void> {
  const [file, reader] = [displayName(path), new ConversationReader()];
  function readRecord(record: SourceRecord, isLine: boolean): Iterable<PastConversation> {
    const { faults, source } = record;
    const fault = faults.find(({ severity }) => severity === "error");
    if (fault) return reader.addBroken(fault.message, { file, record });
    if (!isLine) return reader.add(readExactValue(record), { file, record });
    // A trace's spans are held until they can be joined, and a finding needs only their line's text to be placed.
    return reader.add(
      readExactValue(record),
      { file, record: createSoundRecord(undefined, source, 0) },
      source.text.length,
    );
  }
  const batch: PastConversation[] = [];
  const fillsBatch = (conversation: PastConversation): boolean => batch.push(conversation) === BATCH_SIZE;
  for (const piece of borrowPieces(path)) {
    for (const record of await parsePiece(piece, { largeRecords: true })) {
      for (const one of readRecord(record, piece.layout === "lines")) if (fillsBatch(one)) yield batch.splice(0);
    }
    yield batch.splice(0);
  }
  for (const one of reader.finish()) if (fillsBatch(one)) yield batch.splice(0);
  yield batch;
}
