// Keeps half-typed words through a reload, and brings the box into view when an idea fills it.
if (!window.adjudicatorWordsBox) {
  window.adjudicatorWordsBox = true;
  const BOX = '[class*="st-key-intent-"] input';
  const KEPT = "half-typed";
  const TIME_TO_SETTLE = 20000;

  addEventListener("input", (event) => {
    if (event.target.matches(BOX)) sessionStorage.setItem(KEPT, event.target.value);
  }, true);
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches(BOX)) sessionStorage.removeItem(KEPT);
  }, true);
  addEventListener("click", (event) => {
    if (event.target.closest('[data-testid="stFormSubmitButton"]')) sessionStorage.removeItem(KEPT);
    if (event.target.closest('[class*="st-key-try-"]')) document.querySelector(BOX)?.scrollIntoView({ block: "center" });
  }, true);

  // React hears only of a value that is set through the element's own setter.
  const type = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
  // The page may draw the box afresh while it loads, so this keeps trying until it has settled.
  const restoring = setInterval(() => {
    const box = document.querySelector(BOX);
    if (!box || box.value || !sessionStorage.getItem(KEPT)) return;
    type.call(box, sessionStorage.getItem(KEPT));
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }, 150);
  setTimeout(() => clearInterval(restoring), TIME_TO_SETTLE);
}
