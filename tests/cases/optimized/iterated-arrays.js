// Spreading and iterating an array take a shortcut only while the program cannot tell.
const often = (work) => { let last; for (let turn = 0; turn < 40; turn++) last = work(turn); return last; };
const list = (...values) => values.map(String).join();
const spread = (values) => list(...values);
const firstTwo = ([first, second]) => list(first, second);
const until = (values, end) => { const seen = []; for (const value of values) { if (value === end) break; seen.push(value); } return spread(seen); };
const all = (values) => console.log(spread(values), "|", firstTwo(values), "|", until(values, 3));

often(() => [spread([1, 2]), firstTwo([1, 2, 3]), until([1, 2, 3, 4], 3)]);
all([1, 2, 3, 4]);
all([1, , 3]);
all("abc");
console.log(spread(Array.from({ length: 40 }, (_, index) => index)).length);

const growing = [1];
for (const value of growing) if (value < 4) growing.push(value + 1);
const shrinking = [1, 2, 3, 4];
for (const value of shrinking) shrinking.pop();
console.log(growing, shrinking);

Array.prototype[1] = "inherited";
all([1, , 3]);
delete Array.prototype[1];
Array.prototype.length = 0;

const iteratorPrototype = Object.getPrototypeOf([].values());
let closed = 0;
iteratorPrototype.return = () => ({ value: closed++ });
all([1, 2, 3, 4]);
delete iteratorPrototype.return;
console.log(closed);

const { next } = iteratorPrototype;
iteratorPrototype.next = function () { const { value, done } = next.call(this); return { value: value * 10, done }; };
const scaled = [spread([1, 2]), firstTwo([1, 2])];
iteratorPrototype.next = next;
console.log(scaled);
