/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { busyWith } from "../../ui/refusals.js";

/** A form that asks the server for something. @param {() => Promise<unknown>} send @param {Child[]} fields */
export function form(send, ...fields) {
  const submit = busyWith(send);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event);
  };
  return h("form", { class: "stack", onsubmit }, ...fields);
}

/** A field that must have more than spaces in it. @param {import("../../ui/dom.js").Attributes} attributes */
export const requiredText = (attributes) =>
  h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
    ...attributes,
  });
