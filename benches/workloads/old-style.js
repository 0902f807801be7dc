// var, globals, arguments, call, apply and a switch that interprets a little program.
var PUSH = 0, ADD = 1, DUP = 2, SWAP = 3, LOOP = 4;
var program = [PUSH, 1, PUSH, 1, DUP, ADD, SWAP, PUSH, 3, ADD, LOOP, 4];
var stack, pc, turns, total = 0, round;
function sum() {
  var result = 0;
  for (var i = 0; i < arguments.length; i++) result += arguments[i];
  return result % 9973;
}
function Log() { this.entries = []; }
Log.prototype.add = function (entry) { Array.prototype.push.call(this.entries, entry); };
function interpret(log) {
  var top, below;
  for (stack = [], pc = 0, turns = 0; pc < program.length; ) {
    switch (program[pc++]) {
      case PUSH: stack.push(program[pc++]); break;
      case ADD: stack.push(sum(stack.pop(), stack.pop())); break;
      case DUP: stack.push(stack[stack.length - 1]); break;
      case SWAP: top = stack.pop(); below = stack.pop(); stack.push(top, below); break;
      case LOOP: log.add(stack[0]); pc = ++turns < 150 ? program[pc] : pc + 1; break;
    }
  }
}
for (round = 0; round < ROUNDS; round++) {
  var log = new Log();
  interpret(log);
  total += sum.apply(null, log.entries);
}
console.log(total);
