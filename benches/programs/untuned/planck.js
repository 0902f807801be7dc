// Box2D, written anew in TypeScript: a pyramid settles.
import { Box, Edge, World } from "planck";
import { report } from "../support.js";

const [world, boxes] = [new World({ gravity: { x: 0, y: -10 }, allowSleep: false }), []];
world.createBody().createFixture(new Edge({ x: -40, y: 0 }, { x: 40, y: 0 }));
for (let row = 0; row < 10; row++) {
  for (let column = row; column < 10; column++) {
    boxes.push(world.createDynamicBody({ x: 1.125 * column - 0.5625 * row, y: 0.75 + 1.25 * row }));
    boxes.at(-1).createFixture(new Box(0.5, 0.5), 5);
  }
}
for (let tick = 0; tick < 200; tick++) world.step(1 / 60);
report(boxes.map((box) => Math.floor(box.getPosition().y)).join());
