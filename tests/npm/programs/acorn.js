// acorn parses its own source.
console.log(JSON.stringify(acorn.parse(INPUT, { ecmaVersion: "latest", locations: true })));
