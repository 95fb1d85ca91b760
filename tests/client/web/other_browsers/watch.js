// Keeps the page's errors in session storage, where they outlast a reload until a test reads them.
{
  // WebKit fails whatever is still loading when a page is left.
  let isLeft = false;
  addEventListener("beforeunload", () => {
    isLeft = true;
  });
  const note = (text) => {
    if (isLeft) return;
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), text]);
  };
  // A file that fails to load tells only its own element, so this listens on the way down.
  addEventListener(
    "error",
    ({ message, filename, lineno, target }) =>
      note(message ? `${message} at ${filename}:${lineno}` : `Not loaded: ${target.outerHTML}`),
    { capture: true },
  );
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) =>
    note(`Blocked by ${event.violatedDirective}`),
  );
  console.error = (...values) => note(values.join(" "));
}
