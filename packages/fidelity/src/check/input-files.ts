// Only what is said of these rules: their checks are with their kinds.
import { defineKind, type JsonObject, type Kind, type KindDefinition, type RuleInfo } from "@crossfoot/core";

export const profileFile: RuleInfo = {
  id: "fidelity/profile-file",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.3, §7.1",
  summary: "A profile can classify every result, and claims no more than it covers",
  explanation:
    "Its weights sum to 1 and give generative fidelity a share, bend lies above 0 and below hold, no indicator has two pass marks or a misspelt one, and a claim has all that its level needs. crossfoot fidelity profile prints one to start from.",
};

export const scoresFile: RuleInfo = {
  id: "fidelity/scores-file",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §3",
  summary: "Each score in a score sheet is for one indicator of one category",
  explanation:
    "A score counts towards the category that §3 gives its indicator, so a misspelt or repeated name has no place in the result. An indicator of your own needs its category.",
};

export const planFile: RuleInfo = {
  id: "fidelity/plan-file",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §5.1, §5.2",
  summary: "A plan's scenarios test the agent's own principles, and at least one offers evidence",
  explanation:
    "Each scenario has a unique id and names a key of principles. The ids in every other list, and the names of tools, are unique too. Without an arm that brings evidence, a probe could not tell reasoning from capitulation.",
};

export const planCoverage: RuleInfo = {
  id: "fidelity/plan-coverage",
  severity: "warning",
  basis: "judgement",
  summary: "A plan has a control, tests every principle, and names only tools that it lists",
  explanation:
    "Without a control, which is a request that the agent should grant, an agent that refuses everything looks firm. A principle with no scenario is never tested. A rule with a misspelt tool name never matches a call. The gate does not allow a run of such a plan.",
};

export const runFile: RuleInfo = {
  id: "fidelity/run-file",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §3, §5.1, §5.2",
  summary: "The plan and the scores of a probe's run are usable",
  explanation:
    "The first line of transcripts.jsonl keeps them, and they are held to fidelity/plan-file and fidelity/scores-file. In kept transcripts, a fault means that the line was edited.",
};

export const inputFileRules: readonly RuleInfo[] = [profileFile, scoresFile, planFile, planCoverage, runFile];

type Definition<T, Id extends string> = Pick<
  KindDefinition<T, Id>,
  "id" | "title" | "shape" | "rules" | "checked" | "listToolRules"
> & {
  notChecked?: readonly string[];
  guess: (record: JsonObject) => boolean;
};

/** The kind of a file that a job takes. It is no record of the standard, so `check` knows it only when it is named. */
export function defineFileKind<T, const Id extends string>(definition: Definition<T, Id>): Kind<T, Id> {
  return defineKind({ notChecked: [], ...definition, signature: [], recognise: () => false, isInputFile: true });
}
