const semver = require("semver");
console.log(semver.satisfies("1.4.2", "^1.2 || >=3"), semver.inc("1.2.3", "preminor", "beta"), semver.coerce("v2").version);
console.log(semver.sort(["1.10.0", "1.2.0", "1.2.0-rc.1"]), require("semver/ranges/min-version")(">1.2.3").raw);
