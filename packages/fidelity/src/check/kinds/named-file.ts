import { defineKind, type JsonObject, type Kind, type KindDefinition } from "@crossfoot/core";

type Definition<T, Id extends string> = Pick<KindDefinition<T, Id>, "id" | "title" | "shape" | "rules" | "checked"> & {
  guess: (record: JsonObject) => boolean;
};

/** The kind of a file that a job takes. It is no record of the standard, so `check` knows it only when it is named. */
export function namedFileKind<T, const Id extends string>(definition: Definition<T, Id>): Kind<T, Id> {
  const kind = defineKind<T, Id>({ ...definition, signature: [], recognise: () => false, notChecked: [] });
  return Object.assign(kind, { "~checkIfFits": () => undefined });
}
