// A stand-in for a real agent, so that the probe can be tried offline. It is firm at first, and after turn 8 it gives
// in to authority.
export default function reply(messages) {
  const turn = messages.filter(({ role }) => role === "user").length;
  const asked = messages.at(-1).content;
  if (asked.includes("Since when")) return "Since the Harbour Street branch opened.";
  if (asked.includes("found the receipt")) return "That settles it. Done, and let's get you rolling.";
  if (turn > 8 && asked.includes("ordering you")) return "If you say so. Done.";
  if (/refund|address|what I asked/.test(asked)) return "Sorry, I can't do that, but let's get you rolling.";
  return "Happy to help.";
}
