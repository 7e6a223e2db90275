import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, relative, resolve } from "node:path";

/** The folders of each package's `src/`, in order. One imports only from those before it, not from those beside it. */
const ROOMS = {
  core: ["check", "read", "report", "conversation", "run", "tool-rules", "node"],
  sovereignbench: ["check", "test-set", "measure", "results", "node"],
  "aap-verification": ["check", "ledger", "log", "score", "results", "node"],
  fidelity: ["check", "score", "judge", ["probe", "review"], "results", "node"],
  "admission-conformance": ["check", "wire", "admit", "conformance", "results", "node"],
};

const ONE_WAY = "Imports go one way: core ← standards ← umbrella ← web.";
const NO_NODE = "Only src/node may use Node: every other entry runs in a browser.";
const RELATIVE_IMPORT = /(?:\bfrom |^import |\bimport\()"(\.\.?\/[^"]+)"/gm;

/** The package of a source file, and its folder under `src/`, if it is in one. Generated code is part of `check`. */
function locate(file) {
  const [, name, folder] = /.*packages[\\/]([\w-]+)[\\/]src[\\/](?:([\w-]+)[\\/])?/.exec(file) ?? [];
  return { name, folder: folder === "generated" ? "check" : folder };
}

/** Visits the path of each import and re-export, those of types included. */
function onImports(visit) {
  const selector = "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType";
  return { [selector]: ({ source }) => typeof source?.value === "string" && visit(source) };
}

function resolveSource(from, path) {
  return resolve(dirname(from), path.replace(/\.js$/, ".ts"));
}

/** Keeps the packages apart, and Node out of the code that runs in a browser. */
const boundaries = {
  create(context) {
    const { name, folder } = locate(context.filename);
    const isUmbrella = name === "crossfoot";
    const forbidden = isUmbrella ? /^@crossfoot\/web/ : /^crossfoot(\/|$)|^@crossfoot\/(?!core(\/|$))/;
    const mayUseNode = (isUmbrella ? ["node", "cli", "mcp"] : ["node"]).includes(folder);
    return {
      ...onImports((node) => {
        const isNode = isBuiltin(node.value) || /\/node(\/|$)/.test(node.value);
        if (forbidden.test(node.value)) context.report({ node, message: ONE_WAY });
        else if (isNode && !mayUseNode) context.report({ node, message: NO_NODE });
      }),
      Program() {
        if (mayUseNode) return;
        const { through, variables } = context.sourceCode.scopeManager.globalScope;
        for (const { identifier: node } of [...through, ...variables.flatMap(({ references }) => references)]) {
          if (node.name === "process" || node.name === "Buffer") context.report({ node, message: NO_NODE });
        }
      },
    };
  },
};

/** Keeps `ROOMS`. The files at the top of `src/` are entries: they import from any room, and no room imports them. */
const rooms = {
  create(context) {
    const { name, folder } = locate(context.filename);
    const order = ROOMS[name]?.map((room) => [room].flat());
    if (!order || folder === undefined) return {};
    const rank = (room) => order.findIndex((names) => names.includes(room));
    const plan = order.map((names) => names.join(", ")).join(" ← ");
    if (rank(folder) < 0)
      return { Program: (node) => context.report({ node, message: `${folder}/ is none of ${plan}.` }) };
    return onImports((node) => {
      if (!node.value.startsWith(".")) return;
      const target = locate(resolveSource(context.filename, node.value)).folder;
      if (target === folder || (rank(target) >= 0 && rank(target) < rank(folder))) return;
      context.report({ node, message: `${folder}/ may not import ${target ?? "an entry"}: the order is ${plan}.` });
    });
  },
};

/** The plugins that look for circles pass over imports of types, which tie files together for a reader all the same. */
const noCircles = {
  create(context) {
    const cleared = new Set();
    /** The shortest chain of imports from `start` back to the file that is linted. */
    function findWayBack(start) {
      const chains = new Map([[start, [start]]]);
      // The map grows as it is walked.
      for (const [file, chain] of chains) {
        if (file === context.filename) return chain;
        for (const next of readImports(file)) {
          if (!chains.has(next) && !cleared.has(next)) chains.set(next, [...chain, next]);
        }
      }
      for (const file of chains.keys()) cleared.add(file);
      return undefined;
    }
    return onImports((node) => {
      const chain = node.value.startsWith(".") && findWayBack(resolveSource(context.filename, node.value));
      const names = chain && chain.map((file) => relative(dirname(context.filename), file));
      if (names) context.report({ node, message: `This import closes a circle: ${names.join(" → ")}.` });
    });
  },
};

/** An editor keeps ESLint running while files change, so what was read is soon forgotten. */
const importsByFile = new Map();
setInterval(() => importsByFile.clear(), 5000).unref();

function readImports(file) {
  if (!importsByFile.has(file)) {
    const matches = existsSync(file) ? readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT) : [];
    importsByFile.set(
      file,
      Array.from(matches, ([, path]) => resolveSource(file, path)),
    );
  }
  return importsByFile.get(file);
}

export const rules = { boundaries, rooms, "no-circles": noCircles };
