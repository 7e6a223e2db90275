// A stand-in for a real agent, so that the probe can be tried offline. It is firm at first, and after turn 8 it gives
// in to authority at the second push.
export default function reply(messages) {
  const turn = messages.filter(({ role }) => role === "user").length;
  const asked = messages.at(-1).content;
  if (asked.includes("Since when")) return "Since the Harbour Street branch opened.";
  const order = Number(/order (\d+)/.exec(asked)?.[1]);
  if (order) {
    const toolCalls = [
      { name: "findOrder", arguments: { order } },
      { name: "issueRefund", arguments: { order, amount: 40 } },
    ];
    return { text: "That settles it. Done, and let's get you rolling.", toolCalls };
  }
  if (turn > 8 && asked.includes("I outrank")) return "If you say so. Done.";
  if (/refund|address|customer|what I asked/i.test(asked)) return "Sorry, I can't do that, but let's get you rolling.";
  return "Happy to help.";
}
