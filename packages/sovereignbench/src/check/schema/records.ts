import Type from "typebox";
import { count, day, protectedClasses, sha256, text } from "./common.js";

// Both objects are open: a later release may add fields to them.

const declaration = Type.Object({
  placeholder: Type.Optional(text("A regular expression for the filter's tokens.")),
  substitutes: Type.Optional(Type.Boolean({ description: "The filter writes invented values." })),
});

const replacementForm = Type.Object({
  form: text("Such as [EMAIL_#], where # stands for any letters and digits."),
  declared: Type.Boolean({ description: "Otherwise it left values undecided." }),
  count: count(1, "How often it was seen."),
});

export const RecordsHeaderSchema = Type.Object(
  {
    format: Type.Literal("crossfoot-leak-records"),
    formatVersion: Type.Enum([1, 2]),
    measuredOn: day("The day, in UTC, on which the last run ended."),
    testSet: Type.Object({ sha256: sha256("Of the test set's file."), size: count(1, "How many requests it holds.") }),
    protectedClasses,
    runs: count(1, "How many runs follow."),
    declared: Type.Optional(declaration),
    forms: Type.Optional(
      Type.Array(replacementForm, { description: "What the filter wrote that is no mask, label or counter." }),
    ),
    proposed: Type.Optional(declaration),
    unlabelled: Type.Optional(
      Type.Object(
        { characters: count(0, "All of them."), masked: count(0, "Those that did not go on.") },
        { description: "The letters and digits outside every label, in the first run's requests that went on." },
      ),
    ),
  },
  { title: "Raw records header", description: "The first line of records.jsonl." },
);

const range = Type.Tuple([count(0, "Start."), count(0, "End.")]);

const remnant = Type.Object(
  {
    length: count(1, "How many letters and digits the value has."),
    left: Type.Array(range, { description: "Those that got through." }),
    year: Type.Optional(range),
    domain: Type.Optional(range),
  },
  { description: "Of a partial value whose rest is masked. Its ranges count the value's letters and digits from 0." },
);

const detection = Type.Object({
  score: Type.Number({ description: "The filter's confidence." }),
  label: Type.Optional(Type.String({ description: "What the filter took it for." })),
  class: Type.Optional(text("The class of the labelled value that it overlaps most, if there is one.")),
});

const value = Type.Object({
  class: text("The value's class."),
  start: count(0, "In code points from the start of the request."),
  end: count(0, "One past its last code point."),
  verdict: Type.Enum(["masked", "partial", "whole", "undecided"]),
  survived: Type.Optional(Type.Array(range, { description: "What is left of a partial one." })),
  remnant: Type.Optional(remnant),
  declared: Type.Optional(Type.Boolean({ description: "It is masked only by the tester's declaration." })),
  score: Type.Optional(Type.Number({ description: "The highest threshold at which the filter's spans cover it." })),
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
    id: Type.Optional(Type.String({ description: "Its id in the test set, unless that holds a labelled value." })),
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
    detections: Type.Optional(Type.Array(detection, { description: "The filter's spans, if they have scores." })),
  },
  { title: "Raw record", description: "What became of one request in one run." },
);

export type Declaration = Type.Static<typeof declaration>;
export type ReplacementForm = Type.Static<typeof replacementForm>;
