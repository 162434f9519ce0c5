// The kinds of experiment as the page offers them, and the words for a result.

import type { Result } from "../kept/store";
import type { Card, Outcome } from "../protocol.gen";
import type { Curve } from "./chart";

/** A form's fields are given by label, with their first values. */
export const kinds: Record<string, { title: string; question: string; fields: Record<string, string>; verb: string }> = {
  identify: { title: "Identify", question: "What becomes of this board?", fields: {}, verb: "Identify" },
  sweep: { title: "Sweep", question: "Is there a critical density?", fields: { Size: "128", Runs: "24", Seed: "" }, verb: "Sweep" },
  census: { title: "Census", question: "What do random soups leave?", fields: { Soups: "10,000", Seed: "" }, verb: "Take a census" },
  densest: { title: "Densest", question: "How full can a motionless board be?", fields: { Size: "15", Seconds: "10" }, verb: "Search" },
  oscillator: { title: "Oscillator", question: "What repeats with this period?", fields: { Period: "2", Size: "6", Seconds: "60" }, verb: "Search" },
  spaceship: { title: "Spaceship", question: "What travels at this speed?", fields: { Velocity: "2c/4", Size: "7x5", Seconds: "60" }, verb: "Search" },
  "ship-search": { title: "Long ship", question: "What travels at this speed, at any length?", fields: { Velocity: "c/4", Seconds: "60" }, verb: "Search" },
  gun: { title: "Gun", question: "Can these two collide to make a gun?", fields: { First: "queen-bee", Second: "queen-bee", Seconds: "300" }, verb: "Search" },
  rules: { title: "Rules", question: "In which rules does this pattern repeat?", fields: {}, verb: "Search" },
  parent: { title: "Parent", question: "What could have come just before this board?", fields: { Seconds: "60" }, verb: "Search" },
};

export const titleOf = ({ kind }: Outcome): string => kinds[kind]?.title ?? "Check";

/** Gives the rule, the board and any seed. */
export const settingsOf = ({ recipe }: Outcome): string =>
  [recipe?.fields.rule, recipe?.board, recipe?.fields.seed && `seed ${recipe.fields.seed}`].filter(Boolean).join(" · ");

export const curveOf = ({ outcome }: Result): Curve => ({ name: settingsOf(outcome), points: outcome.points ?? [], ruleFile: outcome.recipe?.ruleFile ?? "" });

/** Returns "still life", or "oscillator, period 2". */
export const natureOf = ({ kind = "", period = 0 }: Card): string => (period > 1 ? `${kind}, period ${period}` : kind);
