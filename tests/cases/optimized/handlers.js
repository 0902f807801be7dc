// A throw goes to the innermost `try` that is still open, past any that have ended or not begun.
function run(at) {
  const path = [];
  const step = (n) => {
    if (n === at) throw n;
  };
  try {
    step(0);
    try { step(1); } catch { path.push("a"); }
    step(2);
    try {
      try { step(3); } catch { path.push("b"); throw 0; }
      step(4);
      try { step(5); } finally { path.push("f"); }
    } catch { path.push("c"); }
    step(6);
    try { try { step(7); } catch { path.push("d"); } } catch { path.push("e"); }
  } catch { path.push("outer"); }
  return path.join();
}
for (let at = 0; at <= 8; at++) console.log(at, run(at));
