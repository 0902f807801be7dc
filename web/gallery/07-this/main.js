// Why does a method lose its this?
class Lamp {
  room = "hall";
  where() {
    return this.room;
  }
}
const lamp = new Lamp();
console.log(lamp.where());
const where = lamp.where;
console.log(where());
