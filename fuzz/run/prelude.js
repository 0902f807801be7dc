var a = [1, 2, 3], b = new ArrayBuffer(16, { maxByteLength: 64 }), c = new Uint8Array(b), d = "a-b-c";
// Every callback asks first, so recursion ends.
var left = 40, may = () => left-- > 0, log = console.log;
