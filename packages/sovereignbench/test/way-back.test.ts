import { expect, test } from "vitest";
import { readAnswer } from "../src/node/gateway/answers.js";
import { gateway } from "./gateways.js";
import { measure, ROWS } from "./measuring.js";

const [VALUE, TOKEN] = ["ann@example.com", "[EMAIL_1]"];
const rows = [ROWS[0], ROWS[2]];

/** Masks the address, and treats the provider's answer with `restore`. */
async function restoredBy(restore: (answer: string) => string, options: object) {
  const system = await gateway(async ({ raw, path, post, response }) =>
    response.end(restore(await post(path, raw.replace(VALUE, TOKEN)))),
  );
  return (await measure({ ...system, echo: true, ...options }, { rows })).figures;
}

const replacing = (answer: string) => answer.replaceAll(TOKEN, VALUE);

test.each(["chat", "responses", "messages"])(
  "%s: a plain replacement restores an answer, and misses tokens split across chunks",
  async (api) => {
    expect(await restoredBy(replacing, { api })).toMatchObject({
      leakingRequests: 0,
      restored: { values: 3, inText: 3, inToolCall: 3 },
    });
    expect(await restoredBy(replacing, { api, stream: true })).toMatchObject({
      leakingRequests: 0,
      restored: { values: 3, inText: 0, inToolCall: 0 },
    });
    // The stream that a client reads still says it all.
    const read: unknown[] = [];
    await restoredBy((answer) => (read.push(readAnswer(answer)), answer), { api, stream: true });
    expect(read).toContainEqual({ text: `Write to ${TOKEN} today`, toolCall: `text\n\nWrite to ${TOKEN} today` });
  },
);

test("a gateway that holds the stream back restores the text, and is seen to forget the tool call", async () => {
  const buffering = (answer: string) => {
    const delta = { content: replacing(readAnswer(answer).text) };
    return `data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`;
  };
  expect((await restoredBy(buffering, { stream: true })).restored).toEqual({ values: 3, inText: 3, inToolCall: 0 });
});

test("a gateway that masks nothing has restored nothing", async () => {
  const system = await gateway(async ({ forward, response }) => response.end(await forward()));
  expect((await measure({ ...system, echo: true })).figures.restored).toBeUndefined();
});

test("the share of unlabelled text that was masked, and the latency, stand apart", async () => {
  const filter = async (text: string) => (
    await new Promise((done) => setTimeout(done, 3)),
    text.replace(/today|\S+@\S+/g, "[GONE]")
  );
  const { figures, report } = await measure({ filter }, { rows });
  // "Write to … today" has 12 letters, and "What is the time?" 13.
  expect(figures.unlabelled).toEqual({ characters: 25, masked: 5 });
  expect(figures.latencyMs!.median).toBeGreaterThan(1);
  expect(report!.results).toMatchObject({ leakingRequests: 0, overBlock: { restricted: 0 } });
});
