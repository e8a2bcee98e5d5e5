// Print as JSON every call in a folder, with what the TypeScript compiler resolves it to. `references.py` runs this.
//
// node benchmarks/typescript_calls.cjs TYPESCRIPT_PACKAGE FOLDER

const [typescriptPackage, folder] = process.argv.slice(2);
const ts = require(typescriptPackage);

const suffixes = [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"];
const files = new Set(ts.sys.readDirectory(folder, suffixes, ["**/node_modules", "**/dist"]));
const program = ts.createProgram([...files], {
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  target: ts.ScriptTarget.ESNext,
});
const checker = program.getTypeChecker();

function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

/** Return the name that a call, a `new` or a JSX tag invokes, if it has one. */
function calleeOf(node) {
  let callee;
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) callee = node.expression;
  if (ts.isJsxOpeningLikeElement(node)) callee = node.tagName;
  if (callee && ts.isPropertyAccessExpression(callee)) callee = callee.name;
  return callee && ts.isMemberName(callee) ? callee : undefined;
}

/** Say whether a declaration is of a function or a class, and not of a parameter or another value. */
function isCallable(declaration) {
  const value = declaration.initializer ?? declaration.parent.right;
  const defined = ts.isParameter(declaration) ? declaration : (value ?? declaration);
  return [declaration, defined].some((node) => ts.isFunctionLike(node) || ts.isClassLike(node));
}

/** List the declarations of what a name stands for, through any imports. */
function declarationsOf(name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  return symbol?.declarations ?? [];
}

function describe(callee) {
  const declarations = declarationsOf(callee);
  const targets = [];
  for (const declaration of declarations) {
    const name = ts.getNameOfDeclaration(declaration);
    const file = declaration.getSourceFile().fileName;
    if (name && ts.isMemberName(name) && files.has(file) && isCallable(declaration)) {
      targets.push({ name: name.text, file, line: lineOf(name) });
    }
  }
  return {
    file: callee.getSourceFile().fileName,
    line: lineOf(callee),
    spelt: callee.text,
    resolved: declarations.length > 0,
    targets: targets.slice(0, 1), // overloads are one definition
  };
}

const calls = [];
function visit(node) {
  const callee = calleeOf(node);
  if (callee) calls.push(describe(callee));
  ts.forEachChild(node, visit);
}
for (const source of program.getSourceFiles()) {
  if (files.has(source.fileName)) visit(source);
}
console.log(JSON.stringify(calls));
