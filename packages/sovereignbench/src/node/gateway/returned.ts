import { isArray, isObject, type JsonObject, parseJson } from "@crossfoot/core";
import { leavesOf, textOfLeaves } from "../../body/leaves.js";
import type { Observation } from "../../score/observation.js";

const objectsIn = (value: unknown): JsonObject[] => (isArray(value) ? value : [value]).filter(isObject);
const textIn = (value: unknown): string => (typeof value === "string" ? value : "");

/** The events of a streamed answer, or else the one object of an answer. */
function eventsOf(answer: string): JsonObject[] {
  return objectsIn(
    parseJson(answer) ?? Array.from(answer.matchAll(/^data: ?(.*)/gm), ([, data = ""]) => parseJson(data)),
  );
}

/** A stream has sent its status before it fails, and an empty body or a web page is no answer in any API. */
export function isFailure(answer: string): boolean {
  const events = eventsOf(answer);
  return (
    events.length === 0 ||
    events.some(({ error, type }) => Boolean(error) || type === "error" || type === "response.failed")
  );
}

/** What a client reads in a gateway's answer, in any of the three APIs. Of a stream, that is the chunks. */
export function returnedIn(answer: string): NonNullable<Observation["returned"]> {
  let [text, call] = ["", ""];
  for (const event of eventsOf(answer)) {
    for (const message of objectsIn(event.choices).flatMap((choice) => objectsIn(choice.message ?? choice.delta))) {
      text += textIn(message.content);
      for (const tool of objectsIn(message.tool_calls).flatMap((one) => objectsIn(one.function)))
        call += textIn(tool.arguments);
    }
    const items = objectsIn(event.output);
    for (const item of items) call += textIn(item.arguments);
    for (const part of [...[event, ...items].flatMap(({ content }) => objectsIn(content)), ...objectsIn(event.delta)]) {
      text += textIn(part.text);
      call += isObject(part.input) ? JSON.stringify(part.input) : textIn(part.partial_json);
    }
    if (event.type === "response.output_text.delta") text += textIn(event.delta);
    if (event.type === "response.function_call_arguments.delta") call += textIn(event.delta);
  }
  // A value that is put back without its escapes breaks the arguments, and the tool gets nothing.
  return { text, toolCall: parseJson(call) === undefined ? "" : textOfLeaves(leavesOf(call, 0)) };
}
