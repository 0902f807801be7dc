// A compiler in the style of classes and visitors: it minifies acorn.
import { minify_sync } from "terser";
import { report, source } from "../support.js";

report(minify_sync(source).code);
