// A default constructor is a built-in, and the heritage is evaluated inside the class's own record.
function mixin(Parent) {
  return class extends Parent {
    get label() {
      const inherited = super.label;
      return "mixed " + inherited;
    }
  };
}
class Base {
  constructor(name = "base") {
    var copy = name;
    this.name = copy;
  }
  get label() { return this.name; }
}
const Leaf = class Inner extends mixin(Base) {
  constructor() {
    const finish = () => { super("leaf"); };
    finish();
    console.log(Inner.name);
  }
};
console.log(new Leaf().label);
