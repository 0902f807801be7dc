const show = () =>
  console.log(JSON.stringify([RegExp.input, RegExp.leftContext, RegExp.lastMatch, RegExp.rightContext, RegExp.lastParen, RegExp.$1, RegExp.$2, RegExp.$9]));
/(b)(x)?/.test("abc"), show();
/z/.test("abc"), show();
/(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)(.)/.exec("0123456789ab"), show();
"a1b2c".replace(/(\d)/g, "-"), show();
"a1b2c".match(/\d/g), show();
"a1b2c".search(/(\d)/), show();
"a,b;c".split(/([,;])/), show();
[..."x1y2".matchAll(/(\w)(\d)/g)], show();
RegExp.input = 7, show();
console.log(RegExp.$_, RegExp["$&"], RegExp["$+"], RegExp["$`"], RegExp["$'"]);
