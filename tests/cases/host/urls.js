const url = new URL("../a b/./é?q=1 2&q=3#top", "HTTPS://me:pw@Bücher.example:443/x/y/z");
console.log(url, `${url}`, JSON.stringify({ url }));
const changes = { protocol: "http", username: "a@", password: "", host: "[::1]:81", hostname: "0x7f.1", port: "80x", pathname: "a?b", search: "?x=%41", hash: "a b" };
for (const [part, value] of Object.entries(changes)) {
  url[part] = value;
  console.log(part, url[part], url.href);
}
url.port = "none";
url.protocol = "mailto";
console.log(url.href, URL.canParse("/a"), URL.canParse("/a", url), URL.parse("//"), URL.parse("a:b").pathname);
console.log(["blob:https://a.org/1", "blob:blob:https://a.org/1", "file:///a", "ws://a:80"].map((it) => new URL(it).origin));
console.log(Object.assign(new URL("app://host/"), { host: ":" }).href, URL.canParse("..", "file:///a//c:"));
for (const wrong of [() => new URL("nowhere"), () => new URL("a:b", "nowhere"), () => (url.href = "http://")]) {
  try { wrong(); } catch (error) { console.log(error.name, error.message, error.code, error.input); }
}

const { searchParams } = url;
searchParams.append("y", "~ &");
console.log(url.search, url.href);
url.search = "b=1&a=2";
console.log(searchParams, url.searchParams === searchParams);
searchParams.sort();
url.hash = "";
console.log(url.href);
searchParams.append("lost", "");
url.href = "http://a.org/?kept";
console.log(url.href, searchParams);
searchParams.delete("kept");
console.log(url.href, searchParams);

for (const init of [undefined, "??a=b=c&&+=%zz%C3", { a: 1, "\ud800": 2, "\ud801": 3 }, new Map([[1, [2, 3]]]), [["a"]], ["ab"], { [Symbol()]: 1 }]) {
  try { console.log(`${new URLSearchParams(init)}`); } catch (error) { console.log(error.name); }
}
const params = new URLSearchParams("a=1&\uffff=0&b=2&😀=0&a=3&b=4");
console.log(params.get("a"), params.get("c"), params.getAll("a"), params.has("a", 3), params.has("a", 2), params.size);
params.set("a", 5);
params.delete("b", 2);
params.sort();
console.log([...params.keys()].map(escape), [...params.values()], params[Symbol.iterator] === params.entries);
params.forEach((value, name, all) => console.log(value, all.delete(name)));
console.log(params.size);
