// A site that has run many times still sees each change to a prototype.
const read = (object) => object.value;
const write = (object) => ((object.value = "written"), Object.hasOwn(object, "value"));
const warm = (work, make) => {
  for (let i = 0; i < 50; i++) work(make());
};
const chain = () => {
  const top = {};
  const middle = Object.create(top);
  return { top, middle, make: () => Object.create(middle) };
};
const changes = {
  "added far": ({ top }) => (top.value = "far"),
  "added near": ({ top, middle }) => ((top.value = "far"), (middle.value = "near")),
  deleted: ({ top }) => delete top.value,
  "made a getter": ({ top }) => Object.defineProperty(top, "value", { get: () => "getter", set() {} }),
  frozen: ({ top }) => Object.freeze(Object.assign(top, { value: "frozen" })),
  "given another parent": ({ middle }) => Object.setPrototypeOf(middle, { value: "other" }),
  "given a proxy": ({ top }) => Object.setPrototypeOf(top, new Proxy({}, { get: () => "trap", set: () => true })),
};
for (const isThere of [false, true]) {
  for (const [name, change] of Object.entries(changes)) {
    const objects = chain();
    if (isThere) objects.top.value = "first";
    warm(read, objects.make);
    warm(write, objects.make);
    change(objects);
    console.log(name, read(objects.make()), write(objects.make()));
  }
}

const shapes = Array.from({ length: 300 }, (_, i) => Object.create({ value: i }, { ["own" + i]: { value: 0 } }));
const sum = () => shapes.reduce((total, object) => total + read(object), 0);
console.log(sum(), sum());
Object.getPrototypeOf(shapes[7]).value = 1007;
console.log(sum());
