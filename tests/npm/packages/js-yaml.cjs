const yaml = require("js-yaml");
const value = yaml.load("base: &base { a: 1 }\nother:\n  <<: *base\n  list: [true, ~, 0x10]\n  text: |\n    two\n    lines\n");
console.log(value, yaml.dump(value));
