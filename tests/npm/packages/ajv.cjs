const Ajv = require("ajv");
const schema = { type: "object", properties: { age: { type: "integer", minimum: 0 } }, required: ["name"] };
const validate = new Ajv({ allErrors: true }).compile(schema);
console.log(validate({ name: "a" }), validate({ age: -1 }), validate.errors);
