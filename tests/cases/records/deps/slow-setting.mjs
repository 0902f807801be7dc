export let setting = 1;
setting = await Promise.resolve(21);
console.log("loaded");
