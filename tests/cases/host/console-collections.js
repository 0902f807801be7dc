// Holes, columns, and the collections.
const range = (length, item = (index) => index) => Array.from({ length }, (_, index) => item(index));
console.log([1, , , 4, ,], new Array(5), Object.assign([1], { extra: true }), range(6));
console.log(range(7), range(30, (index) => index * index));
console.log(range(120));
console.log(range(101, (index) => index * 1000));
console.log(range(26, (index) => "item " + index), { nested: range(20, (index) => index % 2 === 0) });
console.log(range(8, (index) => ({ index })), range(8, (index) => [index, index]));
console.log(["a", "b", "c", "d", "e", "f", "a much longer string than all the others"]);
console.log(range(9, (index) => (index % 2 ? "日本語" : "é")));
const sparse = [];
sparse[4e9] = 1;
class Stack extends Array {}
console.log(sparse, Stack.from([1, 2]), Object.setPrototypeOf([1], null));
console.log(new Map(), new Map([["a", { b: 1 }], [{ c: 1 }, [2]]]), new Set(), new Set([1, "a", [2]]));
console.log({ a: { b: { map: new Map([[1, 2]]), set: new Set([1]) } } }, new Set(range(7)));
const map = new Map([[1, 2], [3, 4]]);
const keys = map.keys();
keys.next();
console.log(keys, map.entries(), new Set([1]).values(), new WeakMap(), new WeakSet());
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected);
