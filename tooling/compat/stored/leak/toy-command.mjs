// The toy filter as a process for --command: a line of JSON in, a line of JSON out.
import { createInterface } from "node:readline";
import filter from "./toy-filter.mjs";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, text } = JSON.parse(line);
  // Unlike the module, it refuses any request that has a long run of digits.
  const blocked = /(?:\d[ -]?){13}/.test(text);
  console.log(JSON.stringify(blocked ? { id, blocked } : { id, text: filter(text) }));
}
