import { isArray, isObject, type JsonObject, pointerTo, show } from "@crossfoot/core";
import { isTag, joinTaggedTokens } from "./conll.js";
import { isLabelStudio, readLabelStudio } from "./label-studio.js";
import {
  BadRow,
  type Draft,
  type DraftSpan,
  findKey,
  readEach,
  type ReadOptions,
  readSpan,
  readSpanLists,
  readText,
  readWord,
  requireList,
  requireObject,
  SPAN_KEYS,
  unpack,
} from "./row.js";
import { createTokenCheck } from "./spans.js";

/** How one format lays out a row, whether the rows come as JSON or as CSV. */
interface Layout {
  fits(row: JsonObject): boolean;
  /** `undefined` if nobody labelled the row. */
  read(row: JsonObject, options: ReadOptions): Draft | undefined;
}

const TEXT = ["text", "source_text", "unmasked_text", "generated_text", "full_text"];
const SPANS = ["ents", "entities", "spans", "label", "labels"];
export const TAGS = ["ner_tags", "tags", "labels"];
export const TEXT_COLUMNS: readonly string[] = [...TEXT, "tokens", "annotation_id"];

const has = (row: JsonObject, ...keys: string[]): boolean => findKey(row, keys) !== undefined;

function buildDraft(row: JsonObject, textField: string | undefined, spans: DraftSpan[]): Draft {
  return {
    text: readText(row, textField === undefined ? TEXT : [textField]),
    spans,
    id: readWord(row, ["id", "uid", "doc_id"]),
    language: readWord(row, ["language", "lang"]),
  };
}

function defineLayout(keys: readonly string[], fits: Layout["fits"]): Layout {
  return { fits, read: (row, { textField }) => buildDraft(row, textField, readSpanLists(row, keys)) };
}

/** Prodigy's verdict on a task or a span. */
function readVerdict(object: unknown): string | undefined {
  const answer = isObject(object) ? readWord(object, ["answer"])?.trim().toLowerCase() : undefined;
  return answer === "accept" || answer === "reject" || answer === "ignore" ? answer : undefined;
}

const isAccepted = (object: unknown): boolean => (readVerdict(object) ?? "accept") === "accept";

/** Prodigy's rows are spaCy's with a verdict. It leaves out `spans` where there are none. */
function readSpacy(row: JsonObject, { textField }: ReadOptions): Draft | undefined {
  if (isArray(row.sentences)) return readParagraph(row);
  if (!isAccepted(row)) return undefined;
  const onTokens = createTokenCheck(row);
  const accepted = (item: unknown, pointer: string): DraftSpan[] =>
    isAccepted(item) ? readSpan(item, pointer).map((span) => onTokens(span, item)) : [];
  const groups = isObject(row.spans) ? Object.entries(row.spans) : undefined;
  const needsList = has(row, "ents", "entities") || (!groups && (has(row, "spans") || readVerdict(row) === undefined));
  const grouped = groups?.flatMap(([name, group]) => readEach(group, pointerTo("/spans", name), accepted)) ?? [];
  const spans = needsList ? grouped.concat(readSpanLists(row, SPANS, accepted)) : grouped;
  // That its spans were rejected does not show that the text has no others.
  if (spans.length === 0 && isArray(row.spans) && row.spans.length > 0) return undefined;
  const draft = buildDraft(row, textField, spans);
  draft.task = readWord(row, ["_input_hash"]);
  return draft;
}

/** The first releases map placeholders to values in `privacy_mask`, and give the offsets in `span_labels`. */
function readAi4privacy(row: JsonObject, { textField }: ReadOptions): Draft {
  if (!has(row, "span_labels") || isArray(unpack(row.privacy_mask))) {
    return buildDraft(row, textField, readSpanLists(row, ["privacy_mask"]));
  }
  const spans = readSpanLists(row, ["span_labels"]).filter((span) => span.class !== "O");
  const unnumbered = spans.map((span) => ({ ...span, class: span.class.replace(/_\d+$/, "") }));
  return buildDraft(row, textField, unnumbered);
}

/** A mention is protected if any annotator would mask it. */
function readTab(row: JsonObject, { textField }: ReadOptions): Draft | undefined {
  const annotators = Object.entries(requireObject(row.annotations, "/annotations"));
  if (annotators.length === 0) return undefined;
  const spans = annotators.flatMap(([name, annotation]) => {
    const pointer = pointerTo("/annotations", name);
    return readEach(requireObject(annotation, pointer).entity_mentions, `${pointer}/entity_mentions`, (item, at) => {
      const need = readWord(requireObject(item, at), ["identifier_type"]);
      const tags = need === undefined ? undefined : [`${need.toLowerCase()} identifier`];
      return need === "NO_MASK" ? [] : readSpan(item, at).map((span) => ({ ...span, tags }));
    });
  });
  return buildDraft(row, textField, spans);
}

function readTokens(row: JsonObject, { tagNames }: ReadOptions): Draft {
  const key = findKey(row, TAGS) ?? "ner_tags";
  const [tokens, tags] = [requireList(row.tokens, "/tokens"), requireList(row[key], `/${key}`)];
  if (tokens.length !== tags.length || tokens.length === 0 || !tokens.every((token) => typeof token === "string")) {
    throw new BadRow("/tokens", "the tokens must be strings, with one tag for each");
  }
  const nameTag = (tag: unknown, index: number): unknown => {
    if (typeof tag !== "number" || !tagNames) return tag;
    const name = tagNames[tag];
    if (name === undefined)
      throw new BadRow(`/${key}/${index}`, `the tag ${tag} has no name: there are ${tagNames.length}, from 0`);
    // Some sets, such as Few-NERD, have bare classes.
    return isTag(name) ? name : `I-${name}`;
  };
  const { text, spans } = joinTaggedTokens(tokens, tagNames ? tags.map(nameTag) : tags, (index) => `/${key}/${index}`);
  return { text, spans, id: readWord(row, ["id"]) };
}

/** A paragraph of spaCy 2's training JSON. A token whose tag is a dash was not labelled. */
function readParagraph(row: JsonObject): Draft | undefined {
  const tokens = readEach(row.sentences, "/sentences", (sentence, at) =>
    readEach(requireObject(sentence, at).tokens, `${at}/tokens`, (token, pointer) => {
      const { orth, ner = "-" } = requireObject(token, pointer);
      if (typeof orth !== "string") throw new BadRow(pointer, `"orth" must be the token's text, not ${show(orth)}`);
      return [{ orth, ner, pointer }];
    }),
  );
  if (tokens.length === 0 || tokens.some(({ ner }) => ner === "-" || ner === "")) return undefined;
  const [words, tags] = [tokens.map(({ orth }) => orth), tokens.map(({ ner }) => ner)];
  return joinTaggedTokens(words, tags, (index) => tokens[index]?.pointer ?? "", readWord(row, ["raw"]));
}

const VALUE_COLUMNS = SPAN_KEYS.value.filter((key) => key !== "text");
const LABEL_COLUMNS = [...SPAN_KEYS.class, ...SPAN_KEYS.start, ...SPAN_KEYS.end, ...VALUE_COLUMNS];

/** A row for each label. A text without labels has one row, with those cells empty. */
function readLabelRow(row: JsonObject, { textField }: ReadOptions): Draft {
  const isBenign = readWord(row, LABEL_COLUMNS) === undefined;
  const draft = buildDraft(row, textField, isBenign ? [] : readSpan(row, "", VALUE_COLUMNS));
  // The id may number the labels and not the texts, so only the text says which rows belong together.
  draft.task = "";
  return draft;
}

function isLabelRow(row: JsonObject): boolean {
  return has(row, ...SPAN_KEYS.class) && has(row, ...SPAN_KEYS.start, "value", "span_text", "entity_value", "entity");
}

/** In the order in which they are tried. */
export const LAYOUTS = {
  tab: { fits: (row) => isObject(row.annotations) && has(row, "text"), read: readTab },
  "label-studio": { fits: isLabelStudio, read: readLabelStudio },
  ai4privacy: { fits: (row) => has(row, "privacy_mask", "span_labels"), read: readAi4privacy },
  gretel: defineLayout(
    ["pii_spans", "entities", "spans"],
    (row) => has(row, "pii_spans") || (has(row, "entities") && has(row, "uid")),
  ),
  nemotron: defineLayout(
    ["spans", "entities"],
    (row) => has(row, "spans") && has(row, "text_tagged", "document_format"),
  ),
  presidio: defineLayout(["spans", "entities"], (row) => has(row, "spans") && has(row, "full_text")),
  prodigy: { fits: (row) => has(row, "_input_hash") || readVerdict(row) !== undefined, read: readSpacy },
  conll: { fits: (row) => has(row, "tokens") && has(row, ...TAGS), read: readTokens },
  csv: { fits: isLabelRow, read: readLabelRow },
  spacy: {
    fits: (row) =>
      isArray(row.sentences) || has(row, "ents", "entities", "spans") || SPANS.some((key) => isArray(unpack(row[key]))),
    read: readSpacy,
  },
} as const satisfies Record<string, Layout>;

export type ImportFormat = keyof typeof LAYOUTS;
export const importFormats = (Object.keys(LAYOUTS) as ImportFormat[]).sort() as readonly ImportFormat[];

export function detectFormat(row: JsonObject): ImportFormat | undefined {
  return (Object.keys(LAYOUTS) as ImportFormat[]).find((name) => LAYOUTS[name].fits(row));
}
