// The rule's panel: typed, picked from a list, or toggled count by count.

import type { Catalog } from "./catalog";
import { element, input, make, makeButton, setPressed, setText, setValue } from "./dom";
import type { Lab } from "./lab";
import { onSubmit } from "./panels";

const neighbourhoods = { four: 4, six: 6, eight: 8 };

export function setUpRule(lab: Lab, { rules }: Catalog): void {
  onSubmit(lab, "rule-form", ({ rule = "" }) => ({ do: "rule", rule }));

  const toggles = (["birth", "survival"] as const).flatMap((clause) =>
    Array.from({ length: 9 }, (_, count) => {
      const flip = (): void => {
        const counts = lab.status?.counts;
        if (!counts) return;
        counts[clause] ^= 1 << count; // in place, so that a second click need not wait for a frame
        lab.send({ do: "counts", ...counts });
      };
      const toggle = makeButton("", flip, String(count));
      toggle.ariaLabel = `${clause} with ${count}`;
      element(clause).append(toggle);
      return { toggle, clause, count };
    }),
  );

  const list = rules.map(({ name, spelling, description }) => {
    const row = makeButton("row", () => lab.send({ do: "rule", rule: name }), make("b", "", name), make("code", "", spelling), make("small", "", description));
    element("rule-list").append(row);
    return { row, spelling };
  });

  lab.on("status", ({ rule, counts, clauses }) => {
    setValue(input("rule-field"), rule);
    setText("clauses", clauses?.join(" ") ?? "");
    element("counts").hidden = counts === null;
    for (const { row, spelling } of list) setPressed(row, spelling === rule);
    if (!counts) return;
    for (const { toggle, clause, count } of toggles) {
      toggle.disabled = count > counts.neighbours;
      setPressed(toggle, ((counts[clause] >> count) & 1) === 1);
    }
    for (const [id, neighbours] of Object.entries(neighbourhoods)) setPressed(element(id), neighbours === counts.neighbours);
  });
}
