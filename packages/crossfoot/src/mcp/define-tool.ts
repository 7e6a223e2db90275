import { type Finding, inputKind, isInputError, type JsonObject, type JsonSchema } from "@crossfoot/core";
import { plainShape } from "../plain-shape.js";
import { REPORT_PROPERTIES, Tally } from "./tally.js";

const ARGUMENTS = "arguments";

export interface Answer {
  content: JsonObject;
  /** The call was wrong, so the job was not done. A record with errors is a job done. */
  refused?: boolean;
}

export interface Tool {
  name: string;
  title: string;
  description: string;
  input: JsonSchema;
  output: JsonSchema;
  call(given: JsonObject): Answer | Promise<Answer>;
}

interface Definition<Arguments> extends Pick<Tool, "name" | "title" | "description"> {
  parameters: Record<keyof Arguments, JsonSchema>;
  required: (keyof Arguments & string)[];
  /** The fields of its answer. */
  answers: Record<string, JsonSchema>;
  /** Answers a wrong call in its own words, where the tool knows the slip. */
  explainSlip?: (given: JsonObject) => Answer | undefined;
  /** The argument at which an `InputError` of the library is reported. */
  blame?: keyof Arguments & string;
  /** Follows that error, unless it has a suggestion of its own. */
  advice?: string;
  run(given: Arguments): Answer | Promise<Answer>;
}

/** A tool whose arguments are checked as a record is, so that a wrong call gets findings. */
export function defineTool<Arguments>(definition: Definition<Arguments>): Tool {
  const { name, title, description, parameters, required, answers, explainSlip, blame, advice } = definition;
  const input: JsonSchema = { type: "object", properties: parameters, required, additionalProperties: false };
  const kind = inputKind(ARGUMENTS, title, plainShape<Arguments>(input));
  const isOptional = (key: string): boolean => Object.hasOwn(parameters, key) && !input.required?.includes(key);
  return {
    name,
    title,
    description,
    input,
    // Nothing is required: some clients hold a refusal to this schema too.
    output: { type: "object", properties: { ...REPORT_PROPERTIES, ...answers } },
    async call(sent) {
      // Models that must fill in every argument send null for those that they mean to leave out.
      const given = Object.fromEntries(
        Object.entries(sent).filter(([key, value]) => value !== null || !isOptional(key)),
      );
      const result = kind.check(given);
      if (!result.ok) {
        const reword = (one: Finding): Finding => ({ ...one, message: one.message.replace(/^the record/, "the call") });
        return explainSlip?.(given) ?? refuse(result.findings.map(reword));
      }
      try {
        return await definition.run(result.value);
      } catch (error) {
        if (blame === undefined || !isInputError(error)) throw error;
        const { message } = error;
        return refuseArgument(blame, advice === undefined || message.endsWith("?") ? message : `${message}; ${advice}`);
      }
    },
  };
}

/** For an argument that is wrong in a way that its schema cannot say. */
export function refuseArgument(name: string, message: string): Answer {
  return refuse([{ kind: ARGUMENTS, rule: "core/value", severity: "error", pointer: name && `/${name}`, message }]);
}

function refuse(findings: readonly Finding[]): Answer {
  const tally = new Tally();
  tally.addFindings(findings);
  return { content: tally.report(), refused: true };
}
