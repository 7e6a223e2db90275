// Parquet, as the Hugging Face Hub and pandas write it. The library loads only when such a file is met.
import { errorMessage, InputError, isArray, isObject, parseJson } from "@crossfoot/core";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { TAGS } from "./layouts.js";
import type { Row } from "./row.js";

/** A row group is decoded whole, and its rows take several times its size. */
const LARGEST_ROW_GROUP = 64 * 2 ** 20;

export async function readParquet(bytes: Uint8Array, name: string, visit: (row: Row) => void): Promise<void> {
  const [{ parquetMetadataAsync, parquetReadObjects }, { compressors }] = await Promise.all([
    import("hyparquet"),
    import("hyparquet-compressors"),
  ]);
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const refuse = (error: unknown): never => {
    throw new InputError(`${name} cannot be read as Parquet: ${errorMessage(error)}`);
  };
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  if (metadata.row_groups.some((group) => group.total_byte_size > LARGEST_ROW_GROUP)) {
    throw new InputError(`${name} has a row group of more than ${LARGEST_ROW_GROUP / 2 ** 20} MiB, the limit`, {
      reason: "too-large",
      hint: "Save it in smaller groups. With pandas: frame.to_parquet(path, row_group_size=10000)",
    });
  }
  const tagNames = findTagNames(
    parseJson(metadata.key_value_metadata?.find(({ key }) => key === "huggingface")?.value ?? ""),
  );
  let count = 0;
  for (const group of metadata.row_groups) {
    const range = { rowStart: count, rowEnd: count + Number(group.num_rows) };
    for (const row of await parquetReadObjects({ file, metadata, compressors, ...range }).catch(refuse)) {
      // Parquet has no lines, so the row's number stands for one.
      const line = ++count;
      // Every 64-bit integer comes as a bigint. Written and read again, only those past 2^53 stay one.
      visit({ value: parseExactJson(stringifyJson(row)), tagNames, place: () => ({ line }) });
    }
  }
}

/** The names of the tags in Hugging Face's description of a data set, if it gives just one list of them. */
export function findTagNames(info: unknown): readonly string[] | undefined {
  const lists = new Map<string, string[]>();
  const search = (value: unknown, isUnderTags: boolean, depth: number): void => {
    if ((!isObject(value) && !isArray(value)) || depth > DEEPEST_FEATURE) return;
    const isTags = isUnderTags || (isObject(value) && TAGS.some((key) => key === value.name));
    for (const [key, member] of Object.entries(value)) {
      if (isTags && key === "names" && isArray(member)) lists.set(JSON.stringify(member), member.map(String));
      else search(member, isTags || TAGS.includes(key), depth + 1);
    }
  };
  search(info, false, 0);
  return lists.size === 1 ? [...lists.values()][0] : undefined;
}

const DEEPEST_FEATURE = 8;
