import { InputError, show } from "@crossfoot/core";
import { copyWith } from "@crossfoot/core/json";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { type Arguments, fillTemplate, parseArguments, PLACEHOLDER, type Tool } from "./tool.js";

// Over HTTP, a call's arguments are the route's placeholders, and then the query of a GET or DELETE or else the JSON body.

export interface Route {
  method: string;
  path: string;
}

/** The parts of an HTTP request that carry arguments. */
export interface Carried {
  url: URL;
  body: string | Uint8Array | undefined;
}

export function parseRoute({ route, name }: Tool): Route {
  const [method, path] = route?.split(" ") ?? [];
  if (method && path) return { method, path };
  throw new InputError(`the tool ${show(name)} needs a route for HTTP, such as "POST /refunds"`, {
    reason: "invalid-option",
  });
}

const usesQuery = ({ method }: Route): boolean => method === "GET" || method === "DELETE";

export function encodeArguments(
  route: Route,
  args: Arguments,
  origin: string | URL,
): Carried & { body: string | undefined } {
  const url = new URL(origin);
  Object.assign(url, { pathname: fillTemplate(route.path, args), search: "" });
  const inPath = [...route.path.matchAll(PLACEHOLDER)].map(([, name = ""]) => [name, undefined] as const);
  const rest = copyWith(args, Object.fromEntries(inPath));
  if (!usesQuery(route)) return { url, body: canonicalJson(rest) };
  for (const [name, value] of Object.entries(rest)) {
    if (typeof value === "object")
      throw new InputError(`the argument ${show(name)} cannot go in a query: it is not a single value`);
    if (value !== undefined) url.searchParams.set(name, typeof value === "string" ? value : canonicalJson(value));
  }
  return { url, body: undefined };
}

/** The reverse of `encodeArguments`. It throws if the request holds anything else, which no signature would cover. */
export function decodeArguments(route: Route, { url, body }: Carried): Arguments {
  const [wanted, given] = [route.path.split("/"), url.pathname.split("/")];
  const strayPath = new InputError(`the path is not that of ${route.path}`);
  if (wanted.length !== given.length) throw strayPath;
  const named = wanted.flatMap((part, index): [string, string][] => {
    if (part.startsWith("{")) return [[part.slice(1, -1), decodeURIComponent(given[index] ?? "")]];
    if (part === given[index]) return [];
    throw strayPath;
  });
  const hasBody = body !== undefined && body.length > 0;
  if (usesQuery(route) ? hasBody : url.search !== "") {
    throw new InputError(`a guarded ${route.method} cannot have a ${usesQuery(route) ? "body" : "query"}`);
  }
  named.push(...url.searchParams);
  const inBody = hasBody ? parseArguments(body) : {};
  const names = [...Object.keys(inBody), ...named.map(([name]) => name)];
  if (new Set(names).size < names.length) throw new InputError("an argument is given more than once");
  // Copying would lose it, and then no signature would cover it.
  if (named.some(([name]) => name === "__proto__")) throw new InputError('an argument cannot be named "__proto__"');
  return copyWith(inBody, Object.fromEntries(named));
}
