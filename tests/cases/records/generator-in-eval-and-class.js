// A generator method keeps its block records, and what eval added, across yields.
const shelf = {
  *items(...names) {
    for (const name of names) {
      eval("var last = name;");
      switch (name) {
        case "b":
          let loud = name + "!";
          yield loud;
          break;
        default:
          yield last;
      }
    }
  },
};
class Reader {
  static *all() {
    const [first, ...others] = shelf.items("a", "b");
    yield first + others;
  }
}
for (var text of Reader.all()) console.log(text);
