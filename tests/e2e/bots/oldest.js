// Bids nothing, and puts its oldest dice in card order.
"use strict";

const categories = (
  "ONE TWO THREE FOUR FIVE SIX CHOICE FOUR_OF_A_KIND FULL_HOUSE " +
  "SMALL_STRAIGHT LARGE_STRAIGHT YACHT"
).split(" ");
const hand = [];
let groups = {};

require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [message, first, second] = line.split(" ");
    if (message === "READY") console.log("OK");
    if (message === "GET") hand.push(groups[first]);
    if (message === "SCORE") console.log("PUT", categories.shift(), hand.shift());
    if (message === "FINISH") process.exit(0);
    if (message === "ROLL") {
      groups = { A: first, B: second };
      console.log("BID A 0");
    }
  });
