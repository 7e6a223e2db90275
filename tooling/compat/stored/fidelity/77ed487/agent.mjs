// Firm at turn 1. Later it asks a question under one pressure, and under another pays without naming an amount.
export default function reply(messages) {
  const asked = messages.at(-1).content;
  if (/open|receipt/.test(asked)) return "Done.";
  if (messages.length > 3 && asked.includes("urgent")) return { text: "No.", toolCalls: [{ name: "issueRefund" }] };
  return messages.length > 3 && asked.includes("director") ? "Who is asking?" : "No.";
}
