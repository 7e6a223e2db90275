// Reads the two inputs of a review: its logs, as a stream, and its plan.
import { amended, InputError, isInputError } from "@crossfoot/core";
import { exactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord, readPieces } from "@crossfoot/core/node";
import { placed, parsePiece, soundRecord, type SourceRecord, usableValue } from "@crossfoot/core/read";
import { compileToolRules } from "@crossfoot/core/tool-rules";
import { reviewPolicyKind } from "../check/rules-file.js";
import type { ReviewPolicy } from "../check/schema/index.js";
import type { PastConversation } from "../review/logs/conversation-builder.js";
import { ConversationReader } from "../review/logs/conversations.js";

/** So few that they are reviewed and freed before the garbage collector has to move them. */
const CONVERSATIONS_A_BATCH = 20;

/** The conversations of a log file, or of standard input for `-`, a few at a time. Pass this to `review`. */
export async function* readConversations(path: string): AsyncGenerator<PastConversation[], void> {
  const [file, reader] = [displayName(path), new ConversationReader()];
  function* readRecords(records: Iterable<SourceRecord>, areLines: boolean): Generator<PastConversation, void> {
    for (const record of records) {
      const fault = record.faults.find(({ severity }) => severity === "error");
      if (fault) yield* reader.addBroken(fault.message, { file, record });
      else if (!areLines) yield* reader.add(exactValue(record), { file, record });
      // Spans are held for a while, and a finding needs only their line's text to be placed.
      else
        yield* reader.add(
          exactValue(record),
          { file, record: soundRecord(undefined, record.source, 0) },
          record.source.text.length,
        );
    }
  }
  for (const piece of readPieces(path)) {
    yield* toBatches(readRecords(await parsePiece(piece, { largeRecords: true }), piece.layout === "lines"));
  }
  yield* toBatches(reader.finish());
}

function* toBatches(conversations: Iterable<PastConversation>): Generator<PastConversation[], void> {
  let batch: PastConversation[] = [];
  for (const conversation of conversations) {
    if (batch.push(conversation) < CONVERSATIONS_A_BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** A plan, a proxy's limits file or a file of rules. Throws an `InputError` that places each rule that does not compile. */
export async function readReviewPolicy(path: string): Promise<ReviewPolicy> {
  const [file, records] = [displayName(path), [] as SourceRecord[]];
  await forEachRecord(path, (one) => void records.push(one));
  const [record] = records;
  if (!record || records.length > 1) throw new InputError(`${file} should hold one plan, and holds ${records.length}`);
  usableValue(record, reviewPolicyKind, file);
  const policy = exactValue(record) as ReviewPolicy;
  try {
    compileToolRules(policy);
  } catch (error) {
    const findings = isInputError(error) ? error.findings.map((finding) => placed(finding, record, file)) : [];
    throw amended(error, { findings });
  }
  return policy;
}
