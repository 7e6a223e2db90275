import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import * as node from "../src/node/index.js";
import { verifyAdmissionReceipt } from "../src/admit/index.js";
import { keys, type Name, settingsOf, shop, START, trustBundle, usd } from "./shop.js";

async function running() {
  const folder = scratchFolder();
  const files = {
    policy: join(folder, "policy.json"),
    trustBundle: join(folder, "trust.json"),
    key: join(folder, "keys"),
  };
  for (const { kid, issuer_id: issuer, allowed_evidence_types: evidenceTypes } of trustBundle().issuers) {
    const name = (Object.keys(keys) as Name[]).find((one) => keys[one].kid === kid)!;
    await node.saveKey(keys[name], join(files.key, name), { bundle: files.trustBundle, issuer, evidenceTypes });
  }
  writeFileSync(files.policy, JSON.stringify(settingsOf().policy));
  return { files, ...(await shop(await node.watchSettings(files))) };
}

it("a running guard follows a rotation, and its earlier receipts still verify", async () => {
  const { files, refund, clock } = await running();
  const before = await refund("1");
  const { kid } = await node.rotateKey(keys.shop.kid, {
    bundle: files.trustBundle,
    stem: join(files.key, "shop-2"),
    overlapMs: 0,
    now: START,
  });
  clock.now += 1000;
  const after = await refund("1");
  expect([after.code, after.receipt.verifier.key_id]).toEqual(["ran", kid]);
  const faults = async () =>
    Promise.all(
      [before, after].map(
        async ({ receipt }) => (await verifyAdmissionReceipt(receipt, await node.readTrust(files.trustBundle))).length,
      ),
    );
  expect(await faults()).toEqual([0, 0]);
  await node.revokeKey(join(files.key, "shop.private.jwk"), files.trustBundle);
  expect(await faults()).toEqual([1, 0]);
});

it("a revocation applies to every call that starts after it", async () => {
  const { files, refund } = await running();
  await node.revokeKey(keys.wallet.kid, files.trustBundle);
  const results = await Promise.all([1, 2, 3].map(() => refund("1")));
  expect(results.map(({ receipt }) => receipt.decision.reason_codes[0])).toEqual(Array(3).fill("TRUST_ANCHOR_REVOKED"));
});

it("a guard whose key is revoked runs nothing until that key is replaced, and the old one stays revoked", async () => {
  const { files, refund } = await running();
  const rotate = (kid: string, name: string) =>
    node.rotateKey(kid, { bundle: files.trustBundle, stem: join(files.key, name), now: START });
  await node.revokeKey(keys.shop.kid, files.trustBundle);
  const denied = await refund("1");
  const second = await rotate(keys.shop.kid, "shop-2");
  expect([denied.code, (await refund("1")).code]).toEqual(["TRUST_ANCHOR_REVOKED", "ran"]);
  expect(await verifyAdmissionReceipt(denied.receipt, await node.readTrust(files.trustBundle))).toHaveLength(1);
  expect([second.wasRevoked, (await rotate(second.kid, "shop-3")).wasRevoked]).toEqual([true, false]);
});

it("a broken policy denies until it is fixed, and a new version does not refill a budget", async () => {
  const { files, refund, ran } = await running();
  const publish = (policy_version: string) =>
    writeFileSync(files.policy, JSON.stringify({ ...settingsOf({ max_total: usd("12") }).policy, policy_version }));
  publish("2");
  await refund("10");
  writeFileSync(files.policy, "{");
  expect([(await refund("1")).code, (await refund("1")).code]).toEqual(Array(2).fill("CONFIGURATION_UNAVAILABLE"));
  publish("3");
  await refund("10");
  expect(ran.map(({ amount }) => amount)).toEqual(["10", "2"]);
});

it("a key that is not in the bundle is neither rotated nor revoked", async () => {
  const { files } = await running();
  const before = readFileSync(files.trustBundle, "utf8");
  await expect(node.revokeKey("nobody", files.trustBundle)).rejects.toMatchObject({ reason: "not-found" });
  const taken = { bundle: files.trustBundle, stem: join(files.key, "agent") };
  await expect(node.rotateKey(keys.shop.kid, taken)).rejects.toMatchObject({ reason: "would-overwrite" });
  expect(readFileSync(files.trustBundle, "utf8")).toBe(before);
});

it("signing several files says which were done when one fails", async () => {
  const { files, authority } = await running();
  // The second name leaves no room for the ending of its signature.
  const paths = ["a.json", "b".repeat(254)].map((name) => join(files.key, name));
  for (const path of paths) writeFileSync(path, authority.content);
  await expect(node.signFiles(paths, join(files.key, "wallet.private.jwk"), { force: true })).rejects.toMatchObject({
    done: [`wrote ${paths[0]}.jws`],
  });
});

it("calls that come together are signed on several threads, each with its own receipt's signature", async () => {
  const { files, refund } = await running();
  const calls = await Promise.all(Array.from({ length: 12 }, () => refund("1")));
  const trust = { ...(await node.readTrust(files.trustBundle)), now: START };
  const faults = await Promise.all(calls.map(({ receipts }) => verifyAdmissionReceipt(receipts!.admission, trust)));
  expect(faults).toEqual(calls.map(() => []));
});
