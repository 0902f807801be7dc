// Decimal arithmetic on arrays of digits.
import Decimal from "decimal.js";
import { report } from "../support.js";

Decimal.set({ precision: 150 });
let sum = new Decimal(0);
for (let n = 2; n < 130; n++) sum = sum.plus(new Decimal(n).ln().times(Decimal.sin(n)).dividedBy(Decimal.sqrt(n)));
report(sum.toString());
