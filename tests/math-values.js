// The right values of Math's approximated functions. The completion value lists each that a run gets wrong.
const wrong = [];
function check(name, inputs, right) {
  const results = [Math[name](...inputs), ...(name === "pow" ? [inputs[0] ** inputs[1]] : [])];
  for (const result of results) if (!Object.is(result, right)) wrong.push(`${name}(${inputs}) is ${result}, not ${right}`);
}

// The nearest Numbers, by mpmath at 200 bits or more.
for (const row of [
  ["pow", [2.55, 1.7], 4.910416232366723],
  ["pow", [2.6, 1.7], 5.075217882642357],
  ["pow", [10, -5], 1e-5],
  ["pow", [10, 308], 1e+308],
  ["pow", [10, -320], 1e-320],
  ["pow", [3, 34], 1.6677181699666568e+16],
  ["pow", [2, -1074], 5e-324],
  ["pow", [2, -1075], 0],
  ["pow", [-3, -3], -0.037037037037037035],
  ["atan2", [1.25, 3], 0.3947911196997615],
  ["atan2", [1.35, 3], 0.42285392613294076],
  ["hypot", [1.2, 0.3], 1.236931687685298],
  ["hypot", [2.05, 0.3], 2.071834935510066],
  ["hypot", [1e+308, 1e+308], 1.4142135623730951e+308],
  ["hypot", [5e-324, 5e-324], 5e-324],
  ["hypot", [1.8, 0.3, 7], 7.23394774656273],
  ["hypot", [2.3, 0.3, 7], 7.374279625834649],
  ["hypot", [2, 3, 6], 7],
  ["hypot", [5e-324, 5e-324, 5e-324], 1e-323],
  ["hypot", [1e+308, 1e+308, 1.7e+308], Infinity],
  ["hypot", [1e+300, 5e-324, 1], 1e+300],
  ["acos", [0.05], 1.5207754699891265],
  ["acos", [0.07], 1.5007390337068462],
  ["asin", [0.32], 0.3257294872946302],
  ["asin", [0.4175], 0.4306923225947445],
  ["acosh", [1.6], 1.0469679150031885],
  ["acosh", [2], 1.3169578969248168],
  ["asinh", [1.15], 0.9835661538093553],
  ["asinh", [1.4], 1.1379820462933674],
  ["atan", [2.4], 1.176005207095135],
  ["atan", [3.75], 1.3101939350475555],
  ["atanh", [0.0025], 0.002500005208352865],
  ["atanh", [0.0225], 0.022503798028717985],
  ["cbrt", [2.55], 1.3661972080472342],
  ["cbrt", [2.6], 1.375068867074141],
  ["cbrt", [-27], -3],
  ["cos", [2.3], -0.6662760212798241],
  ["cos", [2.35], -0.702713076773554],
  ["cos", [5.319372648326541e+255], -4.687165924254628e-19],
  ["sin", [2.5], 0.5984721441039565],
  ["sin", [3.65], -0.48678664865569937],
  ["sin", [1e+22], -0.8522008497671888],
  ["sin", [3.141592653589793], 1.2246467991473532e-16],
  ["tan", [2.2], -1.3738230567687946],
  ["tan", [4], 1.1578212823495775],
  ["tan", [1.5707963267948966], 1.633123935319537e+16],
  ["cosh", [1.15], 1.7374148395344102],
  ["cosh", [1.4], 2.1508984653931402],
  ["sinh", [1.15], 1.420778070155357],
  ["sinh", [1.35], 1.7990926350255416],
  ["tanh", [2.55], 0.9878803970168317],
  ["tanh", [2.6], 0.9890274022010992],
  ["exp", [1.15], 3.158192909689767],
  ["exp", [1.7], 5.4739473917272],
  ["exp", [1], 2.718281828459045],
  ["exp", [-745], 5e-324],
  ["exp", [710], Infinity],
  ["expm1", [1.15], 2.158192909689767],
  ["expm1", [1.7], 4.4739473917272],
  ["log", [1.4], 0.3364722366212129],
  ["log", [1.6], 0.47000362924573563],
  ["log2", [1.3], 0.37851162325372983],
  ["log2", [2.55], 1.3504972470841332],
  ["log2", [5e-324], -1074],
  ["log10", [10.4], 1.0170333392987803],
  ["log10", [2.55], 0.4065401804339551],
  ["log10", [1000000000000000], 15],
  ["log1p", [1.6], 0.9555114450274363],
  ["log1p", [1.7], 0.9932517730102833],
]) check(...row);

// The special cases of each clause.
const { PI } = Math, INF = Infinity;
const specials = [NaN, 0, -0, INF, -INF];
for (const [name, rights] of Object.entries({
  acos: [NaN, PI / 2, PI / 2, NaN, NaN],
  acosh: [NaN, NaN, NaN, INF, NaN],
  asin: [NaN, 0, -0, NaN, NaN],
  asinh: specials,
  atan: [NaN, 0, -0, PI / 2, -PI / 2],
  atanh: [NaN, 0, -0, NaN, NaN],
  cbrt: specials,
  cos: [NaN, 1, 1, NaN, NaN],
  cosh: [NaN, 1, 1, INF, INF],
  exp: [NaN, 1, 1, INF, 0],
  expm1: [NaN, 0, -0, INF, -1],
  hypot: [NaN, 0, 0, INF, INF],
  log: [NaN, -INF, -INF, INF, NaN],
  log10: [NaN, -INF, -INF, INF, NaN],
  log1p: [NaN, 0, -0, INF, NaN],
  log2: [NaN, -INF, -INF, INF, NaN],
  sin: [NaN, 0, -0, NaN, NaN],
  sinh: specials,
  sqrt: [NaN, 0, -0, INF, NaN],
  tan: [NaN, 0, -0, NaN, NaN],
  tanh: [NaN, 0, -0, 1, -1],
})) specials.forEach((input, index) => check(name, [input], rights[index]));

for (const name of ["acos", "acosh", "log", "log10", "log2"]) check(name, [1], 0);
for (const name of ["acos", "acosh", "asin", "atanh", "log", "log10", "log1p", "log2", "sqrt"]) check(name, [-2], NaN);
for (const name of ["acos", "asin", "atanh"]) check(name, [2], NaN);
for (const name of ["atanh", "log1p"]) check(name, [-1], -INF);
check("atanh", [1], INF);
check("hypot", [], 0);
check("hypot", [-0, -0], 0);
check("hypot", [1, NaN], NaN);
check("hypot", [NaN, -INF], INF);

// A row has a first argument, and then its result with each of `seconds`.
function checkGrid(name, seconds, rows) {
  for (const [first, ...rights] of rows) seconds.forEach((second, index) => check(name, [first, second], rights[index]));
}
checkGrid("pow", [...specials, 3, -3, 2, -2, 0.5], [
  [NaN, NaN, 1, 1, NaN, NaN, NaN, NaN, NaN, NaN, NaN],
  [INF, NaN, 1, 1, INF, 0, INF, 0, INF, 0, INF],
  [-INF, NaN, 1, 1, INF, 0, -INF, -0, INF, 0, INF],
  [0, NaN, 1, 1, 0, INF, 0, INF, 0, INF, 0],
  [-0, NaN, 1, 1, 0, INF, -0, -INF, 0, INF, 0],
  [1, NaN, 1, 1, NaN, NaN, 1, 1, 1, 1, 1],
  [-1, NaN, 1, 1, NaN, NaN, -1, -1, 1, 1, NaN],
  [-2, NaN, 1, 1, INF, 0, -8, -0.125, 4, 0.25, NaN],
  [0.25, NaN, 1, 1, 0, INF, 1 / 64, 64, 1 / 16, 16, 0.5],
]);
checkGrid("atan2", [...specials, 1, -1], [
  [NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN],
  [INF, NaN, PI / 2, PI / 2, PI / 4, 0.75 * PI, PI / 2, PI / 2],
  [-INF, NaN, -PI / 2, -PI / 2, -PI / 4, -0.75 * PI, -PI / 2, -PI / 2],
  [0, NaN, 0, PI, 0, PI, 0, PI],
  [-0, NaN, -0, -PI, -0, -PI, -0, -PI],
  [1, NaN, PI / 2, PI / 2, 0, PI, PI / 4, 0.75 * PI],
  [-1, NaN, -PI / 2, -PI / 2, -0, -PI, -PI / 4, -0.75 * PI],
]);

wrong.join("\n");
