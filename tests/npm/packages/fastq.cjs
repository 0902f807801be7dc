const queue = require("fastq")((task, done) => process.nextTick(done, null, task * 2), 2);
queue.drain = () => console.log("drained");
for (const task of [1, 2, 3]) queue.push(task, (error, result) => console.log(error, result, queue.length()));
