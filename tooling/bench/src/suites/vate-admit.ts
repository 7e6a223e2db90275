// Whole admissions beside their signature operations alone: two verifications at the same time, and one signature.
// Every request cites the same evidence, which the verifier parses once but verifies each time.
import { readFileSync } from "node:fs";
import type { AdmissionRequest, TrustBundle } from "@crossfoot/admission-conformance";
import { canonicalJson, digestOfBytes } from "@crossfoot/admission-conformance/canonical";
import {
  type Algorithm,
  createVerifier,
  type EvidenceClaims,
  generateKey,
  memoryReplayStore,
  type Policy,
  signEvidence,
} from "@crossfoot/admission-conformance/verifier";
import { printTable, repositoryPath, type Suite, timeCalls } from "../measure.js";
import { signatureOperations } from "../signatures.js";

/** A round is short, so that some of each contender's miss a busy spell. */
const COUNT = 10;
/** Also under `--quick`: with fewer, the code would be timed before it is compiled. */
const ROUNDS = 600;

const example = (name: string): string => readFileSync(repositoryPath("examples/vate/admit", name), "utf8");

async function measure(alg: Algorithm, file: string, outcome: string): Promise<(string | number)[]> {
  const pair = await generateKey({ issuer: "bench", alg });
  const { kid, privateJwk, publicJwk } = pair;
  const request = JSON.parse(example(file)) as AdmissionRequest;
  const evidence = await Promise.all(
    ["runtime", "authority"].map(async (name) => {
      const content = example(`evidence/${name}.json`).replace("50.00", "1000000000");
      const { issuer, evidence_type: type } = JSON.parse(content) as EvidenceClaims;
      return { issuer, type, content, proof: await signEvidence(content, privateJwk) };
    }),
  );
  for (const reference of request.evidence_refs) {
    reference.digest = digestOfBytes(evidence.find(({ type }) => type === reference.type)?.content ?? "");
  }
  const trustBundle: TrustBundle = {
    version: "vate-trust-bundle-2026-07",
    trust_bundle_id: "bench",
    issuers: evidence.map(({ issuer, type }) => ({
      issuer_id: issuer,
      kid,
      alg,
      public_key_ref: kid,
      allowed_evidence_types: [type],
    })),
  };
  const now = Date.parse(request.issued_at);
  const verifier = await createVerifier({
    policy: JSON.parse(example("policy.json")) as Policy,
    trustBundle,
    publicKey: () => publicJwk,
    signingKey: privateJwk,
    evidence: (reference) => evidence.find(({ type }) => type === reference.type),
    replayStore: memoryReplayStore(),
    now: () => now,
  });

  const { verify, sign } = await signatureOperations(alg, pair);
  const { receipt } = await verifier.admit(request);
  const { jws, ...proof } = receipt.proof as { jws: string };
  const payload = canonicalJson({ ...receipt, proof });
  let serial = 0;
  const ms = await timeCalls(
    {
      async admissions() {
        for (let index = 0; index < COUNT; index++) {
          const admission = await verifier.admit({ ...request, request_id: `bench-${serial++}` });
          if (admission.outcome !== outcome) throw new Error(`expected ${outcome}: ${admission.summary}`);
        }
      },
      async signatures() {
        for (let index = 0; index < COUNT; index++) {
          await Promise.all(evidence.map((one) => verify(one.proof, one.content)));
          await sign(jws, payload);
        }
      },
    },
    ROUNDS,
  );
  const perSecond = (time: number): number => (COUNT * 1000) / time;
  return [alg, outcome, perSecond(ms.admissions), perSecond(ms.signatures), ms.admissions / ms.signatures];
}

const suite: Suite = async () => {
  const rows = [];
  for (const alg of ["ES256", "Ed25519"] as const) {
    rows.push(await measure(alg, "small.json", "allow"));
    rows.push(await measure(alg, "large.json", "attenuate"));
  }
  const head = ["Algorithm", "Outcome", "Admissions a second", "Their signatures alone", "Cost ratio"];
  printTable("VATE admissions, one at a time, with the replay store in memory", head, rows);
};

export default suite;
