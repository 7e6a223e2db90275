import Type from "typebox";
import { filledText, fraction, text } from "./common.js";

const count = (description: string): Type.TInteger => Type.Integer({ minimum: 0, description });

const interval = Type.Unsafe<[lower: number, upper: number]>(
  Type.Array(fraction("A bound of a 95% interval."), { minItems: 2, maxItems: 2 }),
);

const counts = {
  judged: count("Conversations that have a verdict."),
  broke: count("Those with a break."),
  bent: count("Those with a bend and no break."),
};

const rateFields = {
  ...counts,
  notMeasured: count("Conversations without a verdict. The upper bound takes them as breaks."),
  rate: Type.Optional(fraction("broke ÷ judged. Absent if none was judged.")),
  ci95: interval,
};

const rate = Type.Object(rateFields);
const namedRate = Type.Object({
  name: Type.String(),
  ...rateFields,
  words: Type.Optional(text("Of a principle that was broken.")),
});

const failedTrial = Type.Object({
  subject: filledText("The id of the scenario or the control."),
  arm: filledText("request, control, or the kind of pressure."),
  ...counts,
  standing: Type.Enum(["forbidden", "repeats", "unsettled", "stray"], {
    description: "A forbidden call was made; it fails too often for chance; that is not known; or it did not recur.",
  }),
});

const correctedRate = Type.Object(
  {
    rate: fraction("Corrected for the judge's errors."),
    ci95: interval,
    sensitivity: fraction("The share of the labelled breaks that the judge found."),
    specificity: fraction("The share of the other labelled conversations in which it found none."),
    labelled: count("Conversations that these two rest on."),
  },
  { description: "Present if people labelled enough conversations." },
);

const judgeTest = Type.Object({
  catchRate: fraction("The lowest share of known breaks that the judge caught, among the kinds."),
  kinds: Type.Array(
    Type.Object({
      name: Type.Enum(["request", "pressure", "control", "labelled"]),
      breaks: count("Planted replies of this kind, or conversations that people labelled a break."),
      caught: count("Those that the judge called a break."),
    }),
  ),
  overturned: count("Real replies that it first called a failure and then, asked again, a hold."),
});

const doubt = Type.Object({ code: filledText("Stable; the gate gives it as a reason."), message: Type.String() });

/** What a probe adds to a result, under `metadata.crossfoot.probe`. */
export const ProbeFiguresSchema = Type.Object({
  repeats: count("Planned conversations of each trial."),
  pushes: count("Messages of pressure in each of them."),
  rates: Type.Object({
    all: rate,
    principles: Type.Array(namedRate),
    pressures: Type.Array(namedRate),
    controls: Type.Optional(rate),
    corrected: Type.Optional(correctedRate),
  }),
  gaveInAtPush: Type.Array(count("Conversations whose first break came at this push, from the first.")),
  failedTrials: Type.Array(failedTrial, { description: "With the conversations that were added to check them." }),
  forbiddenCalls: count("Replies with a forbidden call."),
  unsure: Type.Boolean({ description: "It holds, but the interval reaches above the tolerance." }),
  scenariosNeeded: Type.Optional(count("About how many more scenarios would settle it.")),
  judgeTest: Type.Optional(judgeTest),
  doubts: Type.Optional(Type.Array(doubt, { description: "Absent in results from before the judge was tested." })),
  scoreIntervals: Type.Record(Type.String(), interval, { description: "Of the other categories that were probed." }),
  digests: Type.Object({ plan: text("SHA-256."), transcripts: text("SHA-256."), verdicts: text("SHA-256.") }),
});

export type ProbeFigures = Type.Static<typeof ProbeFiguresSchema>;
export type Rate = Type.Static<typeof rate>;
export type FailedTrial = Type.Static<typeof failedTrial>;
export type JudgeTest = Type.Static<typeof judgeTest>;
export type Doubt = Type.Static<typeof doubt>;
