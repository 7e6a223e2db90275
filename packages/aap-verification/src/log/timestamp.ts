// RFC 3161 time stamps. The library is large, so load this file only when there is a stamp.
import { errorMessage } from "@crossfoot/core";
import { sha256 } from "@crossfoot/core/hash";
import { decodeText } from "@crossfoot/core/text";
import { equalBytes } from "@noble/curves/utils.js";
import { randomBytes } from "@noble/hashes/utils.js";
import { Integer, Null, OctetString } from "asn1js";
import {
  AlgorithmIdentifier,
  Certificate,
  CertificateChainValidationEngine,
  ContentInfo,
  CryptoEngine,
  ExtKeyUsage,
  id_ExtKeyUsage,
  id_sha256,
  id_sha384,
  id_sha512,
  MessageImprint,
  SignedData,
  SignedDataVerifyError,
  TimeStampReq,
  TimeStampResp,
  TSTInfo,
} from "pkijs";
import { attempt, parseBase64 } from "./lines.js";

interface TimeStamp {
  /** Milliseconds since the epoch. It is nobody's word until `checkSigner` has passed. */
  readonly time: number;
  readonly info: TSTInfo;
  readonly signed: SignedData;
}

/** `broken` is an error. A stamp that is `untrusted` may be honest, and proves nothing. */
type StampFault = { status: "untrusted" | "broken"; reason: string };

interface File {
  path: string;
  bytes: Uint8Array;
}

const TST_INFO = "1.2.840.113549.1.9.16.1.4";
const TIME_STAMPING = "1.3.6.1.5.5.7.3.8";
/** Not SHA-1: one stamp of it could be made to fit two checkpoints. */
const HASHES = new Map([
  [id_sha256, "SHA-256"],
  [id_sha384, "SHA-384"],
  [id_sha512, "SHA-512"],
]);
const NO_SIGNER_CERTIFICATE = 3;
/** Certificates that issue each other would keep the search for a root going for ever. */
const MOST_CHAIN_STEPS = 32;

const engine = new CryptoEngine({ name: "webcrypto", crypto });

/** A query for a stamp of `data`, with the authority's certificate, and the nonce that the reply must repeat. */
export function createQuery(data: Uint8Array): { query: Uint8Array; nonce: Uint8Array } {
  // The first byte keeps the integer positive and in its shortest form.
  const nonce = Uint8Array.of(1, ...randomBytes(8));
  const messageImprint = new MessageImprint({
    hashAlgorithm: new AlgorithmIdentifier({ algorithmId: id_sha256, algorithmParams: new Null() }),
    hashedMessage: new OctetString({ valueHex: Uint8Array.from(sha256(data)) }),
  });
  const request = { version: 1, messageImprint, certReq: true, nonce: new Integer({ valueHex: nonce }) };
  return { query: new Uint8Array(new TimeStampReq(request).toSchema().toBER()), nonce };
}

/** The time in an authority's reply if that is a sound stamp of `data`, and otherwise what is wrong with it. */
export async function readReply(bytes: Uint8Array, data: Uint8Array, nonce?: Uint8Array): Promise<number | string> {
  const stamp = parseTimeStamp(bytes);
  if (typeof stamp === "string") return stamp;
  const repeatsNonce = !nonce || equalBytes(stamp.info.nonce?.valueBlock.valueHexView ?? new Uint8Array(), nonce);
  if (!repeatsNonce || !(await isStampOf(stamp, data))) return "it answers another query";
  const fault = await checkSigner(stamp, data, [], []);
  return fault?.status === "broken" ? fault.reason : stamp.time;
}

/**
 * Gives a function that finds which of the checkpoints a stamp proves, and as of when. `roots` are the reader's own
 * certificates. `sent` ones can only complete a chain, since a token holds them only if its query asked for them.
 */
export function createStampChecker(
  checkpoints: readonly File[],
  roots: readonly File[],
  sent: readonly File[],
): (stamp: File) => Promise<StampFault | { checkpoint: string; time: number }> {
  const [trusted, others] = [roots.flatMap(parseCertificates), sent.flatMap(parseCertificates)];
  const byStampPath = new Map(checkpoints.map((checkpoint) => [`${checkpoint.path}.tsr`, checkpoint]));
  return async ({ path, bytes }) => {
    const [stamp, beside] = [parseTimeStamp(bytes), byStampPath.get(path)];
    if (typeof stamp === "string") return { status: "broken", reason: stamp };
    if (!HASHES.has(stamp.info.messageImprint.hashAlgorithm.algorithmId))
      return { status: "untrusted", reason: "its hash is not SHA-256, SHA-384 or SHA-512" };
    for (const one of beside ? [beside, ...checkpoints] : checkpoints) {
      if (!(await isStampOf(stamp, one.bytes))) continue;
      return (await checkSigner(stamp, one.bytes, trusted, others)) ?? { checkpoint: one.path, time: stamp.time };
    }
    if (beside) return { status: "broken", reason: `it is a stamp of other bytes than ${beside.path}` };
    return { status: "untrusted", reason: "its checkpoint is not among the files" };
  };
}

/** An authority's reply or the token in it, or else why it is neither. */
function parseTimeStamp(bytes: Uint8Array): TimeStamp | string {
  const der = Uint8Array.from(bytes);
  const reply = attempt(() => TimeStampResp.fromBER(der));
  if (reply && reply.status.status.valueOf() > 1) {
    const why = reply.status.statusStrings?.map((text) => text.valueBlock.value).join("; ");
    return `the authority refused to stamp${why ? `: ${why}` : ""}`;
  }
  const stamp = attempt((): TimeStamp | undefined => {
    const signed = new SignedData({ schema: (reply?.timeStampToken ?? ContentInfo.fromBER(der)).content });
    const { eContentType, eContent } = signed.encapContentInfo;
    const info = eContentType === TST_INFO && eContent ? TSTInfo.fromBER(eContent.getValue()) : undefined;
    return info && { time: info.genTime.getTime(), info, signed };
  });
  return stamp && Number.isFinite(stamp.time) ? stamp : "it is not an RFC 3161 time stamp";
}

async function isStampOf({ info: { messageImprint } }: TimeStamp, data: Uint8Array): Promise<boolean> {
  const algorithm = HASHES.get(messageImprint.hashAlgorithm.algorithmId);
  if (algorithm === undefined) return false;
  const digest = await crypto.subtle.digest(algorithm, Uint8Array.from(data));
  return equalBytes(new Uint8Array(digest), messageImprint.hashedMessage.valueBlock.valueHexView);
}

/** The certificates in a PEM text that can be read. */
function parseCertificates({ bytes }: File): Certificate[] {
  const blocks = decodeText(bytes).matchAll(/-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----/g);
  return [...blocks].flatMap(([, body = ""]) => {
    const der = parseBase64(body.replace(/\s/g, ""));
    return (der && attempt(() => Certificate.fromBER(Uint8Array.from(der)))) ?? [];
  });
}

/** Checks the signature on a stamp of `data`, and that one of `roots` let its signer stamp at that time. */
async function checkSigner(
  { signed, time }: TimeStamp,
  data: Uint8Array,
  roots: Certificate[],
  others: Certificate[],
): Promise<StampFault | undefined> {
  const held = (signed.certificates ?? []).filter((one) => one instanceof Certificate);
  const certificates = (signed.certificates = [...held, ...roots, ...others]);
  let signer: Certificate | null | undefined;
  try {
    const result = await signed.verify({ signer: 0, data: Uint8Array.from(data).buffer, extendedMode: true }, engine);
    signer = result.signatureVerified ? result.signerCertificate : undefined;
  } catch (error) {
    if (error instanceof SignedDataVerifyError && error.code === NO_SIGNER_CERTIFICATE)
      return { status: "untrusted", reason: "its signer's certificate is not in it" };
    if (/unsupported/i.test(errorMessage(error)))
      return { status: "untrusted", reason: "its signature is of a kind that cannot be checked" };
  }
  if (!signer) return { status: "broken", reason: "its signature does not match, so it was changed" };
  // Otherwise anyone with a certificate from the same root, such as a web server's, could stamp any time.
  if (!mayStamp(signer)) return { status: "untrusted", reason: "its signer's certificate is not for time stamping" };
  if (await leadsToRoot(signer, certificates, roots, new Date(time))) return undefined;
  return { status: "untrusted", reason: "no trusted certificate vouches for its signer at that time" };
}

function mayStamp({ extensions = [] }: Certificate): boolean {
  const usage: unknown = extensions.find(({ extnID }) => extnID === id_ExtKeyUsage)?.parsedValue;
  return usage instanceof ExtKeyUsage && usage.keyPurposes.join() === TIME_STAMPING;
}

async function leadsToRoot(
  signer: Certificate,
  all: Certificate[],
  roots: Certificate[],
  checkDate: Date,
): Promise<boolean> {
  const isSigner = ({ tbsView }: Certificate): boolean => equalBytes(tbsView, signer.tbsView);
  if (roots.some(isSigner)) return signer.notBefore.value <= checkDate && checkDate <= signer.notAfter.value;
  let steps = 0;
  const chain = new CertificateChainValidationEngine({
    trustedCerts: [...roots],
    // The engine takes the last certificate for the one to validate.
    certs: [...all.filter((one) => !isSigner(one)), signer],
    checkDate,
    findIssuer: (certificate, self) =>
      ++steps > MOST_CHAIN_STEPS ? Promise.resolve([]) : self.defaultFindIssuer(certificate, self, engine),
  });
  const { result, certificatePath: [first] = [] } = await chain.verify({}, engine);
  return result && first !== undefined && isSigner(first);
}
