import { expect, test } from "vitest";
import { timeLeft } from "./wording";

test("the time left is rounded down, and leaves out what is zero", () => {
  expect([86_400, 86_399, 3_540, 59].map(timeLeft)).toEqual([
    "24 h left",
    "23 h 59 min left",
    "59 min left",
    "Under a minute left",
  ]);
});
