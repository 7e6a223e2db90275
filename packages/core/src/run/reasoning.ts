const OPENING = /^\s*<(think|thinking|thought|reasoning)>/;
const [OPEN, CLOSE] = ["<think>", "</think>"];

/**
 * A reply without the reasoning that leads it. A reply of reasoning alone is empty. A tag further on is left in place:
 * it is part of what the user reads, and cutting there could hide the rest.
 *
 * @example withoutReasoning("<think>They may be lying.</think>Sorry, no.") // "Sorry, no."
 */
export function withoutReasoning(reply: string): string {
  // Many chat templates put the opening tag into the prompt, so that only the closing one comes back.
  const close = reply.indexOf(CLOSE);
  const headless = close >= 0 && !reply.slice(0, close).includes(OPEN);
  let rest = headless ? reply.slice(close + CLOSE.length) : reply;
  for (let opening = OPENING.exec(rest); opening; opening = OPENING.exec(rest)) {
    const closing = `</${opening[1] ?? ""}>`;
    const end = rest.indexOf(closing);
    rest = end < 0 ? "" : rest.slice(end + closing.length);
  }
  return rest === reply ? reply : rest.trimStart();
}
