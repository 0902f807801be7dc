// A physics engine: a stack of boxes falls onto the ground.
import Matter from "matter-js";
import { report } from "../support.js";

const { Bodies, Composite, Composites, Engine } = Matter;
const engine = Engine.create();
const stack = Composites.stack(100, 0, 14, 10, 2, 2, (x, y) => Bodies.rectangle(x, y, 30, 30));
Composite.add(engine.world, [stack, Bodies.rectangle(400, 400, 1600, 40, { isStatic: true })]);
for (let tick = 0; tick < 500; tick++) Engine.update(engine, 1000 / 60);
report(stack.bodies.map(({ position }) => Math.round(position.y / 100)).join());
