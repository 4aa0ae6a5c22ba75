// Refuses anything in our pages that the oldest browsers we support lack, going by MDN's tables.
// The syntax of the scripts is held to that of 2022 by ESLint.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { parse, walk } from "css-tree";
import ts from "typescript";

const OLDEST = { safari: 16.0, firefox: 115 };
const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Those of the oldest browsers that lack `feature`, or have it only under another name. */
function lacking(feature) {
  const has = (oldest) => (way) =>
    parseFloat(String(way.version_added).replace("≤", "")) <= oldest &&
    !(parseFloat(way.version_removed) <= oldest) &&
    !(way.prefix || way.alternative_name || way.flags);
  const support = feature?.__compat?.support;
  return Object.keys(OLDEST).filter((name) => support && ![support[name]].flat().some(has(OLDEST[name])));
}

/** Each feature that a style sheet uses, as its name and its entry in the tables. */
function inStyles(text) {
  const used = [];
  walk(parse(text), function (node) {
    const use = (feature) => used.push([node.property ?? node.name ?? node.unit ?? "nesting", feature]);
    if (node.type === "Declaration" && !this.block.children.some((it) => it.property === `-webkit-${node.property}`))
      use(css.properties[node.property]);
    if (node.type === "Identifier" && this.declaration) use(css.properties[this.declaration.property]?.[node.name]);
    if (node.type.startsWith("Pseudo")) use(css.selectors[node.name]);
    if (node.type === "NestingSelector" || (node.type === "Raw" && node.value.includes("{")))
      use(css.selectors.nesting);
    if (node.type === "Atrule") use(css["at-rules"][node.name]);
    if (node.type === "FeatureRange") use(css["at-rules"].media.range_syntax);
    if (node.type === "Function") use(css.types[node.name] ?? css.types.color[node.name]);
    if (node.type === "Dimension") use(css.types.length[node.unit]);
  });
  return used;
}

/** The same for scripts, which are given as their texts by their paths. TypeScript says what each name belongs to. */
function inScripts(scripts) {
  const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => scripts[path] ?? ts.sys.readFile(path);
  const program = ts.createProgram([...Object.keys(scripts), here("types.d.ts"), here("protocol.d.ts")], options, host);
  const checker = program.getTypeChecker();
  const used = [];
  const visit = (node) => {
    if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text))
      used.push(["lookbehind", javascript.regular_expressions.lookbehind_assertion]);
    if (ts.isClassStaticBlockDeclaration(node))
      used.push(["static block", javascript.classes.static.initialization_blocks]);
    const declarations = (ts.isIdentifier(node) && checker.getSymbolAtLocation(node)?.declarations) || [];
    for (const declaration of declarations.filter((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()))) {
      const name = node.text;
      if (!ts.isPropertyAccessExpression(node.parent) || node.parent.name !== node) {
        used.push([name, api[name] ?? api.Window[name] ?? javascript.builtins[name]]);
        continue;
      }
      // A member may be declared by a base, a mixin or a constructor's type, and MDN files it under one of them.
      const owner = checker.getTypeAtLocation(node.parent.expression).getNonNullableType().symbol?.name;
      const owners = [declaration.parent.name?.text, owner, node.parent.expression.getText(), "Element"];
      const entries = owners
        .map((it) => it?.replace(/^Readonly|Constructor$|Object$/g, "") || "Object")
        .map((it) => api[it]?.[name] ?? api[it]?.[`${name}_static`] ?? javascript.builtins[it]?.[name]);
      used.push([name, entries.find(Boolean)]);
    }
    ts.forEachChild(node, visit);
  };
  Object.keys(scripts).forEach((path) => visit(program.getSourceFile(path)));
  return used;
}

const tooNew = (used) => new Map(used.map(([name, it]) => [name, lacking(it)]).filter(([, who]) => who.length > 0));

// First, that it can fail.
const planted = tooNew([
  ...inStyles("a:has(b) { field-sizing: content; user-select: none; color: color-mix(in srgb, red, blue) }"),
  ...inScripts({
    [here("planted.js")]: `Map.groupBy([], String); AbortSignal.any([]); new Set().union(new Set());
      document.body.showPopover(); requestIdleCallback(String); /(?<=a)b/; [].values().toArray();`,
  }),
]);
assert.equal(
  [...planted.keys()].join(" "),
  "has field-sizing content user-select color-mix groupBy any union showPopover requestIdleCallback lookbehind toArray",
);

const read = (path) => readFileSync(path, "utf8");
const scripts = readdirSync(here("../page")).filter((name) => name.endsWith(".js"));
const found = tooNew([
  ...["../page/style.css", "../../report/src/pack/page.css"].map(here).map(read).flatMap(inStyles),
  ...inScripts(Object.fromEntries(scripts.map((name) => here(`../page/${name}`)).map((path) => [path, read(path)]))),
]);
// Hints for printing a pack, whose page reads as well without them.
["avoid", "page"].forEach((hint) => found.delete(hint));
for (const [name, browsers] of found)
  console.error(`${name} is not in ${browsers.map((it) => `${it} ${OLDEST[it]}`).join(" or ")}`);
process.exitCode = found.size > 0 ? 1 : 0;
