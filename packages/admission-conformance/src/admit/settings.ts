// The options that a verifier and a guard share, and the policy, trust bundle and key that are in force.
import { isInputError, isObject, option, type OptionsOf } from "@crossfoot/core";
import { withDeadline } from "@crossfoot/core/run";
import { digestOf } from "../check/canonical/digest.js";
import { policyInputKind, copyReliable } from "../check/enforceable.js";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { Policy, TrustAnchor } from "../check/schema/index.js";
import { toSigner } from "../wire/keys.js";
import { type Refusal, refuse } from "../wire/refusal.js";
import { Signatures, type Trust } from "../wire/signatures.js";
import { checkKeyMaySign, checkKeyInForce } from "../wire/trust.js";
import { DEFAULT_TIMEOUT_MS } from "./decide.js";
import { createClaimsReader, type EvidenceChecks } from "./gates/evidence.js";
import type { PolicyHook } from "./gates/hook.js";
import { findAuthorityWarning } from "./gates/policy.js";
import { createReceiptKey, type Issuer } from "./receipts.js";
import type { StateStore } from "./store/store.js";

/** What a running verifier can be given anew. */
export interface Settings extends Trust {
  policy: Policy;
  signingKey: unknown;
}

/** Gives milliseconds since the epoch; `Date.now` by default. */
export const clockOption = option.typed<() => number>(option.callable);

export const COMMON_OPTIONS = {
  policy: option.required(option.typed<Policy>(option.any)),
  trustBundle: option.required(option.typed<Trust["trustBundle"]>(option.any)),
  publicKey: option.required(option.typed<Trust["publicKey"]>(option.callable)),
  /** What signs receipts: a private JWK with a `kid`, or a `Signer`. */
  signingKey: option.required(option.any),
  /** Called before each decision. It returns new settings if they have changed. While it throws, requests are denied. */
  reload: option.typed<() => Settings | undefined | Promise<Settings | undefined>>(option.callable),
  hook: option.typed<PolicyHook>(option.callable),
  /** How long to wait for the store, the hook or a `reload` that is under way before denying; 5,000 by default. */
  timeoutMs: option.timeout,
  /** Told of a policy under which `require: { authority: false }` leaves an agent its own master; `console.warn` by default. */
  onWarning: option.typed<(message: string) => void>(option.callable),
  now: clockOption,
};

/** Settings that have been checked and made ready. */
export interface Configuration extends Issuer, EvidenceChecks {
  signatures: Signatures;
  /** The bundle's entries for the verifier's own key. It need not have any. */
  ownAnchors: TrustAnchor[];
  /** Set while new settings cannot be loaded. The rest is then the last that could, and serves to sign the denial. */
  failure?: Refusal;
}

export const storeOption = option.required(
  option.is<StateStore>(
    "a StateStore, with the methods update, list and readReceipts",
    (store) =>
      isObject(store) && [store.update, store.list, store.readReceipts].every((one) => option.callable.accepts(one)),
  ),
);

type Options = OptionsOf<typeof COMMON_OPTIONS> & { require?: { authority?: boolean | undefined } | undefined };

/** Follows `reload`. One runs at a time, or a slow answer could bring back a key that a newer one revoked. */
export class LiveSettings {
  /** New settings that are not yet in force. */
  private offered: Settings | undefined;
  private failure: Refusal | undefined;
  private running: Promise<void> | undefined;
  private queued: Promise<void> | undefined;

  private constructor(
    private readonly options: Options,
    /** The last configuration that could be loaded. */
    private usable: Configuration,
  ) {}

  static async open(options: Options): Promise<LiveSettings> {
    return new LiveSettings({ ...options }, await configure(options, options));
  }

  /** The configuration as of a reload that began after this call did. */
  async current(): Promise<Configuration> {
    if (this.running) {
      // The one under way may have looked before the change that this caller must see. All who wait share the next.
      const next = (this.queued ??= this.reloadAfter(this.running));
      try {
        await withDeadline(this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS, () => next);
      } catch (cause) {
        return { ...this.usable, failure: refuseAsUnusable(cause) };
      }
    } else if (this.options.reload) await this.reload();
    return this.latest;
  }

  /** As of the last reload. */
  get latest(): Configuration {
    return this.failure ? { ...this.usable, failure: this.failure } : this.usable;
  }

  private async reloadAfter(earlier: Promise<void>): Promise<void> {
    await earlier;
    this.queued = undefined;
    await (this.running ?? this.reload());
  }

  private reload(): Promise<void> {
    this.running = this.takeNewSettings().finally(() => (this.running = undefined));
    return this.running;
  }

  private async takeNewSettings(): Promise<void> {
    try {
      // Settings that cannot be used are tried again until others come: the old ones may trust a revoked key.
      this.offered = (await this.options.reload?.()) ?? this.offered;
      if (this.offered) this.usable = await configure(this.offered, this.options);
      [this.offered, this.failure] = [undefined, undefined];
    } catch (cause) {
      this.failure = refuseAsUnusable(cause);
    }
  }
}

/** Why this verifier may admit nothing at all. */
export function checkConfiguration(
  { failure, ownAnchors }: Pick<Configuration, "failure" | "ownAnchors">,
  now: string,
): Refusal | undefined {
  const refusal = ownAnchors
    .map((anchor) => checkKeyInForce(anchor, { signedAt: now, now }) ?? checkKeyMaySign(anchor))
    .find(Boolean);
  return failure ?? (refusal && { ...refusal, message: `this verifier's own key: ${refusal.message}` });
}

/** What a retired key signs does not verify, and in a log it would stay among the sound receipts for good. */
export function checkNotRetired({ ownAnchors, failure }: Configuration, now: string): Refusal | undefined {
  // A key is deleted once it is retired, and the bundle that says so is then never loaded.
  if (isInputError(failure?.cause) && failure.cause.reason === "not-found") return failure;
  const refusal = checkConfiguration({ ownAnchors }, now);
  if (refusal?.reason !== "TRUST_ANCHOR_EXPIRED") return undefined;
  return { ...refusal, message: `${refusal.message}; give it the key that came after` };
}

function refuseAsUnusable(cause: unknown): Refusal {
  const message = "the verifier's policy, trust bundle or key has changed, and cannot be used";
  return { ...refuse("CONFIGURATION_UNAVAILABLE", { pointer: "", message }), cause };
}

async function configure(settings: Settings, options: Options): Promise<Configuration> {
  const policy = copyReliable(policyInputKind, settings.policy);
  const bundle = copyReliable(trustBundleKind, settings.trustBundle);
  const key = createReceiptKey(await toSigner(settings.signingKey));
  const warning = options.require?.authority === false ? findAuthorityWarning(policy) : undefined;
  const { onWarning = (message: string) => console.warn(`crossfoot: WARNING: ${message}`) } = options;
  if (warning !== undefined) onWarning(warning);
  const policyDigest = digestOf(policy).value;
  return {
    policy,
    policyDigest,
    policyRef: policy.policy_ref ?? `urn:sha-256:${policyDigest}`,
    signatures: new Signatures(bundle, settings.publicKey),
    readClaims: createClaimsReader(policy.rules.ignored_claims),
    key,
    ownAnchors: bundle.issuers.filter(
      ({ issuer_id: id, kid }) => kid === key.kid && (id === policy.issuer.id || kid.startsWith(`${id}#`)),
    ),
  };
}
