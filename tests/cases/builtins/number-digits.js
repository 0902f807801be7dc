// Ties round away from zero, by the exact value of the double.
console.log((2.5).toPrecision(1), (0.125).toExponential(1), (1.005).toPrecision(3), (-99.5).toPrecision(2));
console.log((999.96).toPrecision(4), (1e21).toPrecision(22), (1e-7).toPrecision(2), (0).toExponential(2));
console.log((5e-324).toExponential(20), (0.5).toFixed(0), (-1e-9).toFixed(2), (-0).toPrecision(2));
console.log((0.1).toString(2), (255.5).toString(16), (-0.5).toString(36), (1 / 3).toString(3), (2 ** 64).toString(2).length);
console.log((5e-324).toString(2).length, Number.MAX_VALUE.toString(2).length, (1 - 2 ** -53).toString(8));
console.log([1234567.8915, -0.0004, 999.9996, 0, 1e21, NaN, -Infinity, -123456n].map((n) => n.toLocaleString()).join(" "));
console.log(parseInt("9007199254740993"), parseInt("1" + "0".repeat(400)), parseInt("0".repeat(2000) + "7"), parseInt("-0"));
console.log(parseFloat("1e"), parseFloat("-.5e-1x"), parseFloat("."), parseFloat("+Infinityx"), parseFloat("0x10"));
console.log(Number(2n ** 64n + 2049n), Number(2n ** 64n + 2048n), Number(2n ** 200n + 2n ** 147n + 1n), Number(2n ** 1024n));
console.log(Math.round(0.49999999999999994), Math.round(-0.5), Math.round(2 ** 52 + 1), Math.hypot(NaN, Infinity));
console.log(Math.f16round(1 + 2 ** -11 + 2 ** -40), BigInt.asIntN(2 ** 50, -1n), BigInt.asIntN(8, -129n));
