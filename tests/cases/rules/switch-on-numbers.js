// A switch over many whole numbers still compares with ===, takes the first equal test, and falls through.
function pick(value) {
  let path = "";
  switch (value) {
    case -2: path += "a";
    case 0: path += "b"; break;
    default: path += "?";
    case 1: path += "c"; break;
    case 0: path += "never"; break;
    case 4: path += "d"; break;
    case 7: path += "e";
  }
  return path;
}
console.log([-3, -2, -1, -0, 0.5 + 0.5, 1.5, 4, 7, 8, "4", 4n, NaN, 2 ** 63, -(2 ** 63), null].map(pick).join());
