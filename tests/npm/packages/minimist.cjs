console.log(require("minimist")(["-x", "3", "-abc", "--deep.key=v", "--no-colour", "file", "--", "-y"]));
