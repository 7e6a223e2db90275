import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { InputError } from "@crossfoot/core";
import { fileError, readRecord, withLock, writeFileAtomic } from "@crossfoot/core/node";
import { trustBundleKind } from "../check/kinds/messages.js";
import type { TrustBundle } from "../check/schema/index.js";
import type { TrustAnchor } from "../admit/index.js";

const LOCK_TIMEOUT_MS = 30_000;

/** Lets `edit` replace the anchors of a trust bundle, which is empty if its file is missing. Writers of one bundle take turns. */
export function editBundle<T>(
  path: string,
  edit: (bundle: TrustBundle, save: (issuers: TrustAnchor[]) => void) => T | Promise<T>,
): Promise<T> {
  return withLock(resolveLockPath(path), LOCK_TIMEOUT_MS, async () => {
    const bundle = await readBundleOrNew(path);
    return edit(bundle, (issuers) => writeFileAtomic(path, `${JSON.stringify({ ...bundle, issuers }, null, 2)}\n`));
  });
}

/** One lock, by whatever link the bundle is named, or the last writer would drop the others' anchors. */
function resolveLockPath(bundle: string): string {
  try {
    mkdirSync(dirname(bundle), { recursive: true });
    return existsSync(bundle) ? realpathSync(bundle) : bundle;
  } catch (error) {
    throw fileError("write", bundle, error);
  }
}

async function readBundleOrNew(path: string): Promise<TrustBundle> {
  if (!existsSync(path))
    return { version: "vate-trust-bundle-2026-07", trust_bundle_id: basename(path, ".json"), issuers: [] };
  const bundle = await readRecord(path, trustBundleKind);
  if (/^\s*\{/.test(readFileSync(path, "utf8"))) return bundle;
  const message = `cannot change ${path}: it is not JSON in UTF-8, and writing it anew would lose its form`;
  throw new InputError(message, { reason: "unsupported" });
}
