/** The gallery, by title. The build fills it in. */
declare const EXAMPLES: Record<string, import("./link.js").Files>;
