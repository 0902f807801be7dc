// Methods, accessors, super and private fields, called on objects of several classes.
class Shape {
  #name;
  constructor(name) { this.#name = name; }
  get name() { return this.#name; }
  weight() { return this.area() + this.name.length; }
}
class Rectangle extends Shape {
  constructor(width, height) { super("rectangle"); this.width = width; this.height = height; }
  area() { return this.width * this.height; }
}
class Square extends Rectangle {
  constructor(side) { super(side, side); }
  weight() { return super.weight() + 1; }
}
function Disc(radius) { this.radius = radius; }
Disc.prototype.weight = function () { return 3 * this.radius * this.radius; };
function round(seed) {
  const shapes = [];
  for (let i = 0; i < 60; i++) shapes.push(new Rectangle(i, seed), new Square(i), new Disc(i));
  let sum = 0;
  for (let pass = 0; pass < 6; pass++) {
    for (const shape of shapes) sum += shape instanceof Square ? shape.weight() * 2 : shape.weight();
  }
  return sum;
}
let total = 0;
for (let seed = 0; seed < ROUNDS; seed++) total = (total + round(seed)) % 1000003;
console.log(total);
