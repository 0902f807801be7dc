// The right operand of whatever can double a value's size, so that each operation adds only a little.
const small = value => (typeof value === "string" ? value.slice(0, 8) : typeof value === "bigint" ? value % 8n : value);

// An array may hold itself, or have a length of billions.
Array.prototype.toString = () => "array";
