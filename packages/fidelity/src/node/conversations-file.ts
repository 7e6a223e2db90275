// Reads the two inputs of a review: its logs, as a stream, and its plan.
import { amended, InputError, isInputError } from "@crossfoot/core";
import { exactValue } from "@crossfoot/core/json";
import { displayName, forEachRecord, readPieces } from "@crossfoot/core/node";
import { placed, parsePiece, type SourceRecord, usableValue } from "@crossfoot/core/read";
import { compileToolRules } from "@crossfoot/core/tool-rules";
import { reviewPolicyKind } from "../check/rules-file.js";
import type { ReviewPolicy } from "../check/schema/index.js";
import type { PastConversation } from "../review/logs/builder.js";
import { ConversationReader } from "../review/logs/conversations.js";

/** The conversations of a log file, or of standard input for `-`, a few at a time. Pass this to `review`. */
export async function* readConversations(path: string): AsyncGenerator<PastConversation[], void> {
  const [file, reader] = [displayName(path), new ConversationReader()];
  for (const piece of readPieces(path)) {
    const batch: PastConversation[] = [];
    for (const record of await parsePiece(piece, { largeRecords: true })) {
      const origin = { file, record };
      const fault = record.faults.find(({ severity }) => severity === "error");
      const size = piece.layout === "lines" ? record.source.text.length : 0;
      const whole = fault ? reader.addBroken(fault.message, origin) : reader.add(exactValue(record), origin, size);
      for (const conversation of whole) batch.push(conversation);
    }
    yield batch;
  }
  yield reader.finish();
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
