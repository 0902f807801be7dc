const target = new EventTarget();
const removed = () => console.log("removed before its turn");
function first(event) {
  console.log("first", this === target, event.target === target, event.currentTarget === target, event.eventPhase);
  target.removeEventListener("ping", removed);
}
target.addEventListener("ping", first);
target.addEventListener("ping", first);
target.addEventListener("ping", removed);
target.addEventListener("ping", () => console.log("once"), { once: true });
target.addEventListener("ping", { handleEvent: (event) => event.preventDefault() });
const event = new Event("ping", { cancelable: true });
console.log(target.dispatchEvent(event), event.defaultPrevented, event.currentTarget, event.eventPhase);
console.log(target.dispatchEvent(new Event("ping")));

class Button extends EventTarget {}
const button = new Button();
button.addEventListener("click", (event) => {
  console.log(event.detail);
  event.stopImmediatePropagation();
});
button.addEventListener("click", () => console.log("stopped before its turn"));
button.dispatchEvent(new CustomEvent("click", { detail: { x: 1 } }));
