const _ = require("lodash");
const fp = require("lodash/fp");
const chunk = require("lodash/chunk");
console.log(_.groupBy([1.2, 1.8, 2.4], Math.floor), chunk("abcde", 2), fp.flow(fp.map(String), fp.join("-"))([1, 2]));
console.log(_.template("<%= a %>!")({ a: 1 }), _.cloneDeep({ map: new Map([[1, [2]]]) }), _.isBuffer(Buffer.from("a")));
