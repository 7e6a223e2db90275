import { usable } from "@crossfoot/core";
import { readRecord } from "@crossfoot/core/node";
import { aboutKind } from "../kinds/inputs.js";
import type { About } from "../schema/index.js";

/** The declarations, from a file or as they are given. Throws an `InputError` unless they are complete. */
export async function loadAbout(about: string | About): Promise<About> {
  return typeof about === "string" ? readRecord(about, aboutKind) : usable(aboutKind, about);
}
