// Bodies under gravity, and a strip of the Mandelbrot set.
const bodies = [];
for (let i = 0; i < 6; i++) bodies.push({ x: i * 1.5, y: i * i * 0.25, vx: 0.1 * i, vy: -0.05, mass: 1 + i / 3 });
function advance(dt) {
  for (let i = 0; i < bodies.length; i++) {
    const a = bodies[i];
    for (let j = i + 1; j < bodies.length; j++) {
      const b = bodies[j], dx = a.x - b.x, dy = a.y - b.y;
      const squared = dx * dx + dy * dy + 0.5, pull = dt / (squared * Math.sqrt(squared));
      a.vx -= dx * b.mass * pull;
      a.vy -= dy * b.mass * pull;
      b.vx += dx * a.mass * pull;
      b.vy += dy * a.mass * pull;
    }
    a.x += dt * a.vx;
    a.y += dt * a.vy;
  }
}
function escapeTime(cx, cy) {
  let x = 0, y = 0, n = 0;
  while (n < 60 && x * x + y * y < 4) {
    const next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    n++;
  }
  return n;
}
let total = 0;
for (let round = 0; round < ROUNDS; round++) {
  for (let step = 0; step < 60; step++) advance(0.001);
  for (let column = 0; column < 120; column++) total += escapeTime(column / 48 - 2, (round % 100) / 100);
}
console.log(total, Math.round(bodies[0].x * 1e6));
