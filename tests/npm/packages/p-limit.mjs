import pLimit from "p-limit";
const limit = pLimit(2);
const work = async (n) => (console.log("start", n, limit.activeCount, limit.pendingCount), n * n);
console.log(await Promise.all([1, 2, 3, 4].map((n) => limit(work, n))));
