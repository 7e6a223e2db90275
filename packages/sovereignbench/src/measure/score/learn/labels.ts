import type { Evidence } from "./evidence.js";
import { Tally, withoutGlued } from "./tally.js";

const ID = String.raw`(?=[a-f]{0,64}\d)[\da-f]+(?![g-zA-Z])`;
const CAPITALS = String.raw`\p{Lu}{2,}(?:_\p{Lu}+)*`;
const NAME = String.raw`(?<![\p{L}\p{N}_])[A-Za-z][a-z]+(?:_[a-z]+)*(?=[_:#-]${ID})`;
/** A label, and the counter or hash that may follow it. */
const LABEL = new RegExp(`(${CAPITALS}|${NAME})(?:([_:#-]?)(${ID}))?`, "gu");

interface Numbered {
  label: string;
  longest: number;
  hex: boolean;
}

/** Placeholders without brackets, such as `PERSON_NAME`, `EMAIL_2` and `tok_9f3a`. */
export class Labels {
  private readonly plain = new Tally();
  /** By label and separator. */
  private readonly stems = new Tally();
  private readonly numbered = new Map<string, Numbered>();

  study(output: string, evidence: Evidence): void {
    // A filter that writes everything in capitals has not made a label of every word.
    const shouts = output === output.toUpperCase() && !output.includes("_") && output.split(" ").length > 3;
    const input = shouts ? evidence.input.toUpperCase() : evidence.input;
    for (const [all, label = "", separator = "", id] of evidence.novel(LABEL, output)) {
      if (/XX|^[a-f]+$/.test(label) || input.includes(all)) continue;
      if (evidence.overlapsValue(label) || evidence.repeatsValue(label) || evidence.isValueInCapitals(label, output))
        continue;
      // The 939 of CARD_NUMBER939 is no counter if a value ends with it.
      const isRemnant =
        id === undefined ||
        evidence.values.some(
          (value) => value.endsWith(id.slice(-3)) || (separator !== "" && value.includes(separator + id)),
        );
      const stem = label + separator;
      if (!isRemnant && stem.length > 2 && !input.includes(stem)) {
        const { longest = 0, hex = false } = this.numbered.get(stem) ?? {};
        this.numbered.set(stem, { label, longest: Math.max(longest, id.length), hex: hex || /\D/.test(id) });
        this.stems.add(stem);
      } else if (label.length > 2 && label === label.toUpperCase() && !input.includes(label)) this.plain.add(label);
    }
  }

  patterns(): string[] {
    const numbered = withoutGlued(this.stems.seen()).flatMap((stem) => {
      const { label = "", longest = 1, hex = false } = this.numbered.get(stem) ?? {};
      return this.stems.count(stem) > this.plain.count(label) ? `${stem}[0-9${hex ? "a-f" : ""}]{1,${longest}}` : [];
    });
    return [...numbered, ...withoutGlued(this.plain.seen())];
  }
}
