// Where the package's own WebAssembly is. Bundlers that copy assets know this very expression.
export const ownLocation = () => new URL("./ref262.wasm", import.meta.url).href;
