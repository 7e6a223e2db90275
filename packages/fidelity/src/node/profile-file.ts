import { existsSync } from "node:fs";
import { didYouMean, InputError, show } from "@crossfoot/core";
import { readRecord } from "@crossfoot/core/node";
import { profileKind } from "../check/kinds/profile.js";
import { defaultProfile, strictProfile } from "../check/profile/built-in.js";
import type { Profile } from "../check/schema/index.js";

/**
 * The built-in profile `default` or `strict`, or else the one in a JSON or YAML file.
 *
 * @example checkFidelity(record, { parameters: { fidelityProfile: await readProfile("profile.yaml") } })
 */
export async function readProfile(nameOrPath: string): Promise<Profile> {
  const builtIn = [defaultProfile, strictProfile].find(({ name }) => name === nameOrPath);
  if (builtIn) return builtIn;
  if (/^\w+$/.test(nameOrPath) && !existsSync(nameOrPath)) {
    const meant = didYouMean(nameOrPath, [defaultProfile.name, strictProfile.name]);
    throw new InputError(`there is no profile ${show(nameOrPath)}${meant}`, {
      reason: "not-found",
      hint: "Give default, strict or a file.",
    });
  }
  return readRecord(nameOrPath, profileKind);
}
