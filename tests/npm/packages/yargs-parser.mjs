import parse from "yargs-parser";
console.log(parse("--dry-run -n 3 --list a b --file ./a/../b", { array: ["list"], normalize: ["file"] }));
