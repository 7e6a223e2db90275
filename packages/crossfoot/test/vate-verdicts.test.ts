import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryPath, scratchFolder } from "@crossfoot/testing";
import { expect, it } from "vitest";
import { crossfoot } from "./cli.js";

const DOORS = {
  link: ["vate link sent/receipt.json sent/done.json", "--trust-bundle"],
  audit: ["vate audit sent", "--trust-bundle"],
  verify: ["verify sent", "--trust"],
};

type Change = (sent: (name: string) => string, cwd: string) => void;

const keep: Change = () => undefined;
const forge: Change = (sent) => {
  writeFileSync(sent("done.json"), readFileSync(sent("done.json"), "utf8").replace('"success"', '"failed"'));
};
const unsign: Change = (sent) => rmSync(sent("done.json.jws"));
const addKeys: Change = (sent, cwd) => {
  for (const name of ["trust.json", "keys"]) cpSync(join(cwd, name), sent(name), { recursive: true });
  writeFileSync(join(cwd, "crossfoot.config.json"), '{"rules": {"core/evidence-lacking": "off"}}');
};

it.each<[string, Change, boolean, string]>([
  ["signed receipts and a trusted bundle", keep, true, "verified"],
  ["no trust bundle", keep, false, "consistent"],
  ["the sender's own keys and settings", addKeys, false, "consistent"],
  ["an unsigned receipt", unsign, false, "consistent"],
  ["an unsigned receipt and a trusted bundle", unsign, true, "failed"],
  ["a changed receipt", forge, true, "failed"],
])("link, audit and verify agree on %s", { timeout: 60_000 }, async (_, change, isTrusted, verdict) => {
  const cwd = scratchFolder();
  const sent = (name: string) => join(cwd, "sent", name);
  cpSync(repositoryPath("tooling/compat/stored/vate"), cwd, { recursive: true });
  mkdirSync(sent(""));
  for (const name of ["receipt.json", "done.json", "done.json.jws"]) cpSync(join(cwd, name), sent(name));
  change(sent, cwd);
  const headlines = new Set<unknown>();
  for (const [name, [command, flag]] of Object.entries(DOORS)) {
    const trust = isTrusted ? [flag!, "trust.json"] : [];
    const { status, json } = await crossfoot([...command!.split(" "), ...trust, "--format", "json"], { cwd });
    expect([status, json().verdict], name).toEqual([verdict === "verified" ? 0 : 1, verdict]);
    headlines.add((json().result ?? json().bundles?.[0].summary)?.headline);
  }
  expect([...headlines]).toEqual([verdict === "failed" ? undefined : expect.stringContaining("1 executed")]);
});
