/** @import { Fault } from "./types.js" */

/** Why a call has no result. */
export class Ref262Error extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.name = "Ref262Error";
    this.fault = fault;
  }
}
