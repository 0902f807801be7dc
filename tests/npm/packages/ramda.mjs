import * as R from "ramda";
console.log(R.pipe(R.range(1), R.filter((n) => n % 2), R.scan(R.add, 0))(8), R.over(R.lensPath(["a", 0]), R.inc, { a: [1] }));
