import { displayName, forEachRecord } from "@crossfoot/core/node";
import { ConversationReader, type PastConversation } from "../review/conversations.js";

/** The conversations in a log file, or in standard input for `-`, each with its line. */
export async function readConversations(path: string): Promise<PastConversation[]> {
  const [file, reader] = [displayName(path), new ConversationReader()];
  await forEachRecord(path, (record) => {
    const { line, column } = record.source.place(record.span(""));
    const fault = record.faults.find(({ severity }) => severity === "error");
    reader.add(record.value, { file, line, column }, fault?.message);
  });
  return reader.finish();
}
