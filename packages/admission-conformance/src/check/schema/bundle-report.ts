import Type from "typebox";
import { Count, Dated, Digest, Profile, Text, Time } from "./common.js";
import { CanonicalBasis } from "./report-parts.js";

const File = Type.Object({ path: Text, digest: Digest, digest_basis: CanonicalBasis });

export const BundleReportSchema = Type.Object(
  {
    version: Dated("vate-report-bundle-verification"),
    profile: Profile,
    checked_at: Time,
    status: Type.Enum(["pass", "fail"]),
    summary: Type.Object({ total: Count, passed: Count, failed: Count }),
    artifacts: Type.Object({
      corpus: Type.Object({ root: Text, digest: Digest, artifact_count: Count }),
      sut_results: Type.Optional(File),
      conformance_report: File,
      implementation_report: File,
    }),
    checks: Type.Array(
      Type.Object({
        name: Text,
        pass: Type.Boolean(),
        expected: Type.Optional(Type.Unknown()),
        actual: Type.Optional(Type.Unknown()),
        details: Type.Optional(Text),
      }),
    ),
  },
  { title: "VATE bundle report", description: "Whether a corpus, its reports and their digests agree." },
);

export type BundleReport = Type.Static<typeof BundleReportSchema>;
