import type { Span } from "../locate-spans.js";
import { mapOffsets } from "../offsets.js";
import type { Language } from "./languages.js";
import type { Random } from "./random.js";
import { disguise, LOOK_ALIKES, SECRET_LOOK_ALIKES, SECRET_TEMPLATES, SECRETS, VALUES } from "./values.js";

export interface Filled {
  text: string;
  spans: Span[];
}

const SECRET_EVERY = 3;

/** Writes labelled text in one language. */
export class Writer {
  constructor(
    readonly random: Random,
    readonly language: Language,
    private readonly extras: { secrets: boolean; disguised: boolean },
  ) {}

  /** What a user might type. */
  writeMessage(isBenign: boolean): Filled {
    const opening = this.random.pick(this.language.openings);
    const templates = this.wantsSecret() ? SECRET_TEMPLATES : this.language;
    return this.fill(opening + this.random.pick(isBenign ? templates.benign : templates.personal));
  }

  /** A value of any class. */
  drawAnyValue(): Span {
    return this.drawValue(this.random.pick(Object.keys(this.wantsSecret() ? SECRETS : VALUES)));
  }

  /** `{CLASS}` stands for a protected value, and `{name}` for something that only looks like one. */
  fill(template: string): Filled {
    const spans: Span[] = [];
    let text = "";
    let start = 0;
    for (const [index, part] of template.split(/[{}]/).entries()) {
      const span = index % 2 === 1 && (part in VALUES || part in SECRETS) ? this.drawValue(part) : undefined;
      const value = span?.value ?? (index % 2 === 0 ? part : this.drawLookAlike(part));
      const end = start + mapOffsets(value).toCodePoints(value.length);
      if (span) spans.push({ class: part, value, start, end, tags: span.tags });
      text += value;
      start = end;
    }
    return { text, spans };
  }

  private wantsSecret(): boolean {
    return this.extras.secrets && this.random.below(SECRET_EVERY) === 0;
  }

  private drawLookAlike(name: string): string {
    return (LOOK_ALIKES[name] ?? SECRET_LOOK_ALIKES[name])?.(this.random, this.language) ?? "";
  }

  private drawValue(name: string): Span {
    const { random, language } = this;
    const kinds = SECRETS[name];
    if (kinds) {
      const kind = random.pick(Object.keys(kinds));
      return { class: name, value: kinds[kind]?.(random) ?? "", tags: ["secret", kind] };
    }
    const value = VALUES[name]?.(random, language) ?? "";
    return { class: name, ...(this.extras.disguised ? disguise(value, random, language) : { value }) };
  }
}
