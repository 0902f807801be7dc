import { hoisted, late, plain } from "../module-cycle.mjs";
export const early = hoisted();
try { late; } catch (error) { console.log(error.name, plain); }
