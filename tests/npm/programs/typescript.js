// The TypeScript compiler transpiles a file down to ES5.
const compilerOptions = { target: "ES5", module: "CommonJS", downlevelIteration: true, sourceMap: true };
const result = ts.transpileModule(INPUT, { compilerOptions, reportDiagnostics: true });
console.log(result.outputText, result.sourceMapText, result.diagnostics.length);
