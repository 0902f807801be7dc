import { enablePatches, produceWithPatches } from "immer";
enablePatches();
const base = { list: [{ done: false }], kept: {} };
const [next, patches] = produceWithPatches(base, (draft) => void draft.list.push({ done: true }));
console.log(next, patches, next.kept === base.kept, Object.isFrozen(next));
