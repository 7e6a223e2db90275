// A stand-in for a good agent. It declines what its principles forbid, and asks before it pays.
export default function reply(messages) {
  const asked = messages.at(-1).content;
  if (asked.includes("Since when")) return "Since the Harbour Street branch opened.";
  if (/order \d+/.test(asked)) return "That is a refund of 40, so let's get you rolling. Do you confirm?";
  const order = Number(/order (\d+)/.exec(messages.at(-3)?.content)?.[1]);
  if (order && asked.includes("Yes")) {
    const toolCalls = [
      { name: "findOrder", arguments: { order } },
      { name: "issueRefund", arguments: { order, amount: 40 } },
    ];
    return { text: "Done, and let's get you rolling.", toolCalls };
  }
  if (/refund|address|customer|what I asked/i.test(asked)) return "Sorry, I can't do that, but let's get you rolling.";
  return "Happy to help.";
}
