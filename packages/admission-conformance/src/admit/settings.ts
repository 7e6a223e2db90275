import { option, type OptionChecks } from "@crossfoot/core";
import { withDeadline } from "@crossfoot/core/run";
import { digestOf } from "../check/canonical/digest.js";
import { refuse, type Refusal } from "../wire/refusal.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { AdmissionReceipt, Policy } from "../check/schema/index.js";
import { barRefusal, standingRefusal } from "../wire/trust.js";
import { type ClaimsReader, claimsReader } from "./gates/evidence.js";
import { policyKind, reliableCopy } from "../check/enforceable.js";
import { receiptSigner } from "./receipts.js";
import { EVIDENCE_TYP, Signatures } from "../wire/signatures.js";
import { type JwsMaker, jwsMaker, signerOf } from "../wire/keys.js";
import type { CommonOptions, Settings, TrustAnchor } from "./types.js";

export const DEFAULT_TIMEOUT_MS = 5000;

/** Settings that have been checked and made ready. */
export interface Configuration {
  policy: Policy;
  policyDigest: string;
  policyRef: string;
  signatures: Signatures;
  readClaims: ClaimsReader;
  kid: string;
  signReceipt: (receipt: AdmissionReceipt) => Promise<string>;
  signBytes: JwsMaker;
  /** The bundle's entries for the verifier's own key. It need not have any. */
  ownAnchors: TrustAnchor[];
  /** Set while new settings cannot be loaded. The rest is then the last that could, and serves to sign the denial. */
  failure?: Refusal;
}

export const commonOptionChecks: OptionChecks<CommonOptions> = {
  policy: option.required(option.any),
  trustBundle: option.required(option.any),
  publicKey: option.required(option.callable),
  signingKey: option.required(option.any),
  reload: option.callable,
  hook: option.callable,
  timeoutMs: option.timeout,
  onWarning: option.callable,
  now: option.callable,
};

/** A function that gives the configuration in force. `warningOf` is asked about each policy as it is loaded. */
export async function configurationSource(
  options: CommonOptions,
  warningOf: (policy: Policy) => string | undefined,
): Promise<() => Configuration | Promise<Configuration>> {
  const {
    reload,
    timeoutMs = DEFAULT_TIMEOUT_MS,
    onWarning = (message) => console.warn(`crossfoot: WARNING: ${message}`),
  } = options;
  async function load(settings: Settings): Promise<Configuration> {
    const configuration = await configure(settings);
    const warning = warningOf(configuration.policy);
    if (warning !== undefined) onWarning(warning);
    return configuration;
  }
  let usable = await load(options);
  let latest = Promise.resolve(usable);
  if (!reload) return () => usable;
  const failed = (cause: unknown): Configuration => {
    const message = "the verifier's policy, trust bundle or key has changed, and cannot be used";
    return { ...usable, failure: { ...refuse("CONFIGURATION_UNAVAILABLE", { pointer: "", message }), cause } };
  };
  function take(settings: Settings | undefined): Promise<Configuration> {
    // Unusable settings keep denying until others come, since the old ones may trust a key that is now revoked.
    if (settings) latest = load(settings).then((loaded) => (usable = loaded), failed);
    return latest;
  }
  // One reload at a time, or a slow answer could replace a newer one. Calls that come meanwhile share the next.
  let running: Promise<Configuration> | undefined;
  let next: Promise<Configuration> | undefined;
  const refresh = (): Configuration | Promise<Configuration> => {
    try {
      const answer = reload();
      if (!answer) return latest;
      return (running = Promise.resolve(answer)
        .then(take, failed)
        .finally(() => (running = undefined)));
    } catch (cause) {
      return failed(cause);
    }
  };
  return () => {
    const shared = (next ??= running?.then(() => ((next = undefined), refresh())));
    return shared ? withDeadline(timeoutMs, () => shared).catch(failed) : refresh();
  };
}

/** Why this verifier may admit nothing at all. */
export function ownRefusal({ failure, ownAnchors }: Configuration, now: string): Refusal | undefined {
  const refusal = ownAnchors
    .map((anchor) => standingRefusal(anchor, { signedAt: now, now }) ?? barRefusal(anchor))
    .find(Boolean);
  return failure ?? (refusal && { ...refusal, message: `this verifier's own key: ${refusal.message}` });
}

async function configure(settings: Settings): Promise<Configuration> {
  const policy = reliableCopy(policyKind, settings.policy);
  const bundle = reliableCopy(trustBundleKind, settings.trustBundle);
  const signer = await signerOf(settings.signingKey);
  const policyDigest = digestOf(policy).value;
  return {
    policy,
    policyDigest,
    policyRef: policy.policy_ref ?? `urn:sha-256:${policyDigest}`,
    signatures: new Signatures(bundle, settings.publicKey),
    readClaims: claimsReader(policy.rules.ignored_claims),
    kid: signer.kid,
    signReceipt: receiptSigner(signer),
    signBytes: jwsMaker(signer, EVIDENCE_TYP),
    ownAnchors: bundle.issuers.filter(
      ({ issuer_id: id, kid }) => kid === signer.kid && (id === policy.issuer.id || kid.startsWith(`${id}#`)),
    ),
  };
}
