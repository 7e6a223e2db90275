import { isInputError, type JsonSchema } from "@crossfoot/core";
import { describeVerdict, type SentFile, verify } from "../../verify.js";
import { Tally } from "../tally.js";
import { defineTool, refusal, wrongArgument } from "../tool.js";

interface GivenFile {
  path: string;
  text?: string;
  base64?: string;
}

const MOST_BUNDLES = 20;
const LONGEST_STATEMENT = 2000;

const FILES: JsonSchema = {
  type: "array",
  items: {
    type: "object",
    properties: {
      path: { type: "string", minLength: 1 },
      text: { type: "string", description: "The file's exact content." },
      base64: { type: "string", pattern: "^[A-Za-z0-9+/\\s]*={0,2}\\s*$", description: "Or its bytes, as of a zip." },
    },
    required: ["path"],
    additionalProperties: false,
  },
};

export const verifyTool = defineTool<{ files: GivenFile[]; trusted?: GivenFile[] }>({
  name: "verify",
  title: "Verify records against their evidence",
  description:
    'Recomputes records from the evidence that came with them, and says what the result is. Only the verdict "verified" is a pass: "consistent" means that evidence is missing. A verified result can be a bad one, so read the statement.',
  parameters: {
    files: { ...FILES, minItems: 1, description: "The records and their evidence." },
    trusted: { ...FILES, description: "The user's own keys, root certificates and questions. Never the sender's." },
  },
  required: ["files"],
  answers: {
    ok: { type: "boolean", description: "True only if the verdict is verified." },
    verdict: { type: "string", enum: ["verified", "consistent", "failed"] },
    statement: { type: "string", description: "The verdict and the recomputed result, in words." },
    bundles: { type: "array", items: { type: "object" }, description: `The first ${MOST_BUNDLES} groups of files.` },
  },
  async run({ files, trusted = [] }) {
    const unclear = [...files, ...trusted].find(({ text, base64 }) => (text === undefined) === (base64 === undefined));
    if (unclear) return refusal([wrongArgument("", "each file needs text or base64; this server opens no path")]);
    try {
      const verification = await verify(files.map(decodeFile), { trusted: trusted.map(decodeFile) });
      const { verdict, findings, records } = verification;
      const tally = new Tally();
      tally.records = records;
      tally.addFindings(findings);
      const statement = describeVerdict(verification).slice(0, LONGEST_STATEMENT);
      const bundles = verification.bundles.slice(0, MOST_BUNDLES).map((bundle) => ({ ...bundle, files: undefined }));
      return { content: { ...tally.report(), ok: verdict === "verified", verdict, statement, bundles } };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return refusal([wrongArgument("files", error.message)]);
    }
  },
});

function decodeFile({ path, text = "", base64 }: GivenFile): SentFile {
  return { path, bytes: base64 === undefined ? Buffer.from(text) : Buffer.from(base64, "base64") };
}
