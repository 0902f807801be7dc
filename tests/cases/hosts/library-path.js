// options: --host node
const load = process.getBuiltinModule;
function show(...attempts) {
  for (const attempt of attempts) {
    try {
      console.log(attempt());
    } catch (error) {
      console.log(error.name, error.code, JSON.stringify(error.message));
    }
  }
}

const path = load("path"), url = load("url");
for (const given of ["", ".", "..", "/", "//a", "a/", "/a/b.c.d", "a//b/../.c/", "../../a.", "/../a/./..", "a/..//"]) {
  const results = ["normalize", "dirname", "basename", "extname", "isAbsolute", "parse"].map((name) => path[name](given));
  console.log(JSON.stringify([...results, path.join(given, "", "x"), path.resolve("/r", given), path.relative("/r/s", path.resolve("/r", given))]));
}
show(
  () => [path.basename("a/b.js", ".js"), path.basename("a/.js", ".js"), path.resolve() === process.cwd(), path.join()],
  () => [{ root: "/", name: "a", ext: "b" }, { dir: "d", base: "e" }].map(path.format), () => path.join("a", 1), () => path.resolve(null),
  () => url.pathToFileURL("/a b/#?%é~[^|]\\/").href, () => url.fileURLToPath("file:///a%20b/%C3%A9"), () => url.fileURLToPath("http://a"),
  () => url.fileURLToPath(new URL("file:///a%2Fb")), () => url.fileURLToPath(1), () => url.URL === URL,
  () => [url.domainToASCII("español.com"), url.domainToUnicode("xn--espaol-zwa.com"), url.domainToASCII("a b")],
  () => url.format(new URL("https://a:b@測試.com/?q#f"), { fragment: false, auth: false, unicode: true }),
  () => [process.argv[1].endsWith("/library-path.js"), process.hrtime(process.hrtime()).length, typeof process.hrtime.bigint(), process.stdout.isTTY],
);
