import { pointerTo, type Rule } from "@crossfoot/core";
import type { About } from "../schema/index.js";

export const filledIn: Rule<About> = {
  id: "sovereignbench/about-todo",
  severity: "error",
  basis: "schema",
  summary: "No field of an about file still says TODO",
  explanation:
    "The declarations go into the report as they are. Replace each TODO with what is true of your measurement.",
  check({ system, testSet, provenance }, context) {
    for (const [part, fields] of Object.entries({ system, testSet, provenance })) {
      for (const [key, value] of Object.entries(fields)) {
        if (![value].flat().some((text) => typeof text === "string" && text.startsWith("TODO"))) continue;
        context.report({ pointer: pointerTo(`/${part}`, key), message: `${key} is not filled in yet` });
      }
    }
  },
};
