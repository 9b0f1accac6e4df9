// The package's public API is frozen. After a deliberate addition, run this with UPDATE_API=1.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";

import ts from "typescript";

import * as choque from "../../crates/choque-js/dist/index.js";

const inPackage = (path) => fileURLToPath(new URL(`../../crates/choque-js/${path}`, import.meta.url));
const ENTRIES = ["dist/index.d.ts", "dist/phaser/index.d.ts"].map(inPackage);
const program = ts.createProgram(ENTRIES, { module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();
const [symbols, phaserSymbols] = ENTRIES.map((entry) =>
  checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .sort((a, b) => (a.name < b.name ? -1 : 1)),
);
const declarations = [...symbols, ...phaserSymbols].flatMap((symbol) => symbol.declarations);

test("the API is the one in api.txt", () => {
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const listing = declarations
    .map((node) => `${printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())}\n`)
    .join("");
  if (process.env.UPDATE_API) writeFileSync(inPackage("api.txt"), listing);
  assert.equal(listing, readFileSync(inPackage("api.txt"), "utf8").replaceAll("\r", ""));
  assert.deepEqual(
    Object.keys(choque),
    symbols.filter((symbol) => symbol.valueDeclaration).map((symbol) => symbol.name),
  );
});

test("a class has no member that its type leaves out", () => {
  const inherent = ["length", "name", "prototype", "constructor"];
  for (const node of symbols.flatMap((symbol) => symbol.declarations).filter(ts.isClassDeclaration)) {
    const Class = choque[node.name.text];
    const real = [Class, Class.prototype]
      .flatMap(Object.getOwnPropertyNames)
      .filter((name) => !inherent.includes(name));
    assert.deepEqual(
      real.sort(),
      node.members
        .filter((member) => !ts.isPropertyDeclaration(member)) // A field is the instance's own.
        .map((member) => member.name?.text)
        .filter((name) => name)
        .sort(),
    );
  }
});

test("every item is documented", () => {
  const items = declarations.flatMap((node) => [node, ...(node.members ?? [])]);
  assert.deepEqual(
    items
      .filter((item) => ts.getJSDocCommentsAndTags(item).length === 0 && item.getText() !== "#private;")
      .map((item) => item.getText()),
    [],
  );
});
