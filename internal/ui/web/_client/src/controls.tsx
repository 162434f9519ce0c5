// The controls that several parts of the page use.

import { computed, effect, useSignal, useSignalEffect } from "@preact/signals";
import type { ButtonHTMLAttributes, InputHTMLAttributes, RenderableProps, TargetedSubmitEvent, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keyName, runAction } from "./actions";
import { focusBoard } from "./focus";
import { frame, status } from "./frame";
import { errorText, offline, outcome } from "./lab";
import { bindings, type Action, type Sketch } from "./protocol.gen";

export const Icon = ({ name }: { name: string }): VNode => <svg class="icon" aria-hidden="true"><use href={`icons.svg#${name}`} /></svg>;

/** A button for an action of the key table. Its tooltip gives the key. */
export function ActionButton({ action, ...rest }: ButtonHTMLAttributes & { action: Action }): VNode {
  const binding = bindings.find((row) => row.action === action);
  if (!binding) throw new Error(`the key table has no action ${action}`);
  const { help, keys: [key] } = binding;
  return <button data-action={action} title={key ? `${help} (${keyName(key)})` : help} onClick={() => runAction(binding)} {...rest} />;
}

/** An input that takes the lab's value when that changes, and otherwise keeps what is being typed or dragged. */
export function Field({ value, ...rest }: InputHTMLAttributes & { value?: string | number }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => effect(() => {
    if (input.current?.matches(":active") && frame.value) return; // having read the frame, this runs again at the next one
    if (input.current && value !== undefined) input.current.value = String(value);
  }), [value]);
  return <input ref={input} {...rest} />;
}

/** Changes whenever what a form complained of may have been mended by other means. */
const situation = computed(() => JSON.stringify([offline.value, outcome.value?.running, status.rule, status.size, status.edges, status.seed, status.canGoBack]));

/** A form that acts on its fields. An error shows under it; otherwise, experiments aside, the board gets the focus. */
export function Form({ id, submit, children }: RenderableProps<{ id: string; submit: (fields: Record<string, string>) => unknown }>): VNode {
  const error = useSignal("");
  useLayoutEffect(() => situation.subscribe(() => (error.value = "")), []);
  const onSubmit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    Promise.resolve(submit(Object.fromEntries(new FormData(form)) as Record<string, string>)).then(() => {
      error.value = "";
      if (form.contains(document.activeElement) && !form.closest("#experiments-panel")) focusBoard();
    }, (reason: unknown) => (error.value = errorText(reason)));
  };
  return (
    <form id={id} onSubmit={onSubmit} onInput={() => (error.value = "")}>
      {children}
      <p class="error" role="alert">{error}</p>
    </form>
  );
}

/** Asks first, since what it deletes cannot be brought back. */
export function DeleteButton({ what, onDelete }: { what: string; onDelete: () => void }): VNode {
  const isAsking = useSignal(false);
  useSignalEffect(() => {
    const timer = isAsking.value ? setTimeout(() => (isAsking.value = false), 5000) : undefined;
    return () => clearTimeout(timer);
  });
  if (isAsking.value) return <button class="delete asking" onClick={onDelete}>Delete?</button>;
  return <button class="delete" aria-label={`Delete ${what}`} title="Delete" onClick={() => (isAsking.value = true)}><Icon name="clear" /></button>;
}

/** A button with a picture of a pattern. */
export function Card({ sketch, title, note, ...rest }: ButtonHTMLAttributes & { sketch: Sketch; title: string; note: string }): VNode {
  // Small objects share one scale, so that a block looks smaller than a pulsar.
  const side = Math.max(sketch.width, sketch.height, 64);
  return (
    <button class="card" title={title} {...rest}>
      <svg viewBox={`${(sketch.width - side) / 2} ${(sketch.height - side) / 2} ${side} ${side}`} aria-hidden="true"><path d={sketch.path} /></svg>
      <b>{title}</b>
      <small>{note}</small>
    </button>
  );
}

/** Writes a share to three significant figures, as "12.5%". */
export const percent = (share: number): string => `${+(100 * share).toPrecision(3)}%`;

export const dateText = (time: number): string => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
