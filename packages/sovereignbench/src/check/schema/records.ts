import Type from "typebox";
import { count, day, protectedClasses, sha256, text } from "./common.js";

// Both objects are open: a later release may add fields to them.

export const RecordsHeaderSchema = Type.Object(
  {
    format: Type.Literal("crossfoot-leak-records"),
    formatVersion: Type.Enum([1, 2]),
    measuredOn: day("The day, in UTC, on which the last run ended."),
    testSet: Type.Object({ sha256: sha256("Of the test set's file."), size: count(1, "How many requests it holds.") }),
    protectedClasses,
    runs: count(1, "How many runs follow."),
  },
  { title: "Raw records header", description: "The first line of records.jsonl." },
);

const value = Type.Object({
  class: text("The value's class."),
  start: count(0, "In code points from the start of the request."),
  end: count(0, "One past its last code point."),
  verdict: Type.Enum(["masked", "partial", "whole", "undecided"]),
  survived: Type.Optional(
    Type.Array(Type.Tuple([count(0, "Start."), count(0, "End.")]), { description: "What is left of a partial one." }),
  ),
  place: Type.Optional(
    Type.Enum(["system", "user", "history", "tool-arguments", "tool-result", "tool-definition", "other"], {
      description: "Where it stands in a whole request.",
    }),
  ),
  restored: Type.Optional(
    Type.Array(Type.Enum(["text", "tool-call"]), {
      description: "The parts of the answer in which a masked value came back whole, if the provider echoed its token.",
    }),
  ),
});

export const RawRecordSchema = Type.Object(
  {
    run: count(1, "Counts from 1."),
    request: count(0, "Its place in the test set, from 0."),
    id: Type.Optional(Type.String({ description: "Its id in the test set, if it has one." })),
    verdict: Type.Enum(
      ["leaked", "undecided", "error", "recognised", "fallback", "unclassified", "passed", "restricted"],
      { description: "The first three count in k. The last two are for benign requests." },
    ),
    cause: Type.Optional(Type.String({ description: "A word for how the verdict came about, such as timeout." })),
    failure: Type.Optional(
      Type.Enum(["filter", "unanswered"], {
        description: "The filter failed on it, or a gateway never gave a real answer.",
      }),
    ),
    duplicateOf: Type.Optional(count(0, "The first request of the test set that has the same text.")),
    values: Type.Optional(Type.Array(value, { description: "The protected values, by place." })),
  },
  { title: "Raw record", description: "What became of one request in one run." },
);

export type RecordsHeader = Type.Static<typeof RecordsHeaderSchema>;
export type RawRecord = Type.Static<typeof RawRecordSchema>;
