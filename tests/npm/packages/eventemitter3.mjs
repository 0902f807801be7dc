// Its module is a wrapper around its CommonJS.
import { EventEmitter } from "eventemitter3";
const emitter = new EventEmitter().once("word", console.log);
console.log(emitter.emit("word", 1, 2), emitter.emit("word", 3), emitter.eventNames());
