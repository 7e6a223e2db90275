import { readRecord } from "@crossfoot/core/node";
import { aboutKind } from "../kinds/inputs.js";
import { requireAbout } from "../report/build.js";
import type { About } from "../schema/index.js";

/** The declarations, from a file or as they are given. Throws an `InputError` unless they are complete. */
export async function loadAbout(about: string | About): Promise<About> {
  if (typeof about === "string") return readRecord(about, aboutKind);
  requireAbout(about);
  return about;
}
