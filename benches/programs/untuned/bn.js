// Big integers in words of 26 bits: modular powers, and a factorial in decimal.
import BN from "bn.js";
import { report } from "../support.js";

const modulus = new BN(2).pow(new BN(1279)).subn(1);
const ring = BN.mont(modulus);
let power = new BN(3).toRed(ring);
for (let round = 0; round < 1; round++) power = power.redPow(modulus.subn(2 + round));
let factorial = new BN(1);
for (let n = 2; n < 1500; n++) factorial = factorial.mul(new BN(n));
report(`${power.fromRed()} ${factorial}`);
