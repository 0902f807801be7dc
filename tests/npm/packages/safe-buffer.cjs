const { Buffer } = require("safe-buffer");
const bytes = Buffer.concat([Buffer.from("héllo"), Buffer.alloc(2, 255)]);
console.log(bytes, bytes.toString("base64"), bytes.readUInt16BE(1), Buffer.isBuffer(bytes));
