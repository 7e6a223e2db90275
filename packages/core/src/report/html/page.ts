import { sha256 } from "@noble/hashes/sha2.js";
import { type Content, html } from "./markup.js";
import { PAGE_STYLE } from "./style.js";

/** The page's own code. Neither may hold users' text: a script reads that from the page's elements. */
export interface PageExtras {
  /** CSS, added after the shared style. */
  style?: string | undefined;
  /** Runs at the end of the page. The policy allows this script alone, by its hash, and no connection. */
  script?: string | undefined;
}

/** A self-contained page that loads nothing, and runs no script but the one in `extras`. */
export function page(
  title: string,
  body: Content,
  extras: PageExtras & { generator?: string | undefined } = {},
): string {
  const { style = "", script, generator } = extras;
  if (/<\/(script|style)|<!--|\r/i.test(`${style} ${script ?? ""}`)) {
    throw new TypeError("a page's script or style holds text that HTML would change or take for its end");
  }
  const policy = [
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'",
    ...(script === undefined ? [] : [`script-src 'sha256-${hashOf(script)}'`]),
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${{ markup: policy.join("; ") }}">
${generator && html`<meta name="generator" content="${generator}">\n`}<title>${title}</title>
<style>${{ markup: PAGE_STYLE + style }}</style>
</head>
<body><main>
<h1>${title}</h1>
${body}
</main>${script !== undefined && html`<script>${{ markup: script }}</script>`}</body>
</html>
`.markup;
}

function hashOf(script: string): string {
  return btoa(String.fromCharCode(...sha256(new TextEncoder().encode(script))));
}
