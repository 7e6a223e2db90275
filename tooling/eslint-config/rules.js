import { isBuiltin } from "node:module";

const ONE_WAY = "Imports go one way: core ← standards ← umbrella ← web.";
const NO_NODE = "Only src/node may use Node: every other entry runs in a browser.";

/** Keeps the packages apart, and Node out of the code that runs in a browser. */
const boundaries = {
  create(context) {
    const [, name, folder] = /.*packages[\\/]([\w-]+)[\\/]src[\\/]([\w-]*)/.exec(context.filename);
    const isUmbrella = name === "crossfoot";
    const forbidden = isUmbrella ? /^@crossfoot\/web/ : /^crossfoot(\/|$)|^@crossfoot\/(?!core(\/|$))/;
    const mayUseNode = (isUmbrella ? ["node", "cli", "mcp"] : ["node"]).includes(folder);

    function checkImport({ source: node }) {
      if (typeof node?.value !== "string") return;
      const isNode = isBuiltin(node.value) || /\/node(\/|$)/.test(node.value);
      if (forbidden.test(node.value)) context.report({ node, message: ONE_WAY });
      else if (isNode && !mayUseNode) context.report({ node, message: NO_NODE });
    }

    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": checkImport,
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

/** Finds `b` in `function f({ a }: { a: string; b: string })`. typescript-eslint's own rule needs types, and oxlint has none. */
const noUnusedTypeMember = {
  create: (context) => ({
    ObjectPattern({ properties, typeAnnotation }) {
      if (properties.some(({ type, computed }) => type === "RestElement" || computed)) return;
      const taken = properties.map(({ key }) => key.name ?? key.value);
      for (const { key } of typeAnnotation?.typeAnnotation.members ?? []) {
        if (key && !taken.includes(key.name ?? key.value)) {
          context.report({ node: key, message: "The type declares this member, and the pattern never takes it." });
        }
      }
    },
  }),
};

export const rules = { boundaries, "no-unused-type-member": noUnusedTypeMember };
